//! What the words in a heading or a file's name say about its contents.

const LABELS: &[&str] = &[
    "label",
    "labels",
    "labelname",
    "class",
    "classes",
    "classname",
    "classnames",
    "classid",
    "cls",
    "target",
    "targets",
    "category",
    "categories",
    "y",
    "gt",
    "truth",
    "species",
    "synset",
    "wnid",
];
pub(super) const PREDICTIONS: &[&str] =
    &["pred", "preds", "predicted", "prediction", "predictions", "hat", "pseudo"];
const KEYS: &[&str] = &[
    "file",
    "files",
    "filename",
    "filenames",
    "fname",
    "fnames",
    "filepath",
    "filepaths",
    "path",
    "paths",
    "image",
    "images",
    "img",
    "imgs",
    "photo",
    "id",
    "ids",
    "imageid",
    "key",
    "keys",
    "name",
    "names",
    "url",
    "urls",
    "uid",
    "uuid",
    "sample",
];
const INDEXES: &[&str] = &["index", "indices", "idx", "row", "no", "nr", "n", "number", "level"];
const TEXTS: &[&str] = &[
    "text",
    "texts",
    "prompt",
    "prompts",
    "template",
    "templates",
    "caption",
    "captions",
    "description",
    "descriptions",
    "sentence",
    "sentences",
];
/// Words for a column or an array that say nothing of its role.
const NEUTRAL: &[&str] = &[
    "x",
    "v",
    "true",
    "ground",
    "feature",
    "features",
    "feat",
    "feats",
    "embedding",
    "embeddings",
    "embeds",
    "emb",
    "embs",
    "vectors",
    "values",
];
pub(super) const IMAGES: &[&str] =
    &["image", "images", "img", "imgs", "visual", "vision", "photo", "photos", "x", "keys"];
pub(super) const CAPTIONS: &[&str] = &["caption", "captions", "text", "texts", "txt"];
pub(super) const PROMPTS: &[&str] = &[
    "prompt",
    "prompts",
    "template",
    "templates",
    "text",
    "texts",
    "txt",
    "caption",
    "captions",
    "class",
    "classes",
    "classifier",
    "weights",
    "zeroshot",
    "prototypes",
    "label",
    "labels",
];
const SPLITS: [(&str, &[&str]); 3] = [
    ("test", &["test", "testing"]),
    ("validation", &["val", "valid", "validation", "dev", "eval"]),
    ("train", &["train", "training", "trainval"]),
];

/// What a column's heading says that it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Classes, as in `label` or `class_name`.
    Label,
    /// Something that identifies a row, as in `file` or `image_id`.
    Key,
    /// Row numbers, as pandas and R write them.
    Index,
    /// Sentences, as in `prompt` or `caption`.
    Text,
    /// The column has no heading.
    Unheaded,
    /// The heading says none of these.
    Other,
}

/// The words of a name in lower case, without digits. "ImageID_2" has the words "image" and "id".
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut is_after_lower) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && is_after_lower {
            spaced.push(' ');
        }
        is_after_lower = letter.is_lowercase();
        spaced.push(letter.to_ascii_lowercase());
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub(super) fn has_word(name: &str, vocabulary: &[&str]) -> bool {
    words(name).iter().any(|word| vocabulary.contains(&&**word))
}

pub(super) fn meaning(heading: Option<&str>) -> Meaning {
    let Some(heading) = heading else { return Meaning::Unheaded };
    let words = words(heading);
    let ends_with =
        |vocabulary: &[&str]| words.last().is_some_and(|last| vocabulary.contains(&&**last));
    if ["", "#"].contains(&heading) || heading.starts_with("Unnamed") {
        Meaning::Index
    } else if has_word(heading, PREDICTIONS) {
        Meaning::Other
    } else if has_word(heading, LABELS) && !has_word(heading, &["bbox", "box", "num", "count"]) {
        Meaning::Label
    } else if has_word(heading, TEXTS) {
        Meaning::Text
    } else if ends_with(KEYS) || (ends_with(INDEXES) && has_word(heading, KEYS)) {
        Meaning::Key
    } else if ends_with(INDEXES) {
        Meaning::Index
    } else {
        Meaning::Other
    }
}

/// Whether a cell is made only of words that head columns. "class_id" is, but "class 3" and "x" are not.
pub(super) fn is_heading(cell: &str) -> bool {
    let is_known = |word: &String| {
        [LABELS, KEYS, INDEXES, TEXTS, NEUTRAL].iter().any(|known| known.contains(&&**word))
    };
    let words = words(cell);
    words.iter().any(|word| word.len() > 1)
        && words.iter().all(is_known)
        && !cell.contains(|c: char| c.is_ascii_digit() || c == '{')
}

