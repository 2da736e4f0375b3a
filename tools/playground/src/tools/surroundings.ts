// What a point can reach, and what it sees.

import { Radar } from "lucide";

import { type Child, type Figures, checkbox, group, slider } from "../controls";
import { short } from "../numbers";
import * as palette from "../palette";
import type { Pixel, Spot } from "../plan";
import type { Open } from "../session";
import { addHandle } from "../stage/handle";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Bench, Tool } from "./tool";

type Region = { area: number; rings: Spot[][] } | undefined;

export class SurroundingsTool implements Tool {
  readonly name = "Range";
  readonly icon = Radar;
  readonly key = "r";
  readonly hint = "Drag the point. Blue is within a walk of it, and yellow is in view.";
  readonly hidesPath = true;
  readonly #bench: Bench;
  #at: Spot | undefined;
  #cost = 0;
  #shows = { range: true, view: true };
  #cached: { range: Region; view: Region } | undefined;

  constructor(bench: Bench) {
    const { session, stage } = (this.#bench = bench);
    session.on(["scene", "play"], () => (this.#cached = undefined));
    session.on(["level"], () => (this.#at = undefined));
    const spot = (): Spot | undefined => (bench.active() === this ? this.#at : undefined);
    addHandle(stage, { name: "Viewpoint", letter: "", spot, move: (to) => this.#change(() => (this.#at = to)) });
  }

  activate({ scene }: Open): void {
    if (this.#at) return;
    const { centre, low, size } = scene.bounds;
    [this.#at, this.#cost] = [scene.nearest([centre[0], centre[1], low[2]]), Number((size / 5).toPrecision(2))];
  }

  press(at: Pixel, pen: Pen): Gesture {
    return { release: () => this.#change(() => (this.#at = pen.view.pick(at) ?? this.#at)) };
  }

  draw(pen: Pen, open: Open, active: Tool): void {
    if (active !== this) return;
    const { range, view } = this.#answer(open);
    pen.rings(view?.rings ?? [], { fill: palette.VIEW, opacity: 0.22, stroke: palette.VIEW, width: 1 });
    pen.rings(range?.rings ?? [], { fill: palette.RANGE, opacity: 0.36, stroke: palette.RANGE, width: 2 });
  }

  controls({ scene }: Open): Child[] {
    const toggle = (text: string, key: "range" | "view", colour: string): Child =>
      checkbox(text, this.#shows[key], (isOn) => this.#change(() => (this.#shows[key] = isOn)), colour);
    return [
      slider("Walking cost", this.#cost, [0, scene.bounds.size], (cost) => this.#change(() => (this.#cost = cost))),
      group("pairs", toggle("In range", "range", palette.RANGE), toggle("In view", "view", palette.VIEW)),
    ];
  }

  figures(open: Open): Figures {
    const { range, view } = this.#answer(open);
    const figure = (name: string, region: Region): Figures => (region ? [[name, short(region.area, 4)]] : []);
    return [...figure("Area in range", range), ...figure("Area in view", view)];
  }

  #change(change: () => void): void {
    change();
    this.#cached = undefined;
    this.#bench.stage.redraw();
  }

  #answer({ scene }: Open): { range: Region; view: Region } {
    if (this.#cached) return this.#cached;
    const at = scene.point(scene.nearest(this.#at ?? scene.bounds.centre));
    const range = this.#shows.range ? scene.nav.range(at, this.#cost) : null;
    const view = this.#shows.view ? scene.nav.view(at) : null;
    return (this.#cached = {
      range: range ? { area: range.area, rings: range.rings.map((ring) => scene.spots(ring)) } : undefined,
      view: view ? { area: view.area, rings: [scene.spots(view.points)] } : undefined,
    });
  }
}
