import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import init, { bake, load } from "navbake";

import startedModule from "../dist/wasm/full.js";
import { box } from "./levels.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
await init();
const { memory } = await startedModule();

test("levels, queries and crowds that nobody frees give their memory back", async () => {
  const obstacles = Array.from({ length: 40 }, (_, x) => box(3 * x + 2, 2 + (x % 5), 3 * x + 3, 4 + (x % 7)));
  const bytes = bake({ boundary: box(0, 0, 130, 14), obstacles }, { radius: 0.3, table: "dense" }).toBytes();
  const useAndForget = () => {
    const nav = load(bytes);
    nav.query().paths([1, 1], [128, 12]);
    nav.crowd().add([1, 1]);
  };
  const before = memory.buffer.byteLength;
  for (let round = 0; round < 30; round++) {
    for (let copy = 0; copy < 10; copy++) useAndForget();
    collect();
    await setTimeout(1);
  }
  // A leak would hold all 300 copies.
  assert.ok(memory.buffer.byteLength - before < 60 * bytes.length);
});
