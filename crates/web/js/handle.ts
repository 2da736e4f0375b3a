// Memory inside WebAssembly. The glue frees it when its owner is collected, or `free` does at once.

interface Freeable {
  free(): void;
}

/** Holds a piece of it, and says so plainly once that is gone. */
export class Handle<Raw extends Freeable> {
  #raw: Raw | undefined;
  readonly #what: string;

  constructor(raw: Raw, what: string) {
    this.#raw = raw;
    this.#what = what;
  }

  get raw(): Raw {
    if (!this.#raw) throw new Error(`this ${this.#what} has been freed`);
    return this.#raw;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** Frees a short-lived piece as soon as it has been used, even if that throws. */
export function borrow<Raw extends Freeable, T>(raw: Raw, use: (raw: Raw) => T): T {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}
