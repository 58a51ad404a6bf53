//! A scene's picture: large as SVG, and small as the pixels that the image encoder sees. The pixels
//! are averaged in whole numbers, so they are the same on every platform.

use std::array;
use std::sync::LazyLock;

use super::art::{ANIMALS, INK, PLACES, SKIES};
use super::shape::Shape;
use super::{Scene, Trait};

/// The width and the height of the encoder's picture, in pixels.
pub const SIDE: usize = 16;
/// The numbers in the encoder's picture: red, green and blue for each pixel, row by row.
pub const PIXEL_VALUES: usize = 3 * SIDE * SIDE;

/// Drawings are first painted on a square grid with this many cells a side.
const GRID: usize = 64;
/// Positions and sizes are counted in these units, of which a picture's side has 256.
const UNITS_PER_PIXEL: i32 = 16;

/// The small changes of position and size that make two pictures of one scene differ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pose {
    /// How far the animals move right and down, and how much they grow. Each is at most
    /// [`Pose::REACH`] in size, in 256ths of the picture's side.
    pub changes: [i8; 3],
}

impl Pose {
    /// The largest change.
    pub const REACH: i8 = 8;
}

/// Where an animal's square lies in the picture.
struct Frame {
    left: i32,
    top: i32,
    size: i32,
}

/// How much of its red, green and blue a colour keeps at night, in 256ths.
const PLACES_AT_NIGHT: [u32; 3] = [140, 135, 170];
const ANIMALS_AT_NIGHT: [u32; 3] = [215, 218, 240];

fn lit(colour: [u32; 3], at_night: [u32; 3], time: usize) -> [u32; 3] {
    array::from_fn(|i| if time == 0 { colour[i] } else { colour[i] * at_night[i] / 256 })
}

fn channels(colour: u32) -> [u32; 3] {
    [16, 8, 0].map(|shift| (colour >> shift) & 255)
}

/// The shapes behind the animals, each with its colour at that time of day.
fn background(place: usize, time: usize) -> impl Iterator<Item = (Shape, [u32; 3])> {
    let sky = SKIES[time].iter().map(|&shape| (shape, channels(shape.colour())));
    let ground = |&shape: &Shape| (shape, lit(channels(shape.colour()), PLACES_AT_NIGHT, time));
    sky.chain(PLACES[place].iter().map(ground).collect::<Vec<_>>())
}

impl Scene {
    fn frames(self, pose: Pose) -> impl Iterator<Item = Frame> {
        let [right, down, growth] = pose.changes.map(i32::from);
        // Each animal is given by its middle, the height of its feet, and its size.
        let animals: &[[i32; 3]] = match self.value(Trait::Count) {
            0 => &[[128, 238, 178]],
            _ => &[[68, 232, 118], [188, 240, 118]],
        };
        animals.iter().map(move |&[middle, feet, size]| {
            let size = size + growth;
            Frame { left: middle + right - size / 2, top: feet + down - size, size }
        })
    }

    fn faces_left(self) -> bool {
        self.value(Trait::Facing) == 0
    }

