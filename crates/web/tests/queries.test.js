import assert from "node:assert/strict";
import { describe, test } from "node:test";

import init, { bake, load as loadFull, searchGrid } from "navbake";
import initQuery, { load as loadSmall } from "navbake/query";

import { HALL, ONE_BOX, ROUND_THE_BOX, assertNear, box } from "./levels.js";

await Promise.all([init(), initQuery()]);

for (const [name, load] of [["navbake", loadFull], ["navbake/query", loadSmall]]) {
  const open = (level, options) => load(bake(level, options).toBytes());

  describe(name, () => {
    test("a path bends round a box, whatever form its ends have", () => {
      const path = open(ONE_BOX).path({ x: 2, y: 5 }, new Float32Array([18, 5]));
      assertNear(path.length, ROUND_THE_BOX);
      assertNear(path.points, [[2, 5], [8, 7], [12, 7], [18, 5]]);
    });

    test("having no way is an answer", () => {
      const nav = open(ONE_BOX);
      const none = { length: Infinity, cost: Infinity, points: [], links: [] };
      assert.deepEqual(nav.path([2, 5], [11, 5]), { status: "off_mesh", end: "goal", ...none });
      assertNear(nav.path([2, 5], [11, 5], { partial: true }).points.at(-1), [12, 5]);
      assert.equal(nav.locate([11, 5]), null);
      assertNear(nav.nearest([11, 5]), [12, 5]);
      assertNear(nav.query({ snap: 1.5 }).locate([11, 5]), [12, 5]);
    });

    test("many trips go in and out as typed arrays", () => {
      const nav = open(ONE_BOX);
      const [starts, goals] = [new Float32Array([2, 5, 2, 5, 1, 1]), [[18, 5], [10, 5], [5, 1]]];
      const { offsets, points, lengths } = nav.paths(starts, goals);
      assert.deepEqual(offsets, new Uint32Array([0, 4, 4, 6]));
      assertNear(points.subarray(8), [1, 1, 5, 1]);
      assertNear(lengths, [ROUND_THE_BOX, Infinity, 4]);
      assertNear(nav.distances(starts, goals), lengths);
    });

    test("straight walks stop at the box", () => {
      const nav = open(ONE_BOX);
      const { point, normal, distance } = nav.raycast([2, 5], [18, 5]);
      assertNear([point, normal, distance], [8, 5, -1, 0, 6]);
      assert.equal(nav.raycast([2, 1], [18, 1]), null);
      assertNear(nav.slide([7, 4], [9, 5]), [8, 5]);
      assertNear(nav.nextWaypoint([2, 5], [18, 5]), [8, 7]);
    });

    test("doors, costs and links change by name", () => {
      const nav = open(HALL);
      assertNear(nav.distance("west", "east"), 22);
      nav.setDoorOpen("gate", false);
      assert.deepEqual(nav.path("west", "east").links, ["hatch"]);
      assert.equal(nav.isReachable("east", "west"), false);
      nav.setLinkEnabled("hatch", false);
      assert.equal(nav.path("west", "east").status, "unreachable");
      assertNear(nav.query({ doors: { gate: true }, areas: { mud: 5 } }).distance("west", "east"), 26);
      nav.setAreaCost("mud", 2);
      assert.deepEqual([nav.areas, nav.areaAt([5, 1])], [[{ name: "mud", cost: 2 }], "mud"]);
      assert.deepEqual([nav.doors, nav.markers], [[{ name: "gate", open: false }], HALL.markers]);
      assert.deepEqual(nav.links, [{ name: "hatch", from: [8, 2], to: [12, 2], cost: 50, oneWay: true }]);
    });

    test("an obstacle comes, moves and goes", () => {
      const nav = open({ boundary: ONE_BOX.boundary });
      const crate = nav.addObstacle({ polygon: ONE_BOX.obstacles[0] });
      assertNear(nav.distance([2, 5], [18, 5]), ROUND_THE_BOX);
      crate.move({ center: [18, 5], radius: 1 });
      assert.equal(nav.path([2, 5], [18, 5]).end, "goal");
      crate.remove();
      assert.equal(nav.distance([2, 5], [18, 5]), 16);
    });

    test("each size of agent has its own answers", () => {
      const level = { boundary: box(0, 0, 20, 10), walls: [[[10, 0], [10, 9]]] };
      const nav = open(level, { agents: { rat: 0.2, ogre: 0.9 } });
      assert.deepEqual(nav.agents, [{ name: "rat", radius: 0.2 }, { name: "ogre", radius: 0.9 }]);
      const reaches = (query) => query.isReachable([2, 5], [18, 5]);
      assert.deepEqual([reaches(nav), reaches(nav.query({ agent: "ogre" }))], [true, false]);
    });
  });
}

