//! Images and captions of the Gaussian world, by the few numbers that its laws depend on.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::kernel::Columns;

/// An image or a caption. In two dimensions it is the vector itself, rotated by 45°.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Point {
    /// The coordinate along the diagonal, on which the means of two classes lie.
    pub along: f64,
    /// With two classes, the distance from the diagonal, signed by the side. With more, the other
    /// coordinate of the plane in which their means lie.
    pub across: f64,
    /// With more than two classes, the distance from that plane. No picture shows it.
    #[serde(skip)]
    pub beyond: f64,
}

impl Point {
    /// A point of the plane.
    pub const fn new(along: f64, across: f64) -> Self {
        Self { along, across, beyond: 0.0 }
    }

    /// The squared Euclidean norm.
    pub fn squared(self) -> f64 {
        self.along * self.along + self.across * self.across + self.beyond * self.beyond
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.along * other.along + self.across * other.across + self.beyond * other.beyond
    }

    /// The coordinates `along`, `across` and `beyond`.
    pub fn coordinates(self) -> [f64; 3] {
        [self.along, self.across, self.beyond]
    }
}

impl From<[f64; 3]> for Point {
    fn from([along, across, beyond]: [f64; 3]) -> Self {
        Self { along, across, beyond }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        [self.along + other.along, self.across + other.across, self.beyond + other.beyond].into()
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.coordinates().map(|coordinate| coordinate * factor).into()
    }
}

/// Where images and captions live, and how a vector there becomes a [`Point`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Space {
    /// The number of coordinates.
    pub dim: usize,
    /// In how many of a point's coordinates the classes' means differ: 1 or 2. The next one is the
    /// length of what is left of the vector.
    pub span: usize,
}

impl Space {
    /// The vector of ones.
    pub fn ones(self) -> Point {
        Point::new((self.dim as f64).sqrt(), 0.0)
    }

    /// In 2 dimensions, the same space with `across` as a line, for functions that are not even in it.
    pub(crate) fn unfolded(self) -> Self {
        Self { span: if self.dim == 2 { 2 } else { self.span }, ..self }
    }

    /// Reduces a vector to its point.
    pub fn point(self, vector: &[f64]) -> Point {
        let along = vector.iter().sum::<f64>() / self.ones().along;
        let [first, second, ..] = *vector else { return Point::new(along, 0.0) };
        let left = vector.iter().map(|value| value * value).sum::<f64>() - along * along;
        let across = (second - first) * FRAC_1_SQRT_2;
        match (self.dim, self.span) {
            (_, 1) => Point::new(along, left.max(0.0).sqrt().copysign(across)),
            (2, _) => Point::new(along, across),
            _ => Point { along, across, beyond: (left - across * across).max(0.0).sqrt() },
        }
    }

    /// The point of each row.
    pub fn points(self, vectors: &Columns) -> Vec<Point> {
        (0..vectors.rows())
            .map(|row| self.point(&vectors.row(row).map(f64::from).collect::<Vec<_>>()))
            .collect()
    }

    /// A row for each point.
    pub fn vectors(self, points: &[Point]) -> Columns {
        let vectors: Vec<Vec<f64>> = points.iter().map(|&point| self.vector(point)).collect();
        Columns::from_fn(points.len(), self.dim, |row, column| vectors[row][column] as f32)
    }

    /// A vector that reduces to `point`.
    pub fn vector(self, point: Point) -> Vec<f64> {
        let mut vector = vec![point.along / self.ones().along; self.dim];
        let directions = [
            (point.across * FRAC_1_SQRT_2, [-1.0, 1.0, 0.0]),
            (point.beyond / 6.0_f64.sqrt(), [1.0, 1.0, -2.0]),
        ];
        for (length, direction) in directions.into_iter().take(self.dim - 1) {
            vector.iter_mut().zip(direction).for_each(|(value, part)| *value += length * part);
        }
        vector
    }
}
