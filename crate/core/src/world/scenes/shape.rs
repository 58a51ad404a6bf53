//! The shapes that pictures are made of. Each is a closed curve, which both the large picture and the
//! encoder's small one are drawn from.

use std::fmt::Write;

/// A shape in a square of side 100, with y pointing down. Its colour is written as 0xRRGGBB.
#[derive(Debug, Clone, Copy)]
pub(super) enum Shape {
    /// A smooth outline, given by the x and y of its control points. A repeated point is a corner.
    Curve(u32, &'static [i8]),
    /// An ellipse, given by its centre and its two radii.
    Oval(u32, [i8; 4]),
    /// A line with round ends, given by those ends and its width.
    Line(u32, [i8; 5]),
}

type Point = [f32; 2];

impl Shape {
    pub(super) fn colour(self) -> u32 {
        let (Self::Curve(colour, _) | Self::Oval(colour, _) | Self::Line(colour, _)) = self;
        colour
    }

    fn control_points(self) -> Vec<Point> {
        /// A curve around the corners of this octagon is within 0.3% of the unit circle.
        const OCTAGON: [Point; 8] = {
            let [a, b] = [1.0, 0.414];
            [[a, -b], [a, b], [b, a], [-b, a], [-a, b], [-a, -b], [-b, -a], [b, -a]]
        };
        match self {
            Self::Curve(_, points) => {
                points.as_chunks().0.iter().map(|point: &[i8; 2]| point.map(f32::from)).collect()
            }
            Self::Oval(_, sizes) => {
                let [x, y, across, down] = sizes.map(f32::from);
                OCTAGON.map(|[u, v]| [x + across * u, y + down * v]).into()
            }
            Self::Line(_, sizes) => {
                let [x0, y0, x1, y1, width] = sizes.map(f32::from);
                let scale = 0.5 * width / ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt();
                let [dx, dy] = [(x1 - x0) * scale, (y1 - y0) * scale];
                let corner = |[u, v]: Point| {
                    let [x, y] = if u > 0.0 { [x1, y1] } else { [x0, y0] };
                    [x + u * dx - v * dy, y + u * dy + v * dx]
                };
                OCTAGON.map(corner).into()
            }
        }
    }

    /// The outline as quadratic Bézier arcs, each from one midpoint of the control points to the next.
    fn arcs(self) -> Vec<[Point; 3]> {
        let points = self.control_points();
        let at = |i: usize| points[i % points.len()];
        let middle = |i: usize| [0, 1].map(|j| 0.5 * (at(i)[j] + at(i + 1)[j]));
        (0..points.len()).map(|i| [middle(i), at(i + 1), middle(i + 1)]).collect()
    }

    /// The outline as the data of an SVG path, in tenths so that its numbers are whole.
    pub(super) fn path(self) -> String {
        let mut path = String::new();
        for arc in self.arcs() {
            let [[x0, y0], [x1, y1], [x2, y2]] = arc.map(|point| point.map(|v| (10.0 * v) as i32));
            if path.is_empty() {
                path = format!("M{x0} {y0}");
            }
            let _ = write!(path, "Q{x1} {y1} {x2} {y2}");
        }
        path
    }

    /// Calls `paint` with the position of each cell of a square grid whose centre the shape covers.
    pub(super) fn fill(self, side: usize, mut paint: impl FnMut(usize)) {
        let scale = side as f32 / 100.0;
        let along = |[a, b, c]: [Point; 3]| {
            [0.0, 0.25, 0.5, 0.75].map(|t: f32| {
                let weights = [(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t];
                [0, 1].map(|j| scale * (weights[0] * a[j] + weights[1] * b[j] + weights[2] * c[j]))
            })
        };
        let corners: Vec<Point> = self.arcs().into_iter().flat_map(along).collect();
        let mut crossed = vec![false; side + 1];
        for row in 0..side {
            let y = row as f32 + 0.5;
            for (&[x0, y0], &[x1, y1]) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if (y0 <= y) != (y1 <= y) {
                    let x = x0 + (x1 - x0) * (y - y0) / (y1 - y0);
                    crossed[((x + 0.5) as usize).min(side)] ^= true;
                }
            }
            let mut is_inside = false;
            for (column, crossed) in crossed.iter_mut().enumerate() {
                is_inside ^= std::mem::take(crossed);
                if is_inside && column < side {
                    paint(row * side + column);
                }
            }
        }
    }
}
