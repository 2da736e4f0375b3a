// The user's files, from a drop or a picker.

import type { Source } from "./work";

/** Formats that refer to other files come before those that are referred to. */
const RANKS = [
  /\.world$/i,
  /\.(tmx|tmj|ldtk|gltf|glb|obj|ya?ml|geojson|map|mesh)$/i,
  /\.(json|xml|svg)$/i,
  /\.(png|p[gbpn]m|bmp)$/i,
];

/** The files that may be the level. If none has a level's name, the importer says why. */
export function candidates(files: Source["files"]): string[] {
  const paths = [...files.keys()].sort();
  return (
    RANKS.map((rank) => paths.filter((path) => rank.test(path))).find((found) => found.length > 0) ?? paths.slice(0, 1)
  );
}

export async function readPicked(picked: [string, File][]): Promise<Source["files"]> {
  const read = async ([path, file]: [string, File]) => [path, new Uint8Array(await file.arrayBuffer())] as const;
  return new Map(await Promise.all(picked.map(read)));
}

async function filesBelow(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((give, fail) => (entry as FileSystemFileEntry).file(give, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as [string, File][]];
  for (;;) {
    // A reader gives a folder's entries a batch at a time.
    const batch = await new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
    if (batch.length === 0) return found;
    for (const inner of batch.filter(({ name }) => !name.startsWith("."))) found.push(...(await filesBelow(inner)));
  }
}

/** Folders keep their paths. */
export async function readDropped({ items }: DataTransfer): Promise<Source["files"]> {
  // The items are gone after the first await.
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesBelow(entry);
    return file ? [[file.name, file] as [string, File]] : [];
  });
  return readPicked((await Promise.all(lists)).flat());
}
