// Finds or installs a Rust compiler that has the WebAssembly target.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
export const TARGET_FOLDER = fileURLToPath(new URL("../../../target", import.meta.url));
const CONDA_RUST = "1.96.0";

function hasTarget(rustc) {
  const { stdout } = spawnSync(rustc, ["--print", "target-libdir", "--target", TARGET]);
  return Boolean(stdout) && existsSync(stdout.toString().trim());
}

/** The command of such a compiler. */
export function findRustc() {
  const own = process.env.RUSTC ?? "rustc";
  if (hasTarget(own)) return own;

  const prefix = join(TARGET_FOLDER, "wasm-toolchain");
  const fromConda = join(prefix, "bin", "rustc");
  if (hasTarget(fromConda)) return fromConda;

  // micromamba comes first, since it also works where rustup can fetch nothing.
  if (spawnSync("micromamba", ["--version"]).status === 0) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    const create = ["create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge"];
    execFileSync("micromamba", [...create, ...packages], { stdio: "inherit" });
    return fromConda;
  }
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status === 0) return own;
  throw new Error(`Rust's ${TARGET} target is missing; install rustup, or micromamba`);
}
