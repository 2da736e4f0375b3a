// Drawing walls, mud and doors, as rectangles.

import { BrickWall, DoorOpen, Droplets, type IconNode } from "lucide";
import type { SceneryObject } from "navbake";

import { type Child, slider } from "../controls";
import * as palette from "../palette";
import { type Pixel, type Spot, rectangle } from "../plan";
import type { Scene } from "../scene";
import type { Open } from "../session";
import { type Shape, withShape } from "../shapes";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Bench, Tool } from "./tool";

const KINDS = {
  obstacles: { name: "Wall", icon: BrickWall, key: "w", colour: palette.SOLID, role: "solid" },
  areas: { name: "Mud", icon: Droplets, key: "m", colour: palette.MUD, role: "area" },
  doors: { name: "Door", icon: DoorOpen, key: "d", colour: palette.DOOR, role: "door" },
} as const;

/** A straight drag makes a shape this thick. */
const LEAST_PIXELS = 6;

/** Rounds to the power of ten that is just finer than a pixel, so that the level's text stays short. */
export function tidy(value: number, pixelsPerUnit: number): number {
  return Number(value.toFixed(Math.min(Math.max(Math.ceil(Math.log10(pixelsPerUnit)), 0), 20)));
}

function floorAt({ baked }: Scene, height: number): number {
  const gaps = baked.floors.map(([low, high]) => Math.max(low - height, height - high, 0) + (high - low) * 1e-3);
  return Math.max(gaps.indexOf(Math.min(...gaps)), 0);
}

function freeName({ scene, work }: Open, stem: string): string {
  const taken = new Set([...scene.baked.shapes, ...work.design.edits.added].map(({ name }) => name));
  let number = 1;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

export class DrawTool implements Tool {
  readonly name: string;
  readonly icon: IconNode;
  readonly key: string;
  readonly hint: string;
  readonly #bench: Bench;
  readonly #kind: keyof typeof KINDS;
  #cost = 3;
  #sketch: Shape | undefined;

  constructor(bench: Bench, kind: keyof typeof KINDS) {
    [this.#bench, this.#kind] = [bench, kind];
    ({ name: this.name, icon: this.icon, key: this.key } = KINDS[kind]);
    this.hint = `Drag to draw ${kind === "areas" ? "mud" : `a ${this.name.toLowerCase()}`}.`;
  }

  press(at: Pixel, { view }: Pen, open: Open): Gesture | undefined {
    const from = view.pick(at);
    if (!from) return undefined;
    const show = (sketch: Shape | undefined): void => {
      this.#sketch = sketch;
      this.#bench.stage.redraw();
    };
    const move = (pixel: Pixel): void => {
      const to = view.pick(pixel, from[2]);
      const isDrag = Math.hypot(pixel[0] - at[0], pixel[1] - at[1]) >= LEAST_PIXELS;
      show(to && isDrag ? this.#shape(open, from, to, view.pixelsPerUnit(from)) : undefined);
    };
    const release = (): void => {
      const shape = this.#sketch;
      show(undefined);
      if (!shape) return;
      // A door that was drawn to stop someone should do so at once.
      if (shape.kind === "doors" && shape.name && !open.work.closedDoors.includes(shape.name))
        this.#bench.session.toggleDoor(shape.name);
      this.#bench.session.change((design) => ({ ...design, edits: withShape(design.edits, shape) }));
    };
    return { move, release, abandon: () => show(undefined) };
  }

  /** It also draws those of its shapes that are still being baked. */
  draw(pen: Pen, { work, shown }: Open): void {
    const waiting = work.design.edits.added.filter(
      (shape) => shape.kind === this.#kind && !shown.edits.added.includes(shape),
    );
    for (const shape of this.#sketch ? [...waiting, this.#sketch] : waiting) {
      pen.shape(shape, { fill: KINDS[this.#kind].colour, opacity: 0.75, stroke: palette.RANGE });
    }
  }

  controls(): Child[] {
    return this.#kind === "areas"
      ? [slider("Cost of a step in it", this.#cost, [0.5, 10, 0.5], (cost) => (this.#cost = cost))]
      : [];
  }

  #shape(open: Open, from: Spot, to: Spot, scale: number): Shape {
    const [kind, { scene }, height] = [this.#kind, open, from[2]];
    const corner = (side: number): number[] =>
      [0, 1].map((axis) => {
        const width = Math.max(Math.abs(to[axis] - from[axis]), LEAST_PIXELS / scale);
        return tidy((from[axis] + to[axis] + side * width) / 2, scale);
      });
    const [low, high] = [corner(-1), corner(1)];
    const name = kind === "obstacles" ? undefined : freeName(open, this.name.toLowerCase());
    const cost = kind === "areas" ? this.#cost : undefined;
    const tall = open.work.design.settings.height ?? 1.8;
    const box = [
      [...low, tidy(height - tall / 4, scale)],
      [...high, tidy(height + tall, scale)],
    ];
    const object: SceneryObject | undefined = scene.baked.scenery && { name, cost, role: KINDS[kind].role, box };
    return {
      key: "",
      kind,
      polygons: [[rectangle(low, high)]],
      floor: floorAt(scene, height),
      height,
      name,
      cost,
      object,
    };
  }
}
