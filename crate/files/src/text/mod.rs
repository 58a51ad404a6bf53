//! Text files, as NumPy, pandas, R and spreadsheets save them.

mod dialect;

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use dialect::{Dialect, NO_DELIMITER};

use crate::cell::list_shape;
use crate::grid::{self, Header, Row, Rows};
use crate::source::up_to;
use crate::{Entry, Error, Source, json, refuse};

/// The most bytes of a text with one column, which is held whole.
const MAX_WHOLE_BYTES: u64 = 300_000_000;

/// The dialect is told from this much, which is enough for a few rows of the widest embeddings.
pub(crate) const SAMPLE_BYTES: u64 = 1 << 20;

/// The entries of a text file whose name ends in `extension`.
pub(crate) fn entries(source: &Arc<dyn Source>, extension: &str) -> Result<Vec<Entry>, Error> {
    let mut head = up_to(&mut utf8(source.reader()?)?, SAMPLE_BYTES)?;
    if head.contains(&0) {
        refuse!("It is not a known format, nor text in UTF-8. If it is text, save it as UTF-8.");
    }
    if head.trim_ascii().is_empty() {
        refuse!("The file is empty: it has only blank lines.");
    }
    #[cfg(feature = "large-readers")]
    if json::is_lines(&head) {
        return crate::large::json_lines(source);
    }
    let is_object = head.trim_ascii().starts_with(b"{\"");
    if extension == "json" || is_object || json::is_value(&head) {
        return json::entries(&whole(&**source, json::MAX_BYTES)?);
    }
    if head.len() as u64 == SAMPLE_BYTES
        && let Some(end) = head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))
    {
        head.truncate(end);
    }
    let is_csv = ["csv", "tsv"].contains(&extension);
    let (dialect, sample) = Dialect::of(&head, is_csv);
    let lists = sample.iter().filter(|row| list_shape(row.cell(0)).is_some()).count();
    if dialect.delimiter != NO_DELIMITER || (sample.len() > 1 && 2 * lists >= sample.len()) {
        return grid::entries(Delimited { source: source.clone(), dialect }, Header::find(&sample));
    }
    let text = whole(&**source, MAX_WHOLE_BYTES)?.replace("\r\n", "\n").replace('\r', "\n");
    let is_quoted = is_csv || text.lines().all(|line| line.is_empty() || unquoted(line).is_some());
    let lines = text.lines().filter(|line| !line.starts_with("sep=")).map(|line| {
        unquoted(line).filter(|_| is_quoted).unwrap_or_else(|| line.into()).trim().to_owned()
    });
    Ok(vec![grid::lines(lines.take(crate::MAX_ITEMS as usize + 1).collect(), false)?])
}

/// The text of a line that is one quoted cell.
fn unquoted(line: &str) -> Option<String> {
    let inner = line.trim().strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

struct Delimited {
    source: Arc<dyn Source>,
    dialect: Dialect,
}

impl Rows for Delimited {
    fn each(&self, visit: &mut dyn FnMut(&Row) -> Result<bool, Error>) -> Result<(), Error> {
        self.dialect.each_row(&mut utf8(self.source.reader()?)?, visit)
    }
}

/// The bytes of a text in UTF-8, without a byte-order mark. Only the large readers know UTF-16.
pub(crate) fn utf8<'a>(bytes: impl Read + 'a) -> Result<impl BufRead + 'a, Error> {
    #[cfg(feature = "large-readers")]
    let bytes = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    let mut text = BufReader::with_capacity(1 << 16, bytes);
    if text.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        text.consume('\u{feff}'.len_utf8());
    }
    Ok(text)
}

/// The text in some bytes. It is UTF-8, unless a byte-order mark says that it is UTF-16.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    string(up_to(&mut utf8(bytes)?, u64::MAX)?)
}

fn whole(source: &dyn Source, limit: u64) -> Result<String, Error> {
    let bytes = up_to(&mut utf8(source.reader()?)?, limit + 1)?;
    if bytes.len() as u64 > limit {
        refuse!(
            "It is past the limit of {} MB for such a text. Save it as .npy.",
            limit / 1_000_000
        );
    }
    string(bytes)
}

fn string(bytes: Vec<u8>) -> Result<String, Error> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        not_utf8(valid.split(|&byte| byte == b'\n').count() as u64)
    })
}

pub(crate) fn not_utf8(line: u64) -> Error {
    Error::new(format!(
        "Line {line} is not UTF-8. Save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")."
    ))
}
