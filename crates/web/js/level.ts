// Level JSON and edits, as docs/level-json.md and docs/worlds.md describe them.

export type Ring = readonly (readonly number[])[];
export type Polygon = Ring | { outer: Ring; holes?: readonly Ring[] };
export type Role = "ordinary" | "unwalkable" | "solid" | "door" | "area";

export interface Region {
  name: string;
  polygon?: Polygon;
  polygons?: readonly Polygon[];
}

export interface LevelLink {
  name: string;
  from: readonly number[];
  to: readonly number[];
  cost?: number;
  one_way?: boolean;
}

export interface Floor {
  name?: string;
  height?: number;
  boundary?: Polygon;
  ground?: readonly Polygon[];
  triangles?: readonly Ring[];
  obstacles?: readonly Polygon[];
  walls?: readonly Ring[];
  see_through?: readonly Polygon[];
  fences?: readonly Ring[];
  areas?: readonly (Region & { cost: number })[];
  doors?: readonly Region[];
  links?: readonly LevelLink[];
  waypoints?: Ring;
  markers?: readonly { name: string; at: readonly number[] }[];
}

export interface SceneryObject {
  name?: string;
  role?: Role;
  cost?: number;
  see_through?: boolean;
  triangles?: readonly Ring[];
  box?: Ring;
  heightfield?: { origin: readonly number[]; spacing: number; rows: readonly (number | null)[][] };
}

export interface Scenery {
  objects: readonly SceneryObject[];
  picked?: boolean;
  weld?: number;
  max_slope?: number;
  seeds?: Ring;
}

/** One floor, or several, or 3D scenery. */
export interface Level extends Floor {
  frame?: string | object;
  floors?: readonly Floor[];
  scenery?: Scenery;
}

type Addition =
  | { add: "solid" | "ground" | "door"; polygon: Polygon }
  | { add: "area"; polygon: Polygon; cost: number }
  | { add: "wall"; line: Ring }
  | ({ add: "link" } & Omit<LevelLink, "name">)
  | ({ add: "mesh" } & Pick<SceneryObject, "triangles" | "box" | "role" | "cost">);

/** A line of an edit script. */
export type Edit =
  (Addition & { id: string; floor?: number }) | { move: string; by: readonly number[] } | { remove: string };
