// A baked level, with what only the full module can do to it.

import { type Point, amount, knownKeys, optional, text, toJson } from "./arguments.js";
import { Crowd } from "./crowd.js";
import { type Handle, borrow } from "./handle.js";
import type { Edit } from "./level.js";
import { Nav } from "./nav.js";
import { type Algorithm, type Trace, readTrace } from "./search.js";
import type { RawNav, RawQuery } from "./wasm/full.js";

export interface PictureOptions {
  title?: string;
  agent?: string;
  /** The start and the goal of each path to draw. */
  paths?: readonly (readonly [Point | string, Point | string])[];
  hide?: readonly ("cells" | "network" | "areas" | "doors" | "links" | "markers" | "labels" | "legend")[];
  /** In pixels, from 200 to 20,000. The default is 1000. */
  width?: number;
}

/** A baked level that can also be saved, edited, drawn and walked by crowds. */
export class FullNav extends Nav {
  /** @internal */ declare protected readonly level: Handle<RawNav>;
  /** @internal */ declare protected readonly asker: Handle<RawQuery>;

  /** The `.nav` file, with its edits. Doors are open in it, and it has no obstacles. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.level.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** Changes a level that was baked with `editable`. Of several edits, all are made or none. */
  edit(edits: Edit | readonly Edit[]): void {
    this.level.raw.edit([edits].flat().map((edit) => toJson(edit, "an edit")));
  }

  /** Makes queries fast again after edits. It takes about as long as a bake. */
  reindex(): void {
    this.level.raw.reindex();
  }

  /** A new crowd, with nobody in it. */
  crowd(): Crowd {
    return new Crowd(this.level, this.reader);
  }

  /** The picture that `navbake draw` makes. */
  toSvg(options: PictureOptions = {}): string {
    knownKeys(options, "a picture's options", ["title", "agent", "paths", "hide", "width"]);
    const { title = "level", agent, paths = [], hide = [], width } = options;
    const ends = this.reader.many(
      paths.flatMap(([from, to]) => [from, to]),
      "the ends of `paths`",
    );
    const layers = hide.map((layer) => text(layer, "a layer"));
    return borrow(this.level.raw.query(optional(agent, "`agent`", text)), (query) =>
      query.draw(text(title, "`title`"), ends, layers, optional(width, "`width`", amount)),
    );
  }

  /** Runs a classic search on the baked network. It is null if an end sees no node. */
  searchNetwork(from: Point | string, to: Point | string, algorithm: Algorithm = "astar"): Trace | null {
    const ends = this.reader.ends(from, to);
    return readTrace(this.asker.raw.search_network(ends, text(algorithm, "the algorithm")));
  }
}
