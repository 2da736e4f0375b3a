// The tools together: their buttons, the one in hand, its hint, its controls and the readout.

import { element, figures, find, heading, icon, refill } from "../controls";
import type { Pixel } from "../plan";
import type { Session } from "../session";
import { drawFeatures, drawLabels } from "../stage/features";
import type { Gesture, Target } from "../stage/input";
import type { Stage } from "../stage/stage";
import { EraseTool, MoveTool } from "./alter";
import { CrowdTool } from "./crowd";
import { DrawTool } from "./draw";
import { PathTool } from "./path";
import { SearchTool } from "./search";
import { SurroundingsTool } from "./surroundings";
import type { Bench, Tool } from "./tool";

export class Toolbox implements Bench, Target {
  readonly session: Session;
  readonly stage: Stage;
  readonly section = element("section", { className: "tool" });
  readonly #buttons = new Map<Tool, HTMLButtonElement>();
  readonly #path: PathTool;
  #active: Tool;
  #readout = "";

  constructor(session: Session, stage: Stage) {
    [this.session, this.stage] = [session, stage];
    this.#active = this.#path = new PathTool(this);
    const asking = [this.#path, new CrowdTool(this), new SurroundingsTool(this), new SearchTool(this)];
    const drawing = (["obstacles", "areas", "doors"] as const).map((kind) => new DrawTool(this, kind));
    const editing = [...drawing, new MoveTool(this), new EraseTool(this)];
    find("#toolbar").append(
      ...asking.map((it) => this.#button(it)),
      element("hr"),
      ...editing.map((it) => this.#button(it)),
    );

    stage.addPainter((pen, open) => {
      drawFeatures(pen, open);
      for (const tool of [...editing, ...asking.toReversed()] as Tool[]) tool.draw?.(pen, open, this.#active);
      if (stage.layers.labels) drawLabels(pen, open);
      const shown = this.#active.figures?.(open) ?? this.#path.figures(open);
      if (String(shown) !== this.#readout) refill(find("#readout"), figures(shown));
      this.#readout = String(shown);
    });
    session.on(["level"], () => (this.#active = this.#path));
    session.on(["scene"], () => this.#pick(this.#active));
    this.#pick(this.#path);
  }

  active(): Tool {
    return this.#active;
  }

  /** Picks the tool with this shortcut, and tells whether there is one. */
  pickByKey(key: string): boolean {
    const tool = [...this.#buttons.keys()].find((it) => it.key === key);
    if (tool) this.#pick(tool);
    return tool !== undefined;
  }

  refresh(): void {
    const { open } = this.session;
    const controls = (open && this.#active.controls?.(open)) ?? [];
    refill(this.section, controls.length > 0 ? [heading(this.#active.name), ...controls] : []);
    this.stage.redraw();
  }

  press(at: Pixel): Gesture | undefined {
    const [{ pen }, { open }] = [this.stage, this.session];
    return pen && open && this.#active.press(at, pen, open);
  }

  hover(at: Pixel | undefined): void {
    const [{ pen }, { open }] = [this.stage, this.session];
    if (pen && open) this.#active.hover?.(at, pen, open);
  }

  #pick(tool: Tool): void {
    if (tool !== this.#active) find("aside").scrollTo({ top: 0 });
    this.#active = tool;
    for (const [own, button] of this.#buttons) button.ariaPressed = String(own === tool);
    find("#hint").textContent = tool.hint;
    if (this.session.open) tool.activate?.(this.session.open);
    this.refresh();
  }

  #button(tool: Tool): HTMLButtonElement {
    const names = { title: `${tool.name} (${tool.key.toUpperCase()})`, ariaKeyShortcuts: tool.key };
    const button = element("button", { ...names, onclick: () => this.#pick(tool) }, icon(tool.icon), tool.name);
    this.#buttons.set(tool, button);
    return button;
  }
}
