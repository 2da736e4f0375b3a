// Times paths on a Moving AI map against the npm package recast-navigation, in one run:
//
//     npm run bench -- FOLDER/brc202d.map
//
// The trips are the rows of the .scen beside the map.

import { readFileSync } from "node:fs";

import init, { bakeFile } from "navbake";
import initQuery, { load } from "navbake/query";
import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

const ROUNDS = 5;

function readTrips(file) {
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(1);
  return rows.map((row) => {
    const [x0, y0, x1, y1] = row.split(/\s+/).slice(4, 8).map((cell) => Number(cell) + 0.5);
    return [[x0, y0], [x1, y1]];
  });
}

/** Recast's own pipeline on the same ground, with room for every path and search. */
function recastSolver(nav) {
  const { points } = nav.surface();
  const positions = [];
  for (let at = 0; at < points.length; at += 2) positions.push(points[at], 0, points[at + 1]);
  // Its triangles run clockwise in x and z.
  const indices = Array.from({ length: positions.length / 3 }, (_, it) => it + 2 - 2 * (it % 3));
  // It takes a voxel off every ledge, so a voxel must be well under the map's cell.
  const config = { cs: 0.25, ch: 0.25, walkableRadius: 0, maxEdgeLen: 0 };
  const { navMesh, error } = generateSoloNavMesh(positions, indices, config);
  if (!navMesh) throw new Error(`Recast refused the map: ${error}`);
  const query = new recast.NavMeshQuery(navMesh, { maxNodes: 65535 });
  const room = { maxPathPolys: 2048, maxStraightPathPoints: 512 };
  return ([x0, z0], [x1, z1]) =>
    query.computePath({ x: x0, y: 0, z: z0 }, { x: x1, y: 0, z: z1 }, room).path;
}

function countArrivals(trips, solve) {
  const arrives = ([from, to]) => {
    const last = solve(from, to).at(-1);
    return last && Math.hypot((last.x ?? last[0]) - to[0], (last.z ?? last[1]) - to[1]) < 1;
  };
  return trips.filter(arrives).length;
}

/** Processor time, which other programs on the machine disturb less than the clock's. */
function microsecondsEach(trips, solve) {
  const start = process.cpuUsage();
  let [count, spent] = [0, 0];
  while (spent < 200_000) {
    for (const [from, to] of trips) solve(from, to);
    const { user, system } = process.cpuUsage(start);
    [count, spent] = [count + trips.length, user + system];
  }
  return spent / count;
}

const [map] = process.argv.slice(2);
if (!map) throw new Error("usage: npm run bench -- FOLDER/brc202d.map");
await Promise.all([init(), initQuery(), recast.init()]);
const trips = readTrips(`${map}.scen`);
const full = bakeFile("level.map", { "level.map": readFileSync(map) });
const small = load(full.toBytes());
const solvers = Object.entries({
  "recast-navigation": recastSolver(full),
  navbake: (from, to) => full.path(from, to).points,
  "navbake/query": (from, to) => small.path(from, to).points,
}).map(([name, solve]) => ({ name, solve, arrivals: countArrivals(trips, solve), times: [] }));

for (let round = 0; round < ROUNDS; round++) {
  for (const { solve, times } of solvers) times.push(microsecondsEach(trips, solve));
}
const median = ({ times }) => times.toSorted((a, b) => a - b)[ROUNDS >> 1];
for (const solver of solvers) {
  const [time, ratio] = [median(solver), median(solvers[0]) / median(solver)];
  const figures = `${time.toFixed(2).padStart(8)} µs a path ${ratio.toFixed(1).padStart(6)}x`;
  console.log(`${solver.name.padEnd(18)}${figures}   ${solver.arrivals} of ${trips.length} arrive`);
}
