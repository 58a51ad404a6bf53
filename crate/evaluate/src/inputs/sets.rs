//! A set of prompts, from any of the forms that it comes in.

use std::sync::Arc;

use zeroshot_files::{Error, Purpose, refuse};

use super::Embeddings;
use super::classes::{Classes, absent, implied};
use super::shelf::{Named, Shelf};
use crate::matrix::Matrix;
use crate::prompts::{Pool, Prompts, Texts};
use crate::sampling::by_class;
use crate::{Kind, PromptSet};

/// A set, before the classes are known.
pub(super) struct Draft<'a> {
    request: &'a PromptSet,
    arrays: Vec<Embeddings>,
    /// Each prompt's class, if it is a flat list.
    pub(super) flat_classes: Option<Named>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        request: &'a PromptSet,
        arrays: Vec<Embeddings>,
        images: &Embeddings,
        shelf: &mut Shelf,
    ) -> Result<Self, Error> {
        for array in &arrays {
            array.check_width(images)?;
            array.record("prompts", shelf);
        }
        let rows = arrays.iter().map(|array| array.matrix.height()).sum();
        let flat_classes = request
            .classes
            .as_ref()
            .map(|pick| shelf.list("prompts' classes", pick, Purpose::Labels, &[rows]))
            .transpose()?;
        if let Some(Named { name, list }) =
            flat_classes.as_ref().filter(|classes| classes.list.items.len() != rows)
        {
            refuse!(
                "{name}: It gives the classes of {} prompts, but {} has {rows}. The counts must match.",
                list.items.len(),
                arrays[0].name
            );
        }
        Ok(Self { request, arrays, flat_classes })
    }

    /// How many classes it has prompts for.
    pub(super) fn classes(&self) -> usize {
        self.flat_classes.as_ref().map_or(self.arrays[0].array.shape[0], implied)
    }

    /// The array that says so.
    pub(super) fn source(&self) -> String {
        self.flat_classes.as_ref().map_or(&self.arrays[0].name, |classes| &classes.name).clone()
    }

    pub(super) fn row_names(&self) -> &[String] {
        &self.arrays[0].array.row_names
    }

    /// Refuses [prompt, class, dim], which stacking templates gives.
    pub(super) fn check_axes(&self, classes: usize) -> Result<(), Error> {
        for Embeddings { name, array, .. } in
            self.arrays.iter().filter(|_| self.flat_classes.is_none())
        {
            if matches!(array.shape[..], [first, second, _] if first != classes && second == classes)
            {
                refuse!(
                    "{name}: Its shape is {:?}, and there seem to be {classes} classes. It is likely transposed: \
                     prompts are [class, prompt, dim]. If there are really {} classes, give their names.",
                    array.shape,
                    array.shape[0]
                );
            }
        }
        Ok(())
    }

    pub(super) fn finish(self, classes: &Classes, shelf: &mut Shelf) -> Result<Prompts, Error> {
        let owners = self.owners(classes)?;
        let pool = by_class(0..owners.len(), &owners, classes.names.len());
        let name = self.request.name.clone().unwrap_or_else(|| match self.arrays.len() {
            1 => stem(&self.arrays[0].name),
            count => format!("{count} files"),
        });
        let uneven = pool.iter().position(|own| own.len() != pool[0].len());
        let kind = match (self.request.kind, uneven) {
            (None, None) => Kind::Templates,
            (None, Some(_)) => {
                shelf.notes.push(format!("{}: Its classes have unequal numbers of prompts, so it is taken as class-conditional.", self.source()));
                Kind::ClassConditional
            }
            (Some(Kind::Templates), Some(class)) => refuse!(
                "{}: Class 0 has {} prompts and class {class} has {}, but templates serve all classes alike. \
                 Mark the set as class-conditional or real captions.",
                self.source(),
                pool[0].len(),
                pool[class].len()
            ),
            (Some(kind), _) => kind,
        };
        let texts = self.texts(&pool, uneven.is_none(), classes, shelf)?;
        Ok(Prompts { name, kind, vectors: Arc::new(joined(self.arrays)), pools: vec![pool], texts })
    }

    /// The class of each row, array after array.
    fn owners(&self, classes: &Classes) -> Result<Vec<usize>, Error> {
        let count = classes.names.len();
        if let Some(flat) = &self.flat_classes {
            let owners = classes.of(flat)?;
            return match &absent(&owners, count)[..] {
                [] => Ok(owners),
                [0] => refuse!(
                    "{}: Class 0 has no prompt. Do the classes start at 1? They must start at 0.",
                    flat.name
                ),
                absent => refuse!(
                    "{}: These classes have no prompt: {}.",
                    flat.name,
                    classes.listed(absent)
                ),
            };
        }
        self.check_axes(count)?;
        let mut owners = Vec::new();
        for Embeddings { name, matrix, array } in &self.arrays {
            if array.shape[0] != count {
                refuse!(
                    "{name}: Its shape is {:?}, but {} has {count} classes. If it is a flat list of prompts, give their classes too.",
                    array.shape,
                    classes.source
                );
            }
            // A table that names its rows may hold them in any order.
            let named: Option<Vec<usize>> =
                array.row_names.iter().map(|name| classes.position(name)).collect();
            match named.filter(|named| absent(named, count).is_empty()) {
                Some(named) => owners.extend(named),
                None => {
                    owners.extend((0..matrix.height()).map(|row| row / (matrix.height() / count)))
                }
            }
        }
        Ok(owners)
    }

    fn texts(
        &self,
        pool: &Pool,
        is_even: bool,
        classes: &Classes,
        shelf: &mut Shelf,
    ) -> Result<Option<Texts>, Error> {
        let (each, all) = (pool[0].len(), pool.iter().map(Vec::len).sum());
        let Some(pick) = &self.request.texts else {
            let is_file_each = self.flat_classes.is_none() && self.arrays.len() == each;
            return Ok(is_file_each.then(|| {
                Texts::Shared(self.arrays.iter().map(|array| stem(&array.name)).collect())
            }));
        };
        let counts = if is_even { vec![each, all] } else { vec![all] };
        let Named { name, list } = shelf.list("prompts' texts", pick, Purpose::Texts, &counts)?;
        if !counts.contains(&list.items.len()) {
            let templates = if is_even { format!("{each} a class, or ") } else { String::new() };
            refuse!(
                "{name}: It has {} texts, but the prompts are {templates}{all} in all.",
                list.items.len()
            );
        }
        if list.items.len() != all {
            return Ok(Some(Texts::Shared(list.items)));
        }
        // Texts that stand under their classes follow those, and any others follow the rows.
        let rows_of = |(key, count): &(String, usize)| {
            classes.position(key).map(|class| &pool[class]).filter(|own| own.len() == *count)
        };
        let grouped: Option<Vec<&Vec<usize>>> = list.groups.iter().map(rows_of).collect();
        let mut texts = list.items.clone();
        for (&row, text) in grouped.into_iter().flatten().flatten().zip(list.items) {
            texts[row] = text;
        }
        Ok(Some(Texts::Own(texts)))
    }
}

/// An array's name, without its folders or its file's extension.
fn stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = name
        .split_once(':')
        .map(|(_, array)| array)
        .or(name.rsplit_once('.').map(|(stem, _)| stem));
    stem.unwrap_or(name).into()
}

/// All their rows. Each array is freed once it is copied.
fn joined(mut arrays: Vec<Embeddings>) -> Matrix {
    let mut all = arrays.remove(0).matrix;
    all.values.reserve_exact(arrays.iter().map(|array| array.matrix.values.len()).sum());
    arrays.into_iter().for_each(|array| all.values.extend(array.matrix.values));
    all
}
