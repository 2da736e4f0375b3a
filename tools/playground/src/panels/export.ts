// The bake's figures, its files, and the command that makes the same bytes.

import { Check, Copy, Download } from "lucide";
import type { Settings } from "navbake";

import { baseName } from "../bake/messages";
import { type Child, button, element, figures, group, heading, icon, iconButton, note } from "../controls";
import { duration, fileSize, short } from "../numbers";
import type { Open, Session } from "../session";

/** One word of a POSIX shell. */
function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function command(path: string, settings: Settings): string[] {
  const flags = Object.entries(settings).flatMap(([key, given]: [string, unknown]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    const words = (value: unknown): string[] => (value === true ? [flag] : [flag, String(value)]);
    return [given ?? []].flat().flatMap(words);
  });
  return ["navbake", "bake", path.startsWith("-") ? `./${path}` : path, ...flags].map(quoted);
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function commandRow(words: string[]): HTMLElement {
  // Each word is a box of its own, or a line could break after a flag's hyphens.
  const code = element("code", {}, ...words.flatMap((word) => [" ", element("span", {}, word)]).slice(1));
  const copy = iconButton("Copy the command", Copy, async () => {
    // Selected, it can be copied by hand where the clipboard is refused.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(words.join(" "));
    copy.replaceChildren(icon(Check));
    setTimeout(() => copy.replaceChildren(icon(Copy)), 1500);
  });
  return group("row", code, copy);
}

export function bakeSection({ scene: { nav, baked } }: Open, session: Session): Child[] {
  const { cells, nodes, edges } = nav.statistics();
  const counts = figures([
    ["Cells", short(cells)],
    ["Nodes", short(nodes)],
    ["Edges", short(edges)],
    ["File", fileSize(baked.bytes.length)],
    ["Baked in", duration(baked.seconds)],
  ]);
  const message = (className: string) => (text: string) => element("p", { className }, text);
  return [
    heading("Bake"),
    element("dl", { className: "columns" }, ...counts),
    baked.settings.noIndex &&
      group(
        "row",
        note("It has no index yet."),
        button("Build it", () => session.rebake()),
      ),
    ...baked.warnings.slice(0, 20).map(message("message warning")),
    ...baked.notes.map(message("message")),
  ];
}

export function exportSection({ scene: { baked } }: Open): Child[] {
  const name = baseName(baked.file.path);
  const saveNav = button(".nav file", () => download(name.replace(/\.\w+$/, ".nav"), baked.bytes), Download);
  const saveLevel = button("Level", () => download(name, baked.file.content), Download);
  Object.assign(saveNav, { className: "primary", ariaLabel: "Download the .nav file" });
  saveLevel.ariaLabel = "Download the level";
  return [
    heading("Export"),
    group("row", saveNav, saveLevel),
    note("This command bakes the same bytes:"),
    commandRow(command(baked.file.path, baked.settings)),
  ];
}
