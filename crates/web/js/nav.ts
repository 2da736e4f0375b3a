// A baked level, with what both modules can do to it.

import type { QueryOptions } from "./answers.js";
import { type Points, amount, flag, text } from "./arguments.js";
import { Handle } from "./handle.js";
import { Obstacle, type ObstacleShape } from "./obstacle.js";
import { PointReader } from "./points.js";
import { Query } from "./query.js";
import type { RawNav } from "./wasm/query.js";

export interface Link {
  name: string;
  from: number[];
  to: number[];
  cost: number;
  oneWay: boolean;
}

/** A baked level. As a `Query`, it answers for its first size of agent. */
export class Nav extends Query {
  /** @internal */
  constructor(raw: RawNav) {
    super(new Handle(raw, "level"), {});
  }

  /** A query for another size of agent, or with costs and keys of its own. Keep it, and reuse it. */
  query(options: QueryOptions = {}): Query {
    return new Query(this.level, options);
  }

  get agents(): { name: string; radius: number }[] {
    const radii = this.level.raw.agent_radii();
    return this.level.raw.agent_names().map((name, index) => ({ name, radius: radii[index] }));
  }

  /** The areas, with their present costs. */
  get areas(): { name: string; cost: number }[] {
    const costs = this.level.raw.area_costs();
    return this.level.raw.area_names().map((name, index) => ({ name, cost: costs[index] }));
  }

  get doors(): { name: string; open: boolean }[] {
    return this.level.raw.door_names().map((name) => ({ name, open: this.isDoorOpen(name) }));
  }

  get links(): Link[] {
    const numbers = this.level.raw.links();
    return this.level.raw.link_names().map((name, index) => {
      const at = index * (2 + 2 * this.dimensions);
      const [from, to] = this.reader.list(numbers, at + 2, at + 2 + 2 * this.dimensions);
      return { name, from, to, cost: numbers[at], oneWay: numbers[at + 1] === 1 };
    });
  }

  get markers(): { name: string; at: number[] }[] {
    const { raw } = this.level;
    return raw.marker_names().map((name) => ({ name, at: this.reader.at(raw.marker(name), 0) }));
  }

  /** Whether the plan's y points down the page when the level is seen from above. */
  get isYDown(): boolean {
    return this.level.raw.is_y_down();
  }

  /** Points as `x, y, height` each, in the unit that lengths have: metres, for a map in degrees. */
  toPlan(points: Points): Float64Array {
    return this.level.raw.to_plan(this.reader.many(points, "points"));
  }

  /** The inverse of `toPlan`. It gives three numbers for each point; on a flat level the last is 0. */
  fromPlan(points: Points): Float64Array {
    const reader = new PointReader(3, (name) => this.toPlan([this.level.raw.marker(name)]));
    return this.level.raw.plan_to_level(reader.many(points, "points"));
  }

  setDoorOpen(name: string, open: boolean): void {
    this.level.raw.set_door_open(text(name, "a door's name"), flag(open, "`open`"));
  }

  isDoorOpen(name: string): boolean {
    return this.level.raw.is_door_open(text(name, "a door's name"));
  }

  setLinkEnabled(name: string, enabled: boolean): void {
    this.level.raw.set_link_enabled(text(name, "a link's name"), flag(enabled, "`enabled`"));
  }

  /** Gives an area a new cost for each unit of length. `Infinity` forbids it. */
  setAreaCost(name: string, cost: number): void {
    this.level.raw.set_area_cost(text(name, "an area's name"), amount(cost, "the cost"));
  }

  addObstacle(shape: ObstacleShape): Obstacle {
    return new Obstacle(this.level, this.reader, shape);
  }

  /** Gives its memory back now. Its queries and crowds hold a share of that, so free them first. */
  override free(): void {
    super.free();
    this.level.free();
  }
}