    /// The picture as a square SVG image.
    pub fn svg(self) -> String {
        let [animal, place, time] =
            [Trait::Animal, Trait::Place, Trait::Time].map(|t| self.value(t));
        let path = |(shape, [r, g, b]): (Shape, [u32; 3])| {
            format!(r##"<path fill="#{r:02x}{g:02x}{b:02x}" d="{}"/>"##, shape.path())
        };
        let painted =
            |&shape: &Shape| path((shape, lit(channels(shape.colour()), ANIMALS_AT_NIGHT, time)));
        let mut svg =
            String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">"#);
        svg.extend(background(place, time).map(path));
        // A wide stroke under the animal shows only around its edge, as its outline.
        let body: String = ANIMALS[animal].iter().map(painted).collect();
        let outlined = format!(
            r##"<g stroke="#{INK:06x}" stroke-width="26" stroke-linejoin="round">{body}</g>{body}"##
        );
        for Frame { left, top, size } in self.frames(Pose::default()) {
            let (start, width) =
                if self.faces_left() { (left + size, -size) } else { (left, size) };
            let [x, y] = [start, top].map(|units| units * 1000 / 256);
            let [across, down] = [width, size].map(|units| units * 1000 / 256);
            svg += &format!(
                r#"<g transform="matrix({across}e-3 0 0 {down}e-3 {x} {y})">{outlined}</g>"#
            );
        }
        svg + "</svg>"
    }

    /// The picture that the image encoder sees.
    pub fn pixels(self, pose: Pose) -> [u8; PIXEL_VALUES] {
        static BACKGROUNDS: LazyLock<[[u8; PIXEL_VALUES]; 8]> =
            LazyLock::new(|| array::from_fn(|i| small_background(i / 2, i % 2)));
        static SPRITES: LazyLock<[Sprite; 4]> = LazyLock::new(|| ANIMALS.map(Sprite::new));
        let time = self.value(Trait::Time);
        let mut pixels = BACKGROUNDS[2 * self.value(Trait::Place) + time];
        for frame in self.frames(pose) {
            SPRITES[self.value(Trait::Animal)].draw(&frame, self.faces_left(), time, &mut pixels);
        }
        pixels
    }
}

fn small_background(place: usize, time: usize) -> [u8; PIXEL_VALUES] {
    const CELLS: usize = GRID / SIDE;
    let mut grid = vec![[0; 3]; GRID * GRID];
    background(place, time).for_each(|(shape, colour)| shape.fill(GRID, |at| grid[at] = colour));
    array::from_fn(|i| {
        let corner = CELLS * (i / 3 / SIDE * GRID + i / 3 % SIDE);
        let cells = (0..CELLS * CELLS).map(|j| grid[corner + j / CELLS * GRID + j % CELLS][i % 3]);
        (cells.sum::<u32>() / (CELLS * CELLS) as u32) as u8
    })
}

/// An animal as a summed-area table, from which four entries give the total of any rectangle of cells.
/// An entry holds the totals of red, green and blue, and the number of cells that the animal covers.
struct Sprite(Vec<[u32; 4]>);

impl Sprite {
    fn new(shapes: &[Shape]) -> Self {
        let mut grid = vec![None; GRID * GRID];
        shapes.iter().for_each(|shape| shape.fill(GRID, |at| grid[at] = Some(shape.colour())));
        let is_painted = |x: usize, y: usize| x < GRID && y < GRID && grid[y * GRID + x].is_some();
        let mut sums = vec![[0; 4]; (GRID + 1) * (GRID + 1)];
        for (x, y) in (0..GRID * GRID).map(|at| (at % GRID, at / GRID)) {
            let beside = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let outline = beside.iter().any(|&(x, y)| is_painted(x, y)).then_some(INK);
            let cell = grid[y * GRID + x].or(outline).map(channels);
            let cell = cell.map_or([0; 4], |[red, green, blue]| [red, green, blue, 1]);
            let [corner, left] = [y * (GRID + 1) + x, (y + 1) * (GRID + 1) + x];
            sums[left + 1] =
                array::from_fn(|i| cell[i] + sums[left][i] + sums[corner + 1][i] - sums[corner][i]);
        }
        Self(sums)
    }

    /// Gives each pixel the mean colour of the cells that fall in it, with the old colour showing
    /// through those that the animal leaves empty.
    fn draw(&self, frame: &Frame, is_mirrored: bool, time: usize, pixels: &mut [u8; PIXEL_VALUES]) {
        let (columns, rows) = (spans(frame.left, frame.size), spans(frame.top, frame.size));
        let light = if time == 0 { [256; 3] } else { ANIMALS_AT_NIGHT };
        for (row, &Span { from: top, to: bottom, cells: height }) in rows.iter().enumerate() {
            let (above, below) = (&self.0[top * (GRID + 1)..], &self.0[bottom * (GRID + 1)..]);
            for (column, &Span { from, to, cells: width }) in columns.iter().enumerate() {
                let (left, right) = if is_mirrored { (GRID - to, GRID - from) } else { (from, to) };
                let covered = below[right][3] + above[left][3] - above[right][3] - below[left][3];
                if covered == 0 {
                    continue;
                }
                for c in 0..3 {
                    let total = below[right][c] + above[left][c] - above[right][c] - below[left][c];
                    let value = &mut pixels[3 * (row * SIDE + column) + c];
                    let behind = u32::from(*value) * (height * width - covered);
                    *value = ((total * light[c] / 256 + behind) / (height * width)) as u8;
                }
            }
        }
    }
}

/// The cells of a sprite that fall in one row or column of pixels.
#[derive(Clone, Copy, Default)]
struct Span {
    /// The first cell, and the one after the last.
    from: usize,
    to: usize,
    /// The number of cells that the pixel would hold if the sprite had no edge.
    cells: u32,
}

fn spans(start: i32, size: i32) -> [Span; SIDE] {
    let border = |pixel: i32| ((pixel * UNITS_PER_PIXEL - start) * GRID as i32).div_euclid(size);
    let inside = |cell: i32| cell.clamp(0, GRID as i32) as usize;
    let mut spans = [Span::default(); SIDE];
    for (pixel, span) in (0..).zip(&mut spans) {
        let (from, to) = (border(pixel), border(pixel + 1));
        *span = Span { from: inside(from), to: inside(to), cells: (to - from) as u32 };
    }
    spans
}
