// The navbake command, as the reference. NAVBAKE names it.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TOOL = resolve(process.env.NAVBAKE ?? join(ROOT, "target/debug/navbake"));

/** A folder that lasts until the tests end. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "navbake-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function runTool(folder, words) {
  const ran = spawnSync(TOOL, words.map(String), { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  if (ran.error) throw new Error(`cannot run ${TOOL}; build it with cargo`, { cause: ran.error });
  return ran;
}

/** The objects that a command prints with --json. */
export function askTool(folder, words) {
  const { status, stdout, stderr } = runTool(folder, [...words, "--json"]);
  if (status !== 0) throw new Error(stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
