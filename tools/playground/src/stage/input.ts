// Mouse, fingers and keys on the stage. All three press, drag and release in the same way.

import { element } from "../controls";
import { type Pixel, clamp } from "../plan";
import type { Stage } from "./stage";

/** What a press turns into. With no `move`, dragging moves the view and only a tap is released. */
export interface Gesture {
  move?(to: Pixel): void;
  release(at: Pixel): void;
  abandon?(): void;
}

export interface Target {
  press(at: Pixel): Gesture | undefined;
  hover(at: Pixel | undefined): void;
}

const TAP_PIXELS = 6;
const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function arrowStep(event: KeyboardEvent, pixels: number): Pixel | undefined {
  const way = ARROWS[event.key];
  if (way) event.preventDefault();
  return way && [way[0] * pixels, way[1] * pixels];
}

export function pixelOf(stage: Stage, { clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = stage.element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function gap(a: Pixel, b: Pixel): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function watchPointers(stage: Stage, target: Target): void {
  const [{ overlay }, pointers] = [stage, new Map<number, Pixel>()];
  let [gesture, start]: [Gesture | undefined, Pixel] = [undefined, [0, 0]];
  const abandon = (): void => {
    gesture?.abandon?.();
    gesture = undefined;
  };
  const pinch = (from: Pixel, to: Pixel, other: Pixel): void => {
    stage.zoom(gap(to, other) / Math.max(gap(from, other), 1), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    stage.moveView((view) => view.drag([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2], true));
  };

  overlay.onpointerdown = (event) => {
    overlay.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, (start = pixelOf(stage, event)));
    abandon();
    if (pointers.size === 1 && event.button === 0 && !event.shiftKey) gesture = target.press(start);
  };
  overlay.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(stage, event)];
    if (!from) return target.hover(to);
    if (gesture && !gesture.move && gap(start, to) < TAP_PIXELS) return;
    pointers.set(event.pointerId, to);
    if (gesture?.move) return gesture.move(to);
    abandon();
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return pinch(from, to, other);
    stage.moveView((view) => view.drag([to[0] - from[0], to[1] - from[1]], event.shiftKey || event.buttons > 1));
  };
  overlay.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    gesture?.release(pixelOf(stage, event));
    gesture = undefined;
  };
  overlay.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    abandon();
  };
  overlay.onpointerleave = () => target.hover(undefined);
  overlay.oncontextmenu = (event) => event.preventDefault();
  stage.element.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 20 * event.deltaY;
    stage.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pixelOf(stage, event));
  };
}

/** The arrow keys steer a cursor, which Space presses and releases. */
export function watchKeys(stage: Stage, target: Target): void {
  const cursor = element("div", { id: "cursor", hidden: true });
  stage.element.append(cursor);
  let [at, gesture]: [Pixel | undefined, Gesture | undefined] = [undefined, undefined];
  const abandon = (): void => {
    gesture?.abandon?.();
    gesture = undefined;
  };
  const place = (step: Pixel): Pixel => {
    const { size } = stage;
    at = size.map((side, axis) => clamp((at?.[axis] ?? side / 2) + step[axis], 0, side)) as Pixel;
    cursor.hidden = false;
    cursor.style.translate = `${at[0]}px ${at[1]}px`;
    return at;
  };
  const press = (pixel: Pixel): void => {
    const held = gesture;
    gesture = held ?? target.press(pixel);
    if (!held && gesture?.move) return;
    gesture?.release(pixel);
    gesture = undefined;
  };

  stage.overlay.onkeydown = (event) => {
    const step = arrowStep(event, 12);
    if (step && event.shiftKey) {
      stage.moveView((view) => view.drag([-2 * step[0], -2 * step[1]], event.altKey));
    } else if (step) {
      const to = place(step);
      if (gesture?.move) gesture.move(to);
      else target.hover(to);
    } else if (event.key === " " || event.key === "Enter") {
      event.preventDefault();
      if (!event.repeat) press(place([0, 0]));
    } else if (event.key === "Escape") {
      abandon();
    }
  };
  stage.overlay.onfocus = () => stage.overlay.matches(":focus-visible") && place([0, 0]);
  for (const kind of ["blur", "pointerdown"]) {
    stage.overlay.addEventListener(kind, () => {
      cursor.hidden = true;
      abandon();
    });
  }
}
