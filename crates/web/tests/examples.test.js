import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, serve } from "./browser.js";
import { ROOT } from "./tool.js";

const [browser, site] = await Promise.all([launch(), serve(join(ROOT, "crates/web"))]);
after(() => Promise.all([browser.close(), site.close()]));

async function visit(name, use) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(90_000);
  await page.goto(`${site.url}examples/${name}.html`);
  await use(page);
  await page.screenshot({ path: join(ROOT, `target/screenshots/example-${name}.png`) });
  await page.close();
  assert.deepEqual(errors, []);
}

test("on the canvas, the path follows the pointer", () =>
  visit("canvas", async (page) => {
    await page.getByText(/The path is 68\d long/).waitFor();
    await page.hover("canvas", { position: { x: 180, y: 200 } });
    await page.getByText("The path is 100 long").waitFor();
  }));

test("in three.js, the figure walks round the wall and then to a click", () =>
  visit("three", async (page) => {
    await page.getByText("arrived at x = 8").waitFor();
    await page.click("canvas", { position: { x: 520, y: 250 } });
    await page.getByText("arrived at x = 4").waitFor();
  }));
