import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./page.js";

test("it opens on a path, and each layer changes the picture", visit(DESKTOP, async (me, page) => {
  assert.ok((await me.figure("Length")) > Math.hypot(74, 44));
  assert.match(await me.text("Found in"), /^[\d.]+ [µm]s$/);
  await me.photograph("town");
  const picture = () => page.locator("#stage canvas").first().evaluate((canvas) => canvas.toDataURL());
  const pictures = new Set([await picture()]);
  for (const name of ["Network", "Cells", "Expanded", "Solids"]) {
    await page.getByRole("checkbox", { name }).click();
    await me.settle();
    pictures.add(await picture());
    if (name === "Cells") await me.photograph("network");
  }
  assert.equal(pictures.size, 5);
}));

test("shutting the castle's gate makes the way dearer", visit(DESKTOP, async (me, page) => {
  await me.openSample("castle");
  const cost = await me.figure("Cost");
  await me.photograph("castle");
  await page.getByRole("checkbox", { name: "gate" }).click();
  await me.settle();
  assert.ok((await me.figure("Cost")) > cost + 10);
  await me.click("Range");
  await me.photograph("range");
}));

test("A* takes fewer steps than Dijkstra, and can be stepped", visit(DESKTOP, async (me, page) => {
  await me.openSample("highlands");
  assert.ok((await me.figure("Length")) > Math.hypot(160, 100));
  await me.photograph("highlands");
  await me.openSample("town");
  await me.click("Search");
  const total = async () => Number((await me.text("Step")).split(" of ")[1]);
  const steps = await total();
  await me.button("Play").waitFor();
  await me.photograph("search");
  await me.click("Back to the start");
  await me.click("Step");
  assert.equal(await me.text("Step"), `1 of ${steps}`);
  await page.getByLabel("Algorithm").selectOption("dijkstra");
  await me.button("Pause").waitFor();
  await me.settle();
  assert.ok((await total()) > steps);
  await page.getByLabel("Over").selectOption("network");
  await me.button("Play").waitFor();
  await me.photograph("search-network");
}));

test("the building can be orbited and built in", visit(DESKTOP, async (me) => {
  await me.openSample("building");
  const length = await me.figure("Length");
  await me.photograph("building");
  const before = await me.handle("Start");
  await me.drag([200, 150], [240, 170]);
  const [x, y] = await me.handle("Start");
  assert.notDeepEqual([x, y], before);
  await me.click("Mud");
  await me.drag([x - 60, y - 25], [x + 10, y + 35]);
  assert.ok((await me.figure("Cost")) > length);
  await me.photograph("building-edited");
  await me.assertCommandBakesTheSame();
}));

test("the crowd goes where it is sent", visit(DESKTOP, async (me, page) => {
  await me.openSample("station");
  await page.waitForTimeout(4000);
  await me.photograph("crowd");
  await page.getByRole("slider", { name: "Agents" }).fill("10");
  await me.enter("Speed", 6);
  await page.mouse.click(300, 420);
  await page.getByText("10 of 10").waitFor();
}));

test("on a phone, everything fits and a finger draws", visit(PHONE, async (me, page) => {
  await me.photograph("phone");
  for (const name of ["Open a level…", "Undo", "Path", "Erase", "Start", "Goal", "Show the whole level"]) {
    const { x, y, width, height } = await me.button(name).boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 780 && Math.min(width, height) >= 40, name);
  }
  const length = await me.figure("Length");
  await page.touchscreen.tap(195, 300);
  await me.settle();
  assert.ok((await me.figure("Length")) < length);

  await me.click("Wall");
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  await touch("touchStart", [100, 250]);
  await touch("touchMove", [120, 340]);
  await touch("touchEnd");
  await me.settle();
  assert.ok(await me.button("Undo").isEnabled());
  await me.openSample("building");
  await me.button("Copy the command").scrollIntoViewIfNeeded();
  await me.photograph("phone-building");
}));
