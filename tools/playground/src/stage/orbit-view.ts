// A level with heights, in perspective, with its walkable surface laid over it.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DirectionalLight,
  DoubleSide,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Spherical,
  Scene as Stage,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";

import * as palette from "../palette";
import { type Bounds, type Pixel, type Spot, boundsOf, clamp } from "../plan";
import type { Scene } from "../scene";
import type { Layers, View } from "./view";

const FIELD_OF_VIEW = 35;
const SPREAD = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);

type Part = Mesh<BufferGeometry, Material> | LineSegments<BufferGeometry, Material>;

/** Floors have no scenery, so their obstacles stand on them as low walls. */
function obstacleSides({ baked, bounds }: Scene): number[] {
  return baked.shapes.flatMap(({ kind, polygons, height }) => {
    if (kind === "areas" || kind === "doors") return [];
    const top = height + bounds.size / 30;
    const side = (a: readonly number[], b: readonly number[]): number[] =>
      [
        [a, height],
        [b, height],
        [b, top],
        [a, height],
        [b, top],
        [a, top],
      ].flat(2);
    const isClosed = kind !== "walls" && kind !== "fences";
    return polygons
      .flat()
      .flatMap((ring) => ring.flatMap((to, at) => (at > 0 || isClosed ? side(ring.at(at - 1) ?? to, to) : [])));
  });
}

export class OrbitView implements View {
  readonly canvas = document.createElement("canvas");
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #group = new Group();
  readonly #stage = new Stage();
  readonly #cut = new Plane(new Vector3(0, -1, 0), Infinity);
  readonly #orbit = new Spherical();
  readonly #target = new Vector3();
  readonly #parts = new Map<string, Part>();
  #scene: Scene;
  /** Of the scenery too. Positions are measured from its centre, for precision. */
  #bounds: Bounds;
  #size: Pixel = [1, 1];

