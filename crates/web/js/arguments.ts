// Checks of what callers pass. WebAssembly would take a wrong type as zero, or as an address.

/**
 * A point in the level file's own coordinates: `[x, y]`, `[x, y, z]`, or an object such as a
 * three.js `Vector3`. Where a single point is asked for, a marker's name will also do.
 */
export type Point = ArrayLike<number> | { x: number; y: number; z?: number };

/** A list of points, or all their coordinates in one array, `nav.dimensions` for each point. */
export type Points = ArrayLike<number> | readonly Point[];

/** @internal */
export function refuse(what: string, expected: string, value: unknown): never {
  throw new TypeError(`${what} must be ${expected}, not ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (!Array.isArray(value)) return typeof value === "object" && value ? "that object" : String(value);
  const item = (it: unknown): string => (Array.isArray(it) ? "[…]" : describe(it));
  return `[${value.slice(0, 4).map(item).join(", ")}${value.length > 4 ? ", …" : ""}]`;
}

/** @internal */
export function text(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(what, "a string", value);
}

/** @internal */
export function flag(value: unknown, what: string): boolean {
  return typeof value === "boolean" ? value : refuse(what, "true or false", value);
}

/** @internal */
export function finite(value: unknown, what: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(what, "a finite number", value);
}

/** @internal A distance or a cost, which may be infinite. */
export function amount(value: unknown, what: string): number {
  return typeof value === "number" && value >= 0 ? value : refuse(what, "a number, 0 or more", value);
}

/** @internal */
export function optional<T>(value: unknown, what: string, check: (value: unknown, what: string) => T): T | undefined {
  return value === undefined || value === null ? undefined : check(value, what);
}

/** @internal Refuses a misspelt option, which would otherwise do nothing. */
export function knownKeys(options: unknown, what: string, keys: readonly string[]): void {
  if (typeof options !== "object" || options === null) refuse(what, "an object", options);
  const unknown = Object.keys(options).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`${what} has no key \`${unknown}\`; its keys are ${keys.join(", ")}`);
  }
}

/** @internal */
export function bytesOf(value: unknown, what: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(what, "a Uint8Array or an ArrayBuffer", value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** @internal JSON, with typed arrays as lists. Plain JSON would turn NaN into null unnoticed. */
export function toJson(value: unknown, what: string): string {
  if (typeof value !== "object" || value === null) refuse(what, "an object", value);
  let name = what;
  return JSON.stringify(value, (key, item: unknown) => {
    if (/^\D/.test(key)) name = `${what}: \`${key}\``;
    if (typeof item === "number" && !Number.isFinite(item)) refuse(name, "finite", item);
    return ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  });
}
