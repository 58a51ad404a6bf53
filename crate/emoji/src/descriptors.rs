//! A fixed description of each picture: its edges, colours, symmetry and silhouette. None is learned.

use std::f32::consts::SQRT_2;

use crate::sheet::{Pixels, SIDE, tiles};

/// Edges are counted at this many angles, over half a turn.
const ANGLES: usize = 8;

/// The side of a cell of edges.
const CELL: usize = 4;

/// Cells down and across. The right half is folded onto the left, so a mirror image looks the same.
const DOWN: usize = SIDE / CELL;
const ACROSS: usize = DOWN / 2;
const CELLS: usize = DOWN * ACROSS;

/// Levels of red, of green and of blue.
const LEVELS: usize = 6;

/// How many numbers describe a picture.
pub(crate) const WIDTH: usize = CELLS * ANGLES + LEVELS.pow(3) + 2 * CELLS;

#[derive(Debug)]
pub(crate) struct Descriptors(Vec<[f32; WIDTH]>);

impl Descriptors {
    /// Decodes [`crate::SHEET`], which takes about as long as a run of pre-training.
    pub(crate) fn of_sheet() -> Self {
        Self(tiles().map(|pixels| describe(&pixels)).collect())
    }

    pub(crate) fn row(&self, tile: usize) -> &[f32; WIDTH] {
        &self.0[tile]
    }
}

/// Square roots keep a strong edge or a large patch from dominating the other descriptors.
fn describe(pixels: &Pixels) -> [f32; WIDTH] {
    let parts = [
        at_length(1.0, edges(pixels).as_flattened().iter().map(|sum| sum.sqrt())),
        at_length(0.7, colours(pixels).into_iter().map(|count| count.sqrt().sqrt())),
        // Faces and signs are drawn from the front, and animals and vehicles from the side.
        by_cell(0.2, |x, y| (distance(pixels[y][x], pixels[y][SIDE - 1 - x]) - 0.064).max(0.0)),
        // The silhouette is the share of each cell that differs from the white background.
        by_cell(0.14, |x, y| (8.0 * distance(pixels[y][x], [255; 3])).min(1.0)),
    ];
    parts.concat().try_into().expect("the parts add up to the width")
}

fn at_length(length: f32, values: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let found = values.clone().map(|value| value * value).sum::<f32>().sqrt();
    values.map(|value| value * length / found.max(f32::EPSILON)).collect()
}

fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE))
}

fn folded(x: usize) -> usize {
    x.min(SIDE - 1 - x)
}

/// Each cell's histogram of edge angles, normalised by the cell's total so that faint edges count.
fn edges(pixels: &Pixels) -> [[f32; ANGLES]; CELLS] {
    let mut cells = [[0.0; ANGLES]; CELLS];
    for (x, y) in places() {
        let [right, up] = gradient(pixels, x, y);
        if [right, up] == [0, 0] {
            continue;
        }
        let votes = angles(if x == folded(x) { right } else { -right }, up);
        for (row, tall) in nearest_cells(y, DOWN) {
            for (column, wide) in nearest_cells(folded(x), ACROSS) {
                for (angle, strength) in votes {
                    cells[row * ACROSS + column][angle] += strength * tall * wide;
                }
            }
        }
    }
    let floor = 1.0 + 0.3 * cells.as_flattened().iter().sum::<f32>() / CELLS as f32;
    cells.map(|cell| cell.map(|sum| sum / (cell.iter().sum::<f32>() + floor)))
}

fn colours(pixels: &Pixels) -> [f32; LEVELS.pow(3)] {
    let mut counts = [0.0; LEVELS.pow(3)];
    let level = |part: u8| usize::from(part) * LEVELS / 256;
    for pixel in pixels.as_flattened() {
        counts[pixel.iter().fold(0, |bin, &part| bin * LEVELS + level(part))] += 1.0;
    }
    counts
}

