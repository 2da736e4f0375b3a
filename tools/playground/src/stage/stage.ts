// The view, and the canvas over it on which tools draw.

import { find } from "../controls";
import type { Pixel } from "../plan";
import type { Open, Session } from "../session";
import { recall, remember } from "../work";
import { FlatView } from "./flat-view";
import { Pen } from "./pen";
import type { Layers, View } from "./view";

const LAYERS: Layers = { level: true, expanded: true, cells: true, network: false, labels: true, cut: 1 };

export type Painter = (pen: Pen, open: Open) => void;

export class Stage {
  readonly element = find("#stage");
  readonly overlay = find<HTMLCanvasElement>("#overlay");
  layers: Layers = { ...LAYERS, ...recall<Layers>("layers"), cut: 1 };
  /** There is none until the view for the open level is ready. */
  pen: Pen | undefined;
  readonly #session: Session;
  readonly #painters: Painter[] = [];
  /** It is kept, since a browser allows only a few WebGL contexts. */
  #orbitView: View | undefined;
  #isViewStale = false;
  #isFrameDue = false;
  /** Whether the user has left the view as it was fitted. */
  #isFitted = true;

  constructor(session: Session) {
    this.#session = session;
    session.on(["scene"], () => void this.#show());
    session.on(["level"], () => {
      [this.#isFitted, this.layers.cut] = [true, 1];
      this.#resize();
    });
    session.on(["play", "design"], () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  get size(): Pixel {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  /** Painters draw in the order in which they were added. */
  addPainter(painter: Painter): void {
    this.#painters.push(painter);
  }

  setLayers(change: Partial<Layers>): void {
    this.layers = { ...this.layers, ...change };
    remember("layers", this.layers);
    this.#redrawView();
  }

  moveView(move: (view: View) => void): void {
    if (this.pen) move(this.pen.view);
    this.#isFitted = false;
    this.#redrawView();
  }

  zoom(factor: number, about: Pixel = [this.size[0] / 2, this.size[1] / 2]): void {
    this.moveView((view) => view.zoom(factor, about));
  }

  fit(): void {
    this.moveView((view) => view.fit());
    this.#isFitted = true;
  }

  redraw(): void {
    if (!this.#isFrameDue) requestAnimationFrame(() => this.#draw());
    this.#isFrameDue = true;
  }

  #redrawView(): void {
    this.#isViewStale = true;
    this.redraw();
  }

  async #show(): Promise<void> {
    const scene = this.#session.open?.scene;
    if (!scene) return;
    const last = this.pen?.view;
    if (scene.is3d && !this.#orbitView) {
      this.#use(undefined);
      try {
        const { OrbitView } = await import("./orbit-view");
        this.#orbitView ??= new OrbitView(scene);
        return await this.#show();
      } catch {
        this.#session.tell("This browser cannot draw in 3D, so the level is shown from above.");
      }
    }
    const view = (scene.is3d && this.#orbitView) || (last instanceof FlatView ? last : new FlatView(scene));
    view.show(scene);
    if (view !== last) this.#use(view);
    this.#redrawView();
  }

  #use(view: View | undefined): void {
    const context = this.overlay.getContext("2d");
    this.pen?.view.canvas.remove();
    this.pen = view && context ? new Pen(context, view) : undefined;
    if (view) this.element.prepend(view.canvas);
    this.#resize();
  }

  #resize(): void {
    [this.overlay.width, this.overlay.height] = this.size.map((side) => Math.round(side * devicePixelRatio));
    this.pen?.view.resize(this.size);
    if (this.#isFitted) this.pen?.view.fit();
    this.#redrawView();
  }

  #draw(): void {
    this.#isFrameDue = false;
    const [{ pen }, { open }, context] = [this, this.#session, this.overlay.getContext("2d")];
    if (!pen || !open || !context) return;
    if (this.#isViewStale) pen.view.render(this.layers);
    this.#isViewStale = false;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    for (const paint of this.#painters) paint(pen, open);
  }
}
