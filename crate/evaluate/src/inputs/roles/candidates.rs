//! The parts of some files that could have a role, and what their names and shapes suggest.

use zeroshot_files::{Entry, File, Form, ValueType};

use super::{FoundPart, Placement};
use crate::Pick;
use crate::inputs::embeddings::Side;
use crate::inputs::features::{self, Features};
use crate::inputs::selection::{heading, is_matrix, join, top_level};
use crate::inputs::words::{
    Meaning, base_name, has_word, meaning, serial_numbers, split, without_digits, without_extension,
};

/// A text may have so many more lines than items, for a title, a heading and blank lines.
const SPARE_LINES: usize = 4;

/// A part, and what is known of it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) part: FoundPart,
    pub(super) file: usize,
    pub(super) folder: String,
    /// The name of its array, or else of its file, without an extension.
    pub(super) name: String,
    pub(super) is_matrix: bool,
    pub(super) is_text: bool,
    /// Whether it is a table with a column that is headed as labels.
    pub(super) has_labels: bool,
    /// Whether it may have keys, by which it can omit some images.
    pub(super) has_keys: bool,
    /// Whether it stands for the labels in a table that also has embeddings.
    pub(super) is_beside_embeddings: bool,
    /// Whether its count of rows may include a heading, comments and blank lines.
    pub(super) is_rough: bool,
    /// Whether its role is still to be decided.
    pub(super) is_open: bool,
}

impl Candidate {
    /// The part of the file at `position` that `array` picks, and whose first entry is `entry`.
    fn new(file: &File, position: usize, array: &str, entry: &Entry, shape: &[usize]) -> Self {
        let base = base_name(file.name());
        let folder = &file.name()[..file.name().len() - base.len()];
        let is_telling = Side::Images.is_named(array) || Side::Prompts.is_named(array);
        let name = match array {
            "" => without_extension(base),
            _ if entry.group == array => without_extension(array),
            // A column called "embedding" says less than the name of its file.
            _ if entry.form == Form::Column && !is_telling => without_extension(base),
            _ => array,
        };
        let part = FoundPart {
            label: join(file, array),
            picks: vec![Pick { file: position, array: (!array.is_empty()).then(|| array.into()) }],
            shape: shape.into(),
            element: entry.element.clone(),
            placement: Placement::default(),
        };
        Self {
            part,
            file: position,
            folder: folder.trim_end_matches(['/', '\\']).into(),
            name: name.into(),
            is_matrix: false,
            is_text: entry.value_type == ValueType::Text || !entry.keys.is_empty(),
            has_labels: false,
            has_keys: !entry.keys.is_empty(),
            is_beside_embeddings: false,
            is_rough: entry.form == Form::Lines || entry.first_cell.is_some(),
            is_open: true,
        }
    }

    pub(super) fn rows(&self) -> usize {
        match self.part.shape[..] {
            [batches, rows, _] if self.is_image_named() || batches == 1 => batches * rows,
            [first, ..] => first,
            [] => 0,
        }
    }

    pub(super) fn width(&self) -> usize {
        self.part.shape.last().copied().unwrap_or(0)
    }

    /// Whether it could have `count` rows or items. A single line could hold any number.
    pub(super) fn has_rows(&self, count: usize) -> bool {
        let items = self.part.shape.iter().fold(1, |a: usize, &b| a.saturating_mul(b));
        let is_near = (count..=count + SPARE_LINES).contains(&self.rows()) || items == 1;
        self.rows() == count
            || (items == count && !self.is_embeddings())
            || (self.is_rough && is_near)
    }

    /// A stack of batches of labels also has two axes.
    pub(super) fn is_embeddings(&self) -> bool {
        let is_whole = self.part.element.contains("int") || self.part.element == "number";
        self.is_matrix && !(is_whole && meaning(Some(&self.name)) == Meaning::Label)
    }

    /// Whether `test` holds for its name, or for its folder's if its own says nothing, as in `images/0.npy`.
    pub(super) fn says(&self, test: impl Fn(&str) -> bool) -> bool {
        let is_telling = Side::Images.is_named(&self.name)
            || Side::Prompts.is_named(&self.name)
            || meaning(Some(&self.name)) == Meaning::Label;
        test(&self.name) || (!is_telling && test(base_name(&self.folder)))
    }

    pub(super) fn is_image_named(&self) -> bool {
        self.says(|name| Side::Images.is_named(name))
    }

    pub(super) fn is_label_named(&self) -> bool {
        self.has_labels || self.says(|name| meaning(Some(name)) == Meaning::Label)
    }