  constructor(scene: Scene) {
    [this.#scene, this.#bounds] = [scene, scene.bounds];
    const sun = new DirectionalLight(0xffffff, 1.5);
    sun.position.set(-0.35, 1, 0.6);
    this.#stage.add(this.#group, sun, new HemisphereLight(0xffffff, 0x596070, 1.6));
    this.#renderer.clippingPlanes = [this.#cut];
  }

  show(scene: Scene): void {
    const target = this.#toPlan(this.#target);
    for (const part of this.#parts.values()) for (const owned of [part.geometry, part.material]) owned.dispose();
    this.#parts.clear();
    this.#group.clear();
    [this.#scene, this.#bounds] = [scene, boundsOf(scene.baked.scenery ?? scene.surface.points)];
    this.#target.copy(this.#toStage(target));
    this.#aim();
  }

  resize(size: Pixel): void {
    this.#size = size;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(...size, false);
    this.#aim();
  }

  fit(): void {
    const { low, high } = this.#bounds;
    const radius = this.#toStage(low).distanceTo(this.#toStage(high)) / 2;
    const narrowest = SPREAD * Math.min(1.2, this.#size[0] / this.#size[1]);
    this.#orbit.set((1.02 * radius) / narrowest, 0.98, 0.55);
    this.#target.set(0, -0.12 * radius, 0);
    this.#aim();
  }

  drag([x, y]: Pixel, isSecondary: boolean): void {
    if (isSecondary) {
      const step = new Vector3(-x, y, 0).applyQuaternion(this.#camera.quaternion);
      this.#target.addScaledVector(step, (2 * SPREAD * this.#orbit.radius) / this.#size[1]);
    } else {
      this.#orbit.theta -= x / 180;
      this.#orbit.phi = clamp(this.#orbit.phi - y / 180, 0.01, 1.55);
    }
    this.#aim();
  }

  zoom(factor: number): void {
    this.#orbit.radius = clamp(this.#orbit.radius / factor, this.#bounds.size / 100, this.#bounds.size * 12);
    this.#aim();
  }

  project(spot: Spot): Pixel {
    const seen = this.#toStage(spot).applyMatrix4(this.#camera.matrixWorldInverse);
    // What is behind the camera goes far off to its own side, where it would otherwise be mirrored.
    const scale = this.#size[1] / (2 * SPREAD * Math.max(-seen.z, this.#camera.near));
    return [this.#size[0] / 2 + seen.x * scale, this.#size[1] / 2 - seen.y * scale];
  }

  isVisible(spot: Spot): boolean {
    const at = this.#toStage(spot);
    return at.y <= this.#cut.constant && at.applyMatrix4(this.#camera.matrixWorldInverse).z < 0;
  }

  pixelsPerUnit(at: Spot): number {
    return this.#size[1] / (2 * SPREAD * this.#toStage(at).distanceTo(this.#camera.position));
  }

  pick([x, y]: Pixel, height?: number): Spot | undefined {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.#size[0] - 1, 1 - (2 * y) / this.#size[1]), this.#camera);
    const hit =
      height === undefined
        ? caster.intersectObject(this.#surface(), false).find(({ point }) => point.y <= this.#cut.constant)?.point
        : caster.ray.intersectPlane(new Plane(new Vector3(0, -1, 0), height - this.#bounds.centre[2]), new Vector3());
    return hit ? this.#toPlan(hit) : undefined;
  }

  render(layers: Layers): void {
    const [scene, { low, high, size }] = [this.#scene, this.#bounds];
    const { nav } = scene;
    this.#cut.constant =
      layers.cut < 1 ? (layers.cut - 0.5) * (high[2] - low[2]) + size / 1000 : 10 * (size + high[2] - low[2]);
    for (const part of this.#parts.values()) part.visible = false;
    if (layers.level) {
      const material = (): Material =>
        new MeshLambertMaterial({
          color: "#e4e1da",
          side: DoubleSide,
          polygonOffset: true,
          polygonOffsetFactor: 2,
          polygonOffsetUnits: 4,
        });
      this.#part("level", () => new Mesh(this.#geometry(scene.baked.scenery ?? obstacleSides(scene)), material()));
    }
    this.#surface().visible = layers.expanded || !scene.baked.scenery;
    if (layers.expanded) this.#lines("walls", () => nav.toPlan(nav.walls()), "#14604f", 0.9);
    if (layers.cells) this.#lines("cells", () => nav.toPlan(nav.cellEdges()), "#14604f", 0.35);
    if (layers.network) this.#lines("network", () => scene.network().lines, "#124f99", 0.45);
    this.#renderer.render(this.#stage, this.#camera);
  }

  #surface(): Part {
    return this.#part("surface", () => {
      const { points, areas } = this.#scene.surface;
      const tints = [palette.SURFACE, ...this.#scene.nav.areas.map(palette.areaColour)].map((it) => new Color(it));
      const colours = new Float32Array(points.length);
      const { low, high } = this.#scene.bounds;
      for (let at = 0; at < points.length; at += 3) {
        // Higher ground is lighter, which tells a floor from the one below it.
        const rise = (points[at + 2] - low[2]) / (high[2] - low[2] || 1);
        tints[areas[Math.floor(at / 9)] + 1]
          .clone()
          .multiplyScalar(0.85 + 0.6 * rise)
          .toArray(colours, at);
      }
      const geometry = this.#geometry(points).setAttribute("color", new BufferAttribute(colours, 3));
      return new Mesh(
        geometry,
        new MeshLambertMaterial({
          vertexColors: true,
          side: DoubleSide,
          polygonOffset: true,
          polygonOffsetFactor: 1,
          polygonOffsetUnits: 1,
        }),
      );
    });
  }

  #lines(name: string, ends: () => Float64Array, color: string, opacity: number): void {
    this.#part(
      name,
      () => new LineSegments(this.#geometry(ends()), new LineBasicMaterial({ color, opacity, transparent: true })),
    );
  }

  /** Shows a part, which is made when it is first wanted. */
  #part(name: string, make: () => Part): Part {
    const part = this.#parts.get(name) ?? make();
    if (!this.#parts.has(name)) {
      // The surface follows the ground only closely, and would flicker through it.
      if (name !== "level") part.position.y = this.#bounds.size / 1500;
      part.updateMatrixWorld();
      this.#parts.set(name, part);
      this.#group.add(part);
    }
    part.visible = true;
    return part;
  }

  #geometry(points: ArrayLike<number>): BufferGeometry {
    const [positions, [x, y, height], down] = [new Float32Array(points.length), this.#bounds.centre, this.#down];
    for (let at = 0; at < points.length; at += 3) {
      positions[at] = points[at] - x;
      positions[at + 1] = points[at + 2] - height;
      positions[at + 2] = (points[at + 1] - y) * down;
    }
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
    geometry.computeVertexNormals();
    return geometry;
  }

  get #down(): number {
    return this.#scene.isYDown ? 1 : -1;
  }

  #toStage([x, y, height]: Spot): Vector3 {
    const { centre } = this.#bounds;
    return new Vector3(x - centre[0], height - centre[2], (y - centre[1]) * this.#down);
  }

  #toPlan({ x, y, z }: Vector3): Spot {
    const { centre } = this.#bounds;
    return [x + centre[0], z * this.#down + centre[1], y + centre[2]];
  }

  #aim(): void {
    const [camera, { radius }] = [this.#camera, this.#orbit];
    Object.assign(camera, {
      aspect: this.#size[0] / this.#size[1],
      near: radius / 50,
      far: radius + 4 * this.#bounds.size,
    });
    camera.position.setFromSpherical(this.#orbit).add(this.#target);
    camera.lookAt(this.#target);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
