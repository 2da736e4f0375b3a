// What a press on the stage does, and what goes with that.

import type { IconNode } from "lucide";

import type { Child, Figures } from "../controls";
import type { Pixel } from "../plan";
import type { Open, Session } from "../session";
import type { Gesture } from "../stage/input";
import type { Pen } from "../stage/pen";
import type { Stage } from "../stage/stage";

export interface Tool {
  readonly name: string;
  readonly icon: IconNode;
  /** Its shortcut. */
  readonly key: string;
  readonly hint: string;
  press(at: Pixel, pen: Pen, open: Open): Gesture | undefined;
  hover?(at: Pixel | undefined, pen: Pen, open: Open): void;
  /** Called when it is picked, and when a level opens under it. */
  activate?(open: Open): void;
  /** Every tool may draw at any time. `active` is the one in hand. */
  draw?(pen: Pen, open: Open, active: Tool): void;
  /** Whether the path and its ends are out of the way while it is in hand. */
  readonly hidesPath?: boolean;
  controls?(open: Open): Child[];
  /** The readout, in place of the path's. */
  figures?(open: Open): Figures;
}

/** What tools work with. */
export interface Bench {
  session: Session;
  stage: Stage;
  active(): Tool;
  /** Builds the active tool's controls again. */
  refresh(): void;
}
