import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT, temporaryFolder } from "./tool.js";

const [home, game] = [join(ROOT, "crates/web"), temporaryFolder()];
const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8" });

run(home, "npm", "pack", "--silent", "--pack-destination", game);
const [tarball] = readdirSync(game);
writeFileSync(join(game, "package.json"), '{"type": "module"}');
run(game, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

test("the manual's examples run from the tarball, and their types check", () => {
  const manual = readFileSync(join(ROOT, "docs/web.md"), "utf8");
  const program = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]).join("\n");
  for (const name of ["game.js", "game.ts"]) writeFileSync(join(game, name), program);
  assert.match(run(game, process.execPath, "game.js"), /^17\.\d+ /);
  const tsc = join(home, "node_modules/typescript/bin/tsc");
  run(game, process.execPath, tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "game.ts");
});

test("the query module and all the code that it loads are under 250 kB compressed", (context) => {
  const files = new Set([join(game, "node_modules/navbake/dist/index-query.js")]);
  for (const file of files) {
    const text = file.endsWith(".js") ? readFileSync(file, "utf8") : "";
    for (const [, path] of text.matchAll(/(?:from |new URL\()"(\.[^"]+)"/g)) files.add(join(file, "..", path));
  }
  assert.ok([...files].some((file) => file.endsWith("query_bg.wasm")));
  const size = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 250_000, `${size} bytes`);
});
