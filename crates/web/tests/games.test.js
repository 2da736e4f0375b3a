import assert from "node:assert/strict";
import { test } from "node:test";

import init, { bake, bakeMeshes, load, meshesOf } from "navbake";
import * as THREE from "three";

import { HALL, ONE_BOX, ROUND_THE_BOX, assertNear, box } from "./levels.js";

await init();

function run(crowd, ticks) {
  return Array.from({ length: ticks }, () => crowd.tick(1 / 30)).flat();
}

test("queries, doors and saved files follow edits", () => {
  const nav = bake(HALL, { editable: true });
  const keyed = nav.query({ doors: { gate: true } });
  nav.setDoorOpen("gate", false);
  nav.edit([{ add: "area", id: "fire", cost: 5, polygon: box(14, 0, 15, 4) }, { move: "fire", by: [1, 0] }]);
  assert.deepEqual([nav.isDoorOpen("gate"), nav.areaAt([15.5, 2])], [false, "fire"]);
  assertNear(keyed.distance("west", "east"), 26);

  const again = load(nav.toBytes());
  again.edit({ remove: "fire" });
  assertNear(again.distance("west", "east"), 22);
});

test("a refused edit changes nothing", () => {
  const nav = bake({ boundary: ONE_BOX.boundary }, { editable: true });
  const farm = { add: "solid", id: "farm", polygon: ONE_BOX.obstacles[0] };
  assert.throws(() => nav.edit([farm, { remove: "barn" }]), /barn/);
  assert.equal(nav.distance([2, 5], [18, 5]), 16);
  nav.edit(farm);
  assertNear(nav.distance([2, 5], [18, 5]), ROUND_THE_BOX);
});

test("two agents pass each other, and a removed one leaves its index empty", () => {
  const crowd = bake({ boundary: HALL.boundary }, { radius: 0.3 }).crowd();
  const [ann, bob] = [crowd.add([2, 2]), crowd.add([18, 2], { speed: 2 })];
  ann.goTo([18, 2]);
  bob.goTo([2, 2]);
  assert.deepEqual(run(crowd, 450).map(({ agent, kind }) => [agent.index, kind]), [[1, "arrived"], [0, "arrived"]]);
  assertNear(crowd.positions(), [18, 2, 2, 2], 0.3);
  ann.remove();
  assert.deepEqual([...crowd.positions()], [NaN, NaN, ...bob.position]);
  assert.throws(() => ann.position, /removed/);
});

test("an agent waits at a link for the game to carry it", () => {
  const nav = bake(HALL, { radius: 0.3 });
  nav.setDoorOpen("gate", false);
  const crowd = nav.crowd();
  const agent = crowd.add("west", { speed: 4 });
  agent.goTo("east");
  assert.deepEqual(run(crowd, 200).map(({ kind }) => kind), ["reached_link"]);
  assert.equal(agent.crossing.link, "hatch");
  agent.finishLink();
  run(crowd, 200);
  assert.equal(agent.state, "arrived");
});

test("a three.js scene bakes with its transforms, instances and roles", () => {
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(20, 10));
  ground.rotation.x = -Math.PI / 2;
  ground.position.set(10, 0, 5);
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 3, 5), undefined, 2);
  crates.position.set(10, 1.5, 4.5);
  // Mirrored, and still solid inside.
  crates.scale.x = -1;
  [-1, 1].forEach((x, copy) => crates.setMatrixAt(copy, new THREE.Matrix4().makeTranslation(x, 0, 0)));
  const [gate, fog] = [1, 3].map((width) => new THREE.Mesh(new THREE.BoxGeometry(width, 3, 12).translate(15, 1.5, 5)));
  Object.assign(gate, { name: "gate", userData: { navbake: { role: "door" } } });
  fog.userData.navbake = { ignore: true };

  const nav = bakeMeshes(meshesOf(new THREE.Scene().add(ground, crates, gate, fog)));
  const ends = [new THREE.Vector3(2, 0, 5), new THREE.Vector3(18, 0, 5)];
  assertNear(nav.path(...ends).points, [[2, 0, 5], [8, 0, 7], [12, 0, 7], [18, 0, 5]], 0.02);
  assertNear(nav.heightAt([9, 0, 5]), 3);
  nav.setDoorOpen("gate", false);
  assert.equal(nav.isReachable(...ends), false);
});

test("progress rises to 1, and what it throws cancels the bake", () => {
  const shares = [];
  bake(ONE_BOX, { onProgress: ({ done }) => shares.push(done) });
  assert.deepEqual([shares, shares.at(-1)], [shares.toSorted((a, b) => a - b), 1]);
  const enough = new Error("enough");
  const onProgress = () => {
    throw enough;
  };
  assert.throws(() => bake(ONE_BOX, { onProgress }), (error) => error === enough);
  assertNear(bake(ONE_BOX).distance([2, 5], [18, 5]), ROUND_THE_BOX);
});
