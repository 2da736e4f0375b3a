// Level files in memory.

import { bytesOf, refuse } from "./arguments.js";
import { borrow } from "./handle.js";
import { RawFiles } from "./wasm/full.js";

type Content = string | ArrayBuffer | ArrayBufferView;

/** A level file and those that it refers to, by their paths, as in `{ "maps/town.tmx": bytes }`. */
export type Files = Record<string, Content> | Map<string, Content>;

/** What `navbake inspect --json` prints. */
export interface Inspection {
  format: string;
  /** The names that the setting `part` accepts. */
  parts: string[];
  /** What can be picked, and how many tiles, objects or triangles each has. */
  selectors: { selector: string; count: number }[];
  /** What is solid unless `solid` is given. */
  default_solids: string[];
}

/** @internal */
export function withFiles<T>(files: Files, use: (raw: RawFiles) => T): T {
  if (typeof files !== "object" || files === null || ArrayBuffer.isView(files)) {
    refuse("the files", "an object of contents by their paths", files);
  }
  return borrow(new RawFiles(), (raw) => {
    for (const [path, content] of files instanceof Map ? files : Object.entries(files)) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      raw.add(String(path), bytesOf(bytes, `the file ${path}, unless it is a string,`));
    }
    return use(raw);
  });
}
