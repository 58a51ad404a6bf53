import type { Dot, Field, Point } from "zeroshot-lab";
import { outlines } from "./contour.js";

/** Maps the square from −extent to extent onto `size` pixels. Class 0 lies on the left. */
export class Plane {
  constructor(
    readonly size: number,
    readonly extent: number,
  ) {}

  get scale(): number {
    return this.size / (2 * this.extent);
  }

  x({ along }: Point): number {
    return round((this.extent - along) * this.scale);
  }

  y({ across }: Point): number {
    return round((this.extent - across) * this.scale);
  }

  pixel(point: Point): [number, number] {
    return [this.x(point), this.y(point)];
  }

  /** The point under a pixel, or the nearest one in the square. */
  at(x: number, y: number): Point {
    const back = (pixel: number): number =>
      this.extent - Math.min(this.size, Math.max(0, pixel)) / this.scale;
    return { along: back(x), across: back(y) };
  }

  /** All of one class's dots as one path, which is far quicker to redraw than an element each. */
  dots(dots: Dot[], label: number, radius: number): string {
    const own = dots.filter((dot) => dot.label === label);
    return shapes(
      label,
      own.map(({ at }) => this.pixel(at)),
      radius,
    );
  }

  /** The outline of where `field` is at least `level`. It closes just outside the square. */
  contour(field: Field, level: number): string {
    const pixel = (node: number): number => round(this.size * (1 - node / (field.size - 1)));
    let path = "";
    for (const ring of outlines(field, level)) {
      path += `M${ring.map(([column, row]) => `${pixel(column)},${pixel(row)}`).join("L")}Z`;
    }
    return path;
  }
}

/** The symbol of each class after the first: its corners, its rotation, and its outer and inner radii. */
const POLYGONS = [
  [3, 0, 1.5, 1.5],
  [4, 0.125, 1.25, 1.25],
  [4, 0, 1.35, 1.35],
  [3, 0.5, 1.5, 1.5],
  [10, 0, 1.65, 0.7],
  [3, 0.25, 1.5, 1.5],
  [8, 0, 1.75, 0.6],
  [3, 0.75, 1.5, 1.5],
  [8, 0.125, 1.75, 0.6],
] as const;

/** A class's shape, at each of some pixels: a circle for class 0, and otherwise a polygon of about that area. */
export function shapes(label: number, pixels: [number, number][], radius: number): string {
  const [polygon, r] = [POLYGONS[(label % (POLYGONS.length + 1)) - 1], round(radius)];
  const outline = polygon
    ? edges(polygon, radius)
    : `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  return pixels.map(([x, y]) => `M${round(x)},${round(y)}${outline}`).join("");
}

function edges([corners, turn, outer, inner]: (typeof POLYGONS)[number], radius: number): string {
  let [lastX, lastY] = [0, 0];
  const moves = Array.from({ length: corners }, (_, corner) => {
    const [angle, length] = [
      2 * Math.PI * (turn + corner / corners),
      radius * (corner % 2 ? inner : outer),
    ];
    const [x, y] = [length * Math.sin(angle), -length * Math.cos(angle)];
    const move = `${round(x - lastX)},${round(y - lastY)}`;
    [lastX, lastY] = [x, y];
    return move;
  });
  return `m${moves.join(" ")}z`;
}

function round(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
