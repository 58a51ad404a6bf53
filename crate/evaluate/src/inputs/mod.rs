//! Gives each array and column of the users' files its role, and joins them into a [`Dataset`].
//!
//! Rows are joined by their keys wherever both sides have keys. A documented layout wins whenever it
//! fits. Otherwise, two readings that would give different results are a [`Question`](crate::Question).

mod class_order;
mod classes;
mod column;
mod embeddings;
mod features;
mod groups;
mod images;
mod keys;
mod label_table;
mod labels;
mod layout;
mod lists;
mod roles;
mod selection;
mod sets;
mod shards;
mod words;

use classes::Classes;
use column::Column;
use embeddings::{Embeddings, Side};
use images::Images;
use keys::KeyIndex;
pub use label_table::{ClassList, labels_of};
use layout::Expectation;
pub use roles::{Assignment, FoundPart, Placement, Role, assign};
use selection::Selection;
use sets::PromptFiles;
use words::Meaning;
pub use words::is_data_file;
use zeroshot_files::{Error, File, refuse};

use crate::dataset::{MAX_SETS, absent};
use crate::order::sort_by;
use crate::report::{FileRecord, Input};
use crate::{Answers, Dataset, Host, Pick, Refusal, Request};

/// What the files were taken to be, for the report.
#[derive(Default)]
pub(crate) struct Provenance {
    pub(crate) inputs: Vec<Input>,
    pub(crate) notes: Vec<String>,
    pub(crate) files: Vec<FileRecord>,
}

/// The files, the user's answers, and a record of what has been taken from the files.
struct Context<'a> {
    files: &'a [File],
    answers: &'a Answers,
    inputs: Vec<Input>,
    notes: Vec<String>,
}

impl<'a> Context<'a> {
    fn select(&self, pick: &Pick) -> Result<Selection<'a>, Error> {
        Selection::new(self.files, pick)
    }

    fn record(&mut self, role: &str, column: &Column, details: Vec<String>) {
        let (name, element) = (column.label.clone(), column.element.clone());
        self.inputs.push(Input {
            role: role.into(),
            name,
            shape: vec![column.items.len()],
            element,
            details,
        });
    }
}

/// Reads the files that `request` names, and checks that they fit together.
pub(crate) fn read(
    files: &[File],
    request: &Request,
    host: Host,
) -> Result<(Dataset, Provenance), Refusal> {
    if request.images.is_empty() {
        refuse!("It takes at least one file of images.");
    }
    if request.train_images.is_empty() != request.train_labels.is_empty() {
        refuse!("Training images and training labels go together. Give both, or neither.");
    }
    if !(1..=MAX_SETS).contains(&request.sets.len())
        || request.sets.iter().any(|set| set.prompts.is_empty())
    {
        refuse!("It takes 1 to {MAX_SETS} sets of prompts, each with at least one array.");
    }
    let request = &images::of_one_split(files, request)?;
    let mut context =
        Context { files, answers: &request.answers, inputs: Vec::new(), notes: Vec::new() };
    let (mut arrays, records) = load(request, &context, host)?;
    let width = embeddings::agree_on_width(&mut arrays, request.images.len())?;
    let mut take = |picks: &[Pick]| arrays.drain(..picks.len()).collect::<Vec<_>>();
    let mut images = Images::join(
        take(&request.images),
        take(&request.captions),
        &request.labels,
        request.image_groups.as_ref(),
        &mut context,
    )?;
    let mut training = None;
    if !request.train_images.is_empty() {
        let (arrays, first) = (take(&request.train_images), context.inputs.len());
        training =
            Some(Images::join(arrays, Vec::new(), &request.train_labels, None, &mut context)?);
        context.inputs[first..].iter_mut().for_each(|own| own.role.insert_str(0, "training "));
    }
    let mut sets = Vec::new();
    for (position, set) in request.sets.iter().enumerate() {
        let mut arrays = take(&set.prompts);
        // An archive may have as many images as classes, and its labels are still those of the images.
        for array in &mut arrays {
            array
                .columns
                .retain(|own| images.labels.iter().all(|labels| labels.label != own.label));
        }
        arrays.iter().try_for_each(Embeddings::check_rows)?;
        sets.push(PromptFiles::new(set, position, arrays, &mut context)?);
    }

    let classes = find_classes(request, &mut images, &mut sets, &mut context)?;
    let labels = images.resolved(&classes, "labels", &mut context)?;
    if let Some(record) = context.inputs.get(images.record_of_labels) {
        context.notes.extend(note_on_absent(&labels, &classes, &record.name));
    }
    let (train_images, train_labels) = match training {
        Some(training) => training.for_training(&classes, &mut context)?,
        None => Default::default(),
    };
    let class_groups = match &request.class_groups {
        Some(pick) => groups::of_classes(pick, &classes, &mut context)?,
        None => Vec::new(),
    };
    let mut sets = sets
        .into_iter()
        .map(|set| set.finish(&classes, &mut context))
        .collect::<Result<Vec<_>, _>>()?;
    tell_sets_apart(&mut sets, request, files);

    let Images { values, captions, keys, groups: image_groups, .. } = images;
    let dataset = Dataset {
        width,
        images: values,
        labels,
        keys,
        classes: classes.names,
        sets,
        captions,
        train_images,
        train_labels,
        image_groups,
        class_groups,
    };
    Ok((dataset, Provenance { inputs: context.inputs, notes: context.notes, files: records }))
}

