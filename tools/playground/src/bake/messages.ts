// What the page and its worker say to each other.

import type { Inspection, Progress, Settings } from "navbake";

import type { Shape } from "../shapes";
import type { Design, Source } from "../work";

export interface Request {
  source: Source;
  design: Design;
  /** Whether to send a bake with no index first, which is far quicker. */
  wantsDraft: boolean;
}

export interface Baked {
  bytes: Uint8Array<ArrayBuffer>;
  seconds: number;
  /** The level file and the settings that give those bytes. */
  file: { path: string; content: string | Uint8Array<ArrayBuffer> };
  settings: Settings;
  inspection: Inspection;
  notes: string[];
  warnings: string[];
  shapes: Shape[];
  /** A flat level, as level JSON. */
  flatLevel?: string;
  /** Each floor's heights, from and to. */
  floors: [number, number][];
  /** A 3D level's faces, as nine numbers each, in the plan. */
  scenery?: Float64Array<ArrayBuffer>;
}

export interface Failure {
  message: string;
  /** It is there if the file could be read, and only the settings need to change. */
  inspection?: Inspection;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "draft" | "baked"; baked: Baked }
  | { kind: "failed"; failure: Failure };

/** The path of the file that an error says is missing. */
export function missingFile(message: string): string | undefined {
  return /^(.+?): cannot be read \(/.exec(message)?.[1];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
