// The plan is the level seen from above, in the unit that lengths have. The page works in it.

/** `x`, `y` and height. */
export type Spot = [number, number, number];
/** From the stage's top left corner, in CSS pixels. */
export type Pixel = [number, number];

export interface Bounds {
  low: Spot;
  high: Spot;
  centre: Spot;
  /** The longer side in plan. */
  size: number;
}

/** The box round points that have three numbers each. */
export function boundsOf(numbers: ArrayLike<number>): Bounds {
  const low: Spot = [Infinity, Infinity, Infinity];
  const high: Spot = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at++) {
    low[at % 3] = Math.min(low[at % 3], numbers[at]);
    high[at % 3] = Math.max(high[at % 3], numbers[at]);
  }
  return { low, high, centre: between(low, high, 0.5), size: Math.max(high[0] - low[0], high[1] - low[1]) };
}

export function between(from: Spot, to: Spot, share: number): Spot {
  return from.map((value, axis) => value + (to[axis] - value) * share) as Spot;
}

export function spotsOf(numbers: ArrayLike<number>): Spot[] {
  const spot = (at: number): Spot => [numbers[at], numbers[at + 1], numbers[at + 2]];
  return Array.from({ length: numbers.length / 3 }, (_, index) => spot(3 * index));
}

export function rectangle([x0, y0]: readonly number[], [x1, y1]: readonly number[]): number[][] {
  return [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
