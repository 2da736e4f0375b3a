// The settings of a bake, and those who listen to it.

import { toJson } from "./arguments.js";

/** The measures of an agent in a 3D level. */
export interface Body {
  radius?: number;
  height?: number;
  climb?: number;
  maxSlope?: number;
  jump?: number;
  drop?: number;
  crouch?: number | string;
  steep?: number | string;
}

type Selectors = string | readonly string[];

/** The flags of `navbake bake`, with the same defaults. */
export interface Settings extends Body {
  /** Named agents in place of `radius`, as in `{ rat: 0.2, ogre: { radius: 0.9, height: 3 } }`. */
  agents?: Record<string, number | Body> | readonly string[];
  network?: "corners" | "portals" | "centroids" | "vertices" | "waypoints" | "flood";
  table?: "auto" | "dense" | "compact" | "none";
  maxSize?: number | string;
  simplify?: number;
  floodFrom?: readonly number[];
  spacing?: number;
  noIndex?: boolean;
  /** Keep the level's shapes, so that `nav.edit` can change it. */
  editable?: boolean;
  shard?: string;
  tileSize?: number;
  resolution?: number;
  reachable?: string | readonly string[];
  solid?: Selectors;
  seeThrough?: Selectors;
  walkable?: Selectors;
  area?: Selectors;
  door?: Selectors;
  link?: Selectors;
  marker?: Selectors;
  part?: string;
  unknown?: "blocked" | "free";
  up?: "y" | "z";
  unwalkable?: Selectors;
  ignore?: Selectors;
  seed?: readonly (readonly number[])[];
  weld?: number;
  padding?: number;
  thickStrokes?: boolean;
  screenSpace?: boolean;
}

export interface Progress {
  stage: "expand" | "navmesh" | "network" | "table";
  /** From 0 to 1. */
  done: number;
}

export interface BakeOptions extends Settings {
  /** Throw from it to cancel the bake. */
  onProgress?: (progress: Progress) => void;
  /** Hears what you probably did not intend. The default is `console.warn`. */
  onWarning?: (message: string) => void;
  /** Hears the choices that were made for you, such as what is solid. */
  onNote?: (message: string) => void;
}

interface Listener {
  note(message: string): void;
  warning(message: string): void;
  progress(stage: string, done: number): boolean;
}

/** @internal Runs a step with its settings as JSON. What a callback throws is thrown afterwards. */
export function withOptions<T>(options: BakeOptions, step: (json: string, listener: Listener) => T): T {
  const json = toJson(options, "the options");
  const { onProgress, onNote, onWarning = (message) => console.warn(`navbake: ${message}`) } = options;
  const thrown: unknown[] = [];
  const call = <News>(callback: ((news: News) => void) | undefined, news: News): boolean => {
    try {
      if (thrown.length === 0) callback?.(news);
    } catch (error) {
      thrown.push(error);
    }
    return thrown.length === 0;
  };
  try {
    const result = step(json, {
      note: (message) => call(onNote, message),
      warning: (message) => call(onWarning, message),
      progress: (stage, done) => call(onProgress, { stage, done } as Progress),
    });
    if (thrown.length === 0) return result;
  } catch (error) {
    thrown.push(error);
  }
  throw thrown[0];
}
