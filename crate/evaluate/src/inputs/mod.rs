//! From files to arrays that are known to fit together.

mod classes;
mod embeddings;
mod sets;
mod shelf;

use std::sync::Arc;

use classes::Classes;
use embeddings::Embeddings;
use shelf::Shelf;
use zeroshot_files::{Error, File, Purpose, refuse};

use crate::matrix::Matrix;
use crate::prompts::Prompts;
use crate::report::Understood;
use crate::sampling::Deck;
use crate::{Host, Request};

const MAX_SETS: usize = 8;

/// The images, and what is known of each. Embeddings have length 1.
pub(crate) struct Data {
    pub(crate) images: Matrix,
    pub(crate) captions: Option<Arc<Matrix>>,
    pub(crate) labels: Vec<usize>,
    pub(crate) classes: usize,
    pub(crate) deck: Deck,
}

impl Data {
    /// How many classes have images.
    pub(crate) fn present(&self) -> usize {
        self.classes - classes::absent(&self.labels, self.classes).len()
    }
}

pub(crate) fn read(
    files: &[File],
    request: &Request,
    host: Host,
) -> Result<(Data, Vec<Prompts>, Understood), Error> {
    if !(1..=MAX_SETS).contains(&request.sets.len())
        || request.sets.iter().any(|set| set.prompts.is_empty())
    {
        refuse!("It takes 1 to {MAX_SETS} sets of prompts, each with at least one array.");
    }
    let mut shelf = Shelf::new(files);
    let prompts = request.sets.iter().flat_map(|set| &set.prompts);
    let picks: Vec<_> =
        [&request.images].into_iter().chain(&request.captions).chain(prompts).collect();
    let (mut arrays, files) = shelf.load(&picks, host)?;

    let images = arrays.remove(0).of_images("images", &mut shelf)?;
    let count = images.matrix.height();
    let labels = shelf.list("labels", &request.labels, Purpose::Labels, &[count])?;
    images.check_count(labels.list.items.len(), &format!("labels in {}", labels.name))?;
    let captions = match request.captions {
        Some(_) => Some(arrays.remove(0).of_captions(&images, &mut shelf)?),
        None => None,
    };

    let mut drafts = Vec::new();
    for set in &request.sets {
        let own: Vec<Embeddings> = arrays.drain(..set.prompts.len()).collect();
        drafts.push(sets::Draft::new(set, own, &images, &mut shelf)?);
    }
    let classes = Classes::find(request.classes.as_ref(), &labels, &drafts, &mut shelf)?;
    let labels = classes.of_images(&labels, &mut shelf)?;
    let mut sets: Vec<Prompts> = drafts
        .into_iter()
        .map(|draft| draft.finish(&classes, &mut shelf))
        .collect::<Result<_, _>>()?;

    let deck = Deck::new(&labels, classes.names.len(), request.settings.seed);
    let data = Data { images: images.matrix, captions, labels, classes: classes.names.len(), deck };
    sets.extend(data.captions.clone().map(|captions| Prompts::held_out(captions, &data)));
    for at in 1..sets.len() {
        while sets[..at].iter().any(|set| set.name == sets[at].name) {
            sets[at].name += &format!(" ({})", at + 1);
        }
    }
    let understood = Understood {
        images: count,
        width: data.images.width,
        classes: classes.names,
        inputs: shelf.inputs,
        sets: sets.iter().map(Prompts::outline).collect(),
        notes: shelf.notes,
        files,
    };
    Ok((data, sets, understood))
}
