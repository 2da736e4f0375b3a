// `navbake/query`: the small module, which loads a `.nav` and answers queries.

import type { QueryOptions } from "./answers.js";
import { bytesOf } from "./arguments.js";
import { Loader, type WasmSource } from "./loader.js";
import { Nav as AnyNav } from "./nav.js";
import type { Query as AnyQuery, FullOnly } from "./query.js";
import start, * as wasm from "./wasm/query.js";

export type * from "./answers.js";
export type { Point, Points } from "./arguments.js";
export type { Link } from "./nav.js";
export type { Obstacle, ObstacleShape } from "./obstacle.js";
export type { WasmSource };

export type Query = Omit<AnyQuery, FullOnly>;
export type Nav = Omit<AnyNav, FullOnly | "query"> & { query(options?: QueryOptions): Query };

const loader = new Loader(start);

/** Starts the module. Await it before any other call. */
export default function init(source?: WasmSource): Promise<void> {
  return loader.init(source ?? new URL("./wasm/query_bg.wasm", import.meta.url));
}

/** Checks and loads the bytes of a `.nav` file. */
export function load(bytes: ArrayBuffer | ArrayBufferView): Nav {
  loader.check();
  return new AnyNav(wasm.load(bytesOf(bytes, "a .nav file")));
}
