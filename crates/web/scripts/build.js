// Builds dist/: both WebAssembly modules, their glue and the TypeScript round them.
// With --dev it makes only the full module, unoptimised, and uses that for both.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import typescript from "typescript";

import { TARGET, TARGET_FOLDER, findRustc } from "./toolchain.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function run(command, words, options = {}) {
  execFileSync(command, words, { stdio: "inherit", ...options });
}

function compile(rustc, profile, features) {
  const folder = join(TARGET_FOLDER, "web");
  const words = ["build", "--locked", "--target", TARGET, "--target-dir", folder];
  const flags = { RUSTC: rustc, RUSTFLAGS: "-Ctarget-feature=+simd128" };
  run("cargo", [...words, "--profile", profile, ...features], { env: { ...process.env, ...flags } });
  return join(folder, TARGET, profile === "dev" ? "debug" : profile, "navbake_web.wasm");
}

function writeGlue(module, name) {
  const folder = join(TARGET_FOLDER, "web-bindgen");
  const words = ["run", "--locked", "--manifest-path", "bindgen/Cargo.toml", "--target-dir", folder];
  run("cargo", [...words, "--", module, "js/wasm", name]);
}

/** The types keep them. In the scripts they would only add to every player's download. */
function stripComments(folder) {
  const compilerOptions = { removeComments: true, target: "esnext", module: "esnext" };
  for (const name of readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".js"))) {
    const file = join(folder, name);
    writeFileSync(file, typescript.transpileModule(readFileSync(file, "utf8"), { compilerOptions }).outputText);
  }
}

const isDev = process.argv.includes("--dev");
const rustc = findRustc();
const full = compile(rustc, isDev ? "dev" : "release", []);
const query = isDev ? full : compile(rustc, "query", ["--no-default-features"]);

for (const folder of ["dist", "js/wasm"]) rmSync(folder, { recursive: true, force: true });
writeGlue(full, "full");
writeGlue(query, "query");
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
cpSync("js/wasm", "dist/wasm", { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
stripComments("dist");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  cpSync(join("../..", licence), join("dist", licence));
}
