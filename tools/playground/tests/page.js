// The built page in Chromium, used as a person would use it.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { launch, serve } from "../../../crates/web/tests/browser.js";
import { ROOT, TOOL, temporaryFolder } from "../../../crates/web/tests/tool.js";

export { ROOT };
export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Two rooms, with a way between them at the top. The path from A to B is a straight 20. */
const ROOMS = {
  boundary: [
    [0, 0],
    [30, 0],
    [30, 20],
    [0, 20],
  ],
  obstacles: [
    [
      [14, 0],
      [16, 0],
      [16, 6],
      [14, 6],
    ],
  ],
};

const [browser, site] = await Promise.all([launch(), serve(join(ROOT, "tools/playground/dist"))]);
after(() => Promise.all([browser.close(), site.close()]));

class Visitor {
  constructor(page) {
    this.page = page;
  }

  /** Waits for the bake, and for the frame after it. */
  async settle() {
    await this.page.waitForSelector("main[aria-busy=false] #stage canvas + canvas");
    await this.page.evaluate(
      () => new Promise((done) => setTimeout(() => requestAnimationFrame(() => setTimeout(done)))),
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await this.settle();
  }

  async enter(name, value) {
    const box = this.page.getByRole("spinbutton", { name, exact: true });
    await box.fill(String(value));
    await box.press("Enter");
  }

  async openSample(id) {
    await this.page.getByLabel("Level", { exact: true }).selectOption(id);
    await this.settle();
  }

  /** Drops files, by their names, on the page. */
  async drop(files) {
    const lists = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    await this.page.evaluate((lists) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of lists)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, lists);
  }

  async opened(name) {
    await this.page.locator("#levels option:checked").getByText(name, { exact: true }).waitFor({ state: "attached" });
    await this.settle();
  }

  async openRooms() {
    await this.drop({ "rooms.json": JSON.stringify(ROOMS) });
    await this.opened("rooms.json");
    await this.drag(await this.handle("Start"), await this.inRooms(5, 10));
    await this.drag(await this.handle("Goal"), await this.inRooms(25, 10));
  }

  /** Where a point of the two rooms is on the page, while the whole level is in view. */
  async inRooms(x, y) {
    const stage = await this.page.locator("#stage").boundingBox();
    const scale = Math.min((stage.width - 32) / 30, (stage.height - 136) / 20);
    return [stage.x + stage.width / 2 + (x - 15) * scale, stage.y + stage.height / 2 - 10 - (y - 10) * scale];
  }

  async handle(name) {
    const { x, y, width, height } = await this.button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await mouse.up();
    await this.settle();
  }

  async text(name) {
    return this.page.locator(`dt:text-is("${name}") + dd`).textContent();
  }

  async figure(name) {
    return parseFloat((await this.text(name)).replaceAll(",", ""));
  }

  async assertFigure(name, expected, tolerance = 0.1) {
    const found = await this.figure(name);
    assert.ok(Math.abs(found - expected) <= tolerance, `${name} is ${found}, not ${expected}`);
  }

  /** Runs the copied command on the downloaded level, and compares the result with the downloaded file. */
  async assertCommandBakesTheSame(prepare = () => {}) {
    const folder = temporaryFolder();
    const save = async (name, as) => {
      const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
      await download.saveAs(join(folder, as ?? download.suggestedFilename()));
    };
    await save("Download the .nav file", "page.nav");
    await save("Download the level");
    prepare(folder);
    await this.button("Copy the command").click();
    const command = await this.page.evaluate(() => navigator.clipboard.readText());
    execSync(`${command.replace("navbake", '"$TOOL"')} -o tool.nav`, {
      cwd: folder,
      env: { ...process.env, TOOL },
      stdio: "pipe",
    });
    assert.ok(readFileSync(join(folder, "tool.nav")).equals(readFileSync(join(folder, "page.nav"))), command);
  }

  async photograph(name) {
    await this.page.screenshot({ path: join(ROOT, `target/screenshots/${name}.png`) });
  }
}

/** Makes a test of a first visit, in which the page must throw nothing and ask no other host. */
export function visit(device, use) {
  return async () => {
    const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url().includes(site.url) || faults.push(request.url()));
    try {
      await page.goto(site.url);
      const visitor = new Visitor(page);
      await visitor.settle();
      await use(visitor, page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  };
}
