// What the user has done to a level, and where it is kept between visits.

import { del, get, set } from "idb-keyval";
import type { Settings } from "navbake";

import type { Spot } from "./plan";
import type { Edits } from "./shapes";

/** A level file, among those that it may refer to. */
export interface Source {
  path: string;
  files: Map<string, string | Uint8Array<ArrayBuffer>>;
}

/** All that a bake depends on besides its source. It is never changed in place. */
export interface Design {
  settings: Settings;
  edits: Edits;
}

export interface Work {
  id: string;
  title: string;
  design: Design;
  undo: Design[];
  redo: Design[];
  closedDoors: string[];
  ends?: [Spot, Spot];
  speed?: number;
}

export function newWork(id: string, title: string, settings: Settings): Work {
  return { id, title, design: { settings, edits: { added: [], removed: [] } }, undo: [], redo: [], closedDoors: [] };
}

// Work goes to localStorage, which writes at once. Files can be large, and go to IndexedDB.
const PREFIX = "navbake:";

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether the browser kept it. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function loadWork(id: string): Work | undefined {
  return recall(`work:${id}`);
}

/** Where there is no room for its history, it is kept without that. */
export function saveWork(work: Work): boolean {
  return remember(`work:${work.id}`, work) || remember(`work:${work.id}`, { ...work, undo: [], redo: [] });
}

/** The ids and titles of the user's own levels. */
export function ownLevels(): [string, string][] {
  return recall("own") ?? [];
}

export async function addOwnLevel({ id, title }: Work, source: Source): Promise<void> {
  await set(PREFIX + id, source);
  remember("own", [...ownLevels(), [id, title]]);
}

export function loadSource(id: string): Promise<Source | undefined> {
  return get(PREFIX + id);
}

export async function removeOwnLevel(id: string): Promise<void> {
  remember(
    "own",
    ownLevels().filter((level) => level[0] !== id),
  );
  localStorage.removeItem(`${PREFIX}work:${id}`);
  await del(PREFIX + id);
}
