// The walls, areas and doors of a level, and the user's changes to them.

import type { Floor, Level, Polygon, Region, Ring, SceneryObject } from "navbake";

import { boundsOf, rectangle } from "./plan";

const OUTLINES = ["obstacles", "see_through"] as const;
const LINES = ["walls", "fences"] as const;
const REGIONS = ["areas", "doors"] as const;

/** The key of level JSON that holds it. */
export type Kind = (typeof OUTLINES | typeof LINES | typeof REGIONS)[number];

export interface Shape {
  /** For the level's own shapes, a hash, so that an edit outlasts a change of what is imported. */
  key: string;
  kind: Kind;
  /** Each is an outer ring and its holes, or else one open line. */
  polygons: Ring[][];
  floor: number;
  height: number;
  name?: string;
  cost?: number;
  /** In 3D scenery, the thing itself, of which `polygons` is only the footprint. */
  object?: SceneryObject;
}

export interface Edits {
  added: Shape[];
  /** The keys of the level's own shapes that are gone. */
  removed: string[];
}

export function isLine(shape: Shape): boolean {
  return shape.kind === "walls" || shape.kind === "fences";
}

export function isEdited({ added, removed }: Edits): boolean {
  return added.length + removed.length > 0;
}

/** 64 bits, from two multiplicative hashes. */
function hash(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(((high << 5) | (high >>> 27)) ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return `${low >>> 0}-${high >>> 0}`;
}

function ringsOf(polygon: Polygon): Ring[] {
  return "outer" in polygon ? [polygon.outer, ...(polygon.holes ?? [])] : [polygon];
}

function polygonOf([outer, ...holes]: Ring[]): Polygon {
  return holes.length > 0 ? { outer, holes } : outer;
}

/** Tells whether one of the level's own shapes stays. */
type Sieve = (shape: Omit<Shape, "key">) => boolean;

function editFloor(floor: Floor, index: number, stays: Sieve, added: Shape[]): Floor {
  const place = { floor: index, height: floor.height ?? floor.triangles?.[0][0][2] ?? 0 };
  const extra = (kind: Kind): Shape[] => added.filter((shape) => shape.kind === kind && shape.floor === index);
  const result: Record<string, unknown> = { ...floor };
  const put = <Item>(
    kind: Kind,
    items: readonly Item[] = [],
    read: (item: Item) => Pick<Shape, "polygons">,
    write: (shape: Shape) => Item,
  ): void => {
    const all = [...items.filter((item) => stays({ kind, ...place, ...read(item) })), ...extra(kind).map(write)];
    result[kind] = all.length > 0 ? all : undefined;
  };

  // A grid map's walls are the holes in its ground.
  const fillHoles = (polygon: Polygon): Polygon =>
    polygonOf(
      ringsOf(polygon).filter((ring, at) => at === 0 || stays({ kind: "obstacles", ...place, polygons: [[ring]] })),
    );
  result.boundary = floor.boundary && fillHoles(floor.boundary);
  result.ground = floor.ground?.map(fillHoles);

  const readRegion = ({ polygon, polygons = [], ...rest }: Region): Pick<Shape, "polygons"> => ({
    ...rest,
    polygons: (polygon ? [polygon] : polygons).map(ringsOf),
  });
  const writeRegion = ({ name = "", cost, polygons }: Shape): Region & { cost?: number } => ({
    name,
    cost,
    polygons: polygons.map(polygonOf),
  });
  for (const kind of REGIONS) put<Region>(kind, floor[kind], readRegion, writeRegion);
  for (const kind of OUTLINES)
    put(
      kind,
      floor[kind],
      (it) => ({ polygons: [ringsOf(it)] }),
      (it) => polygonOf(it.polygons[0]),
    );
  for (const kind of LINES)
    put(
      kind,
      floor[kind],
      (it) => ({ polygons: [[it]] }),
      (it) => it.polygons[0][0],
    );
  return result;
}

/** Ordinary scenery is the ground itself, and no shape. */
function shapeOfObject(object: SceneryObject): Omit<Shape, "key"> | undefined {
  const kinds: Record<string, Kind | undefined> = { solid: "obstacles", area: "areas", door: "doors" };
  const kind = kinds[object.role ?? "ordinary"];
  if (!kind) return undefined;
  const { low, high } = boundsOf(object.triangles?.flat(2) ?? []);
  return {
    kind,
    polygons: [[rectangle(low, high)]],
    floor: 0,
    height: low[2],
    name: object.name,
    cost: object.cost,
    object,
  };
}

/** A level with edits made to it, and all the shapes that it then has. */
export function applyEdits(level: Level, { added, removed }: Edits): { level: Level; shapes: Shape[] } {
  const [shapes, gone] = [[] as Shape[], new Set(removed)];
  const stays: Sieve = (shape) => {
    const key = hash(JSON.stringify(shape));
    if (!gone.has(key)) shapes.push({ ...shape, key });
    return !gone.has(key);
  };
  let edited: Level;
  if (level.scenery) {
    const kept = level.scenery.objects.filter((object) => {
      const shape = shapeOfObject(object);
      return !shape || stays(shape);
    });
    edited = { ...level, scenery: { ...level.scenery, objects: [...kept, ...added.flatMap((it) => it.object ?? [])] } };
  } else if (level.floors) {
    edited = { ...level, floors: level.floors.map((floor, index) => editFloor(floor, index, stays, added)) };
  } else {
    edited = editFloor(level, 0, stays, added);
  }
  return { level: edited, shapes: [...shapes, ...added] };
}

export function moved(shape: Shape, [dx, dy]: number[]): Shape {
  const shift = (ring: Ring): Ring => ring.map(([x, y, ...height]) => [x + dx, y + dy, ...height]);
  const { object } = shape;
  return {
    ...shape,
    polygons: shape.polygons.map((rings) => rings.map(shift)),
    object: object && { ...object, box: object.box && shift(object.box), triangles: object.triangles?.map(shift) },
  };
}

export function without({ added, removed }: Edits, { key }: Shape): Edits {
  const isAdded = added.some((shape) => shape.key === key);
  return isAdded
    ? { added: added.filter((shape) => shape.key !== key), removed }
    : { added, removed: [...removed, key] };
}

export function withShape({ added, removed }: Edits, shape: Omit<Shape, "key">): Edits {
  return { added: [...added, { ...shape, key: `added-${Math.random()}` }], removed };
}
