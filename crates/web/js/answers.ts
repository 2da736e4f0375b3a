// What queries take and give. Points are in the level file's own coordinates. A direction is in
// the plan, the level seen from above: for a 3D model whose y is up, that is x and z.

export interface QueryOptions {
  /** The name of a baked size of agent. The default is the first. */
  agent?: string;
  /** How far an end may move to walkable ground. The default is 1.41 times the agent's radius. */
  snap?: number;
  /** This query's own costs of areas. `Infinity` forbids one. */
  areas?: Record<string, number>;
  /** Doors that it may, or may not, go through, whether they are open or not. */
  doors?: Record<string, boolean>;
  /** Links that it may, or may not, take. */
  links?: Record<string, boolean>;
}

export interface PathOptions {
  /** If the goal cannot be reached, go as near to it as possible. */
  partial?: boolean;
  /** Add points, so that every straight piece lies on the ground. */
  drape?: boolean;
}

export interface Path {
  status: "complete" | "partial" | "unreachable" | "off_mesh" | "not_loaded";
  /** Which end is off the mesh, if one is. */
  end?: "start" | "goal";
  /** In plan, or `Infinity` if there is no path. */
  length: number;
  /** The length in each area times its cost, plus the costs of links. */
  cost: number;
  /** The start, each turn and the end. It is empty if there is no path. */
  points: number[][];
  /** The names of the links that it takes, in order. */
  links: string[];
}

/** Path `i` has the points numbered from `offsets[i]` up to `offsets[i + 1]`. */
export interface Paths {
  offsets: Uint32Array;
  points: Float64Array;
  lengths: Float64Array;
  costs: Float64Array;
}

/** A point on the border of where the agent's centre can be. */
export interface Hit {
  point: number[];
  /** The direction in which the border faces. */
  normal: number[];
  distance: number;
}

export interface Range {
  area: number;
  /** Outer rings and holes wind opposite ways. */
  rings: number[][][];
}

export interface Sight {
  /** How far it sees. The default has no limit. */
  range?: number;
  /** A cone: the direction that it faces, and its whole width in radians. */
  cone?: { facing: ArrayLike<number>; angle: number };
  /** On 3D scenery, the heights above the ground of the eye and of what it looks for. */
  heights?: { eye: number; target: number };
}

export interface View {
  area: number;
  points: number[][];
}

/** Triangles that lie on the walkable ground. */
export interface Surface {
  /** Three points for each triangle. */
  points: Float64Array;
  /** For each triangle, its index in `nav.areas`, or -1 on ordinary ground. */
  areas: Int32Array;
}

export interface Network {
  nodes: Float64Array;
  /** Two indices of nodes for each edge. */
  edges: Uint32Array;
}

export interface Statistics {
  cells: number;
  nodes: number;
  edges: number;
  walkableArea: number;
}
