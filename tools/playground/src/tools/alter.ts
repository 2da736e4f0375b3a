// Moving and erasing shapes, whether they were drawn or came with the level.

import { Eraser, type IconNode, Move } from "lucide";

import * as palette from "../palette";
import type { Pixel } from "../plan";
import type { Open } from "../session";
import { type Shape, moved, withShape, without } from "../shapes";
import { middleOf } from "../stage/features";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import { tidy } from "./draw";
import type { Bench, Tool } from "./tool";

/** Doors are small and areas are wide, so that is the order in which a click takes them. */
function shapeAt(pixel: Pixel, pen: Pen, { scene, work, shown }: Open): Shape | undefined {
  // The scene may be a bake behind the edits.
  const { added, removed } = work.design.edits;
  const others = new Set([...removed, ...shown.edits.added.map(({ key }) => key)]);
  const own = scene.baked.shapes.filter(({ key }) => !others.has(key));
  const touched = [...own, ...added].filter(
    (shape) => pen.view.isVisible(middleOf(shape)) && pen.touches(shape, pixel),
  );
  return (
    touched.findLast(({ kind }) => kind === "doors") ??
    touched.findLast(({ kind }) => kind !== "areas") ??
    touched.at(-1)
  );
}

abstract class AlterTool implements Tool {
  abstract readonly name: string;
  abstract readonly icon: IconNode;
  abstract readonly key: string;
  abstract readonly hint: string;
  protected abstract readonly colour: string;
  protected readonly bench: Bench;
  #marked: Shape | undefined;

  constructor(bench: Bench) {
    this.bench = bench;
    bench.session.on(["design"], () => (this.#marked = undefined));
  }

  abstract press(at: Pixel, pen: Pen, open: Open): Gesture | undefined;

  hover(at: Pixel | undefined, pen: Pen, open: Open): void {
    this.mark(at && shapeAt(at, pen, open));
  }

  draw(pen: Pen, _: Open, active: Tool): void {
    if (active === this && this.#marked)
      pen.shape(this.#marked, { fill: this.colour, opacity: 0.35, stroke: this.colour, width: 2.5 });
  }

  protected mark(shape: Shape | undefined): void {
    if (shape !== this.#marked) this.bench.stage.redraw();
    this.#marked = shape;
  }
}

export class MoveTool extends AlterTool {
  readonly name = "Move";
  readonly icon = Move;
  readonly key = "v";
  readonly hint = "Drag a wall, mud or a door.";
  protected readonly colour = "#4d9bf7";

  press(at: Pixel, pen: Pen, open: Open): Gesture | undefined {
    const shape = shapeAt(at, pen, open);
    const from = shape && pen.view.pick(at, shape.height);
    if (!shape || !from) return undefined;
    let by = [0, 0];
    const move = (pixel: Pixel): void => {
      const to = pen.view.pick(pixel, shape.height) ?? from;
      by = [0, 1].map((axis) => tidy(to[axis] - from[axis], pen.view.pixelsPerUnit(from)));
      this.mark(moved(shape, by));
    };
    const release = (): void => {
      if (by.every((step) => step === 0)) return;
      this.bench.session.change((design) => ({
        ...design,
        edits: withShape(without(design.edits, shape), moved(shape, by)),
      }));
    };
    return { move, release, abandon: () => this.mark(undefined) };
  }
}

export class EraseTool extends AlterTool {
  readonly name = "Erase";
  readonly icon = Eraser;
  readonly key = "e";
  readonly hint = "Click a wall, mud or a door to erase it.";
  protected readonly colour = palette.PATH;

  press(at: Pixel, pen: Pen, open: Open): Gesture | undefined {
    const shape = shapeAt(at, pen, open);
    return (
      shape && {
        release: () => this.bench.session.change((design) => ({ ...design, edits: without(design.edits, shape) })),
      }
    );
  }
}
