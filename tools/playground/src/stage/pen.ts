// Draws over either view, in the plan's coordinates and with widths in pixels.

import type { Spot } from "../plan";
import { type Shape, isLine } from "../shapes";
import type { View } from "./view";

export interface Style {
  fill?: string;
  /** Of the fill. */
  opacity?: number;
  stroke?: string;
  width?: number;
  dash?: number[];
}

export class Pen {
  readonly view: View;
  readonly #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D, view: View) {
    [this.#context, this.view] = [context, view];
  }

  lines(lines: Spot[][], style: Style): void {
    this.#paint(this.#trace(lines, false), style);
  }

  rings(rings: Spot[][], style: Style): void {
    this.#paint(this.#trace(rings, true), style);
  }

  shape(shape: Shape, style: Style): void {
    this.#paint(this.#outline(shape), isLine(shape) ? { ...style, fill: undefined } : style);
  }

  /** The radius is in the plan's unit, but is drawn as at least so many pixels. */
  discs(centres: Spot[], radius: number, leastPixels: number, style: Style): void {
    const path = new Path2D();
    for (const centre of centres.filter((it) => this.view.isVisible(it))) {
      const [[x, y], pixels] = [
        this.view.project(centre),
        Math.max(radius * this.view.pixelsPerUnit(centre), leastPixels),
      ];
      path.moveTo(x + pixels, y);
      path.arc(x, y, pixels, 0, 2 * Math.PI);
    }
    this.#paint(path, style);
  }

  squares(centres: Spot[], side: number, style: Style): void {
    const path = new Path2D();
    for (const centre of centres) {
      const [[x, y], full] = [this.view.project(centre), side * this.view.pixelsPerUnit(centre)];
      const pixels = full > 5 ? full - 1 : full;
      path.rect(x - pixels / 2, y - pixels / 2, pixels, pixels);
    }
    this.#paint(path, style);
  }

  /** Text above a spot. */
  label(at: Spot, text: string, colour: string, rise = 16): void {
    if (!this.view.isVisible(at)) return;
    const [context, [x, y]] = [this.#context, this.view.project(at)];
    Object.assign(context, { font: "600 12px Inter, system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 3.5, fillStyle: colour });
    context.setLineDash([]);
    context.strokeText(text, x, y - rise);
    context.fillText(text, x, y - rise);
  }

  /** Whether a pixel is on a shape, or within a finger's error of it. */
  touches(shape: Shape, [x, y]: readonly number[]): boolean {
    const [context, path] = [this.#context, this.#outline(shape)];
    context.save();
    context.resetTransform();
    context.lineWidth = 10;
    context.setLineDash([]);
    const isTouched =
      context.isPointInStroke(path, x, y) || (!isLine(shape) && context.isPointInPath(path, x, y, "evenodd"));
    context.restore();
    return isTouched;
  }

  #outline(shape: Shape): Path2D {
    const rings = shape.polygons.flat().map((ring) => ring.map(([x, y]): Spot => [x, y, shape.height]));
    return this.#trace(rings, !isLine(shape));
  }

  #trace(lines: Spot[][], isClosed: boolean): Path2D {
    const path = new Path2D();
    for (const line of lines.filter((it) => it.length > 0)) {
      path.moveTo(...this.view.project(line[0]));
      for (const spot of line.slice(1)) path.lineTo(...this.view.project(spot));
      if (isClosed) path.closePath();
    }
    return path;
  }

  #paint(path: Path2D, { fill, opacity = 1, stroke, width = 1.5, dash = [] }: Style): void {
    const context = this.#context;
    if (fill) {
      Object.assign(context, { fillStyle: fill, globalAlpha: opacity });
      context.fill(path);
      context.globalAlpha = 1;
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "round", lineCap: "round" });
      context.setLineDash(dash);
      context.stroke(path);
    }
  }
}
