// The panel beside the stage.

import {
  type Child,
  checkbox,
  element,
  field,
  find,
  group,
  heading,
  note,
  numberBox,
  refill,
  slider,
} from "../controls";
import * as palette from "../palette";
import { sampleOf } from "../samples";
import type { Open, Session, Topic } from "../session";
import type { Stage } from "../stage/stage";
import { bakeSection, exportSection } from "./export";
import { type Change, bodyFields, importFields } from "./settings";

const MOST_DOORS = 100;

function agentSection({ work, scene, speed }: Open, session: Session, change: Change): Child[] {
  const speedBox = numberBox(speed, (value) => session.setSpeed(value || speed));
  const body = bodyFields(work.design.settings, scene.baked.scenery !== undefined, change);
  return [heading("Agent"), group("columns", ...body, field("Speed", speedBox))];
}

function layersSection({ scene }: Open, stage: Stage): Child[] {
  const layer = (text: string, key: "level" | "expanded" | "cells" | "network" | "labels", colour: string): Child =>
    checkbox(text, stage.layers[key], (isOn) => stage.setLayers({ [key]: isOn }), colour);
  const boxes = [
    scene.is3d ? layer("Scenery", "level", "#e4e1da") : layer("Solids", "level", palette.SOLID),
    scene.is3d ? layer("Surface", "expanded", palette.SURFACE) : layer("Expanded", "expanded", palette.CLEARANCE),
    layer("Cells", "cells", palette.CELL),
    layer("Network", "network", palette.NETWORK),
    layer("Names", "labels", palette.INK),
  ];
  const cut = slider("Height shown, %", 100 * stage.layers.cut, [0, 100, 1], (share) =>
    stage.setLayers({ cut: share / 100 }),
  );
  return [heading("Layers"), group("pairs", ...boxes), scene.is3d && cut];
}

function doorsSection({ scene }: Open, session: Session): Child[] {
  const boxes = scene.nav.doors
    .slice(0, MOST_DOORS)
    .map(({ name, open }) => checkbox(name, open, () => session.toggleDoor(name)));
  return boxes.length > 0 ? [heading("Open doors"), group("pairs", ...boxes)] : [];
}

export function fillSidePanel(session: Session, stage: Stage, toolSection: HTMLElement): void {
  const change: Change = (changed) =>
    session.change((design) => ({ ...design, settings: { ...design.settings, ...changed } }));
  /** A section is built again only when what it shows has changed, so that typing is not disturbed. */
  const section = (topics: Topic[], shows: (open: Open) => unknown, fill: (open: Open) => Child[]): HTMLElement => {
    const made = element("section");
    let shown: string | undefined;
    // A change event comes before the focus has moved on, which must happen first.
    const update = (): void => {
      const { open } = session;
      const state = open && JSON.stringify([open.work.id, shows(open)]);
      if (open && state !== shown) refill(made, fill(open));
      shown = state;
    };
    session.on(topics, () => setTimeout(update));
    return made;
  };
  const settings = ({ work }: Open): unknown => work.design.settings;
  const about = ({ work }: Open): string | undefined => sampleOf(work.id)?.about;
  const bake = ({ scene }: Open): unknown => scene.serial;

  find("aside").append(
    toolSection,
    section(["level"], about, (open) => [about(open) !== undefined && note(about(open) ?? "")]),
    section(["design"], settings, (open) => agentSection(open, session, change)),
    section(
      ["scene"],
      ({ scene }) => scene.is3d,
      (open) => layersSection(open, stage),
    ),
    section(
      ["design"],
      (open) => [settings(open), open.scene.baked.inspection],
      ({ work, scene }) => importFields(work.design.settings, scene.baked.inspection, change),
    ),
    section(
      ["scene", "play"],
      ({ scene }) => scene.nav.doors,
      (open) => doorsSection(open, session),
    ),
    section(["scene"], bake, (open) => bakeSection(open, session)),
    section(["scene"], bake, exportSection),
  );
}
