// The controls of a bake's settings, which the side panel and the dialog for a new file share.

import type { Inspection, Settings } from "navbake";

import { type Child, checkbox, choice, element, field, group, heading, numberBox } from "../controls";

export type Change = (change: Partial<Settings>) => void;

const ROLES = [
  ["solid", "Solid"],
  ["seeThrough", "See-through"],
  ["walkable", "Ground"],
  ["area", "Area"],
  ["door", "Door"],
  ["link", "Link"],
  ["marker", "Marker"],
  ["unwalkable", "Unwalkable"],
  ["ignore", "Left out"],
] as const;
type Role = (typeof ROLES)[number][0];

/** More rows than this would make the page slow. */
const MOST_SELECTORS = 500;

export function isModel({ format }: Inspection): boolean {
  return format === "obj" || format === "gltf";
}

export function bodyFields(settings: Settings, is3d: boolean, change: Change): Child[] {
  const measure = (
    text: string,
    key: "radius" | "height" | "climb" | "maxSlope" | "jump" | "drop",
    usual: string,
  ): Child =>
    field(
      text,
      numberBox(settings[key], (value) => change({ [key]: value }), usual),
    );
  const radius = measure("Radius", "radius", "0");
  if (!is3d) return [radius];
  const leaps = [measure("Jump", "jump", "none"), measure("Drop", "drop", "none")];
  return [
    radius,
    measure("Height", "height", "1.8"),
    measure("Climb", "climb", "auto"),
    measure("Slope, °", "maxSlope", "auto"),
    ...leaps,
  ];
}

/** The selectors that have a role. Until the user picks solids, they are the file's defaults. */
function picked(settings: Settings, inspection: Inspection, role: Role): string[] {
  const given = [settings[role] ?? []].flat();
  return role === "solid" && given.length === 0 ? inspection.default_solids : given;
}

function selectorRow(
  selector: string,
  count: number,
  settings: Settings,
  inspection: Inspection,
  change: Change,
): Child {
  const isOwn = (entry: string, role: Role): boolean =>
    (role === "area" ? entry.replace(/@[^@]*$/, "") : entry) === selector;
  const entryOf = (role: Role): string | undefined => picked(settings, inspection, role).find((it) => isOwn(it, role));
  const role = ROLES.find(([key]) => entryOf(key))?.[0];
  const assign = (next: Role | "", cost = 3): void => {
    const lists: Partial<Record<Role, string[]>> = {};
    if (role) lists[role] = picked(settings, inspection, role).filter((it) => !isOwn(it, role));
    if (next)
      lists[next] = [
        ...(lists[next] ?? picked(settings, inspection, next)),
        next === "area" ? `${selector}@${cost}` : selector,
      ];
    change(lists);
  };
  const roles = ROLES.slice(0, isModel(inspection) ? undefined : -2).map(([key, text]): [Role, string] => [key, text]);
  const select = Object.assign(choice<Role | "">([["", "—"], ...roles], role ?? "", assign), { ariaLabel: selector });
  const cost = role === "area" && numberBox(Number(entryOf(role)?.split("@").at(-1)), (it) => assign(role, it));
  if (cost) cost.ariaLabel = `Cost of ${selector}`;
  return group("choice", element("span", {}, `${selector} `, element("small", {}, String(count))), cost, select);
}

/** What to take from the file. It is empty for a format that leaves no choice. */
export function importFields(settings: Settings, inspection: Inspection, change: Change): Child[] {
  const { parts, selectors, format } = inspection;
  const partNames = parts.map((part): [string, string] => [part, part]);
  const rows = selectors
    .slice(0, MOST_SELECTORS)
    .map(({ selector, count }) => selectorRow(selector, count, settings, inspection, change));
  const fields = [
    parts.length > 1 &&
      field(
        "Part",
        choice([["", "Default"], ...partNames], settings.part ?? "", (it) => change({ part: it || undefined })),
      ),
    rows.length > 0 && group("choices", ...rows),
    isModel(inspection) && checkbox("Z is up", settings.up === "z", (it) => change({ up: it ? "z" : undefined })),
    format === "ros" &&
      checkbox("Unknown cells are free", settings.unknown === "free", (it) =>
        change({ unknown: it ? "free" : undefined }),
      ),
    format === "svg" &&
      checkbox("Strokes have their width", settings.thickStrokes ?? false, (it) =>
        change({ thickStrokes: it || undefined }),
      ),
  ].filter(Boolean);
  return fields.length > 0 ? [heading("What is solid"), ...fields] : [];
}
