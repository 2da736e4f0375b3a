// A crowd, which goes on walking while the level is edited under it.

import { ArrowLeftRight, Pause, Play, Shuffle, Trash2, Users } from "lucide";
import type { Agent, Crowd } from "navbake";

import { type Child, type Figures, button, group, iconButton, note, slider } from "../controls";
import { duration } from "../numbers";
import * as palette from "../palette";
import { type Pixel, type Spot, between } from "../plan";
import type { Scene } from "../scene";
import type { Open } from "../session";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Bench, Tool } from "./tool";

/** Walking pace is dull to watch. */
const FAST_FORWARD = 2;
const TICK = 1 / 30;
/** After so many ticks with nobody on the way, it stops until something changes. */
const RESTING_TICKS = 90;

interface Walker {
  agent: Agent;
  goal: Spot;
  colour: number;
  /** On a link: its ends, and the share that is done. */
  ride?: { from: Spot; to: Spot; done: number };
}

export class CrowdTool implements Tool {
  readonly name = "Crowd";
  readonly icon = Users;
  readonly key = "c";
  readonly hint = "Click anywhere to send the crowd there.";
  readonly hidesPath = true;
  readonly #bench: Bench;
  #crowd: Crowd | undefined;
  #walkers: Walker[] = [];
  #positions: Spot[] = [];
  #count = 200;
  #isPaused = false;
  #rested = 0;
  #lastFrame = 0;
  #tickSeconds = 0;

