// What stands on the ground: doors, links and markers.

import * as palette from "../palette";
import { type Spot, between, boundsOf } from "../plan";
import type { Scene } from "../scene";
import type { Open } from "../session";
import type { Shape } from "../shapes";
import type { Pen } from "./pen";

/** More names of one kind would hide the level. */
const MOST_LABELS = 40;

export function middleOf({ polygons, height }: Shape): Spot {
  return boundsOf(polygons[0][0].flatMap(([x, y]) => [x, y, height])).centre;
}

function doorsOf(pen: Pen, { baked }: Scene): Shape[] {
  return baked.shapes.filter((shape) => shape.kind === "doors" && pen.view.isVisible(middleOf(shape)));
}

export function drawFeatures(pen: Pen, { scene, work }: Open): void {
  for (const door of doorsOf(pen, scene)) {
    const isClosed = work.closedDoors.includes(door.name ?? "");
    pen.shape(door, {
      fill: palette.DOOR,
      stroke: palette.DOOR,
      opacity: isClosed ? 1 : 0.2,
      dash: isClosed ? [] : [3, 4],
    });
  }

  const links = scene.links.filter(({ from, to }) => pen.view.isVisible(from) && pen.view.isVisible(to));
  pen.lines(
    links.map(({ from, to }) => [from, to]),
    { stroke: palette.LINK, width: 2, dash: [5, 6] },
  );
  const ends = links.flatMap(({ from, to, oneWay }) => (oneWay ? [to] : [from, to]));
  pen.discs(ends, 0, 4, { fill: palette.LINK });
  pen.discs(
    links.flatMap(({ from, oneWay }) => (oneWay ? [from] : [])),
    0,
    4,
    { fill: "#fff", stroke: palette.LINK },
  );
  pen.discs(
    scene.markers.map(({ at }) => at),
    0,
    4.5,
    { fill: palette.INK, stroke: "#fff" },
  );
}

export function drawLabels(pen: Pen, { scene }: Open): void {
  const [doors, { links }] = [doorsOf(pen, scene), scene];
  if (doors.length <= MOST_LABELS) for (const door of doors) pen.label(middleOf(door), door.name ?? "", "#0a7466", 12);
  if (links.length <= MOST_LABELS)
    for (const { name, from, to } of links) pen.label(between(from, to, 0.5), name, palette.LINK, 8);
  if (scene.markers.length <= MOST_LABELS) for (const { name, at } of scene.markers) pen.label(at, name, palette.INK);
}
