import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { runTool, temporaryFolder } from "../../../crates/web/tests/tool.js";
import { DESKTOP, ROOT, visit } from "./page.js";

const read = (path) => readFileSync(join(ROOT, path));

test("a bad file gets the tool's message, and the open level stays", visit(DESKTOP, async (me, page) => {
  const [folder, length] = [temporaryFolder(), await me.figure("Length")];
  const files = { "broken.tmx": "<map><layer>", "notes.txt": "hello", "line.json": '{"boundary": [[0, 0]]}' };
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), content);
    await me.drop({ [name]: content });
    const shown = await page.locator("#alert p", { hasText: name }).textContent();
    assert.equal(`error: ${shown}\n`, runTool(folder, ["bake", name]).stderr);
  }
  await me.photograph("error");
  await me.opened("Town: shortest paths");
  await me.assertFigure("Length", length, 0);
}));

test("a map takes the tileset that is dropped after it", visit(DESKTOP, async (me, page) => {
  const tileset = read("tools/examples/levels/stone tiles.tsx");
  await me.drop({ "vault.tmx": read("tools/examples/levels/vault.tmx") });
  await page.locator("#alert").getByText("stone tiles.tsx: cannot be read").waitFor();
  await me.drop({ "stone tiles.tsx": tileset });
  await me.opened("vault.tmx");
  await me.enter("Radius", 4);
  await me.settle();
  await me.photograph("tiled");
  await me.assertCommandBakesTheSame((folder) => writeFileSync(join(folder, "stone tiles.tsx"), tileset));
}));

test("what is solid is picked from a list, where names stay text", visit(DESKTOP, async (me, page) => {
  const name = "<img src=x> it's $HOME";
  const layer = (name, data) => ({ type: "tilelayer", name, width: 4, height: 3, data });
  const layers = [layer(name, [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]), layer("Carpet", Array(12).fill(1))];
  const tilesets = [{ firstgid: 1, name: "tiles", tilewidth: 8, tileheight: 8, tilecount: 1, columns: 1 }];
  const map = { orientation: "orthogonal", width: 4, height: 3, tilewidth: 8, tileheight: 8, layers, tilesets };
  await me.drop({ "<b>my map.tmj": JSON.stringify(map) });
  const dialog = page.getByRole("dialog");
  await dialog.getByText("say what is solid").waitFor();
  await dialog.getByLabel(`layer:${name}`).selectOption("solid");
  await me.photograph("dialog");
  await me.button("Bake").click();
  await me.opened("<b>my map.tmj");
  await page.locator("aside").getByLabel("layer:Carpet").selectOption("area");
  await me.settle();
  await me.assertFigure("Cost", 3 * (await me.figure("Length")));
  assert.equal(await page.locator("b, img:not(h1 img)").count(), 0);
  const command = await page.locator("code").textContent();
  assert.match(command, /--solid 'layer:<img src=x> it'\\''s \$HOME' --area layer:Carpet@3$/);
}));

test("a map in degrees and a level with floors open with a path", visit(DESKTOP, async (me, page) => {
  await page.locator("input[type=file]").setInputFiles(join(ROOT, "tests/faults/boundary-in-pieces.geojson"));
  await me.opened("boundary-in-pieces.geojson");
  assert.ok((await me.figure("Length")) > 0);
  const floors = /```json\n(\{"floors".*?)```/s.exec(read("docs/level-json.md").toString())[1];
  await me.drop({ "bridge.json": floors });
  await me.opened("bridge.json");
  assert.ok((await me.figure("Length")) > 20);
  await me.photograph("floors");
}));

test("a long bake shows progress, leaves the page in use, and can be cancelled", visit(DESKTOP, async (me, page) => {
  // Tens of thousands of corners, which take far longer than this test.
  let seed = 1;
  const cell = () => ((seed = (seed * 48271) % 2147483647) % 4 ? "." : "@");
  const rows = Array.from({ length: 400 }, () => Array.from({ length: 400 }, cell).join(""));
  await me.drop({ "rubble.map": `type octile\nheight 400\nwidth 400\nmap\n${rows.join("\n")}\n` });
  await page.getByText(/Joining the network|Finding all/).waitFor();
  await me.button("Range").click();
  assert.ok((await me.figure("Area in range")) > 0);
  await me.photograph("progress");
  await me.click("Cancel");
  await me.opened("Town: shortest paths");
  await me.openSample("castle");
  assert.ok((await me.figure("Cost")) > 0);
}));
