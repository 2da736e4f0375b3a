// Reads a three.js scene by its shape alone, so that the package does not depend on three.js.

import { refuse } from "./arguments.js";
import type { Mesh } from "./meshes.js";

/** A three.js `Object3D`. */
export interface SceneObject {
  name: string;
  visible: boolean;
  /** Its `navbake` may have `role`, `cost`, `seeThrough` and `ignore`, which its children inherit. */
  userData: Record<string, unknown>;
  children: readonly SceneObject[];
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

interface SceneMesh extends SceneObject {
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  geometry: { attributes: { position?: Attribute }; index: { array: ArrayLike<number> } | null };
  matrixWorld: { elements: number[] };
  instanceMatrix?: { array: ArrayLike<number> };
  count: number;
}

type Meaning = Pick<Mesh, "name" | "role" | "cost" | "seeThrough">;

/** An attribute may be interleaved or quantised, which its getters undo. */
function positionsOf(attribute: Attribute): Float64Array {
  const positions = new Float64Array(3 * attribute.count);
  for (let index = 0; index < attribute.count; index++) {
    positions.set([attribute.getX(index), attribute.getY(index), attribute.getZ(index)], 3 * index);
  }
  return positions;
}

/** Where each copy of a mesh stands. */
function matrices({ matrixWorld: { elements }, instanceMatrix, count }: SceneMesh): number[][] {
  if (!instanceMatrix) return [elements];
  const product = (copy: number, cell: number): number => {
    const [row, column] = [cell % 4, 16 * copy + cell - (cell % 4)];
    return [0, 1, 2, 3].reduce((sum, k) => sum + elements[4 * k + row] * instanceMatrix.array[column + k], 0);
  };
  return Array.from({ length: count }, (_, copy) => elements.map((_, cell) => product(copy, cell)));
}

function gather(object: SceneMesh, inherited: Meaning, meshes: Mesh[]): void {
  const { ignore, ...own } = (object.userData.navbake ?? {}) as Meaning & { ignore?: boolean };
  if (ignore || !object.visible) return;
  if (object.isBatchedMesh) {
    throw new TypeError(`${JSON.stringify(object.name)} is a BatchedMesh; give its parts to bakeMeshes`);
  }
  const meaning = own.role ? { name: object.name, ...own } : { ...inherited, ...own };
  const attribute = object.isMesh && object.geometry.attributes.position;
  if (attribute && attribute.count > 0) {
    const [positions, indices] = [positionsOf(attribute), object.geometry.index?.array];
    for (const matrix of matrices(object)) meshes.push({ positions, indices, matrix, ...meaning });
  }
  for (const child of object.children) gather(child as SceneMesh, meaning, meshes);
}

/** The visible meshes of a three.js object and of all below it, for `bakeMeshes`. */
export function meshesOf(root: SceneObject): Mesh[] {
  if (typeof root?.updateWorldMatrix !== "function") refuse("the scene", "a three.js Object3D", root);
  root.updateWorldMatrix(true, true);
  const meshes: Mesh[] = [];
  gather(root as SceneMesh, {}, meshes);
  return meshes;
}
