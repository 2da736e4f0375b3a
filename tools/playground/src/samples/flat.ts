// Two levels in level JSON: a town, and a station hall for a crowd.

import type { Level } from "navbake";

import { rectangle } from "../plan";
import { seeded } from "../random";

/** A shape that is drawn about its own centre, turned and put in its place. */
function placed(points: number[][], [x, y]: number[], angle = 0): number[][] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos].map((it) => Number(it.toFixed(2))));
}

function round(centre: number[], radius: number, sides = 8): number[][] {
  const corner = (index: number): number[] =>
    [Math.cos, Math.sin].map((along) => radius * along((2 * Math.PI * index) / sides));
  return placed(Array.from({ length: sides }, (_, index) => corner(index)), centre, Math.PI / sides);
}

function house(width: number, depth: number, hasWing: boolean): number[][] {
  const [x, y] = [width / 2, depth / 2];
  return hasWing ? [[-x, -y], [x, -y], [x, 0], [0, 0], [0, y], [-x, y]] : rectangle([-x, -y], [x, y]);
}

export function town(): string {
  const [random, obstacles] = [seeded(2024), [round([40, 28], 2.2)]];
  for (let row = 0; row < 5; row++) {
    for (let column = 0; column < 7; column++) {
      const centre = [7.5 + column * 10.8 + (row % 2 ? 1.6 : -1) + random(), 7 + row * 10.4 + random()];
      const [width, depth, angle] = [5.4 + 2 * random(), 4.4 + 2 * random(), (random() - 0.5) * 0.8];
      const [kind, turns] = [random(), Math.floor(4 * random())];
      if (Math.hypot(centre[0] - 40, centre[1] - 28) < 8) continue;
      const trees = (): number[][][] =>
        [[-1.8, -1.2], [2, -0.6], [-0.2, 2.2]].map(([x, y]) => round([centre[0] + x, centre[1] + y], 1, 6));
      const building = placed(house(width, depth, kind > 0.6), centre, angle + (turns * Math.PI) / 2);
      obstacles.push(...(kind < 0.12 ? trees() : [building]));
    }
  }
  const boundary = [[0, 2], [2, 0], [79, 0], [81, 2], [81, 55], [79, 57], [2, 57], [0, 55]];
  return JSON.stringify({ boundary, obstacles } satisfies Level);
}

export function station(): string {
  const pillars = [9, 16, 44, 51].flatMap((x) => [9, 20, 31].map((y) => round([x, y], 0.9)));
  const barrier = [[0, 6], [10, 17], [23, 30], [34, 40]].map(([from, to]) => rectangle([29.4, from], [30.6, to]));
  const kiosks = [[22.5, 13.5], [37.5, 26.5], [22.5, 26.5], [37.5, 13.5]].map((at) => round(at, 1.85, 4));
  const gate = (name: string, from: number, to: number) => ({ name, polygon: rectangle([29.7, from], [30.3, to]) });
  const level: Level = {
    boundary: rectangle([0, 0], [60, 40]),
    obstacles: [...pillars, ...barrier, ...kiosks],
    doors: [gate("north", 30, 34), gate("middle", 17, 23), gate("south", 6, 10)],
  };
  return JSON.stringify(level);
}
