// An engine's triangles.

import { finite, flag, knownKeys, optional, refuse, text } from "./arguments.js";
import type { Role } from "./level.js";
import type { RawMeshes } from "./wasm/full.js";

export interface Mesh {
  /** `x, y, z` for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. Without it, every three vertices in a row are one. */
  indices?: ArrayLike<number>;
  /** Where it stands: a 4×4 matrix by columns, as in three.js and glTF. */
  matrix?: ArrayLike<number>;
  /** A door and an area need a name, and an area a cost. */
  name?: string;
  role?: Role;
  cost?: number;
  seeThrough?: boolean;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function isMirror(m: ArrayLike<number>): boolean {
  const minors = [m[5] * m[10] - m[6] * m[9], m[6] * m[8] - m[4] * m[10], m[4] * m[9] - m[5] * m[8]];
  return m[0] * minors[0] + m[1] * minors[1] + m[2] * minors[2] < 0;
}

/** Nine numbers for each triangle, where it stands. */
function triangles({ positions, indices, matrix = IDENTITY }: Mesh): Float64Array {
  if (positions?.length % 3 !== 0) refuse("`positions`", "three numbers for each vertex", positions);
  if (matrix.length !== 16) refuse("`matrix`", "16 numbers", matrix);
  const vertices = positions.length / 3;
  const corners = indices ? indices.length : vertices;
  if (corners % 3 !== 0) throw new TypeError(`${corners} corners do not make whole triangles`);
  // A mirror turns faces inside out, and so a solid into a room.
  const isReversed = isMirror(matrix);
  const numbers = new Float64Array(3 * corners);
  for (let corner = 0; corner < corners; corner++) {
    const vertex = indices ? indices[corner] : corner;
    if (!Number.isInteger(vertex) || vertex < 0 || vertex >= vertices) {
      refuse(`\`indices\`[${corner}]`, `from 0 to ${vertices - 1}`, vertex);
    }
    const at = 3 * (isReversed ? corner + 2 - 2 * (corner % 3) : corner);
    for (let axis = 0; axis < 3; axis++) {
      let value = matrix[12 + axis];
      for (let own = 0; own < 3; own++) value += matrix[4 * own + axis] * positions[3 * vertex + own];
      numbers[at + axis] = value;
    }
  }
  return numbers;
}

/** @internal */
export function addMeshes(raw: RawMeshes, meshes: readonly Mesh[]): void {
  if (!Array.isArray(meshes)) refuse("the meshes", "a list", meshes);
  meshes.forEach((mesh: Mesh, index) => {
    try {
      knownKeys(mesh, "a mesh", ["positions", "indices", "matrix", "name", "role", "cost", "seeThrough"]);
      const { name = "", role = "ordinary", cost, seeThrough = false } = mesh;
      const look = [text(name, "`name`"), text(role, "`role`"), optional(cost, "`cost`", finite)] as const;
      raw.add(triangles(mesh), ...look, flag(seeThrough, "`seeThrough`"));
    } catch (cause) {
      throw new TypeError(`meshes[${index}]: ${(cause as Error).message}`, { cause });
    }
  });
}
