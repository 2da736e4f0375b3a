// Levels whose answers can be worked out by hand.

import assert from "node:assert/strict";

export function box(x0, y0, x1, y1) {
  return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
}

export const ONE_BOX = { boundary: box(0, 0, 20, 10), obstacles: [box(8, 2, 12, 7)] };
/** From [2, 5] to [18, 5], over the box. */
export const ROUND_THE_BOX = 2 * Math.hypot(6, 2) + 4;

export const HALL = {
  boundary: box(0, 0, 20, 4),
  areas: [{ name: "mud", cost: 3, polygon: box(4, 0, 6, 4) }],
  doors: [{ name: "gate", polygon: box(9, 0, 11, 4) }],
  links: [{ name: "hatch", from: [8, 2], to: [12, 2], cost: 50, one_way: true }],
  markers: [{ name: "west", at: [1, 2] }, { name: "east", at: [19, 2] }],
};

/** Compares numbers, or lists of them at any depth. */
export function assertNear(found, expected, tolerance = 1e-3) {
  const [a, b] = [found, expected].map((it) => (ArrayBuffer.isView(it) ? [...it] : [it].flat(Infinity)));
  const isNear = (value, at) => value === b[at] || Math.abs(value - b[at]) <= tolerance;
  assert.ok(a.length === b.length && a.every(isNear), `${a} is not ${b}`);
}
