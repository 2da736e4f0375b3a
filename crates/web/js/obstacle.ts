// Solids that come, move and go with no bake.

import { type Point, type Points, amount, finite, knownKeys } from "./arguments.js";
import type { Handle } from "./handle.js";
import type { PointReader } from "./points.js";
import type { RawNav } from "./wasm/query.js";

/** A convex polygon or a circle. On a level with heights, `span` is its bottom and its top. */
export type ObstacleShape = ({ polygon: Points } | { center: Point; radius: number }) & {
  span?: readonly [number, number];
};

/** It stays in the level until it is removed. */
export class Obstacle {
  readonly #level: Handle<RawNav>;
  readonly #reader: PointReader;
  #id: bigint | undefined;

  /** @internal */
  constructor(level: Handle<RawNav>, reader: PointReader, shape: ObstacleShape) {
    this.#level = level;
    this.#reader = reader;
    this.move(shape);
  }

  /** Gives it a new place or shape. */
  move(shape: ObstacleShape): void {
    knownKeys(shape, "an obstacle", ["polygon", "center", "radius", "span"]);
    const [points, radius] =
      "polygon" in shape
        ? [this.#reader.many(shape.polygon, "`polygon`"), undefined]
        : [this.#reader.one(shape.center, "`center`"), amount(shape.radius, "`radius`")];
    const span = shape.span ? [0, 1].map((end) => finite(shape.span?.[end], `\`span\`[${end}]`)) : [];
    this.#id = this.#level.raw.put_obstacle(this.#id, points, radius, Float32Array.from(span));
  }

  remove(): void {
    if (this.#id !== undefined) this.#level.raw.remove_obstacle(this.#id);
  }
}
