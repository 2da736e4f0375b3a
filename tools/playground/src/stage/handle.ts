// A point on the stage that can be dragged, or focused and moved with the arrow keys.

import { element } from "../controls";
import type { Pixel, Spot } from "../plan";
import { arrowStep, pixelOf } from "./input";
import type { Stage } from "./stage";

export interface Handled {
  name: string;
  letter: string;
  /** With none, the handle is hidden. */
  spot(): Spot | undefined;
  move(to: Spot): void;
}

export function addHandle(stage: Stage, { name, letter, spot, move }: Handled): void {
  const handle = element("button", { className: "handle", ariaLabel: name, hidden: true });
  handle.dataset.letter = letter;
  stage.element.append(handle);

  const moveBy = (from: Pixel, by: Pixel): void => {
    const view = stage.pen?.view;
    const to: Pixel = [from[0] + by[0], from[1] + by[1]];
    // Off a 3D level's surface it keeps its height, so that it can cross a wall.
    const found = view?.pick(to) ?? view?.pick(to, spot()?.[2]);
    if (found) move(found);
  };
  const pixel = (): Pixel | undefined => {
    const at = spot();
    return at && stage.pen?.view.project(at);
  };

  handle.onpointerdown = (down) => {
    const [from, grip] = [pixel(), pixelOf(stage, down)];
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => {
      const [x, y] = pixelOf(stage, event);
      if (from) moveBy(from, [x - grip[0], y - grip[1]]);
    };
  };
  handle.onlostpointercapture = () => (handle.onpointermove = null);
  handle.onkeydown = (event) => {
    const [from, step] = [pixel(), arrowStep(event, event.shiftKey ? 40 : 8)];
    if (from && step) moveBy(from, step);
  };
  stage.addPainter(() => {
    const at = pixel();
    handle.hidden = !at;
    if (at) handle.style.translate = `${at[0]}px ${at[1]}px`;
  });
}
