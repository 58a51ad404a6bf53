// Marching squares. A drag redraws dozens of contours in each frame, which general libraries do too slowly.
import type { Field } from "zeroshot-lab";

/** A position on a field's grid, in which neighbouring nodes are 1 apart and the first is at 0. */
export type GridPoint = [column: number, row: number];

/**
 * The closed outlines of the regions where `field` is at least `level`. Holes run the other way
 * round, so the outlines can be filled as one path. They close half a step outside the grid.
 */
export function outlines({ size, values }: Field, level: number): GridPoint[][] {
  // A border of nodes that are below every level makes each outline close.
  const width = size + 2;
  const heights = new Float64Array(width * width).fill(NaN);
  const isInside = new Uint8Array(width * width);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const node = (row + 1) * width + column + 1;
      const height = (heights[node] = (values[row * size + column] ?? NaN) - level);
      isInside[node] = +(height >= 0);
    }
  }

  // Edge 2n joins node n to the next in its row, and edge 2n + 1 joins it to the next in its column.
  const nextEdge = new Map<number, number>();
  for (let a = 0; a < width * (width - 1) - 1; a++) {
    const first = isInside[a];
    const [b, c, d] = [a + 1, a + width + 1, a + width];
    if (isInside[b] === first && isInside[c] === first && isInside[d] === first) continue;
    const corners = [first, isInside[b], isInside[c], isInside[d]];
    const edges = [2 * a, 2 * b + 1, 2 * d, 2 * a + 1];
    for (let entry = 0; entry < 4; entry++) {
      if (corners[entry] || !corners[(entry + 1) % 4]) continue;
      let exit = entry + 1;
      while (corners[(exit + 1) % 4]) exit++;
      nextEdge.set(edges[entry] as number, edges[exit % 4] as number);
    }
  }

  function crossing(edge: number): GridPoint {
    const [node, isVertical] = [edge >> 1, edge & 1];
    const [from = NaN, to = NaN] = [heights[node], heights[node + (isVertical ? width : 1)]];
    const share = Number.isFinite(from - to) ? from / (from - to) : 0.5;
    const [column, row] = [(node % width) - 1, Math.floor(node / width) - 1];
    return isVertical ? [column, row + share] : [column + share, row];
  }

  const rings: GridPoint[][] = [];
  for (let [edge] of nextEdge) {
    const ring: GridPoint[] = [];
    for (let next; (next = nextEdge.get(edge)) !== undefined; edge = next) {
      nextEdge.delete(edge);
      ring.push(crossing(edge));
    }
    rings.push(ring);
  }
  return rings;
}
