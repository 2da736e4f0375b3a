// Imports and bakes, off the page's thread.

import init, {
  type Inspection,
  type Level,
  type Progress,
  type Settings,
  bakeFile,
  importFile,
  inspect,
} from "navbake";

import { boundsOf } from "../plan";
import { applyEdits, isEdited } from "../shapes";
import type { Source } from "../work";
import { type Baked, type Reply, type Request, baseName, missingFile } from "./messages";

function reply(message: Reply): void {
  postMessage(message);
}

/** Files that were picked one by one have lost their folders, so a reference is matched by name. */
function inspectWithReferences({ path, files }: Source, settings: Settings): Inspection {
  for (;;) {
    try {
      return inspect(path, files, { part: settings.part });
    } catch (error) {
      const wanted = missingFile((error as Error).message);
      const matches = new Set(
        [...files].filter(([name]) => baseName(name) === baseName(wanted ?? "")).map((it) => it[1]),
      );
      if (wanted === undefined || files.has(wanted) || matches.size !== 1) throw error;
      files.set(wanted, [...matches][0]);
    }
  }
}

/** Doors and areas are left out, since they would hide the ground that they are on. */
function facesOf({ scenery }: Level): Float64Array<ArrayBuffer> | undefined {
  const seen = scenery?.objects.filter(({ role }) => role !== "door" && role !== "area");
  return seen && Float64Array.from(seen.flatMap(({ triangles }) => triangles?.flat(2) ?? []));
}

function floorHeights({ floors = [] }: Level): [number, number][] {
  return floors.map(({ height = 0, triangles }) => {
    const { low, high } = boundsOf(triangles?.flat(2) ?? [0, 0, height]);
    return [low[2], high[2]];
  });
}

function bake({ source, design, wantsDraft }: Request, inspection: Inspection): void {
  const [notes, warnings] = [new Set<string>(), new Set<string>()];
  const listeners = { onNote: (it: string) => notes.add(it), onWarning: (it: string) => warnings.add(it) };
  const imported = importFile(source.path, source.files, { ...design.settings, ...listeners });
  const { level: edited, shapes } = applyEdits(imported, design.edits);
  let [{ path, files }, { settings }, level] = [source, design, imported];
  if (isEdited(design.edits)) {
    // Level JSON has no selectors: what they picked is in it.
    const { radius, height, climb, maxSlope, jump, drop } = settings;
    settings = { radius, height, climb, maxSlope, jump, drop };
    path = `${baseName(path).replace(/(-edited)?\.\w+$/, "")}-edited.json`;
    files = new Map([[path, JSON.stringify(edited)]]);
    level = importFile(path, files);
  }
  const facts = {
    file: { path, content: files.get(path) ?? "" },
    inspection,
    shapes,
    flatLevel: level.scenery || level.floors ? undefined : JSON.stringify(level),
    floors: floorHeights(level),
    scenery: facesOf(level),
  };
  const run = (settings: Settings, isWatched: boolean): Baked => {
    const start = performance.now();
    const nav = bakeFile(path, files, { ...settings, ...listeners, onProgress: isWatched ? reporter() : undefined });
    const [bytes, seconds] = [nav.toBytes(), (performance.now() - start) / 1000];
    nav.free();
    return { ...facts, bytes, seconds, settings, notes: [...notes], warnings: [...warnings] };
  };
  // On scenery the index is the small part of the work.
  if (wantsDraft && !level.scenery) reply({ kind: "draft", baked: run({ ...settings, noIndex: true }, false) });
  reply({ kind: "baked", baked: run(settings, true) });
}

/** Passes on a new stage or a new hundredth, and no more. */
function reporter(): (progress: Progress) => void {
  let last = "";
  return (progress) => {
    const news = `${progress.stage} ${progress.done.toFixed(2)}`;
    if (news !== last) reply({ kind: "progress", progress });
    last = news;
  };
}

onmessage = async ({ data: request }: MessageEvent<Request>) => {
  let inspection: Inspection | undefined;
  try {
    await init();
    inspection = inspectWithReferences(request.source, request.design.settings);
    bake(request, inspection);
  } catch (error) {
    reply({ kind: "failed", failure: { message: (error as Error).message, inspection } });
  }
};
