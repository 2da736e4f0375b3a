import assert from "node:assert/strict";
import { test } from "node:test";

import init, { bake, bakeFile, bakeMeshes, load, searchGrid } from "navbake";
import initQuery, { load as loadSmall } from "navbake/query";

import { HALL, assertNear } from "./levels.js";

await init();
const nav = bake(HALL, { radius: 0.3 });
const floor = { positions: [0, 0, 0, 0, 0, 9, 9, 0, 0] };

test("a module says if it has not started, and can start after a failure", async () => {
  assert.throws(() => loadSmall(nav.toBytes()), /await init\(\)/);
  await assert.rejects(initQuery(new Uint8Array(8)), /navbake could not start/);
  await initQuery();
  assertNear(loadSmall(nav.toBytes().buffer).distance("west", "east"), 22);
});

for (const [call, message] of [
  [() => load("level.nav"), /a .nav file must be a Uint8Array or an ArrayBuffer, not "level.nav"/],
  [() => load(new Uint8Array(100)), /not a .nav file/],
  [() => load(nav.toBytes().subarray(0, 200)), /truncated/],
  [() => bake(), /the level must be an object, not undefined/],
  [() => bake({ boundry: [] }), /unknown field `boundry`/],
  [() => bake({ boundary: [[0, 0], [1, NaN], [1, 1]] }), /`boundary` must be finite, not NaN/],
  [() => bake(HALL, { radius: NaN }), /`radius` must be finite/],
  [() => bake(HALL, { radius: -1 }), /`radius`: give a number that is 0 or more/],
  [() => bake(HALL, { radios: 1 }), /`radios`: is not a setting/],
  [() => bake(HALL, { radius: 50 }), /radius/],
  [() => bakeFile("town.tmx", {}), /town.tmx: cannot be read/],
  [() => bakeFile("town.tmx", { "town.tmx": 7 }), /the file town.tmx/],
  [() => bakeMeshes([floor, { ...floor, indices: [0, 1, 3] }]), /meshes\[1\]: `indices`\[2\] must be from 0 to 2/],
  [() => bakeMeshes([{ ...floor, role: "lava" }]), /`role` must be/],
  [() => bakeMeshes([floor]).path([1, 1], [2, 2]), /must be \[x, y, z\]/],
  [() => searchGrid(HALL, [1, 1], [2, 2], { cellSize: 1, algorithm: "psychic" }), /`algorithm` must be/],
  [() => nav.path([1, 2]), /the goal must be .*, not undefined/],
  [() => nav.path([1, NaN], [2, 2]), /the start must be .*, not \[1, NaN\]/],
  [() => nav.path(["1", "2"], [2, 2]), /the start must be/],
  [() => nav.path("west", "north"), /no marker is named "north"; the file has "west", "east"/],
  [() => nav.path("west", "east", { partail: true }), /no key `partail`/],
  [() => nav.distances([1, 2, 3], [1, 2]), /starts has 3 numbers/],
  [() => nav.paths([1, 2], [1, 2, 3, 4]), /1 starts, but 2 goals/],
  [() => nav.range("west", -1), /the cost must be a number, 0 or more/],
  [() => nav.view("west", { cone: { facing: [0, 0], angle: 1 } }), /a cone needs a direction/],
  [() => nav.query({ agent: "ogre" }), /no agent is named "ogre"/],
  [() => nav.query({ areas: { lava: 2 } }), /no area is named "lava"/],
  [() => nav.setDoorOpen(7, true), /a door's name must be a string/],
  [() => nav.setDoorOpen("gate"), /`open` must be true or false/],
  [() => nav.addObstacle({ polygon: [[0, 0], [4, 0], [1, 1], [0, 4]] }), /must be convex/],
  [() => nav.edit({ remove: "farm" }), /editable/],
  [() => nav.crowd().add("west", { radius: 2 }), /radius/],
  [() => nav.crowd().tick(), /the time must be a number/],
  [() => nav.crowd().add("west").follow(nav.crowd().add("east")), /an agent of the same crowd/],
]) {
  test(`an error says ${message.source}, and the level still answers`, () => {
    assert.throws(call, (error) => error instanceof Error && (assert.match(error.message, message), true));
    assertNear(nav.distance("west", "east"), 22);
  });
}

test("a level can be freed twice, and says so if it is then used", () => {
  const other = bake(HALL);
  other.free();
  other.free();
  assert.throws(() => other.path([1, 1], [2, 2]), /has been freed/);
});
