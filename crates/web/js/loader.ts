// Starts a WebAssembly module once, wherever the code runs.

/** Where the `.wasm` file is, or its content. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(file: URL): Promise<BufferSource> };
}

/** Node cannot fetch a file. An `import` of its file system would trouble bundlers. */
async function readIfLocal(source: WasmSource): Promise<WasmSource> {
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (!(source instanceof URL && source.protocol === "file:" && node?.getBuiltinModule)) return source;
  return node.getBuiltinModule("node:fs/promises").readFile(source);
}

/** @internal */
export class Loader {
  readonly #start: (options: { module_or_path: WasmSource }) => Promise<unknown>;
  #started: Promise<void> | undefined;
  #isReady = false;

  constructor(start: (options: { module_or_path: WasmSource }) => Promise<unknown>) {
    this.#start = start;
  }

  init(source: WasmSource): Promise<void> {
    return (this.#started ??= this.#load(source));
  }

  async #load(source: WasmSource): Promise<void> {
    try {
      await this.#start({ module_or_path: await readIfLocal(source) });
      this.#isReady = true;
    } catch (cause) {
      this.#started = undefined;
      const remedy = "if your bundler did not copy the .wasm file, give its URL to init()";
      throw new Error(`navbake could not start (${String(cause)}); ${remedy}`, { cause });
    }
  }

  check(): void {
    if (!this.#isReady) throw new Error("navbake has not started; call `await init()` first");
  }
}
