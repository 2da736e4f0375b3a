// Installs and builds whatever the page needs, and serves it.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const playground = fileURLToPath(new URL("..", import.meta.url));

for (const cwd of [join(playground, "../../crates/web"), playground]) {
  if (!existsSync(join(cwd, "node_modules"))) execSync("npm ci", { cwd, stdio: "inherit" });
  execSync("npm run build", { cwd, stdio: "inherit" });
}
const { preview } = await import("vite");
(await preview({ root: playground, preview: { open: true } })).printUrls();
