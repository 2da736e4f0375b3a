// Points on their way to and from WebAssembly. src/points.rs describes the two layouts.

import { refuse } from "./arguments.js";

const FORMS = "[x, y], [x, y, z] or {x, y, z} in finite numbers";

/** Writes a point's three numbers, and tells whether it was a point. */
function write(point: unknown, into: Float64Array, at: number): boolean {
  if (typeof point !== "object" || point === null) return false;
  const list = point as ArrayLike<number>;
  const vector = point as Record<string, number>;
  // A vector's `length` is a method.
  const isList = typeof list.length === "number";
  const x = isList ? list[0] : vector.x;
  const y = isList ? list[1] : vector.y;
  const z = isList ? list[2] : vector.z;
  if (!Number.isFinite(x) || !Number.isFinite(y) || (isList && list.length > 3)) return false;
  if (z !== undefined && !Number.isFinite(z)) return false;
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z ?? NaN;
  return true;
}

/** Reads the points of one level. */
export class PointReader {
  // The glue copies an argument at once, so each call can use these again.
  readonly #one = new Float64Array(3);
  readonly #two = new Float64Array(6);
  readonly #marker: (name: string) => Float64Array;
  readonly dimensions: number;

  constructor(dimensions: number, marker: (name: string) => Float64Array) {
    this.dimensions = dimensions;
    this.#marker = marker;
  }

  one(point: unknown, what: string): Float64Array {
    this.#put(point, what, this.#one, 0);
    return this.#one;
  }

  ends(from: unknown, to: unknown): Float64Array {
    this.#put(from, "the start", this.#two, 0);
    this.#put(to, "the goal", this.#two, 3);
    return this.#two;
  }

  many(points: unknown, what: string): Float64Array {
    if (!Array.isArray(points) && !ArrayBuffer.isView(points)) refuse(what, "a list of points", points);
    const list = points as ArrayLike<unknown>;
    if (typeof list[0] === "number") return this.#unflatten(list as ArrayLike<number>, what);
    const numbers = new Float64Array(3 * list.length);
    for (let index = 0; index < list.length; index++) {
      this.#put(list[index], `${what}[${index}]`, numbers, 3 * index);
    }
    return numbers;
  }

  #unflatten(flat: ArrayLike<number>, what: string): Float64Array {
    const { dimensions } = this;
    if (flat.length % dimensions !== 0) {
      throw new TypeError(`${what} has ${flat.length} numbers, but each point needs ${dimensions}`);
    }
    const numbers = new Float64Array((3 * flat.length) / dimensions).fill(NaN);
    for (let index = 0; index < flat.length; index++) {
      if (!Number.isFinite(flat[index])) refuse(`${what}[${index}]`, "a finite number", flat[index]);
      numbers[3 * Math.floor(index / dimensions) + (index % dimensions)] = flat[index];
    }
    return numbers;
  }

  #put(point: unknown, what: string, into: Float64Array, at: number): void {
    if (!write(typeof point === "string" ? this.#marker(point) : point, into, at)) {
      refuse(what, FORMS, point);
    }
  }

  /** The points among some numbers that came back. */
  list(numbers: Float64Array, start = 0, end = numbers.length): number[][] {
    const { dimensions } = this;
    const points = new Array<number[]>((end - start) / dimensions);
    for (let index = 0; index < points.length; index++) points[index] = this.at(numbers, start + index * dimensions);
    return points;
  }

  at(numbers: Float64Array, at: number): number[] {
    return this.dimensions === 2 ? [numbers[at], numbers[at + 1]] : [numbers[at], numbers[at + 1], numbers[at + 2]];
  }

  orNull(numbers: Float64Array | undefined): number[] | null {
    return numbers ? this.at(numbers, 0) : null;
  }
}
