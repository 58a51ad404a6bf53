//! An array of embeddings with the columns that describe its rows, and the ways to orient it.

use zeroshot_files::{Entry, Error, File, Form, ValueType, listed, refuse};

use super::column::{Column, Typing};
use super::features::{self, Features, Margins};
use super::selection::{Selection, beside, join};
use super::words::{CAPTIONS, IMAGES, Meaning, PROMPTS, has_word, keep_split, meaning, prefer};
use crate::dataset::fault;
use crate::order::sort_by;
use crate::question::ask;
use crate::report::Input;
use crate::{Answers, Refusal};

/// The most columns that are read beside an array, in search of its keys or classes.
const MAX_SIDE_COLUMNS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Images,
    Captions,
    Prompts,
}

pub(super) struct Embeddings<'a> {
    /// What messages call it.
    pub(super) label: String,
    pub(super) file: &'a File,
    /// Its entry, or the first of its columns.
    pub(super) entry: &'a Entry,
    /// The name that picks it in its file.
    pub(super) name: String,
    /// The last axis holds the dimensions, once it has been oriented.
    pub(super) shape: Vec<usize>,
    pub(super) values: Vec<f32>,
    /// Keys, classes or texts, with a value for each position along the first axis.
    pub(super) columns: Vec<Column>,
    /// The headings of its columns. They name the rows if it turns out to be transposed.
    headings: Vec<String>,
    /// How it was stored and read, for the report.
    pub(super) record: Input,
}

impl Side {
    fn name(self) -> &'static str {
        ["images", "captions", "prompts"][self as usize]
    }

    /// Whether a name suggests this side.
    pub(super) fn is_named(self, name: &str) -> bool {
        match self {
            Self::Images => has_word(name, IMAGES) && !has_word(name, PROMPTS),
            Self::Captions => has_word(name, CAPTIONS),
            Self::Prompts => has_word(name, PROMPTS),
        }
    }
}

/// The embeddings of one side in a selection. `labels` is a column that must not be among them.
pub(super) fn choose<'a>(
    selection: &Selection<'a>,
    (side, id): (Side, &str),
    split: Option<&str>,
    labels: Option<&Entry>,
    answers: &Answers,
) -> Result<Features<'a>, Refusal> {
    let mut entries = selection.entries.clone();
    entries.retain(|&entry| {
        entry.form != Form::Column || labels.is_none_or(|own| !std::ptr::eq(own, entry))
    });
    let mut found = features::find(&entries);
    if let ([], [only]) = (&found[..], &entries[..])
        && only.value_type != ValueType::Text
        && only.form == Form::Array
    {
        return Ok(Features {
            name: only.name.clone(),
            entries: vec![only],
            shape: only.shape.clone(),
            is_numbered: false,
        });
    }
    prefer(&mut found, |own| own.entries.iter().any(|entry| entry.value_type == ValueType::Float));
    prefer(&mut found, |own| side.is_named(&own.name));
    match side {
        Side::Images => prefer(&mut found, |own| !Side::Prompts.is_named(&own.name)),
        Side::Prompts => prefer(&mut found, |own| {
            !has_word(&own.name, &["caption", "captions", "label", "labels"])
        }),
        Side::Captions => prefer(&mut found, |own| has_word(&own.name, &["caption", "captions"])),
    }
    if side != Side::Prompts {
        keep_split(&mut found, split, |own| own.name.clone());
    }
    let reading =
        |own: &Features| (own.name.clone(), format!("{}, of shape {:?}", own.name, own.shape));
    let text = format!("{}: Which of its arrays holds the {}?", selection.label, side.name());
    match found.len() {
        0 => Err(selection
            .lacks(
                "It holds text or single numbers, but an embedding is a row of at least 2 numbers.",
            )
            .into()),
        1 => Ok(found.remove(0)),
        _ => Ok(found.swap_remove(ask(answers, id, text, found.iter().map(reading).collect())?)),
    }
}

