// The classic searches, a step at a time.

import { Pause, Play, SkipBack, StepBack, StepForward, Waypoints } from "lucide";
import { type Algorithm, type Level, type Trace, searchGrid } from "navbake";

import { type Child, type Figures, button, choice, field, group, icon, iconButton, note, slider } from "../controls";
import { short } from "../numbers";
import * as palette from "../palette";
import { type Pixel, type Spot, clamp } from "../plan";
import type { Open } from "../session";
import { applyEdits } from "../shapes";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Bench, Tool } from "./tool";

const ALGORITHMS: [Algorithm, string][] = [
  ["astar", "A*"],
  ["dijkstra", "Dijkstra"],
  ["greedy", "Greedy"],
  ["bfs", "Breadth first"],
  ["dfs", "Depth first"],
];
/** A search is played in about so many seconds. */
const PLAY_SECONDS = 5;

interface Run {
  steps: Trace["steps"];
  nodes: Spot[];
  path: Spot[];
  /** Only a grid has one. */
  cellSize?: number;
}

/** A grid knows no doors, so the shut ones become walls. */
function withDoorsShut({ scene, work }: Open): Level {
  const shut = scene.baked.shapes.filter(({ kind, name = "" }) => kind === "doors" && work.closedDoors.includes(name));
  const added = shut.flatMap((door) =>
    door.polygons.map((rings) => ({ ...door, kind: "obstacles" as const, polygons: [rings] })),
  );
  return applyEdits(JSON.parse(scene.baked.flatLevel ?? "") as Level, { added, removed: [] }).level;
}

export class SearchTool implements Tool {
  readonly name = "Search";
  readonly icon = Waypoints;
  readonly key = "s";
  readonly hint = "Blue is closed, and green is open. A baked path needs none of these steps.";
  readonly #bench: Bench;
  #algorithm: Algorithm = "astar";
  #graph: "grid" | "network" = "grid";
  #columns = 80;
  #run: Run | undefined;
  #step = 0;
  /** While it plays: when the last frame was. */
  #playedAt: number | undefined;
  #timer = 0;
  readonly #playButton = button(
    "Play",
    () => (this.#playedAt === undefined ? this.#play() : this.#goTo(this.#step)),
    Play,
  );

  constructor(bench: Bench) {
    this.#bench = bench;
    bench.session.on(["scene", "play"], () => this.#restart());
  }

  activate(): void {
    this.#restart();
  }

  press(at: Pixel, pen: Pen): Gesture {
    const release = (): void => {
      const goal = pen.view.pick(at);
      if (goal) this.#bench.session.moveEnd(1, goal);
    };
    return { release };
  }

  draw(pen: Pen, _: Open, active: Tool): void {
    const run = this.#run;
    if (active !== this || !run) return;
    this.#advance(run);
    const steps = run.steps.slice(0, this.#step);
    const closed = new Set(steps.map(({ node }) => node));
    const met = run.nodes.slice(0, steps.at(-1)?.met ?? 1);
    const mark = (spots: Spot[], fill: string, opacity: number): void => {
      if (run.cellSize) pen.squares(spots, run.cellSize, { fill, opacity });
      else pen.discs(spots, 0, 4.5, { fill, stroke: "#fff", width: 1 });
    };
    mark(
      met.filter((_, node) => closed.has(node)),
      palette.CLOSED_SET,
      0.5,
    );
    mark(
      met.filter((_, node) => !closed.has(node)),
      palette.OPEN_SET,
      0.7,
    );
    mark(
      steps.slice(-1).map(({ node }) => run.nodes[node]),
      palette.INK,
      1,
    );
    if (steps.length === run.steps.length) pen.lines([run.path], { stroke: palette.INK, width: 2.5 });
  }

  controls({ scene }: Open): Child[] {
    const restart = (change: () => void): void => {
      change();
      this.#restart();
    };
    const graphs: ["grid" | "network", string][] = [
      ["grid", "A grid"],
      ["network", "The network"],
    ];
    return [
      group(
        "pairs",
        field(
          "Algorithm",
          choice(ALGORITHMS, this.#algorithm, (it) => restart(() => (this.#algorithm = it))),
        ),
        field(
          "Over",
          choice(graphs.slice(scene.is3d ? 1 : 0), this.#graph, (it) => this.#pickGraph(it)),
        ),
      ),
      this.#isOnGrid(scene.is3d) &&
        slider("Cells across", this.#columns, [20, 200, 10], (it) => restart(() => (this.#columns = it))),
      group(
        "row",
        iconButton("Back to the start", SkipBack, () => this.#goTo(0)),
        iconButton("Step back", StepBack, () => this.#goTo(this.#step - 1)),
        this.#playButton,
        iconButton("Step", StepForward, () => this.#goTo(this.#step + 1)),
      ),
      note("Black is the way that this search finds, between the nodes nearest to A and B. Red is the shortest path."),
    ];
  }

  figures(): Figures {
    if (!this.#run) return [];
    const { steps, path } = this.#run;
    if (steps.length === 0) return [["Search", "An end has no node"]];
    const step = Math.floor(this.#step);
    const last = steps[step - 1] ?? { cost: 0, met: 1 };
    const cost = step === steps.length && path.length === 0 ? "No way" : short(last.cost, 4);
    return [
      ["Step", `${step} of ${steps.length}`],
      ["Nodes met", String(last.met)],
      ["Cost", cost],
    ];
  }

  #pickGraph(graph: "grid" | "network"): void {
    this.#graph = graph;
    this.#restart();
    this.#bench.refresh();
  }

  #isOnGrid(is3d: boolean): boolean {
    return this.#graph === "grid" && !is3d;
  }

  /** It waits for a drag to pause, since a large level takes a while to lay a grid over. */
  #restart(): void {
    clearTimeout(this.#timer);
    this.#run = undefined;
    this.#timer = setTimeout(() => {
      const { open } = this.#bench.session;
      if (!open || this.#bench.active() !== this) return;
      [this.#run, this.#step] = [this.#search(open), 0];
      this.#play();
    }, 200);
  }

  #search(open: Open): Run {
    const { scene } = open;
    const [from, to] = open.ends.map((end) => scene.point(scene.nearest(end)));
    const cellSize = this.#isOnGrid(scene.is3d) ? scene.bounds.size / this.#columns : undefined;
    const trace = cellSize
      ? searchGrid(withDoorsShut(open), from, to, { cellSize, radius: scene.radius, algorithm: this.#algorithm })
      : scene.nav.searchNetwork(from, to, this.#algorithm);
    return {
      steps: trace?.steps ?? [],
      nodes: scene.spots(trace?.nodes ?? []),
      path: scene.spots(trace?.path ?? []),
      cellSize,
    };
  }

  #play(): void {
    if (this.#step >= (this.#run?.steps.length ?? 0)) this.#step = 0;
    this.#setPlaying(true);
  }

  #goTo(step: number): void {
    this.#step = clamp(Math.floor(step), 0, this.#run?.steps.length ?? 0);
    this.#setPlaying(false);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#playedAt = isPlaying ? performance.now() : undefined;
    this.#playButton.replaceChildren(icon(isPlaying ? Pause : Play), isPlaying ? "Pause" : "Play");
    this.#bench.stage.redraw();
  }

  #advance({ steps }: Run): void {
    if (this.#playedAt === undefined) return;
    const now = performance.now();
    this.#step += ((now - this.#playedAt) / 1000) * Math.max(steps.length / PLAY_SECONDS, 8);
    this.#playedAt = now;
    if (this.#step >= steps.length) this.#goTo(steps.length);
    this.#bench.stage.redraw();
  }
}
