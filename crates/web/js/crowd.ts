// Agents that walk to their goals and keep clear of each other.

import { type Point, amount, knownKeys, optional, refuse } from "./arguments.js";
import { Handle } from "./handle.js";
import type { PointReader } from "./points.js";
import type { RawCrowd, RawNav } from "./wasm/full.js";

/** In the level's units and in seconds. docs/crowds.md explains each. */
export interface AgentSettings {
  /** The default is the radius of the level's first agent. */
  radius?: number;
  /** The default is 1.4. */
  speed?: number;
  acceleration?: number;
  turnRate?: number;
  height?: number;
  /** From 0 to 255. Those with less get out of its way. */
  priority?: number;
  /** The groups that it is in, one for each bit. */
  groups?: number;
  /** The groups that it avoids. */
  avoids?: number;
}

export type AgentState = "idle" | "planning" | "moving" | "waiting" | "blocked" | "on_link" | "arrived" | "no_path";

export interface CrowdEvent {
  agent: Agent;
  kind: "arrived" | "blocked" | "reached_link" | "no_path" | "goal_removed";
}

const SETTINGS = ["radius", "speed", "acceleration", "turnRate", "height", "priority", "groups", "avoids"] as const;
const EVENTS = ["arrived", "blocked", "reached_link", "no_path", "goal_removed"] as const;

interface Home {
  crowd: Handle<RawCrowd>;
  level: Handle<RawNav>;
  reader: PointReader;
  agents: Map<number, Agent>;
}

function settingNumbers(settings: AgentSettings): Float64Array {
  knownKeys(settings, "an agent's settings", SETTINGS);
  if (Number(settings.priority) > 255) refuse("`priority`", "from 0 to 255", settings.priority);
  return Float64Array.from(SETTINGS, (key) => optional(settings[key], `\`${key}\``, amount) ?? NaN);
}

/** A member of a crowd. */
export class Agent {
  readonly #home: Home;
  readonly #bits: bigint;
  /** Its place in the crowd's arrays. A removed agent's index is used again. */
  readonly index: number;

  /** @internal */
  constructor(home: Home, bits: bigint) {
    this.#home = home;
    this.#bits = bits;
    this.index = home.crowd.raw.index(bits);
  }

  get position(): number[] {
    return this.#home.reader.at(this.#raw.motion(this.#bits), 4);
  }

  get velocity(): number[] {
    return Array.from(this.#raw.motion(this.#bits).subarray(0, 2));
  }

  get facing(): number[] {
    return Array.from(this.#raw.motion(this.#bits).subarray(2, 4));
  }

  get state(): AgentState {
    return this.#raw.state(this.#bits) as AgentState;
  }

  /** The link that it waits on. Move it across with `setPosition`, and then call `finishLink`. */
  get crossing(): { link: string; from: number[]; to: number[] } | null {
    const found = this.#raw.crossing(this.#bits);
    if (!found) return null;
    const [from, to] = this.#home.reader.list(found, 1);
    return { link: this.#home.level.raw.link_name(found[0]) ?? "", from, to };
  }

  goTo(goal: Point | string): void {
    this.#raw.set_goal(this.#bits, this.#home.reader.one(goal, "the goal"));
  }

  follow(leader: Agent): void {
    if (!(leader instanceof Agent) || leader.#home !== this.#home) {
      refuse("the leader", "an agent of the same crowd", leader);
    }
    this.#raw.follow(this.#bits, leader.#bits);
  }

  stop(): void {
    this.#raw.stop(this.#bits);
  }

  setSpeed(speed: number): void {
    this.#raw.set_speed(this.#bits, amount(speed, "the speed"));
  }

  /** Says where physics or the player has moved it to. It keeps its path. */
  setPosition(point: Point | string): void {
    this.#raw.set_position(this.#bits, this.#home.reader.one(point, "the position"));
  }

  /** Puts it somewhere else, at rest. It keeps its goal. */
  teleport(point: Point | string): void {
    this.#raw.teleport(this.#bits, this.#home.reader.one(point, "the position"));
  }

  finishLink(): void {
    this.#raw.finish_link(this.#bits);
  }

  remove(): void {
    this.#raw.remove(this.#bits);
    this.#home.agents.delete(this.index);
  }

  get #raw(): RawCrowd {
    return this.#home.crowd.raw;
  }
}

/** It heeds the level's doors, obstacles and edits as they change. */
export class Crowd {
  readonly #home: Home;

  /** @internal */
  constructor(level: Handle<RawNav>, reader: PointReader) {
    this.#home = { crowd: new Handle(level.raw.crowd(), "crowd"), level, reader, agents: new Map() };
  }

  get agents(): Agent[] {
    return [...this.#home.agents.values()];
  }

  /** Adds an idle agent. */
  add(position: Point | string, settings: AgentSettings = {}): Agent {
    return this.#add(position, settings, false);
  }

  /** Adds a body that only `setPosition` moves, such as the player. Agents go round it. */
  addBody(position: Point | string, settings: AgentSettings = {}): Agent {
    return this.#add(position, settings, true);
  }

  /** Moves everyone on, and tells what happened. */
  tick(seconds: number): CrowdEvent[] {
    const numbers = this.#home.crowd.raw.tick(amount(seconds, "the time"));
    const events: CrowdEvent[] = [];
    for (let at = 0; at < numbers.length; at += 2) {
      const agent = this.#home.agents.get(numbers[at]);
      if (agent) events.push({ agent, kind: EVENTS[numbers[at + 1]] });
    }
    return events;
  }

  /** `nav.dimensions` numbers for each agent, by its `index`. An index not in use has NaN. */
  positions(): Float64Array {
    return this.#home.crowd.raw.positions();
  }

  /** Two numbers for each agent, in the plan. */
  velocities(): Float64Array {
    return this.#home.crowd.raw.velocities();
  }

  /** The direction that each agent faces, likewise. */
  facings(): Float64Array {
    return this.#home.crowd.raw.facings();
  }

  /** Gives its memory back now. The garbage collector would do that later. */
  free(): void {
    this.#home.crowd.free();
  }

  #add(position: unknown, settings: AgentSettings, isBody: boolean): Agent {
    const { crowd, reader, agents } = this.#home;
    const bits = crowd.raw.add(reader.one(position, "the position"), settingNumbers(settings), isBody);
    const agent = new Agent(this.#home, bits);
    agents.set(agent.index, agent);
    return agent;
  }
}
