//! The sprite sheet. The page shows these very pixels.

use std::io::Cursor;

use image_webp::WebPDecoder;

use crate::catalogue::picture_count;

/// Every picture, as one WebP.
pub static SHEET: &[u8] = include_bytes!("../data/sheet.webp");

/// The side of a picture, and the pictures in a row of the sheet.
pub(crate) const SIDE: usize = 32;
const ACROSS: usize = 72;

/// Red, green and blue, by row and column.
pub(crate) type Pixels = [[[u8; 3]; SIDE]; SIDE];

pub(crate) fn tiles() -> impl Iterator<Item = Pixels> {
    let width = ACROSS * SIDE;
    let mut all = vec![[0; 3]; width * picture_count().div_ceil(ACROSS) * SIDE];
    WebPDecoder::new(Cursor::new(SHEET))
        .and_then(|mut decoder| decoder.read_image(all.as_flattened_mut()))
        .expect("the sheet has the catalogue's pictures");
    (0..picture_count()).map(move |tile| {
        let corner = SIDE * (tile / ACROSS * width + tile % ACROSS);
        std::array::from_fn(|y| std::array::from_fn(|x| all[corner + y * width + x]))
    })
}
