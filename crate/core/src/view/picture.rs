//! Embeddings, laid out in a square from −1 to 1.

use std::f64::consts::{PI, TAU};

use nalgebra::{DMatrix, DVector};
use serde::Serialize;

use super::Dot;
use crate::kernel::Columns;
use crate::linear::leading;
use crate::world::{MAX_CLASSES, Point};

/// How embeddings were brought into the square.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Layout {
    /// Unit vectors of the plane, by angle: images on an outer arc and prompts on an inner one.
    /// CLIP at a large scale uses a sliver of the circle, so angles are magnified.
    Fan {
        /// The angle that the fan's whole opening stands for, in degrees.
        degrees: f64,
        /// Half of the opening as drawn, in radians from straight up.
        opening: f64,
        /// The radii of the images' arc and of the prompts'.
        radii: [f64; 2],
        /// Whether the two sides lie so far apart that each arc is centred on its own.
        apart: bool,
    },
    /// The embeddings themselves, in at most two dimensions.
    Plane,
    /// The first two principal components. On a sphere, each side is centred on its own.
    Principal,
}

/// Embeddings, for drawing.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picture {
    /// How the embeddings were laid out.
    pub layout: Layout,
    /// The embeddings α(x) of the shown images.
    pub images: Vec<Dot>,
    /// The embeddings β(z) of as many prompts.
    pub prompts: Vec<Dot>,
    /// The vector w of each class.
    pub classes: Vec<Dot>,
    /// The embedding α(x) of the image under the pointer.
    pub probe: Point,
    /// Where the zero vector lies.
    pub origin: Point,
}

/// The places of images, prompts, class vectors and the probe, and of the origin.
type Placed = (Layout, [Vec<Point>; 4], Point);

impl Picture {
    /// `sets` are the embeddings of images, prompts, classes and the probe.
    pub(super) fn new(sets: [&Columns; 4], labels: [&[u8]; 2], is_spherical: bool) -> Self {
        let (layout, [images, prompts, classes, probe], origin) =
            if is_spherical && sets[0].width() == 2 {
                fan(sets)
            } else {
                flat(sets, is_spherical && sets[0].width() > 2)
            };
        let dots = |points: Vec<Point>, labels: &[u8]| {
            points.into_iter().zip(labels).map(|(at, &label)| Dot { at, label }).collect()
        };
        let classes = dots(classes, &(0..u8::MAX).collect::<Vec<_>>());
        Self {
            layout,
            images: dots(images, labels[0]),
            prompts: dots(prompts, labels[1]),
            classes,
            probe: probe[0],
            origin,
        }
    }
}

fn fan(sets: [&Columns; 4]) -> Placed {
    const OPENING: f64 = 0.58;
    const RADII: [f64; 2] = [1.58, 1.08];
    let origin = Point::new(0.0, -0.85);
    let angles = sets.map(|set| -> Vec<f64> {
        (0..set.rows()).map(|row| libm::atan2(set[(row, 1)].into(), set[(row, 0)].into())).collect()
    });
    let offset = |angle: f64, centre: f64| (angle - centre + PI).rem_euclid(TAU) - PI;
    let [images, prompts] = [0, 1].map(|side| {
        let [x, y] = [0, 1].map(|j| sets[side].column(j).iter().sum::<f32>().into());
        libm::atan2(y, x)
    });
    let between = offset(prompts, images);
    let apart = between.abs() > 0.5 * PI;
    let centres = if apart { [images, prompts] } else { [images + 0.5 * between; 2] };
    let offsets = [0, 1]
        .into_iter()
        .flat_map(|side| angles[side].iter().map(move |&a| offset(a, centres[side]).abs()));
    let half = offsets.fold(1e-4, f64::max);

    let place = |set: usize, side: usize, is_scattered: bool| -> Vec<Point> {
        // Seen from the far side, the order along an arc is reversed.
        let turn = if apart && side == 1 { -OPENING } else { OPENING };
        let point = |(row, &angle): (usize, &f64)| {
            let (sin, cos) =
                libm::sincos(turn * (offset(angle, centres[side]) / half).clamp(-1.05, 1.05));
            let radius = RADII[side] + if is_scattered { 0.17 * scatter(row) } else { 0.0 };
            origin + Point::new(sin, cos) * radius
        };
        angles[set].iter().enumerate().map(point).collect()
    };
    let layout =
        Layout::Fan { degrees: (2.0 * half).to_degrees(), opening: OPENING, radii: RADII, apart };
    (layout, [place(0, 0, true), place(1, 1, true), place(2, 1, false), place(3, 0, false)], origin)
}

/// With `is_apart`, each side is centred on its own: the gap between them would hide all else.
fn flat(sets: [&Columns; 4], is_apart: bool) -> Placed {
    let width = sets[0].width();
    let raw = |set: usize, row| DVector::from_iterator(width, sets[set].row(row).map(f64::from));
    let centres = [0, 1].map(|side| {
        let rows = if is_apart { sets[side].rows() } else { 0 };
        (0..rows).fold(DVector::zeros(width), |sum, row| sum + raw(side, row) / rows as f64)
    });
    let vector = |set: usize, row| raw(set, row) - &centres[[0, 1, 1, 0][set]];
    let cloud: Vec<DVector<f64>> = (0..2)
        .flat_map(|set| (0..sets[set].rows()).map(move |row| (set, row)))
        .map(|(set, row)| vector(set, row))
        .collect();
    let mean = cloud.iter().sum::<DVector<f64>>() / cloud.len() as f64;
    let (layout, axes) = match width {
        ..=2 => (Layout::Plane, DMatrix::identity(2, width)),
        _ => (Layout::Principal, principal_axes(&cloud, &mean)),
    };
    let project = |vector: &DVector<f64>| {
        let projected = &axes * (vector - &mean);
        Point::new(projected[0], projected[1])
    };
    let extent = cloud
        .iter()
        .map(project)
        .fold(1e-9_f64, |far, at| far.max(at.along.abs()).max(at.across.abs()));
    let placed = [0, 1, 2, 3].map(|set| {
        let point = |row| {
            let at = project(&vector(set, row)) * (0.92 / extent);
            if width == 1 && sets[set].rows() > MAX_CLASSES {
                Point { across: 0.3 * scatter(row), ..at }
            } else {
                at
            }
        };
        (0..sets[set].rows()).map(point).collect()
    });
    (layout, placed, project(&DVector::zeros(width)) * (0.92 / extent))
}

/// The two leading eigenvectors of the covariance, as rows.
fn principal_axes(cloud: &[DVector<f64>], mean: &DVector<f64>) -> DMatrix<f64> {
    let centred = DMatrix::from_fn(cloud.len(), mean.len(), |row, j| cloud[row][j] - mean[j]);
    let (_, vectors) = leading(centred.tr_mul(&centred), 0.0);
    DMatrix::from_fn(2, mean.len(), |axis, j| {
        // An eigenvector's sign is arbitrary; fixing it keeps the picture from flipping.
        vectors.column_iter().nth(axis).map_or(0.0, |vector| vector[j] * vector.sum().signum())
    })
}

/// Evenly spread offsets from −1 to 1, which keep points on a line from hiding each other.
fn scatter(row: usize) -> f64 {
    2.0 * (row as f64 * 0.618_033_988_749_895).fract() - 1.0
}
