// A strategy game's map, as a Moving AI grid.

import { seeded } from "../random";

const [WIDTH, HEIGHT] = [192, 136];

/** Value noise: random heights at the corners of squares this wide, blended between them. */
function noise(random: () => number, period: number): (x: number, y: number) => number {
  const columns = Math.ceil(WIDTH / period) + 1;
  const heights = Array.from({ length: columns * (Math.ceil(HEIGHT / period) + 1) }, random);
  const blend = (a: number, b: number, share: number): number => a + (b - a) * share * share * (3 - 2 * share);
  return (x, y) => {
    const [at, u, v] = [Math.floor(y / period) * columns + Math.floor(x / period), (x / period) % 1, (y / period) % 1];
    return blend(blend(heights[at], heights[at + 1], u), blend(heights[at + columns], heights[at + columns + 1], u), v);
  };
}

export function highlands(): string {
  const random = seeded(91);
  const [hills, crags, passes] = [22, 6, 13].map((period) => noise(random, period));
  const isBlocked = (x: number, y: number): boolean => {
    const height = 0.8 * hills(x, y) + 0.2 * crags(x, y);
    const isRidge = Math.abs(height - 0.42) < 0.045 && passes(x, y) > 0.36;
    const isBase = Math.hypot(x - 16, y - 118) < 11;
    const isRim = Math.min(x, y, WIDTH - 1 - x, HEIGHT - 1 - y) < 5 * crags(x, y) - 1;
    return !isBase && (isRidge || isRim || height > 0.74);
  };
  // Each side has the same ground, turned half round.
  const cell = (x: number, y: number): string => {
    const isOwnHalf = y * WIDTH > x * HEIGHT;
    return (isOwnHalf ? isBlocked(x, y) : isBlocked(WIDTH - 1 - x, HEIGHT - 1 - y)) ? "@" : ".";
  };
  const rows = Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => cell(x, y)).join(""));
  return `type octile\nheight ${HEIGHT}\nwidth ${WIDTH}\nmap\n${rows.join("\n")}\n`;
}
