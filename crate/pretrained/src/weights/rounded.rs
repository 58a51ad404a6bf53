//! Matrices rounded to about a byte for each value.
//!
//! A value is `scale * step * digit`. Each row has a float `scale`, each block of 32 values in a
//! row has a whole `step`, and each value has a `digit` from -127 to 127. The steps let one large
//! value coarsen only its own block. They are whole so that `step * digit` is a 16-bit integer,
//! and a row's whole dot product can be summed in integers.
//!
//! Rows are stored in groups of 16. A group holds its rows' scales, and then for each block the
//! rows' steps and their digits. The digits are in the order that the kernel reads: the first
//! pair of each row, then the second pair of each row, and so on.

/// The rows in a group.
pub(crate) const GROUP: usize = 16;

/// The values of a row that share a step.
pub(crate) const BLOCK: usize = 32;

const SCALE_BYTES: usize = 4 * GROUP;
const BLOCK_BYTES: usize = GROUP + GROUP * BLOCK;

/// The Euclidean length to which a row of the kernel's left operand is scaled. No value of such a
/// row can exceed a 16-bit integer.
pub(crate) const INPUT_LENGTH: f32 = 32_000.0;

/// The greatest Euclidean length of a row of weights, in units of its scale. Rounding adds under
/// 3% to the two lengths, so by the Cauchy-Schwarz inequality a dot product stays below 2³¹.
const WEIGHT_LENGTH: f32 = 60_000.0;

/// Rounds a number whose size is below 2¹⁵ to the nearest integer. Adding 1.5 · 2²³ leaves that
/// integer in the float's last bits. Unlike `round`, this vectorises on every processor.
#[inline(always)]
pub(crate) fn nearest(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// The bytes that a rounded matrix takes.
pub(super) fn size(rows: usize, columns: usize) -> usize {
    rows.div_ceil(GROUP) * (SCALE_BYTES + columns.div_ceil(BLOCK) * BLOCK_BYTES)
}

/// The bits of finite floats without their signs are in the order of their sizes, and a maximum of
/// integers vectorises.
fn largest_size(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}

/// Rounds up to 16 rows of finite `values`, and appends their group to `stored`.
pub(super) fn push_group(values: &[f32], columns: usize, stored: &mut Vec<u8>) {
    let start = stored.len();
    stored.resize(start + size(GROUP, columns), 0);
    let (scales, blocks) = stored[start..].split_at_mut(SCALE_BYTES);
    for (row, values) in values.chunks(columns).enumerate() {
        let length = values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
        let scale = ((length / f64::from(WEIGHT_LENGTH)) as f32)
            .max(largest_size(values) / INPUT_LENGTH)
            .max(f32::MIN_POSITIVE);
        scales[4 * row..][..4].copy_from_slice(&scale.to_le_bytes());
        for (values, block) in values.chunks(BLOCK).zip(blocks.chunks_mut(BLOCK_BYTES)) {
            let step = (largest_size(values) / scale / 127.0) as u8 + 1;
            block[row] = step;
            let factor = 1.0 / (scale * f32::from(step));
            let mut digits = [0; BLOCK];
            digits
                .iter_mut()
                .zip(values)
                .for_each(|(digit, value)| *digit = nearest(value * factor) as u8);
            let lines = block[GROUP..].as_chunks_mut::<{ 2 * GROUP }>().0;
            for (line, pair) in lines.iter_mut().zip(digits.as_chunks::<2>().0) {
                line[2 * row..][..2].copy_from_slice(pair);
            }
        }
    }
}

/// A rounded matrix.
pub struct Rounded {
    rows: usize,
    columns: usize,
    bytes: Vec<u8>,
}

impl Rounded {
    pub(super) fn from_bytes(rows: usize, columns: usize, bytes: Vec<u8>) -> Self {
        assert_eq!(bytes.len(), size(rows, columns));
        Self { rows, columns, bytes }
    }

    /// Rounds a matrix of finite values, whose rows are laid end to end.
    pub fn new(values: &[f32], columns: usize) -> Self {
        let mut bytes = Vec::new();
        values.chunks(GROUP * columns).for_each(|group| push_group(group, columns, &mut bytes));
        Self::from_bytes(values.len() / columns, columns, bytes)
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    /// The values of all rows, laid end to end.
    pub fn values(&self) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.rows * self.columns);
        (0..self.rows).for_each(|row| values.extend(self.row(row)));
        values
    }

    /// The values of one row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let ((scales, blocks), row) = (self.group(row / GROUP), row % GROUP);
        (0..self.columns).map(move |column| {
            let (block, within) = (&blocks[column / BLOCK], column % BLOCK);
            let digit = block[GROUP + within / 2 * 2 * GROUP + 2 * row + within % 2] as i8;
            scales[row] * f32::from(i16::from(block[row]) * i16::from(digit))
        })
    }

    /// Writes `step * digit` for one group, with a line for each pair of columns, and gives the
    /// rows' scales.
    #[inline(always)]
    pub(crate) fn widen(&self, group: usize, lines: &mut [[i16; 2 * GROUP]]) -> [f32; GROUP] {
        let (scales, blocks) = self.group(group);
        for (block, lines) in blocks.iter().zip(lines.chunks_mut(BLOCK / 2)) {
            let steps: [i16; 2 * GROUP] = std::array::from_fn(|index| block[index / 2].into());
            for (line, digits) in
                lines.iter_mut().zip(block[GROUP..].as_chunks::<{ 2 * GROUP }>().0)
            {
                *line = std::array::from_fn(|index| i16::from(digits[index] as i8) * steps[index]);
            }
        }
        scales
    }

    #[inline(always)]
    fn group(&self, group: usize) -> ([f32; GROUP], &[[u8; BLOCK_BYTES]]) {
        let size = size(GROUP, self.columns);
        let (scales, blocks) = self.bytes[group * size..][..size].split_at(SCALE_BYTES);
        let scales = scales.as_chunks().0;
        (std::array::from_fn(|row| f32::from_le_bytes(scales[row])), blocks.as_chunks().0)
    }
}
