//! What the text of one cell stands for: a number, a list of numbers, or a missing value.

use std::borrow::Cow;

/// How pandas, R, NumPy and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["", "NA", "N/A", "#N/A", "<NA>", "nan", "NaN", "null", "NULL", "None"];

/// Whether a cell is empty, or spells a missing value, such as `NA` or `nan`.
pub fn is_missing(cell: &str) -> bool {
    MISSING.contains(&cell)
}

/// The number in a cell, written with a decimal point or a decimal comma. `True` is 1 and `False` is 0.
pub fn number(cell: &str) -> Option<f64> {
    let parsed = cell.parse().ok().or_else(|| match cell {
        "True" | "true" | "TRUE" => Some(1.0),
        "False" | "false" | "FALSE" => Some(0.0),
        _ => {
            let cell = ["tensor(", "np.int64(", "np.float32(", "np.float64("]
                .iter()
                .find_map(|start| cell.strip_prefix(start)?.strip_suffix(')'))
                .unwrap_or(cell);
            let is_decimal_comma = cell
                .split_once(',')
                .is_some_and(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()));
            let cell: Cow<str> =
                if is_decimal_comma { cell.replacen(',', ".", 1).into() } else { cell.into() };
            cell.replace('−', "-").parse().ok()
        }
    });
    parsed.filter(|value: &f64| !value.is_nan())
}

/// The items of a list in one cell, as Python, NumPy, PyTorch, JSON or PostgreSQL print it.
pub(crate) fn list_items(cell: &str) -> impl Iterator<Item = &str> + Clone {
    let is_wrapping = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && (["tensor", "array"].contains(&word)
                || word.starts_with("np.")
                || word.contains('='))
    };
    let is_separator =
        |c| matches!(c, ',' | ' ' | '[' | ']' | '(' | ')' | '{' | '}' | ';' | '\n' | '\r' | '\t');
    cell.split(is_separator).filter(move |word| !word.is_empty() && !is_wrapping(word))
}

/// The shape of the list of numbers in a cell, if it holds one.
pub(crate) fn list_shape(cell: &str) -> Option<Vec<usize>> {
    let bare = cell.trim_start_matches("tensor(").trim_start_matches("array(");
    // Without brackets, a few numbers may as well be a name or a date.
    let fewest = if bare.starts_with(['[', '{', '(']) { 1 } else { 4 };
    let mut first = list_items(cell).take(4);
    let is_number = |item: &str| item.parse::<f64>().is_ok() || ["...", "null"].contains(&item);
    if first.clone().count() < fewest || !first.all(is_number) {
        return None;
    }
    let (count, inner) = (list_items(cell).count(), bare.matches('[').count().saturating_sub(1));
    Some(if inner > 0 && count % inner == 0 { vec![inner, count / inner] } else { vec![count] })
}
