// A flat level, from above.

import * as palette from "../palette";
import { type Pixel, type Spot, clamp } from "../plan";
import type { Scene } from "../scene";
import type { Layers, View } from "./view";

/** Room for the hint above the level and the readout below it. */
const MARGIN: Pixel = [16, 68];

export class FlatView implements View {
  readonly canvas = document.createElement("canvas");
  #scene: Scene;
  #paths = new Map<string, Path2D>();
  #size: Pixel = [1, 1];
  #centre = [0, 0];
  #scale = 1;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get #down(): number {
    return this.#scene.isYDown ? 1 : -1;
  }

  get #fittingScale(): number {
    const { low, high } = this.#scene.bounds;
    const room = (axis: number): number => Math.max(this.#size[axis] - 2 * MARGIN[axis], this.#size[axis] / 2);
    return Math.min(...[0, 1].map((axis) => room(axis) / (high[axis] - low[axis])));
  }

  show(scene: Scene): void {
    this.#scene = scene;
    this.#paths.clear();
  }

  resize(size: Pixel): void {
    this.#size = size;
    [this.canvas.width, this.canvas.height] = size.map((side) => Math.round(side * devicePixelRatio));
  }

  fit(): void {
    const [x, y] = this.#scene.bounds.centre;
    this.#scale = this.#fittingScale;
    this.#centre = [x, y + (10 * this.#down) / this.#scale];
  }

  drag([x, y]: Pixel): void {
    this.#centre = [this.#centre[0] - x / this.#scale, this.#centre[1] - (y * this.#down) / this.#scale];
  }

  zoom(factor: number, about: Pixel): void {
    const held = this.pick(about);
    this.#scale = clamp(this.#scale * factor, this.#fittingScale / 4, this.#fittingScale * 1000);
    const [x, y] = this.project(held);
    this.drag([about[0] - x, about[1] - y]);
  }

  project([x, y]: Spot): Pixel {
    const [[width, height], [midX, midY]] = [this.#size, this.#centre];
    return [width / 2 + (x - midX) * this.#scale, height / 2 + (y - midY) * this.#scale * this.#down];
  }

  isVisible(): boolean {
    return true;
  }

  pixelsPerUnit(): number {
    return this.#scale;
  }

  pick([x, y]: Pixel): Spot {
    const [[width, height], [midX, midY]] = [this.#size, this.#centre];
    return [midX + (x - width / 2) / this.#scale, midY + ((y - height / 2) * this.#down) / this.#scale, 0];
  }

  render(layers: Layers): void {
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    const [{ nav, bounds, outline }, scale] = [this.#scene, this.#scale];
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(...this.project(bounds.centre));
    pen.scale(scale, scale * this.#down);
    const fill = (path: Path2D, colour: string): void => {
      pen.fillStyle = colour;
      pen.fill(path);
    };
    const stroke = (path: Path2D, colour: string, width: number, opacity = 1): void => {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width / scale, globalAlpha: opacity, lineJoin: "round" });
      pen.stroke(path);
      pen.globalAlpha = 1;
    };
    // Lines thin out where they are dense.
    const { cells, edges } = nav.statistics();
    const room = (lines: number): number => (bounds.size * scale) / Math.sqrt(lines + 1);

    const free = this.#path("free", () => this.#rings(outline));
    if (layers.level) fill(free, layers.expanded ? palette.CLEARANCE : palette.GROUND);
    fill(
      this.#path("ground", () => this.#triangles(() => true)),
      palette.GROUND,
    );
    for (const colour of new Set(nav.areas.map(palette.areaColour))) {
      const areas = nav.areas.map((area) => palette.areaColour(area) === colour);
      fill(
        this.#path(colour, () => this.#triangles((area) => areas[area])),
        colour,
      );
    }
    if (layers.cells) {
      const lines = this.#path("cells", () => this.#lines(nav.toPlan(nav.cellEdges())));
      stroke(lines, palette.CELL, clamp(room(cells) / 40, 0.4, 1), 0.5);
    }
    // Without this a wall of no thickness would not show.
    if (layers.level) stroke(free, palette.SOLID, clamp(room(outline.length / 6) / 25, 0.3, 2));
    if (layers.network) {
      stroke(
        this.#path("edges", () => this.#lines(this.#scene.network().lines)),
        palette.NETWORK,
        1,
        clamp(room(edges) / 70, 0.1, 0.6),
      );
      pen.lineCap = "round";
      stroke(
        this.#path("nodes", () => this.#dots(this.#scene.network().nodes)),
        palette.NETWORK,
        clamp(room(edges) / 4, 1.5, 5),
      );
    }
  }

  #path(name: string, trace: () => Path2D): Path2D {
    const path = this.#paths.get(name) ?? trace();
    this.#paths.set(name, path);
    return path;
  }

  /** A path holds single-precision numbers, so they are measured from the level's centre. */
  #local(points: Float64Array, at: number): [number, number] {
    const { centre } = this.#scene.bounds;
    return [points[at] - centre[0], points[at + 1] - centre[1]];
  }

  #rings(edges: Float64Array): Path2D {
    const path = new Path2D();
    for (let at = 0; at < edges.length; at += 6) {
      if (edges[at] !== edges[at - 3] || edges[at + 1] !== edges[at - 2]) path.moveTo(...this.#local(edges, at));
      path.lineTo(...this.#local(edges, at + 3));
    }
    return path;
  }

  #lines(ends: Float64Array): Path2D {
    const path = new Path2D();
    for (let at = 0; at < ends.length; at += 6) {
      path.moveTo(...this.#local(ends, at));
      path.lineTo(...this.#local(ends, at + 3));
    }
    return path;
  }

  #dots(points: Float64Array): Path2D {
    const [path, hair] = [new Path2D(), this.#scene.bounds.size * 1e-6];
    for (let at = 0; at < points.length; at += 3) {
      const [x, y] = this.#local(points, at);
      path.moveTo(x, y);
      path.lineTo(x + hair, y);
    }
    return path;
  }

  #triangles(isWanted: (area: number) => boolean): Path2D {
    const [path, { points, areas }] = [new Path2D(), this.#scene.surface];
    areas.forEach((area, index) => {
      if (!isWanted(area)) return;
      path.moveTo(...this.#local(points, 9 * index));
      path.lineTo(...this.#local(points, 9 * index + 3));
      path.lineTo(...this.#local(points, 9 * index + 6));
    });
    return path;
  }
}
