// The levels that the page comes with.

import type { Settings } from "navbake";

import castle from "../../../cli/src/commands/demo.json?raw";
import type { Spot } from "../plan";
import { building } from "./building";
import { station, town } from "./flat";
import { highlands } from "./strategy";

export interface Sample {
  id: string;
  title: string;
  about: string;
  path: string;
  content(): string;
  settings: Settings;
  ends: [Spot, Spot];
  /** The shortcut of the tool that it opens with. */
  tool?: string;
}

export const SAMPLES: Sample[] = [
  {
    id: "town",
    title: "Town: shortest paths",
    about:
      "Solids are expanded by the agent's radius, and the rest is cut into cells. " +
      "A network joins their corners, and all its paths are found beforehand.",
    path: "town.json",
    content: town,
    settings: { radius: 0.5 },
    ends: [[3, 3, 0], [77, 47, 0]],
  },
  {
    id: "castle",
    title: "Castle: doors and costs",
    about: "The road is cheap and the moat is dear. Shut the gate, and the path takes the zip line, with no new bake.",
    path: "castle.json",
    content: () => castle,
    settings: { radius: 0.4 },
    ends: [[4, 5, 0], [58.6, 17.6, 0]],
  },
  {
    id: "building",
    title: "Terraces: a 3D building",
    about:
      "The green surface is worked out from bare triangles. Drag to orbit, and lower the height shown to look inside.",
    path: "terraces.obj",
    content: building,
    settings: { radius: 0.35 },
    ends: [[26, 19.5, 0], [30.6, 7.6, 6]],
  },
  {
    id: "highlands",
    title: "Highlands: a strategy map",
    about:
      "A grid of 26,000 tiles, from base to base. Try the Search tool, to see what A* would have to do for the same path.",
    path: "highlands.map",
    content: highlands,
    settings: {},
    ends: [[16, 118, 0], [176, 18, 0]],
  },
  {
    id: "station",
    title: "Station: a crowd",
    about: "Everyone crosses to the other side, and nobody overlaps. Shut a gate or draw a wall while they walk.",
    path: "station.json",
    content: station,
    settings: { radius: 0.35 },
    ends: [[4, 5, 0], [56, 35, 0]],
    tool: "c",
  },
];

export function sampleOf(id: string): Sample | undefined {
  return SAMPLES.find((sample) => sample.id === id);
}
