// The questions that a level answers.

import type * as answers from "./answers.js";
import { type Point, type Points, amount, finite, flag, knownKeys, optional, text } from "./arguments.js";
import { Handle, borrow } from "./handle.js";
import { PointReader } from "./points.js";
import type { RawQuery as FullRawQuery } from "./wasm/full.js";
import type { RawNav, RawQuery } from "./wasm/query.js";

/** The methods that the small module has no room for. */
export type FullOnly =
  | "distanceMatrix"
  | "nearestGoal"
  | "randomPoint"
  | "range"
  | "view"
  | "lineOfSight"
  | "nearestWall"
  | "surface"
  | "walls"
  | "cellEdges"
  | "outline"
  | "network"
  | "statistics";

const NO_PATH: Record<number, Pick<answers.Path, "status" | "end">> = {
  2: { status: "unreachable" },
  3: { status: "off_mesh", end: "start" },
  4: { status: "off_mesh", end: "goal" },
  5: { status: "not_loaded" },
};

function openQuery(nav: RawNav, options: answers.QueryOptions): RawQuery {
  knownKeys(options, "a query's options", ["agent", "snap", "areas", "doors", "links"]);
  const { agent, snap, areas = {}, doors = {}, links = {} } = options;
  const raw = nav.query(optional(agent, "`agent`", text), optional(snap, "`snap`", amount));
  for (const name in areas) raw.set_area_cost(name, amount(areas[name], `the cost of ${name}`));
  for (const name in doors) raw.set_door_usable(name, flag(doors[name], `the door ${name}`));
  for (const name in links) raw.set_link_usable(name, flag(links[name], `the link ${name}`));
  return raw;
}

function sightNumbers(sight: answers.Sight): Float32Array {
  knownKeys(sight, "a sight", ["range", "cone", "heights"]);
  const { range = Infinity, cone, heights } = sight;
  const numbers = new Float32Array(6).fill(NaN);
  numbers[0] = amount(range, "`range`");
  if (cone) {
    const facing = [0, 1].map((axis) => finite(cone.facing?.[axis], `\`facing\`[${axis}]`));
    numbers.set([...facing, amount(cone.angle, "`angle`")], 1);
  }
  if (heights) numbers.set([amount(heights.eye, "`eye`"), amount(heights.target, "`target`")], 4);
  return numbers;
}

/**
 * Asks a level for one kind of agent. It sees every later change to the level. Having no way, or
 * being off the mesh, is an answer and throws nothing.
 */
export class Query {
  /** @internal */ protected readonly level: Handle<RawNav>;
  /** @internal */ protected readonly asker: Handle<RawQuery>;
  /** @internal */ protected readonly reader: PointReader;
  /** How many coordinates a point has in answers and in flat arrays: 3 on a level with heights. */
  readonly dimensions: number;
  #view: Float64Array = new Float64Array();

  /** @internal */
  constructor(level: Handle<RawNav>, options: answers.QueryOptions) {
    this.level = level;
    this.asker = new Handle(openQuery(level.raw, options), "level or query");
    this.dimensions = level.raw.dimensions();
    this.reader = new PointReader(this.dimensions, (name) => level.raw.marker(name));
  }

