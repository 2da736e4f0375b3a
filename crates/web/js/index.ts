// `navbake`: the full module, which also imports, bakes, edits and moves crowds.

import { type Point, amount, bytesOf, knownKeys, refuse, text, toJson } from "./arguments.js";
import { type Files, type Inspection, withFiles } from "./files.js";
import { FullNav } from "./full-nav.js";
import { borrow } from "./handle.js";
import type { Level } from "./level.js";
import { Loader, type WasmSource } from "./loader.js";
import { type Mesh, addMeshes } from "./meshes.js";
import { type BakeOptions, type Settings, withOptions } from "./options.js";
import { PointReader } from "./points.js";
import { type GridSearchOptions, type Trace, readTrace } from "./search.js";
import start, * as wasm from "./wasm/full.js";

export type * from "./answers.js";
export type { Point, Points } from "./arguments.js";
export type { Agent, AgentSettings, AgentState, Crowd, CrowdEvent } from "./crowd.js";
export type { FullNav as Nav, PictureOptions } from "./full-nav.js";
export type * from "./level.js";
export type { Link } from "./nav.js";
export type { Obstacle, ObstacleShape } from "./obstacle.js";
export type { Body, Progress } from "./options.js";
export type { Query } from "./query.js";
export type { Algorithm } from "./search.js";
export { type SceneObject, meshesOf } from "./three.js";
export type { BakeOptions, Files, GridSearchOptions, Inspection, Mesh, Settings, Trace, WasmSource };

const loader = new Loader(start);

/** Starts the module. Await it before any other call. */
export default function init(source?: WasmSource): Promise<void> {
  return loader.init(source ?? new URL("./wasm/full_bg.wasm", import.meta.url));
}

/** Checks and loads the bytes of a `.nav` file. */
export function load(bytes: ArrayBuffer | ArrayBufferView): FullNav {
  loader.check();
  return new FullNav(wasm.load(bytesOf(bytes, "a .nav file")));
}

/** Bakes an object in the form of level JSON. */
export function bake(level: Level, options: BakeOptions = {}): FullNav {
  return bakeFile("level.json", { "level.json": toJson(level, "the level") }, options);
}

/** Bakes a level file of any format. `path` is one of `files`, and its extension gives the format. */
export function bakeFile(path: string, files: Files, options: BakeOptions = {}): FullNav {
  loader.check();
  const raw = withFiles(files, (all) =>
    withOptions(options, (json, listener) => all.bake(text(path, "the level's path"), json, listener)),
  );
  return new FullNav(raw);
}

/** Bakes 3D triangles. Their y is up, unless the setting `up` is `"z"`. */
export function bakeMeshes(meshes: readonly Mesh[], options: BakeOptions = {}): FullNav {
  loader.check();
  return borrow(new wasm.RawMeshes(), (raw) => {
    addMeshes(raw, meshes);
    return new FullNav(withOptions(options, (json, listener) => raw.bake(json, listener)));
  });
}

/** Reads a level file as level JSON, to change before it is baked. */
export function importFile(path: string, files: Files, options: BakeOptions = {}): Level {
  loader.check();
  const level = withFiles(files, (all) =>
    withOptions(options, (json, listener) => all.import(text(path, "the level's path"), json, listener)),
  );
  return JSON.parse(level) as Level;
}

/** Lists the layers, classes and so on that `solid` and the other selectors can pick. */
export function inspect(path: string, files: Files, settings: Settings = {}): Inspection {
  loader.check();
  const json = toJson(settings, "the settings");
  return JSON.parse(withFiles(files, (all) => all.inspect(text(path, "the level's path"), json))) as Inspection;
}

/** Runs a classic search on a grid laid over a flat level. It is null if an end's cell is blocked. */
export function searchGrid(level: Level, from: Point, to: Point, options: GridSearchOptions): Trace | null {
  loader.check();
  knownKeys(options, "a search's options", ["cellSize", "radius", "algorithm"]);
  const { cellSize, radius = 0, algorithm = "astar" } = options;
  const ends = new PointReader(2, (name) => refuse("an end", "a point", name)).ends(from, to);
  const sizes = [amount(cellSize, "`cellSize`"), amount(radius, "`radius`")] as const;
  return readTrace(wasm.search_grid(toJson(level, "the level"), ends, text(algorithm, "`algorithm`"), ...sizes));
}