impl<'a> Embeddings<'a> {
    pub(super) fn read(file: &'a File, features: &Features<'a>, side: Side) -> Result<Self, Error> {
        let Features { name, entries, shape, .. } = features;
        let (label, entry) = (join(file, name), entries[0]);
        let values = Entry::side_by_side(entries).map_err(|error| error.of(&label))?;

        let mut others = beside(file, entry);
        others.retain(|&other| !entries.iter().any(|&own| std::ptr::eq(own, other)));
        let role = |other: &Entry| meaning(other.heading.as_deref());
        others.retain(|other| {
            side == Side::Prompts || !matches!(role(other), Meaning::Label | Meaning::Text)
        });

        sort_by(&mut others, |a, b| (role(a) == Meaning::Other).cmp(&(role(b) == Meaning::Other)));
        let columns = others.iter().take(MAX_SIDE_COLUMNS).map(|other| Column::read(file, other));
        let mut columns: Vec<Column> = columns.collect::<Result<_, _>>()?;
        columns.retain(|column| Some(&column.items.len()) == shape.first());
        columns.splice(..0, shape.first().and_then(|&rows| Column::of_keys(file, entry, rows)));

        let names =
            |entries: &[&Entry]| entries.iter().map(|own| own.name.clone()).collect::<Vec<_>>();
        let mut details = Vec::new();
        if let [first, .., last] = entries[..] {
            details.push(format!(
                "The dimensions are the {} columns {} to {}.",
                entries.len(),
                first.name,
                last.name
            ));
            let unused = file.entries().iter().filter(|&own| own.group == entry.group);
            let unused: Vec<&Entry> = unused
                .filter(|&own| !entries.iter().any(|&used| std::ptr::eq(own, used)))
                .collect();
            details.extend((!unused.is_empty()).then(|| {
                format!("These columns are not dimensions: {}.", listed(&names(&unused)))
            }));
        }
        let headings = entries
            .iter()
            .filter(|_| entries.len() > 1)
            .filter_map(|own| own.heading.clone())
            .collect();
        let record = Input {
            role: side.name().into(),
            name: label.clone(),
            shape: shape.clone(),
            element: entry.element.clone(),
            details,
        };
        Ok(Self {
            label,
            file,
            entry,
            name: name.clone(),
            shape: shape.clone(),
            values,
            columns,
            headings,
            record,
        })
    }