/// Whether the keys of a dictionary name the parts of a data set, such as `images` and `test_labels`,
/// and not classes, files or templates.
pub(super) fn are_role_names(keys: &[String]) -> bool {
    let is_role = |key: &&String| {
        let is_known =
            [LABELS, KEYS, TEXTS, NEUTRAL, IMAGES, PROMPTS].iter().any(|own| has_word(key, own));
        (is_known || split(key).is_some()) && !key.contains([' ', '.', '/'])
    };
    (1..=16).contains(&keys.len())
        && 2 * keys.iter().filter(is_role).count() > keys.len()
        && !are_numbered(keys)
}

/// The split of a data set that a name mentions last: "test", "validation" or "train".
pub(super) fn split(name: &str) -> Option<&'static str> {
    let of_word = |word: &String| SPLITS.iter().find(|(_, own)| own.contains(&&**word));
    words(name).iter().rev().find_map(of_word).map(|(split, _)| *split)
}

/// Keeps the candidates of the split `wanted`, or else of the split that is best to test on.
pub(super) fn keep_split<T>(
    candidates: &mut Vec<T>,
    wanted: Option<&str>,
    name: impl Fn(&T) -> String,
) {
    let is_of = |own: &T, wanted: Option<&str>| split(&name(own)) == wanted;
    let mut choices = wanted.map(Some).into_iter().chain([Some("test"), None, Some("validation")]);
    let is_fallback = |choice: &Option<&str>| wanted.is_none() || [wanted, None].contains(choice);
    if let Some(choice) = choices
        .find(|choice| is_fallback(choice) && candidates.iter().any(|own| is_of(own, *choice)))
    {
        candidates.retain(|own| is_of(own, choice));
    }
}

/// Keeps the candidates that pass `test`, unless none does.
pub(super) fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

/// Whether some names differ only in their digits, as those of shards do.
pub(super) fn are_numbered(names: &[impl AsRef<str>]) -> bool {
    let patterns: Vec<String> = names.iter().map(|name| without_digits(name.as_ref())).collect();
    patterns.len() > 1 && patterns.iter().all(|pattern| *pattern == patterns[0])
}

pub(super) fn without_digits(name: &str) -> String {
    name.replace(|c: char| c.is_ascii_digit(), "")
}

/// The number in each of some names that tells it from the others, as 3 in "part-00003-of-00008".
pub(super) fn serial_numbers(names: &[impl AsRef<str>]) -> Option<Vec<u64>> {
    let numbers =
        |name: &str| name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    let all: Vec<Vec<u64>> = names.iter().map(|name| numbers(name.as_ref())).collect();
    let varying =
        (0..all.first()?.len()).find(|&at| all.iter().any(|own| own.get(at) != all[0].get(at)))?;
    all.iter()
        .map(|own| own.get(varying).copied())
        .collect::<Option<_>>()
        .filter(|_| are_numbered(names))
}

/// A file's name without its folders.
pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path without its extension. An extension has a letter, and at most 11 letters and digits.
pub(super) fn without_extension(path: &str) -> &str {
    let is_extension = |end: &str| {
        end.len() < 12
            && end.contains(char::is_alphabetic)
            && end.chars().all(|c| c.is_ascii_alphanumeric())
    };
    path.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(path, |(stem, _)| stem)
}

/// Whether a path inside a folder may hold data. Hidden files, notes and the descriptions that Hugging
/// Face and Spark save beside their shards do not.
pub fn is_data_file(path: &str) -> bool {
    const DESCRIPTIONS: [&str; 10] = [
        "dataset_info.json",
        "dataset_dict.json",
        "state.json",
        "_SUCCESS",
        "_metadata",
        "_common_metadata",
        "Thumbs.db",
        "desktop.ini",
        "LICENSE",
        "README",
    ];
    let is_hidden = |name: &str| {
        name.starts_with(['.', '~']) && name != ".." || ["__MACOSX", "__pycache__"].contains(&name)
    };
    let name = base_name(path);
    let is_note = [".md", ".py", ".ipynb", ".lock", ".log"].iter().any(|end| name.ends_with(end));
    !path.split(['/', '\\']).any(is_hidden) && !DESCRIPTIONS.contains(&name) && !is_note
}