test("one start is measured against many goals", () => {
  const [nav, goals] = [bake(ONE_BOX), [[18, 5], [10, 5], [5, 1]]];
  assertNear(nav.distanceMatrix([[2, 5]], goals), [ROUND_THE_BOX, Infinity, 5]);
  assert.equal(nav.nearestGoal([2, 5], goals).index, 2);
});

test("range and sight stop at the box and at their limits", () => {
  const nav = bake(ONE_BOX);
  assert.deepEqual([nav.lineOfSight([2, 5], [18, 5]), nav.lineOfSight([2, 1], [18, 1])], [false, true]);
  assertNear(nav.range([4, 5], 2).area, 4 * Math.PI, 0.1);
  const cone = { facing: [0, 1], angle: Math.PI / 2 };
  assertNear(nav.view([4, 5], { range: 2, cone }).area, Math.PI, 0.05);
  assert.deepEqual([nav.range([11, 5], 1), nav.view([11, 5])], [null, null]);
  assert.throws(() => loadSmall(nav.toBytes()).range([4, 5], 2), /import "navbake" instead/);
});

test("the geometry covers the free space", () => {
  const nav = bake(ONE_BOX);
  const sum = (numbers, each, measure) =>
    numbers.reduce((total, _, at) => total + (at % each ? 0 : measure(...numbers.subarray(at, at + each))), 0);
  const area = sum(nav.surface().points, 6, (a, b, c, d, e, f) => ((c - a) * (f - b) - (d - b) * (e - a)) / 2);
  const lengths = [nav.walls(), nav.outline()].map((it) => sum(it, 4, (a, b, c, d) => Math.hypot(c - a, d - b)));
  assertNear([area, nav.statistics().walkableArea, lengths], [180, 180, 78, 78]);
  assert.equal(nav.cellEdges().length / 4, nav.statistics().cells);
  assert.deepEqual([nav.network().nodes.length, nav.network().edges.length], [8, 8]);
});

test("the plan of a map in degrees is in metres", () => {
  const frame = { geographic: { longitude: 10, latitude: 0 } };
  const nav = bake({ ...ONE_BOX, frame });
  const ends = nav.fromPlan([2, 5, 0, 18, 5, 0]);
  assertNear(ends[3], 10 + 18 / 111_319.5, 1e-8);
  const { length, points } = nav.path(ends.subarray(0, 2), ends.subarray(3, 5));
  assertNear([length, ...nav.toPlan([points[1]])], [ROUND_THE_BOX, 8, 7, 0]);
});

test("A* finds Dijkstra's cost in fewer steps", () => {
  const [astar, dijkstra] = ["astar", "dijkstra"].map((algorithm) =>
    searchGrid(ONE_BOX, [2.5, 0.5], [18.5, 0.5], { cellSize: 1, algorithm }),
  );
  assertNear([astar.steps.at(-1).cost, dijkstra.steps.at(-1).cost], [16, 16]);
  assert.ok(astar.steps.length < dijkstra.steps.length / 2);
  assertNear(astar.nodes[astar.steps.at(-1).node], [18.5, 0.5]);
  assertNear(bake(ONE_BOX).searchNetwork([7, 8], [13, 8]).path, [[8, 7], [12, 7]]);
});