/// The arrays of images, captions, training images and prompts in that order, and the hash of each file that is used.
/// They are read side by side, as both are slow.
fn load<'a>(
    request: &Request,
    context: &Context<'a>,
    host: Host,
) -> Result<(Vec<Embeddings<'a>>, Vec<FileRecord>), Refusal> {
    let of_prompts = request.sets.iter().enumerate().map(|(at, set)| {
        (Side::Prompts, format!("prompts-array{}", sets::question_suffix(at)), &set.prompts)
    });
    let sides = [
        (Side::Images, "images-array".into(), &request.images),
        (Side::Captions, "captions-array".into(), &request.captions),
        (Side::Images, "train-images-array".into(), &request.train_images),
    ];
    let (mut jobs, mut split) = (Vec::new(), None);
    for (side, id, picks) in sides.into_iter().chain(of_prompts) {
        let mut labels = &request.labels;
        if std::ptr::eq(picks, &request.train_images) {
            (labels, split) = (&request.train_labels, Some("train"));
        }
        for pick in picks {
            let of_labels = labels
                .iter()
                .find(|own| own.file == pick.file)
                .map(|own| context.select(own))
                .transpose()?;
            let of_labels = of_labels.filter(|own| own.is_exact).map(|own| own.entries[0]);
            split = split.or(of_labels.and_then(|own| words::split(&own.name)));
            let selection = context.select(pick)?;
            let features =
                embeddings::choose(&selection, (side, &id), split, of_labels, context.answers)?;
            split = split.or(words::split(&features.name));
            jobs.push((selection.file, features, side, picks.len() > 1));
        }
    }
    let lists = request
        .sets
        .iter()
        .flat_map(|set| set.prompts.iter().chain(&set.classes).chain(&set.texts));
    let picks = request
        .images
        .iter()
        .chain(&request.labels)
        .chain(&request.classes)
        .chain(&request.captions)
        .chain(request.train_images.iter().chain(&request.train_labels))
        .chain(request.image_groups.iter().chain(&request.class_groups))
        .chain(lists);
    let mut used: Vec<usize> =
        picks.map(|pick| pick.file).filter(|&file| file < context.files.len()).collect();
    sort_by(&mut used, Ord::cmp);
    used.dedup();

    let results = host.map(jobs.len() + used.len(), |job| -> Result<_, Error> {
        let Some((file, features, side, is_one_of_several)) = jobs.get(job) else {
            let file = &context.files[used[job - jobs.len()]];
            return Ok((
                None,
                Some(FileRecord {
                    name: file.name().into(),
                    bytes: file.bytes(),
                    sha256: file.sha256()?,
                }),
            ));
        };
        let mut array = Embeddings::read(file, features, *side)?;
        array.squeeze(*is_one_of_several)?;
        Ok((Some(array), None))
    });
    let (arrays, records): (Vec<_>, Vec<_>) =
        results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
    Ok((arrays.into_iter().flatten().collect(), records.into_iter().flatten().collect()))
}