    /// The split that its path or its name mentions.
    pub(super) fn split(&self) -> Option<&'static str> {
        split(&self.part.label)
    }

    /// Whether it is a file with one embedding.
    fn is_vector(&self) -> bool {
        self.part.picks[0].array.is_none()
            && self.part.element.contains("float")
            && matches!(self.part.shape[..], [_] | [1, _])
            && meaning(Some(&self.name)) != Meaning::Label
    }
}

/// The parts of the file at `position`: its embeddings, its lists, and the other columns of each table.
pub(super) fn candidates(file: &File, position: usize) -> Vec<Candidate> {
    let entries = top_level(file.entries().iter().collect());
    let is_label = |entry: &Entry| meaning(heading(file, entry).as_deref()) == Meaning::Label;
    let is_table_of_labels = |own: &Features| {
        let is_whole = own.entries.iter().all(|entry| entry.value_type == ValueType::Integer);
        let is_narrow = own.entries.len() < 8;
        let has_labels = entries.iter().any(|entry| is_label(entry));
        own.entries.len() > 1
            && if is_whole {
                is_narrow || is_label(own.entries[0])
            } else {
                is_narrow && has_labels && !own.is_numbered
            }
    };
    let mut embeddings = features::find(&entries);
    embeddings.retain(|own| !is_table_of_labels(own));
    let of_embeddings = |own: &Features| {
        let candidate = Candidate::new(file, position, &own.name, own.entries[0], &own.shape);
        Candidate { is_matrix: true, is_text: false, ..candidate }
    };
    let mut found: Vec<Candidate> = embeddings.iter().map(of_embeddings).collect();

    let mut lists = entries.clone();
    lists.retain(|entry| !is_matrix(entry) && entry.problem().is_none() && !entry.shape.is_empty());
    let are_in_one_table = |a: &&Entry, b: &&Entry| {
        a.group == b.group && a.form == Form::Column && b.form == Form::Column
    };
    for table in lists.chunk_by(are_in_one_table) {
        let first = table[0];
        if first.form != Form::Column {
            found.push(Candidate::new(file, position, &first.name, first, &first.shape));
            continue;
        }
        let labels = table.iter().find(|entry| is_label(entry));
        let mut own = Candidate::new(
            file,
            position,
            &first.group,
            labels.unwrap_or(&first),
            &first.shape[..1],
        );
        own.is_text = table.iter().any(|entry| entry.value_type == ValueType::Text);
        own.has_keys |= table.len() > 1;
        own.has_labels = labels.is_some();
        own.is_beside_embeddings = embeddings.iter().any(|own| own.entries[0].group == first.group);
        if own.is_beside_embeddings {
            own.part.label += " (labels)";
        }
        if own.has_labels || !own.is_beside_embeddings {
            found.push(own);
        }
    }
    found
}

/// Makes one part of the files that are numbered one after another, or that hold one embedding each.
pub(super) fn merge_shards(all: Vec<Candidate>) -> Vec<Candidate> {
    let mut families: Vec<(String, Vec<Candidate>)> = Vec::new();
    for own in all {
        let FoundPart { shape, label, .. } = &own.part;
        let key = match own.is_vector() {
            true => format!("{shape:?} {}", own.folder.split('/').next().unwrap_or_default()),
            false => {
                format!("{:?} {}/{}", shape.get(1..), own.folder, without_digits(base_name(label)))
            }
        };
        match families.iter_mut().rev().find(|family| family.0 == key) {
            Some(family) => family.1.push(own),
            None => families.push((key, vec![own])),
        }
    }
    families.into_iter().flat_map(|(_, family)| merged(family)).collect()
}

fn merged(family: Vec<Candidate>) -> Vec<Candidate> {
    let mut whole = family[0].clone();
    let numbers = serial_numbers(&family.iter().map(|own| &*own.part.label).collect::<Vec<_>>());
    let is_serial =
        numbers.is_some_and(|own| own[0] == 0 || own.iter().copied().eq(1..=own.len() as u64));
    // Numbered prompts are templates or sets. clip-retrieval's "text_emb" holds shards of captions.
    let says_prompts = |name: &str| {
        Side::Prompts.is_named(name)
            && !has_word(name, &["caption", "captions", "label", "labels"])
            && !name.starts_with("text_emb")
    };
    let are_prompts = whole.is_matrix && whole.says(says_prompts);
    if family.len() > 2 && whole.is_vector() {
        (whole.is_matrix, whole.part.shape) = (true, vec![family.len(), whole.width()]);
        whole.name = whole.folder.split('/').next().unwrap_or_default().into();
    } else if is_serial && !are_prompts && family.iter().any(|own| own.file != whole.file) {
        whole.part.shape[0] = family.iter().map(|own| own.part.shape[0]).sum();
    } else {
        return family;
    }
    whole.part.label += &format!(" and {} more", family.len() - 1);
    whole.part.picks = family.into_iter().flat_map(|own| own.part.picks).collect();
    vec![whole]
}
