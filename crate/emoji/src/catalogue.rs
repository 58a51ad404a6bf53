//! What is known of each emoji. `tools/emoji` writes the table.

use std::ops::Range;
use std::sync::LazyLock;

pub(crate) struct Emoji {
    pub(crate) group: &'static str,
    pub(crate) subgroup: &'static str,
    /// An emoji shares its family with its variants and look-alikes.
    pub(crate) family: usize,
    /// Where each vendor's drawing of it lies in the sheet.
    pub(crate) pictures: Range<usize>,
    pub(crate) name: &'static str,
    pub(crate) keywords: &'static str,
}

static CATALOGUE: LazyLock<String> = LazyLock::new(|| {
    let packed = include_bytes!(concat!(env!("OUT_DIR"), "/catalogue.deflate"));
    let bytes = miniz_oxide::inflate::decompress_to_vec(packed).expect("the build compressed it");
    String::from_utf8(bytes).expect("the catalogue is UTF-8")
});

pub(crate) static EMOJI: LazyLock<Vec<Emoji>> = LazyLock::new(|| {
    let mut end = 0;
    let emoji = |line: &'static str| {
        let mut fields = line.split('\t');
        let [group, subgroup, family, vendors, name, keywords] =
            [(); 6].map(|()| fields.next().expect("the catalogue has six columns"));
        let pictures = end..end + vendors.len();
        end = pictures.end;
        let family = family.parse().expect("a family is a number");
        Emoji { group, subgroup, family, pictures, name, keywords }
    };
    CATALOGUE.lines().skip(1).map(emoji).collect()
});

/// A picture, and the emoji that it shows: their positions in the sheet and in [`EMOJI`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Picture {
    pub(crate) tile: usize,
    pub(crate) emoji: usize,
}

pub(crate) fn pictures_of(emoji: usize) -> impl Iterator<Item = Picture> {
    EMOJI[emoji].pictures.clone().map(move |tile| Picture { tile, emoji })
}

pub(crate) fn picture_count() -> usize {
    EMOJI.last().map_or(0, |emoji| emoji.pictures.end)
}
