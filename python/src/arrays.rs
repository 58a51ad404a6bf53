//! Matrices as the bytes that NumPy reads and writes: row by row, in this machine's byte order.

use zeroshot_core::kernel::Columns;

/// A matrix's bytes, and its number of columns.
pub type Matrix = (Vec<u8>, usize);

/// Stacks some parts of equal width, as float32.
pub fn stacked<'a>(parts: impl IntoIterator<Item = &'a Columns>) -> Matrix {
    let (mut bytes, mut width) = (Vec::new(), 0);
    for part in parts {
        width = part.width();
        bytes.extend((0..part.rows()).flat_map(|row| part.row(row)).flat_map(f32::to_ne_bytes));
    }
    (bytes, width)
}

/// Rows that are laid end to end, as float32.
pub fn rows(values: &[f32], width: usize) -> Matrix {
    (values.iter().flat_map(|value| value.to_ne_bytes()).collect(), width)
}

/// Reads a float32 matrix.
pub fn columns((bytes, width): &Matrix) -> Columns {
    let (values, _) = bytes.as_chunks();
    let rows = values.len().checked_div(*width).unwrap_or(0);
    Columns::from_fn(rows, *width, |row, column| f32::from_ne_bytes(values[row * width + column]))
}