  constructor(bench: Bench) {
    const { session } = (this.#bench = bench);
    session.on(["level"], () => this.#clear());
    session.on(["scene"], () => session.open && this.#resettle(session.open));
    session.on(["play"], () => {
      for (const { agent } of this.#walkers) agent.setSpeed(session.open?.speed ?? 0);
      this.#rested = 0;
    });
  }

  activate(open: Open): void {
    if (!this.#crowd) this.#spawn(open);
  }

  press(at: Pixel, pen: Pen, open: Open): Gesture {
    const release = (): void => {
      const goal = pen.view.pick(at);
      if (goal) this.#send(open, () => goal);
    };
    return { release };
  }

  draw(pen: Pen, open: Open): void {
    if (!this.#crowd) return;
    this.#advance(this.#crowd, open);
    palette.AGENTS.forEach((fill, colour) => {
      const own = this.#positions.filter((_, index) => this.#walkers[index].colour === colour);
      pen.discs(own, open.scene.radius, 2, { fill });
    });
  }

  controls(open: Open): Child[] {
    if (open.scene.radius === 0) return [note("A crowd needs bodies. Give the agent a radius above 0.")];
    const recount = (count: number): void => {
      this.#count = count;
      this.#spawn(open);
    };
    const then = (change: () => void) => (): void => {
      change();
      this.#bench.refresh();
    };
    return [
      slider("Agents", this.#count, [10, 1000, 10], recount),
      group(
        "row",
        button(
          "Cross",
          then(() => this.#cross(open)),
          ArrowLeftRight,
        ),
        button(
          "Scatter",
          then(() => this.#send(open, (at) => this.#randomSpot(open.scene, at))),
          Shuffle,
        ),
        iconButton(
          this.#isPaused ? "Go on" : "Pause",
          this.#isPaused ? Play : Pause,
          then(() => (this.#isPaused = !this.#isPaused)),
        ),
        iconButton(
          "Remove the crowd",
          Trash2,
          then(() => this.#clear()),
        ),
      ),
    ];
  }

  figures(): Figures {
    const arrived = this.#walkers.filter(({ agent }) => agent.state === "arrived").length;
    return this.#crowd
      ? [
          ["Arrived", `${arrived} of ${this.#walkers.length}`],
          ["A tick takes", duration(this.#tickSeconds)],
        ]
      : [];
  }

  #clear(): void {
    this.#crowd?.free();
    [this.#crowd, this.#walkers, this.#positions] = [undefined, [], []];
  }

  #randomSpot(scene: Scene, near: Spot): Spot {
    const found = scene.nav.randomPoint({ from: scene.point(scene.nearest(near)) });
    return found ? scene.spot(found) : near;
  }

  #spawn(open: Open): void {
    const { scene, ends } = open;
    const places = Array.from({ length: this.#count }, () => this.#randomSpot(scene, ends[0]));
    const { centre } = scene.bounds;
    const quarter = ([x, y]: Spot): number => Number(x > centre[0]) + 2 * Number(y > centre[1]);
    this.#populate(
      open,
      places.map((at) => ({ at, goal: at, colour: quarter(at) })),
    );
    if (this.#crowd) this.#cross(open);
  }

  /** A crowd belongs to one bake, so a new bake gets a new crowd in the same places. */
  #resettle(open: Open): void {
    if (this.#crowd)
      this.#populate(
        open,
        this.#walkers.map((walker, index) => ({ ...walker, at: this.#positions[index] })),
      );
  }

  #populate({ scene, speed }: Open, members: { at: Spot; goal: Spot; colour: number }[]): void {
    this.#clear();
    if (scene.radius === 0) return;
    const crowd = (this.#crowd = scene.nav.crowd());
    this.#walkers = members.map(({ at, goal, colour }) => {
      const agent = crowd.add(scene.point(scene.nearest(at)), { speed });
      agent.goTo(scene.point(scene.nearest(goal)));
      return { agent, goal, colour };
    });
    [this.#positions, this.#rested] = [scene.spots(crowd.positions()), 0];
    this.#bench.stage.redraw();
  }

  /** Sends everyone through the middle to the other side. */
  #cross(open: Open): void {
    const { scene } = open;
    this.#send(open, (at) => {
      const mirrored = between(at, scene.bounds.centre, 2);
      const isReachable = scene.nav.isReachable(scene.point(at), scene.point(mirrored));
      return isReachable ? mirrored : this.#randomSpot(scene, at);
    });
  }

  #send(open: Open, goalOf: (at: Spot) => Spot): void {
    if (!this.#crowd) this.#spawn(open);
    this.#walkers.forEach((walker, index) => {
      walker.goal = open.scene.nearest(goalOf(this.#positions[index]));
      walker.agent.goTo(open.scene.point(walker.goal));
    });
    this.#rested = 0;
    this.#bench.stage.redraw();
  }

  /** Where ticks take longer than a frame, the crowd slows down and the page does not. */
  #advance(crowd: Crowd, open: Open): void {
    const start = performance.now();
    let due = Math.min((FAST_FORWARD * (start - this.#lastFrame)) / 1000, 6 * TICK);
    this.#lastFrame = start;
    if (this.#isPaused || this.#rested > RESTING_TICKS) return;
    while (due > 1e-3 && performance.now() - start < 12) {
      const [seconds, before] = [Math.min(due, 1.2 * TICK), performance.now()];
      this.#tick(crowd, open, seconds);
      this.#tickSeconds += ((performance.now() - before) / 1000 - this.#tickSeconds) / 20;
      due -= seconds;
    }
    this.#positions = open.scene.spots(crowd.positions());
    const isResting = this.#walkers.every(({ agent }) => ["arrived", "no_path"].includes(agent.state));
    this.#rested = isResting ? this.#rested + 1 : 0;
    this.#bench.stage.redraw();
  }

  #tick(crowd: Crowd, { scene, speed }: Open, seconds: number): void {
    for (const { agent, kind } of crowd.tick(seconds)) {
      const crossing = kind === "reached_link" && agent.crossing;
      if (crossing)
        this.#walkers[agent.index].ride = { from: scene.spot(agent.position), to: scene.spot(crossing.to), done: 0 };
    }
    // A game animates its own links. Here they are straight rides.
    for (const walker of this.#walkers) {
      const { agent, ride } = walker;
      if (!ride) continue;
      ride.done += (2 * speed * seconds) / Math.hypot(...ride.to.map((value, axis) => value - ride.from[axis]));
      agent.setPosition(scene.point(between(ride.from, ride.to, Math.min(ride.done, 1))));
      if (ride.done < 1) continue;
      agent.finishLink();
      walker.ride = undefined;
    }
  }
}
