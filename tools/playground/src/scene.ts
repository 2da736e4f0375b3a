// A bake, as the page asks it and draws it: in the plan.

import { type Nav, type Points, load } from "navbake";

import type { Baked } from "./bake/messages";
import { type Bounds, type Spot, boundsOf, spotsOf } from "./plan";
import { seeded } from "./random";

/** More would be a haze, and slow to draw. */
const MOST_EDGES = 40_000;

let scenes = 0;

export class Scene {
  /** Tells it from every other. */
  readonly serial = scenes++;
  readonly baked: Baked;
  readonly nav: Nav;
  readonly bounds: Bounds;
  readonly radius: number;
  readonly isYDown: boolean;
  /** Three numbers for each point, here and below. */
  readonly outline: Float64Array;
  readonly surface: { points: Float64Array; areas: Int32Array };
  readonly markers: { name: string; at: Spot }[];
  readonly links: { name: string; from: Spot; to: Spot; oneWay: boolean }[];

  constructor(baked: Baked) {
    const nav = load(baked.bytes);
    [this.baked, this.nav, this.radius] = [baked, nav, nav.agents[0].radius];
    this.isYDown = nav.isYDown;
    const { points, areas } = nav.surface();
    this.surface = { points: nav.toPlan(points), areas };
    this.outline = nav.toPlan(nav.outline());
    this.bounds = boundsOf(this.is3d ? this.surface.points : this.outline);
    this.markers = nav.markers.map(({ name, at }) => ({ name, at: this.spot(at) }));
    this.links = nav.links.map(({ name, from, to, oneWay }) => ({
      name,
      from: this.spot(from),
      to: this.spot(to),
      oneWay,
    }));
  }

  get is3d(): boolean {
    return this.nav.dimensions === 3;
  }

  /** A spot in the level file's own coordinates, as queries take it. */
  point(spot: Spot): number[] {
    return [...this.nav.fromPlan(spot)].slice(0, this.nav.dimensions);
  }

  spots(points: Points): Spot[] {
    return spotsOf(this.nav.toPlan(points));
  }

  spot(point: number[]): Spot {
    return this.spots([point])[0];
  }

  /** The nearest walkable spot. */
  nearest(spot: Spot): Spot {
    const found = this.nav.nearest(this.point(spot));
    return found ? this.spot(found) : spot;
  }

  /** The network's nodes, and the ends of its edges or of an even sample of them. */
  network(): { nodes: Float64Array; lines: Float64Array } {
    const network = this.nav.network();
    const [nodes, count] = [this.nav.toPlan(network.nodes), network.edges.length / 2];
    const every = Math.ceil(count / MOST_EDGES) || 1;
    const lines = new Float64Array(6 * Math.ceil(count / every));
    for (let end = 0; 3 * end < lines.length; end++) {
      const node = network.edges[2 * every * (end >> 1) + (end & 1)];
      lines.set(nodes.subarray(3 * node, 3 * node + 3), 3 * end);
    }
    return { nodes, lines };
  }

  /** Two far ends of one long walk, to show a path at once. */
  suggestEnds(): [Spot, Spot] {
    const random = seeded(1);
    const points = Array.from({ length: 24 }, () => this.nav.randomPoint({ random }) ?? this.point(this.bounds.centre));
    const distances = this.nav.distanceMatrix(points, points).map((it) => (Number.isFinite(it) ? it : -1));
    const longest = distances.indexOf(Math.max(...distances));
    return [this.spot(points[Math.floor(longest / points.length)]), this.spot(points[longest % points.length])];
  }
}
