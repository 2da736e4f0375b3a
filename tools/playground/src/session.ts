// The level that is open: its work, its history and its bakes.

import type { Progress } from "navbake";

import { Baker } from "./bake/baker";
import type { Baked, Failure } from "./bake/messages";
import type { Spot } from "./plan";
import { Scene } from "./scene";
import { type Design, type Source, type Work, remember, saveWork } from "./work";

const MOST_UNDO = 200;
/** After a bake that took longer, the next shows a draft first. */
const SLOW_SECONDS = 0.2;

export interface Open {
  work: Work;
  source: Source;
  scene: Scene;
  /** What the scene was baked from. The work's design is ahead of it while a bake runs. */
  shown: Design;
  /** The very list that the work has. */
  ends: [Spot, Spot];
  speed: number;
}

/**
 * `level`: another one is open. `scene`: there is a new bake. `design`: the work has changed.
 * `play`: ends, doors or speed have. `progress` and `alert`: those fields have.
 */
export type Topic = "level" | "scene" | "design" | "play" | "progress" | "alert";

export class Session {
  open: Open | undefined;
  progress: Progress | { stage: "import"; done: 0 } | undefined;
  alert = "";
  readonly #baker = new Baker();
  readonly #listeners: [Topic[], () => void][] = [];
  #lastSeconds = 0;
  /** Ends the bake that is running, as if it had failed with no message. */
  #abandon: (() => void) | undefined;
  /** Tells whoever waits for a level to open that a later bake has taken its place. */
  #overtake: (() => void) | undefined;

  on(topics: Topic[], listener: () => void): void {
    this.#listeners.push([topics, listener]);
  }

  #announce(...news: Topic[]): void {
    for (const [topics, listener] of this.#listeners) if (topics.some((it) => news.includes(it))) listener();
  }

  tell(message: string): void {
    this.alert = message;
    this.#announce("alert");
  }

  /** Opens a level once it has been baked. Until then, and if that fails, the last one stays. */
  openLevel(work: Work, source: Source): Promise<Failure | "opened" | "cancelled"> {
    return new Promise((settle) => {
      const show = (baked: Baked): void => {
        const [scene, previous] = [new Scene(baked), this.open?.scene];
        const speed = Number((scene.radius * 4 || scene.bounds.size / 30).toPrecision(2));
        this.open = {
          work,
          source,
          scene,
          shown: work.design,
          ends: (work.ends ??= scene.suggestEnds()),
          speed: work.speed ?? speed,
        };
        this.#settle(this.open, previous, "level");
        remember("open", work.id);
        settle("opened");
      };
      this.#bake(source, work.design, false, show, (failure) => {
        settle(failure ?? "cancelled");
        // This bake may have cut short that of the last level's latest edit.
        if (this.open && this.open.shown !== this.open.work.design) this.rebake();
      });
      this.#overtake = () => settle("cancelled");
    });
  }

  change(next: (design: Design) => Design): void {
    const work = this.open?.work;
    if (!work) return;
    [work.undo, work.redo] = [[...work.undo, work.design].slice(-MOST_UNDO), []];
    work.design = next(work.design);
    this.rebake();
  }

  /** Undoes or redoes one change. */
  step(way: "undo" | "redo"): void {
    const [work, design] = [this.open?.work, this.open?.work[way].pop()];
    if (!work || !design) return;
    work[way === "undo" ? "redo" : "undo"].push(work.design);
    work.design = design;
    this.rebake();
  }

  rebake(): void {
    const { open } = this;
    if (!open) return;
    const { work, source } = open;
    const { design } = work;
    const show = (baked: Baked): void => {
      const previous = open.scene;
      [open.scene, open.shown] = [new Scene(baked), design];
      this.#settle(open, previous);
    };
    this.#bake(source, design, this.#lastSeconds > SLOW_SECONDS, show, (failure) => this.#takeBack(open, failure));
    this.#save(work);
    this.#announce("design");
  }

  cancel(): void {
    this.#baker.cancel();
    this.#abandon?.();
  }

  moveEnd(end: number, to: Spot): void {
    this.#play((open) => (open.ends[end] = to));
  }

  setSpeed(speed: number): void {
    this.#play((open) => (open.speed = open.work.speed = speed));
  }

  toggleDoor(name: string): void {
    this.#play(({ work, scene }) => {
      const willOpen = work.closedDoors.includes(name);
      work.closedDoors = willOpen ? work.closedDoors.filter((it) => it !== name) : [...work.closedDoors, name];
      if (scene.nav.doors.some((door) => door.name === name)) scene.nav.setDoorOpen(name, willOpen);
    });
  }

  #play(change: (open: Open) => void): void {
    if (!this.open) return;
    change(this.open);
    this.#save(this.open.work);
    this.#announce("play");
  }

  #save(work: Work): void {
    if (!saveWork(work)) this.tell("The browser will not keep your work. Download the level before you leave.");
  }

  #settle({ work, scene }: Open, previous: Scene | undefined, ...news: Topic[]): void {
    for (const { name } of scene.nav.doors) if (work.closedDoors.includes(name)) scene.nav.setDoorOpen(name, false);
    this.#announce("scene", "design", ...news);
    previous?.nav.free();
  }

  /** Goes back to what is on the stage. What was given up can be redone. */
  #takeBack({ work, shown }: Open, failure?: Failure): void {
    const all = [...work.undo, work.design, ...work.redo.toReversed()];
    const at = all.lastIndexOf(shown);
    if (at >= 0) [work.undo, work.redo] = [all.slice(0, at), all.slice(at + 1).reverse()];
    work.design = shown;
    this.#save(work);
    this.#announce("design");
    if (failure) this.tell(failure.message);
  }

  #bake(
    source: Source,
    design: Design,
    wantsDraft: boolean,
    show: (baked: Baked) => void,
    fail: (failure?: Failure) => void,
  ): void {
    const report = (progress: Session["progress"]): void => {
      this.progress = progress;
      if (!progress) this.#abandon = undefined;
      this.#announce("progress");
    };
    const end = (failure?: Failure): void => {
      report(undefined);
      fail(failure);
    };
    this.#overtake?.();
    this.tell("");
    report({ stage: "import", done: 0 });
    this.#abandon = end;
    this.#baker.start({ source, design, wantsDraft }, (reply) => {
      if (reply.kind === "progress") return report(reply.progress);
      if (reply.kind === "failed") return end(reply.failure);
      show(reply.baked);
      if (reply.kind === "draft") return;
      this.#lastSeconds = reply.baked.seconds;
      report(undefined);
    });
  }
}
