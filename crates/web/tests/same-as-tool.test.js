import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import init, { bakeFile, inspect, load } from "navbake";
import initQuery, { load as loadSmall } from "navbake/query";

import { assertNear, box } from "./levels.js";
import { ROOT, askTool, runTool, temporaryFolder } from "./tool.js";

await Promise.all([init(), initQuery()]);
const work = temporaryFolder();
const OUT = join(work, "out.nav");

function filesOf(folder) {
  const names = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(names.map(({ name }) => [name, readFileSync(join(folder, name))]));
}

function flagsOf(settings) {
  const flag = (key) => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const word = ([key, value]) => (value === true ? flag(key) : `${flag(key)}=${value}`);
  return Object.entries(settings).map(word);
}

/** Bakes a file both ways, and gives the level unless both refuse it. */
function assertSameBake(folder, name, settings) {
  const tool = runTool(folder, ["bake", name, "-o", OUT, ...flagsOf(settings)]);
  let [said, nav] = ["", undefined];
  const hear = (kind) => (message) => (said += `${kind}: ${message}\n`);
  try {
    nav = bakeFile(name, filesOf(folder), { ...settings, onNote: hear("note"), onWarning: hear("warning") });
  } catch (error) {
    hear("error")(error.message);
  }
  const inMemory = tool.stderr.replace("No such file or directory (os error 2)", "it is not among the given files");
  assert.equal(said, inMemory, name);
  if (nav) assert.ok(readFileSync(OUT).equals(nav.toBytes()), `${name}: the bytes differ`);
  return nav;
}

function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Enough corners to fill many blocks of the vector kernels. */
function writeForest() {
  const random = seeded(7);
  const obstacles = Array.from({ length: 90 }, () => {
    const [x, y] = [random() * 95, random() * 95];
    return [[x, y], [x + 1 + random() * 4, y + random()], [x + random() * 3, y + 1 + random() * 4]];
  });
  writeFileSync(join(work, "forest.json"), JSON.stringify({ boundary: box(0, 0, 100, 100), obstacles }));
}

test("every format gives the tool's bytes, notes, warnings and errors", () => {
  const formats = new Set();
  for (const folder of ["tests/cases", "tests/faults", "tools/examples/levels"].map((it) => join(ROOT, it))) {
    for (const name of Object.keys(filesOf(folder))) {
      if (assertSameBake(folder, name, { radius: 0.25 })) formats.add(name.split(".").at(-1));
    }
  }
  const expected = ["geojson", "gltf", "json", "ldtk", "map", "obj", "pgm", "svg", "tmx", "yaml"];
  assert.deepEqual(expected.filter((format) => !formats.has(format)), []);
});

test("each kind of table, network and tiling gives the tool's bytes", () => {
  writeForest();
  for (const settings of [
    { radius: 0.3, table: "dense" },
    { radius: 0.3, table: "compact" },
    { network: "portals" },
    { network: "flood", spacing: 8, floodFrom: [0.5, 0.5] },
    { agent: "ogre=0.9", editable: true, noIndex: true, tileSize: 32 },
  ]) {
    assert.ok(assertSameBake(work, "forest.json", settings));
  }
});

test("inspect lists what the tool lists", () => {
  const folder = join(ROOT, "tools/examples/levels");
  assert.deepEqual([inspect("vault.tmx", filesOf(folder))], askTool(folder, ["inspect", "vault.tmx"]));
});

for (const [folder, name, settings] of [
  [work, "forest.json", { radius: 0.3, table: "dense" }],
  [work, "forest.json", { radius: 0.3, table: "compact" }],
  [work, "forest.json", { radius: 0.3, noIndex: true }],
  [join(ROOT, "tools/cli/src/commands"), "demo.json", { radius: 0.4 }],
  [join(ROOT, "tests/faults"), "sunk-crate.obj", { radius: 0.25 }],
]) {
  test(`both modules find the tool's paths in ${name} with ${flagsOf(settings).join(" ")}`, () => {
    writeForest();
    askTool(folder, ["bake", name, "-o", OUT, ...flagsOf(settings)]);
    const navs = [load, loadSmall].map((open) => open(readFileSync(OUT)));
    const random = seeded(1);
    const point = () => navs[0].randomPoint({ random });
    const trips = Array.from({ length: 200 }, () => ({ from: point(), to: point() }));
    writeFileSync(join(work, "trips.jsonl"), trips.map((trip) => JSON.stringify(trip)).join("\n"));
    const answers = askTool(work, ["path", OUT, "--queries", "trips.jsonl"]);
    assert.ok(answers.some(({ points }) => points?.length > 2));
    for (const nav of navs) {
      trips.forEach(({ from, to }, index) => {
        const { status, length = Infinity, cost = Infinity, points = [], links = [] } = answers[index];
        const found = nav.path(from, to);
        const expected = [status, Math.fround(length), Math.fround(cost), links];
        assert.deepEqual([found.status, found.length, found.cost, found.links], expected);
        assertNear(found.points, points);
      });
    }
  });
}

test("range, view, picture, edits and crowds are the tool's", () => {
  askTool(ROOT, ["bake", "tools/cli/src/commands/demo.json", "--radius=0.4", "--editable", "-o", OUT]);
  const nav = load(readFileSync(OUT));

  const [around] = askTool(work, ["around", OUT, "--from=camp", "--within=20", "--sight=15"]);
  assertNear(nav.range("camp", 20).rings, around.outline);
  assertNear(nav.view("camp", { range: 15 }).points, around.view);
  assertNear(nav.nearestWall("camp").distance, around.wall_distance);

  askTool(work, ["draw", OUT, "--from=camp", "--to=treasure", "--hide=network", "-o", "out.svg"]);
  const picture = nav.toSvg({ title: "out.nav", paths: [["camp", "treasure"]], hide: ["network"] });
  assert.equal(picture, readFileSync(join(work, "out.svg"), "utf8"));

  const trips = [{ from: [2, 5], to: [12, 5] }, { from: [12, 5], to: [2, 5] }];
  writeFileSync(join(work, "agents.jsonl"), trips.map((trip) => JSON.stringify(trip)).join("\n"));
  askTool(work, ["crowd", OUT, "--agents=agents.jsonl", "--ticks=120", "--rate=30", "--tracks=tracks.csv"]);
  const crowd = nav.crowd();
  for (const { from, to } of trips) crowd.add(from).goTo(to);
  for (let tick = 0; tick < 120; tick++) crowd.tick(1 / 30);
  const rows = readFileSync(join(work, "tracks.csv"), "utf8").trim().split("\n").slice(-2);
  assertNear(crowd.positions(), rows.map((row) => row.split(",").slice(2).map(Number)));

  const farm = { add: "solid", id: "farm", polygon: box(4, 6, 8, 9) };
  writeFileSync(join(work, "script.jsonl"), `${JSON.stringify(farm)}\n{"reindex": true}`);
  askTool(work, ["edit", OUT, "--script=script.jsonl", "-o", "edited.nav"]);
  nav.edit(farm);
  nav.reindex();
  assert.ok(readFileSync(join(work, "edited.nav")).equals(nav.toBytes()));
});