/// The classes, from their own file if there is one. Each set's rows are grouped by class on the way.
fn find_classes<'a>(
    request: &Request,
    images: &mut Images,
    sets: &mut [PromptFiles<'a>],
    context: &mut Context<'a>,
) -> Result<Classes, Refusal> {
    let by_number = images.labels.iter().find(|own| !own.has_names());
    let implied = by_number.or(images.labels.first()).map_or(0, class_order::implied);
    let mut given = None;
    if let Some(pick) = &request.classes {
        let mut counts = [sets[0].class_counts(), vec![implied]].concat();
        counts.retain(|&count| count >= implied.max(1));
        let wanted = (Meaning::Label, "classes-array", "class names");
        let list = lists::read(&context.select(pick)?, wanted, &counts, context.answers)?;
        context.record("class names", &list.words, Vec::new());
        given = Some(Classes::of_list(list, context.answers)?);
    }
    let mut of_labels = KeyIndex::default();
    images
        .labels
        .iter()
        .filter(|own| own.has_names())
        .for_each(|own| of_labels.add(&class_order::distinct(own)));
    let expected = Expectation {
        count: given.as_ref().map_or(implied, |own| own.names.len()),
        is_certain: given.is_some(),
        names: given.as_ref().map_or(&of_labels, |own| &own.index),
        sample: &images.sample(),
    };
    sets.iter_mut().try_for_each(|set| set.arrange(&expected, context))?;
    let blocks: Vec<_> = sets.iter().map(|set| &set.blocks[..]).collect();
    given.map_or_else(
        || class_order::find(&mut images.labels, &blocks, &images.categories, context.answers),
        Ok,
    )
}

fn note_on_absent(labels: &[Option<usize>], classes: &Classes, label: &str) -> Option<String> {
    let count = classes.names.len();
    let absent = absent(&labels.iter().copied().flatten().collect::<Vec<_>>(), count);
    let cause = match absent.first()? {
        _ if absent.len() == count => return None,
        0 if !classes.are_named => " Do the labels start at 1?",
        _ if 2 * absent.len() >= count && !classes.are_named => {
            " If the prompts are a flat list, add their classes too."
        }
        _ => "",
    };
    Some(format!(
        "{label}: {} of the {count} classes have no images, and are left out of the mean recall: {}.{cause}",
        absent.len(),
        classes.listed(&absent)
    ))
}

/// Sets that would share a name are called by the paths of their files.
fn tell_sets_apart(sets: &mut [crate::PromptEmbeddings], request: &Request, files: &[File]) {
    let names: Vec<String> = sets.iter().map(|set| set.name.clone()).collect();
    for (set, own) in sets.iter_mut().zip(&request.sets) {
        if own.name.is_none() && names.iter().filter(|&name| *name == set.name).count() > 1 {
            let Pick { file, array } = &own.prompts[0];
            set.name = selection::join(&files[*file], array.as_deref().unwrap_or_default());
        }
    }
}

/// Some columns with their rows in a new order. A row without a partner is empty.
fn aligned(columns: &[Column], partners: &[Option<usize>]) -> Vec<Column> {
    let items = |own: &Column| {
        partners
            .iter()
            .map(|row| row.map_or_else(String::new, |row| own.items[row].clone()))
            .collect()
    };
    columns.iter().map(|own| own.with_items(items(own))).collect()
}
