// A building with terraces, as an OBJ file whose y is up. It is plain scenery: nothing is marked as ground.

/** From and to, along one axis. */
type Span = [number, number];

/** Counter-clockwise from outside. A corner's number has a bit for each of x, y and z. */
const FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/** A box. `lowTop` makes it a ramp, whose top is at that height at its least x. */
function box(x: Span, y: Span, z: Span, lowTop = y[1]): string {
  const corners = Array.from({ length: 8 }, (_, bits) => {
    const height = bits & 2 ? (bits & 1 ? y[1] : lowTop) : y[0];
    return `v ${[x[bits & 1], height, z[bits >> 2]].map((it) => Number(it.toFixed(3))).join(" ")}`;
  });
  return [...corners, ...FACES.map((face) => `f ${face.map((corner) => corner - 8).join(" ")}`)].join("\n");
}

/** Ten steps that rise by 3, away from the viewer. */
function stairs(x: Span, front: number, base: number): string[] {
  return Array.from({ length: 10 }, (_, step) =>
    box(x, [base, base + 0.3 * (step + 1)], [front - 0.5 * (step + 1), front - 0.5 * step]),
  );
}

function column(x: number, y: Span, z: number): string {
  return box([x - 0.25, x + 0.25], y, [z - 0.25, z + 0.25]);
}

export function building(): string {
  const parts = {
    Yard: [box([0, 34], [-0.5, 0], [0, 24])],
    Floors: [box([2, 20], [2.7, 3], [2, 13]), box([2, 13], [5.7, 6], [2, 7]), box([13, 26], [5.7, 6], [3.5, 6])],
    Walls: [
      box([2, 20], [0, 2.7], [2, 2.4]),
      box([2, 2.4], [0, 2.7], [2.4, 13]),
      box([2, 13], [3, 5.7], [2, 2.4]),
      box([2, 2.4], [3, 5.7], [2.4, 7]),
      box([6.5, 20], [3, 3.9], [12.7, 13]),
      box([19.7, 20], [3, 3.9], [7, 12.7]),
      box([2, 13], [6, 6.9], [2, 2.3]),
      box([22, 30], [0, 1.2], [16, 16.4]),
      box([22, 22.4], [0, 1.2], [16.4, 21]),
    ],
    Tower: [box([26, 32], [0, 6], [2, 9]), box([28.4, 29.6], [6, 7.6], [4.9, 6.1])],
    Columns: [
      ...[8, 14, 19.6].map((x) => column(x, [0, 2.7], 12.6)),
      column(19.6, [0, 2.7], 7),
      column(12.6, [3, 5.7], 6.6),
      column(19.6, [3, 5.7], 4.7),
    ],
    Stairs: [...stairs([3, 6], 18, 0), ...stairs([9, 11.5], 12, 3)],
    Ramp: [box([24, 30], [0, 1.5], [11, 13.5], 0.01), box([30, 33], [0, 1.5], [10.5, 14])],
    Crates: [box([13, 14.5], [0, 1.5], [17, 18.5]), box([15, 16.5], [3, 4.2], [8.5, 10])],
  };
  return Object.entries(parts).map(([name, boxes]) => `o ${name}\n${boxes.join("\n")}\n`).join("");
}
