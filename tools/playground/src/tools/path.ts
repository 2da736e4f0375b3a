// The path between two ends, and the doors in its way.

import { Route } from "lucide";
import type { Path } from "navbake";

import type { Figures } from "../controls";
import { duration, short } from "../numbers";
import * as palette from "../palette";
import type { Pixel, Spot } from "../plan";
import type { Open } from "../session";
import { addHandle } from "../stage/handle";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Bench, Tool } from "./tool";

interface Answer {
  path: Path;
  line: Spot[];
  query(): void;
  /** The times of its runs so far. */
  seconds: number[];
}

/** The first runs are slow, since the browser compiles the code as it goes. */
const RUNS = 12;

/** A browser's clock is coarser than a query, so it times a run of them. */
function timeOf(query: () => void): number {
  const start = performance.now();
  let count = 0;
  do {
    query();
    count++;
  } while (performance.now() - start < 2);
  return (performance.now() - start) / count / 1000;
}

export class PathTool implements Tool {
  readonly name = "Path";
  readonly icon = Route;
  readonly key = "p";
  readonly hint = "Drag A or B, or click the ground or a door.";
  readonly #bench: Bench;
  #cached: Answer | undefined;

  constructor(bench: Bench) {
    const { session, stage } = (this.#bench = bench);
    session.on(["scene", "play"], () => (this.#cached = undefined));
    ["Start", "Goal"].forEach((name, end) => {
      const spot = (): Spot | undefined => (bench.active().hidesPath ? undefined : session.open?.ends[end]);
      addHandle(stage, { name, letter: "AB"[end], spot, move: (to) => session.moveEnd(end, to) });
    });
  }

  press(at: Pixel, pen: Pen, { scene }: Open): Gesture {
    const { session } = this.#bench;
    const release = (): void => {
      const door = scene.baked.shapes.findLast((shape) => shape.kind === "doors" && pen.touches(shape, at));
      const ground = pen.view.pick(at);
      if (door?.name) session.toggleDoor(door.name);
      else if (ground) session.moveEnd(1, ground);
    };
    return { release };
  }

  draw(pen: Pen, open: Open, active: Tool): void {
    if (active.hidesPath) return;
    const { line } = this.#answer(open);
    const gaps =
      line.length > 0
        ? [
            [open.ends[0], line[0]],
            [line[line.length - 1], open.ends[1]],
          ]
        : [];
    pen.lines(gaps, { stroke: palette.PATH, width: 2, dash: [1, 5] });
    pen.lines([line], { stroke: "#ffffffc0", width: 7 });
    pen.lines([line], { stroke: palette.PATH, width: 3.5 });
  }

  figures(open: Open): Figures {
    const { path, query, seconds } = this.#answer(open);
    if (seconds.length < RUNS) {
      seconds.push(timeOf(query));
      this.#bench.stage.redraw();
    }
    const found: Figures = [["Found in", duration(Math.min(...seconds))]];
    if (path.status !== "complete") return [["Path", "No way"], ...found];
    const cost: Figures = Math.abs(path.cost - path.length) > 1e-4 * path.length ? [["Cost", short(path.cost, 4)]] : [];
    return [["Length", short(path.length, 4)], ...cost, ["Walk", duration(path.length / open.speed)], ...found];
  }

  /** An end that is dragged into a wall walks out of it by the nearest way. */
  #answer({ scene, ends }: Open): Answer {
    if (this.#cached) return this.#cached;
    const [from, to] = ends.map((end) => scene.point(scene.nearest(end)));
    const path = scene.nav.path(from, to, { partial: true, drape: scene.is3d });
    return (this.#cached = {
      path,
      line: scene.spots(path.points),
      query: () => scene.nav.path(from, to),
      seconds: [],
    });
  }
}