    pub(super) fn width(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    pub(super) fn rows(&self) -> usize {
        self.values.len() / self.width()
    }

    /// Removes spare axes of length 1, and checks that two or three axes are left.
    pub(super) fn squeeze(&mut self, may_be_vector: bool) -> Result<(), Error> {
        while self.shape.len() > 3
            && let Some(axis) = self.shape[1..].iter().position(|&length| length == 1)
        {
            self.shape.remove(axis + 1);
        }
        if self.shape.len() == 3 && self.width() == 1 {
            self.shape.pop();
        }
        if self.shape.len() == 1 && may_be_vector {
            self.shape.insert(0, 1);
            self.columns.clear();
        }
        let (label, shape) = (&self.label, &self.record.shape);
        if !(2..=3).contains(&self.shape.len()) {
            refuse!(
                "{label}: Its shape is {shape:?}, but embeddings are [row, dim] or [class, prompt, dim]."
            );
        }
        if self.width() < 2 {
            refuse!("{label}: Its shape is {shape:?}, but an embedding has at least 2 numbers.");
        }
        Ok(())
    }

    pub(super) fn margins(&self) -> Margins {
        if self.shape.len() == 2 {
            features::margins(&self.values, self.width())
        } else {
            Margins::default()
        }
    }

    /// Its width without the ids and labels at its ends.
    pub(super) fn own_width(&self) -> usize {
        self.width() - self.margins().varying.iter().sum::<usize>()
    }

    /// Gives it `width` dimensions along its last axis, if that is possible in only one way.
    pub(super) fn fit(&mut self, width: usize) -> bool {
        if self.width() == width {
            return true;
        }
        let Margins { all, varying } = self.margins();
        if let Some(ends) =
            [varying, all].into_iter().find(|ends| self.width() - ends[0] - ends[1] == width)
        {
            self.trim(ends);
            return true;
        }
        let axes: Vec<usize> =
            (0..self.shape.len()).filter(|&axis| self.shape[axis] == width).collect();
        // Rows that have keys of their own are not dimensions.
        let is_free = |axis| axis > 0 || self.columns.iter().all(Column::is_counter);
        match axes[..] {
            [axis] if is_free(axis) && self.entry.lengths.is_empty() => self.move_last(axis),
            _ => return false,
        }
        true
    }

    /// Moves some columns at the start and at the end out of the embeddings.
    fn trim(&mut self, [start, end]: [usize; 2]) {
        let (width, rows) = (self.width(), self.rows());
        for at in (0..start).chain(width - end..width) {
            let items = self
                .values
                .iter()
                .skip(at)
                .step_by(width)
                .map(|&id| (id as i64).to_string())
                .collect();
            let name =
                self.headings.get(at).cloned().unwrap_or_else(|| format!("column {}", at + 1));
            self.record
                .details
                .push(format!("It has whole numbers in {name}, so that is not a dimension."));
            self.columns.push(Column::new(&self.label, &name, items, Typing::Numbers));
        }
        let kept = width - start - end;
        for row in 0..rows {
            self.values.copy_within(row * width + start..(row + 1) * width - end, row * kept);
        }
        self.values.truncate(rows * kept);
        self.shape = vec![rows, kept];
        self.headings.clear();
    }

    /// Makes `axis` the last axis.
    pub(super) fn move_last(&mut self, axis: usize) {
        let (length, inner) = (self.shape[axis], self.shape[axis + 1..].iter().product::<usize>());
        let blocks = self.values.chunks(length * inner);
        let rows = blocks
            .flat_map(|block| (0..inner).flat_map(move |at| block[at..].iter().step_by(inner)));
        let mut moved = Vec::with_capacity(self.values.len());
        moved.extend(rows);
        self.values = moved;
        self.shape[axis..].rotate_left(1);
        self.record
            .details
            .push(format!("It was transposed to {:?}, as only that fits.", self.shape));
        if axis == 0 {
            let headings = std::mem::take(&mut self.headings);
            let names = Column::new(&self.label, "headings", headings, Typing::Unknown);
            let are_names = names.items.iter().any(|item| {
                !item.trim_start_matches(['V', 'X']).bytes().all(|c| c.is_ascii_digit())
            });
            self.columns = are_names.then_some(names).into_iter().collect();
        }
    }

    /// Makes it [row, dim]. An array of three axes is a stack of batches.
    pub(super) fn flatten(&mut self) {
        let rows = self.rows();
        if rows != self.shape[0]
            || (!self.entry.lengths.is_empty() && self.entry.form == Form::Collection)
        {
            self.columns.clear();
        }
        self.shape = vec![rows, self.width()];
    }

    /// Refuses an embedding that is zero or not finite, and says where it is.
    pub(super) fn check_rows(&self) -> Result<(), Error> {
        // Folding every value, with no early exit, lets the compiler use vectors.
        let is_faulty = |row: &[f32]| {
            let largest = row.iter().fold(0, |largest, value| value.abs().to_bits().max(largest));
            largest == 0 || largest >= f32::INFINITY.to_bits()
        };
        let mut faulty =
            self.values.chunks(self.width()).enumerate().filter(|(_, row)| is_faulty(row));
        let Some((first, row)) = faulty.next() else { return Ok(()) };
        let place = match self.shape[..] {
            [_, each, _] if each > 1 => format!("Class {}, prompt {}", first / each, first % each),
            _ => format!("Row {first}"),
        };
        let others = match faulty.count() {
            0 => String::new(),
            more => format!(" {more} more of its rows are zero or not finite."),
        };
        refuse!("{}: {place} {} (counting from 0).{others}", self.label, fault(row))
    }
}

/// Orients all the arrays so that their embeddings have one width, which it returns. The first `images`
/// arrays hold the images. The stored layout wins whenever it fits.
pub(super) fn agree_on_width(arrays: &mut [Embeddings], images: usize) -> Result<usize, Error> {
    let (first, last) = (&arrays[0], &arrays[arrays.len() - 1]);
    let (own, theirs) = (first.own_width(), last.own_width());
    let width = if own == theirs || own == last.width() {
        own
    } else if first.width() == last.width() || first.width() == theirs {
        first.width()
    } else if !last.shape.contains(&own)
        && first.shape.len() == 2
        && last.shape.contains(&first.shape[0])
    {
        // The images may be transposed, or their shards may have other lengths along that axis.
        if arrays[..images].iter().all(|own| own.shape[0] == first.shape[0]) {
            first.shape[0]
        } else {
            own
        }
    } else {
        own
    };
    let name = first.label.clone();
    for array in arrays {
        if !array.fit(width) {
            refuse!(
                "{}: Its shape is {:?}, so its width is {}, but that of the images in {name} is {own}. \
                 Both must come from one model, after its projection.",
                array.label,
                array.record.shape,
                array.width()
            );
        }
    }
    Ok(width)
}

/// The rows of some arrays, one array after another. Each array is freed once it is copied.
pub(super) fn concatenate(arrays: &mut [Embeddings]) -> Vec<f32> {
    let mut all = std::mem::take(&mut arrays[0].values);
    all.reserve_exact(arrays.iter().map(|array| array.values.len()).sum());
    arrays.iter_mut().for_each(|array| all.extend(std::mem::take(&mut array.values)));
    all
}
