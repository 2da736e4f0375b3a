// What the flat view and the 3D view have in common.

import type { Pixel, Spot } from "../plan";
import type { Scene } from "../scene";

export interface Layers {
  level: boolean;
  expanded: boolean;
  cells: boolean;
  network: boolean;
  labels: boolean;
  /** A 3D level is cut away above this share of its height. */
  cut: number;
}

/** Draws a scene on a canvas of its own, and maps between the plan and the page. */
export interface View {
  readonly canvas: HTMLCanvasElement;
  show(scene: Scene): void;
  render(layers: Layers): void;
  resize(size: Pixel): void;
  /** Brings the whole level into view. */
  fit(): void;
  /** Pans a flat level and orbits a 3D one, which `isSecondary` pans. */
  drag(by: Pixel, isSecondary: boolean): void;
  zoom(factor: number, about: Pixel): void;
  project(spot: Spot): Pixel;
  /** Whether a spot is before the camera, and has not been cut away. */
  isVisible(spot: Spot): boolean;
  pixelsPerUnit(at: Spot): number;
  /** The ground under a pixel, or the spot there that has a given height. */
  pick(pixel: Pixel, height?: number): Spot | undefined;
}
