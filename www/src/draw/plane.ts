import { contours } from "d3-contour";
import type { Dot, Field, Point } from "zeroshot-lab";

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
  contour({ size, values }: Field, level: number): string {
    const pixel = (node: number): number => round(this.size * (1 - (node - 0.5) / (size - 1)));
    const rings = contours().size([size, size]).contour(values, level).coordinates.flat();
    return rings.map((ring) => `M${ring.map((xy) => xy.map(pixel).join()).join("L")}Z`).join("");
  }
}

/** A class's shape, at each of some pixels: a circle for 0, and a triangle of that area for 1. */
export function shapes(label: number, pixels: [number, number][], radius: number): string {
  const r = (factor: number): number => round(factor * radius);
  const outline =
    label === 0
      ? `m${-r(1)},0a${r(1)},${r(1)} 0 1 0 ${2 * r(1)},0a${r(1)},${r(1)} 0 1 0 ${-2 * r(1)},0`
      : `m0,${-r(1.45)}l${r(1.3)},${r(2.25)}h${-2 * r(1.3)}z`;
  return pixels.map(([x, y]) => `M${round(x)},${round(y)}${outline}`).join("");
}

function round(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