/// `weight` times the root of each cell's mean `value`.
fn by_cell(weight: f32, value: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let mut sums = [0.0; CELLS];
    places().for_each(|(x, y)| sums[y / CELL * ACROSS + folded(x) / CELL] += value(x, y));
    sums.map(|sum| weight * (sum / (2 * CELL * CELL) as f32).sqrt()).into()
}

/// The largest difference in any channel, from 0 to 1.
fn distance(a: [u8; 3], b: [u8; 3]) -> f32 {
    f32::from((0..3).fold(0, |largest, c| a[c].abs_diff(b[c]).max(largest))) / 255.0
}

/// The slope, to the right and up, of the channel that changes most. Past the border lies white.
fn gradient(pixels: &Pixels, x: usize, y: usize) -> [i32; 2] {
    let at = |x: usize, y: usize| *pixels.get(y).and_then(|row| row.get(x)).unwrap_or(&[255; 3]);
    let (east, west) = (at(x + 1, y), at(x.wrapping_sub(1), y));
    let (north, south) = (at(x, y.wrapping_sub(1)), at(x, y + 1));
    let rise = |to: u8, from: u8| i32::from(to) - i32::from(from);
    let slopes = (0..3).map(|c| [rise(east[c], west[c]), rise(north[c], south[c])]);
    slopes.max_by_key(|[right, up]| right * right + up * up).unwrap_or_default()
}

/// The two cells, of `count`, between whose centres a pixel lies, and its share in each.
fn nearest_cells(pixel: usize, count: usize) -> [(usize, f32); 2] {
    let place = ((pixel as f32 + 0.5) / CELL as f32 - 0.5).clamp(0.0, count as f32 - 1.0);
    let (first, past) = (place as usize, place - place as usize as f32);
    [(first, 1.0 - past), ((first + 1).min(count - 1), past)]
}

/// A gradient's weights on the two nearest angles. Squared as a complex number, it loses its sign
/// and doubles its angle, and is then a step along an axis plus a step along a diagonal.
fn angles(right: i32, up: i32) -> [(usize, f32); 2] {
    let length = ((right * right + up * up) as f32).sqrt();
    let (x, y) = (right * right - up * up, 2 * right * up);
    let axis =
        if x.abs() > y.abs() { [4, 0][usize::from(x > 0)] } else { [6, 2][usize::from(y > 0)] };
    let diagonal = [[5, 3], [7, 1]][usize::from(x > 0)][usize::from(y > 0)];
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    [(axis, x.abs_diff(y) as f32 / length), (diagonal, x.min(y) as f32 * SQRT_2 / length)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn votes_add_up_to_the_slope_at_twice_its_angle() {
        for (right, up) in (-3..=3).flat_map(|right| [-4, -1, 2, 3].map(|up| (right, up))) {
            let (x, y) = (right as f32, up as f32);
            let (sin, cos) = libm::sincosf(2.0 * libm::atan2f(y, x));
            let mut left = [cos, sin].map(|part| part * libm::hypotf(x, y));
            for (angle, strength) in angles(right, up) {
                let (sin, cos) = libm::sincosf(angle as f32 * std::f32::consts::FRAC_PI_4);
                left = [left[0] - strength * cos, left[1] - strength * sin];
            }
            assert!(left[0].abs() + left[1].abs() < 1e-5, "{right} {up}");
        }
    }

    #[test]
    fn a_picture_and_its_mirror_image_look_alike() {
        let pixels: Pixels = std::array::from_fn(|y| {
            std::array::from_fn(|x| [(x * x + y) as u8, (7 * x * y) as u8, (y * 8) as u8])
        });
        let mut mirrored = pixels;
        mirrored.iter_mut().for_each(|row| row.reverse());
        for (a, b) in describe(&pixels).into_iter().zip(describe(&mirrored)) {
            assert!((a - b).abs() < 1e-5);
        }
    }
}