  /** The shortest path, or the cheapest if the level has areas or links. */
  path(from: Point | string, to: Point | string, options?: answers.PathOptions): answers.Path {
    if (options !== undefined) knownKeys(options, "a path's options", ["partial", "drape"]);
    const ends = this.reader.ends(from, to);
    const [partial, drape] = [Boolean(options?.partial), Boolean(options?.drape)];
    const at = this.asker.raw.path(ends[0], ends[1], ends[2], ends[3], ends[4], ends[5], partial, drape) / 8;
    const heap = this.#heap();
    if (heap[at] > 1) return { ...NO_PATH[heap[at]], length: Infinity, cost: Infinity, points: [], links: [] };
    const first = at + 5 + heap[at + 3];
    const points = this.reader.list(heap, first, first + heap[at + 4] * this.dimensions);
    const status = heap[at] ? "partial" : "complete";
    const path: answers.Path = { status, length: heap[at + 1], cost: heap[at + 2], points, links: [] };
    for (let link = at + 5; link < first; link++) path.links.push(this.level.raw.link_name(this.#heap()[link]) ?? "");
    return path;
  }

  /** The paths from each start to the goal with the same index. One that fails has no points. */
  paths(starts: Points, goals: Points): answers.Paths {
    const found = this.asker.raw.paths(...this.#pairs(starts, goals));
    return borrow(found, ({ offsets, points, lengths, costs }) => ({ offsets, points, lengths, costs }));
  }

  /** The path's cost without its points, or `Infinity`. On ordinary ground that is its length. */
  distance(from: Point | string, to: Point | string): number {
    return this.asker.raw.cost(this.reader.ends(from, to));
  }

  /** The distance from each start to the goal with the same index. */
  distances(starts: Points, goals: Points): Float64Array {
    return this.asker.raw.costs(...this.#pairs(starts, goals));
  }

  /** The distance from every start to every goal, with a row for each start. */
  distanceMatrix(starts: Points, goals: Points): Float64Array {
    const [from, to] = [this.reader.many(starts, "starts"), this.reader.many(goals, "goals")];
    if ((from.length / 3) * (to.length / 3) > 2 ** 25) {
      throw new RangeError("a matrix holds at most 33,554,432 distances; ask for it in parts");
    }
    return this.#full.cost_matrix(from, to);
  }

  /** The goal that is nearest on foot, or null if none can be reached. */
  nearestGoal(from: Point | string, goals: Points): { index: number; distance: number } | null {
    const start = this.reader.one(from, "the start");
    const found = this.#full.nearest_goal(start, this.reader.many(goals, "goals"));
    return found ? { index: found[0], distance: found[1] } : null;
  }

  isReachable(from: Point | string, to: Point | string): boolean {
    return this.asker.raw.is_reachable(this.reader.ends(from, to));
  }

  /** The point to head for first, or null if there is no path. */
  nextWaypoint(from: Point | string, to: Point | string): number[] | null {
    return this.reader.orNull(this.asker.raw.next_waypoint(this.reader.ends(from, to)));
  }

  /** Where a path from this point would start, or null if it is off the mesh. */
  locate(point: Point | string): number[] | null {
    return this.reader.orNull(this.asker.raw.locate(this.#point(point), false));
  }

  /** The walkable point that is nearest in a straight line, however far. */
  nearest(point: Point | string): number[] | null {
    return this.reader.orNull(this.asker.raw.locate(this.#point(point), true));
  }

  /** The ground's height under or over a point, on a level with heights. */
  heightAt(point: Point | string): number | null {
    return this.asker.raw.height_at(this.#point(point)) ?? null;
  }

  /** The name of the area that a point is in. */
  areaAt(point: Point | string): string | null {
    return this.asker.raw.area_at(this.#point(point)) ?? null;
  }

  /** A walkable point, with the same chance everywhere. With `from`, one that it can reach. */
  randomPoint(options: { from?: Point | string; random?: () => number } = {}): number[] | null {
    knownKeys(options, "randomPoint's options", ["from", "random"]);
    const seed = finite((options.random ?? Math.random)(), "the result of `random`");
    const from = options.from === undefined ? new Float64Array() : this.#point(options.from);
    return this.reader.orNull(this.#full.random_point(from, seed));
  }

  /** What stops a straight walk, or null if nothing does. A start off the mesh is hit at once. */
  raycast(from: Point | string, to: Point | string): answers.Hit | null {
    return this.#hit(this.asker.raw.raycast(this.reader.ends(from, to)));
  }

  /** Where a move ends that slides along walls, or null if its start is off the mesh. */
  slide(from: Point | string, to: Point | string): number[] | null {
    return this.reader.orNull(this.asker.raw.slide(this.reader.ends(from, to)));
  }

  nearestWall(point: Point | string, within = Infinity): answers.Hit | null {
    return this.#hit(this.#full.nearest_wall(this.#point(point), amount(within, "the distance")));
  }

  /** The ground that can be reached for at most a cost, or null if the point is off the mesh. */
  range(from: Point | string, cost: number): answers.Range | null {
    const found = this.#full.range(this.#point(from), amount(cost, "the cost"));
    if (!found) return null;
    const rings: number[][][] = [];
    for (let at = 1; at < found.length;) {
      const end = at + 1 + found[at] * this.dimensions;
      rings.push(this.reader.list(found, at + 1, end));
      at = end;
    }
    return { area: found[0], rings };
  }

  /** The polygon that a point sees, or null if it is off the mesh. */
  view(from: Point | string, sight: answers.Sight = {}): answers.View | null {
    const found = this.#full.view(this.#point(from), sightNumbers(sight));
    return found ? { area: found[0], points: this.reader.list(found, 1) } : null;
  }

  lineOfSight(from: Point | string, to: Point | string, sight: answers.Sight = {}): boolean {
    return this.#full.line_of_sight(this.reader.ends(from, to), sightNumbers(sight));
  }

  /** Where the agent's centre can be, to draw. */
  surface(): answers.Surface {
    return borrow(this.#full.surface(), ({ points, areas }) => ({ points, areas }));
  }

  /** The border of the surface, as two points for each line. */
  walls(): Float64Array {
    return this.#full.cell_edges(true);
  }

  /** The lines between the navmesh's convex cells, as two points each. */
  cellEdges(): Float64Array {
    return this.#full.cell_edges(false);
  }

  /** The border of the solids themselves, ring by ring, as two points for each line. */
  outline(): Float64Array {
    return this.#full.outline();
  }

  /** The baked path network, without its links. It is empty if there is no index. */
  network(): answers.Network {
    return borrow(this.#full.network(), ({ nodes, edges }) => ({ nodes, edges }));
  }

  statistics(): answers.Statistics {
    const [cells, nodes, edges, walkableArea] = this.#full.statistics();
    return { cells, nodes, edges, walkableArea };
  }

  /** Gives its memory back now. The garbage collector would do that later. */
  free(): void {
    this.asker.free();
  }

  /** The module's memory as numbers. A view of it becomes empty whenever it grows. */
  #heap(): Float64Array {
    if (this.#view.length === 0) this.#view = new Float64Array((this.asker.raw.memory() as WebAssembly.Memory).buffer);
    return this.#view;
  }

  get #full(): FullRawQuery {
    const { raw } = this.asker;
    if ("range" in raw) return raw as FullRawQuery;
    throw new Error('this method is not in "navbake/query"; import "navbake" instead');
  }

  #point(point: unknown): Float64Array {
    return this.reader.one(point, "the point");
  }

  #pairs(starts: Points, goals: Points): [Float64Array, Float64Array] {
    const [from, to] = [this.reader.many(starts, "starts"), this.reader.many(goals, "goals")];
    if (from.length === to.length) return [from, to];
    throw new TypeError(`there are ${from.length / 3} starts, but ${to.length / 3} goals`);
  }

  #hit(found: Float64Array | undefined): answers.Hit | null {
    if (!found) return null;
    return { distance: found[0], normal: [found[1], found[2]], point: this.reader.at(found, 3) };
  }
}
