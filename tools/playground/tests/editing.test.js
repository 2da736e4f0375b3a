import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, visit } from "./page.js";

test("walls, mud and doors are drawn, moved, erased, undone and kept", visit(DESKTOP, async (me, page) => {
  await me.openRooms();
  const use = async (tool, from, to = from) => {
    await me.click(tool);
    await me.drag(await me.inRooms(...from), await me.inRooms(...to));
  };
  await me.assertFigure("Length", 20);
  await me.enter("Speed", 2);
  await me.settle();
  await me.assertFigure("Walk", 10);

  await use("Wall", [14, 5], [16, 14]);
  const roundTheWall = 2 * Math.hypot(9, 4) + 2;
  await me.assertFigure("Length", roundTheWall);
  await use("Door", [14.5, 13], [15.5, 20.3]);
  assert.equal(await me.text("Path"), "No way");
  await use("Path", [15, 17]);
  await me.assertFigure("Length", roundTheWall);
  await use("Move", [15, 8], [15, 9]);
  await me.assertFigure("Length", 2 * Math.hypot(9, 5) + 2, 0.2);
  await me.click("Undo");
  await use("Erase", [15, 3]);
  await use("Mud", [20, -0.3], [22, 20.3]);
  const cost = await me.figure("Cost");
  assert.ok(cost > roundTheWall + 3.9);
  await me.photograph("edited");
  await me.assertCommandBakesTheSame();

  await page.reload();
  await me.opened("rooms.json");
  await me.assertFigure("Cost", cost, 0);
  await me.openSample("town");
  await page.getByLabel("Level", { exact: true }).selectOption({ label: "rooms.json" });
  await me.opened("rooms.json");
  for (let step = 0; step < 4; step++) await me.click("Undo");
  await me.assertFigure("Length", 20);
  await me.click("Redo");
  await me.assertFigure("Length", roundTheWall);
}));

test("with the level's wall erased, a point sees all of it", visit(DESKTOP, async (me, page) => {
  await me.openRooms();
  await me.click("Erase");
  await page.mouse.click(...(await me.inRooms(15, 3)));
  await me.click("Range");
  await me.assertFigure("Area in view", 600);
  await me.assertFigure("Area in range", Math.PI * 36, 1);
}));

test("the keyboard alone moves an end, draws a wall and undoes it", visit(DESKTOP, async (me, page) => {
  await me.openRooms();
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await me.settle();
  };
  await page.locator("#overlay").focus();
  await type("Tab", "ArrowRight", "ArrowRight");
  const length = await me.figure("Length");
  assert.ok(length < 19.8);
  await type("Shift+Tab", "w", ...Array(5).fill("ArrowUp"), "Space", ...Array(10).fill("ArrowDown"), "Space");
  assert.ok((await me.figure("Length")) > length + 0.1);
  await type("Control+z");
  await me.assertFigure("Length", length, 0);
}));

test("a radius that leaves no room is refused and taken back", visit(DESKTOP, async (me, page) => {
  const length = await me.figure("Length");
  await me.enter("Radius", 500);
  assert.match(await page.locator("#alert p").textContent(), /^town\.json: .*radius/);
  await me.settle();
  assert.equal(await page.getByRole("spinbutton", { name: "Radius" }).inputValue(), "0.5");
  await me.enter("Radius", 1);
  await me.settle();
  assert.ok((await me.figure("Length")) > length);
}));
