// The page's side of the worker.

import type { Reply, Request } from "./messages";

/** Runs one bake at a time. A new one ends the last. */
export class Baker {
  #worker: Worker | undefined;
  #isBusy = false;

  start(request: Request, hear: (reply: Reply) => void): void {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    const receive = (reply: Reply): void => {
      if (worker !== this.#worker) return;
      // A bake that ran out of memory leaves a module that cannot be trusted.
      if (reply.kind === "failed") this.cancel();
      if (reply.kind === "baked") this.#isBusy = false;
      hear(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = () =>
      receive({ kind: "failed", failure: { message: "The baker could not start. Reload the page." } });
    worker.postMessage(request);
    this.#isBusy = true;
  }

  /** A worker hears nothing while it bakes, so the only way to stop it is to end it. */
  cancel(): void {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [undefined, false];
  }
}
