//! The escaping of typed text in a link. Percent-encoding would not work, because a link is decoded
//! before it is split, and loses its spaces and its trailing punctuation.

use percent_encoding::percent_decode_str;

/// Two texts of this length still fit in a link.
const MAX_LENGTH: usize = 6000;

pub(super) fn allowed() -> String {
    format!(
        "a text of up to {MAX_LENGTH} characters, in which _ stands for a space, and ~ followed by \
         two hexadecimal digits stands for a byte"
    )
}

/// Unescapes `spelled`. Anything that is not a valid escape is kept as it is.
pub(super) fn unspell(spelled: &str) -> String {
    let mut encoded = String::new();
    for (at, letter) in spelled.char_indices() {
        let is_hex = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match letter {
            '_' => encoded.push(' '),
            '%' => encoded.push_str("%25"),
            '~' if spelled.get(at + 1..at + 3).is_some_and(is_hex) => encoded.push('%'),
            _ => encoded.push(letter),
        }
    }
    percent_decode_str(&encoded).decode_utf8_lossy().into_owned()
}

/// The canonical escaped form of `spelled`, which survives in a link.
pub(super) fn respell(spelled: &str) -> Result<String, String> {
    let (text, mut safe) = (unspell(spelled), String::new());
    for (at, byte) in text.bytes().enumerate() {
        let is_last = at + 1 == text.len();
        match byte {
            b' ' if !is_last => safe.push('_'),
            b',' | b';' | b'-' if !is_last => safe.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => safe.push(byte.into()),
            _ => safe.push_str(&format!("~{byte:02x}")),
        }
    }
    match safe.len() {
        ..=MAX_LENGTH => Ok(safe),
        length => {
            Err(format!("in a link it has {length} characters, but the limit is {MAX_LENGTH}"))
        }
    }
}
