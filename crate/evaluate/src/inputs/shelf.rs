//! The files, and a record of what has been taken from them.

use zeroshot_files::{Error, File, List, Purpose, refuse};

use super::Embeddings;
use crate::report::{FileRecord, Input};
use crate::{Host, Pick};

pub(super) struct Shelf<'a> {
    files: &'a [File],
    pub(super) inputs: Vec<Input>,
    pub(super) notes: Vec<String>,
}

/// A list, and what to call it in messages.
pub(super) struct Named {
    pub(super) name: String,
    pub(super) list: List,
}

enum Loaded {
    Array(Embeddings),
    Record(FileRecord),
}

impl<'a> Shelf<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        Self { files, inputs: Vec::new(), notes: Vec::new() }
    }

    /// Some embeddings, and every file's hash. They are read side by side, as both are slow.
    pub(super) fn load(
        &self,
        picks: &[&Pick],
        host: Host,
    ) -> Result<(Vec<Embeddings>, Vec<FileRecord>), Error> {
        let load = |job: usize| match picks.get(job) {
            Some(pick) => {
                let (file, name) = self.find(pick)?;
                Embeddings::new(name, file.array(pick.array.as_deref())?).map(Loaded::Array)
            }
            None => {
                let file = &self.files[job - picks.len()];
                Ok(Loaded::Record(FileRecord {
                    name: file.name().into(),
                    bytes: file.bytes(),
                    sha256: file.sha256()?,
                }))
            }
        };
        let (mut arrays, mut records) = (Vec::new(), Vec::new());
        for loaded in host.map(picks.len() + self.files.len(), load) {
            match loaded? {
                Loaded::Array(array) => arrays.push(array),
                Loaded::Record(record) => records.push(record),
            }
        }
        Ok((arrays, records))
    }

    pub(super) fn list(
        &mut self,
        role: &str,
        pick: &Pick,
        purpose: Purpose,
        counts: &[usize],
    ) -> Result<Named, Error> {
        let (file, name) = self.find(pick)?;
        let list = file.list(pick.array.as_deref(), purpose, counts)?;
        self.record(role, &name, &[list.items.len()], &list.element, &list.notes);
        Ok(Named { name, list })
    }

    pub(super) fn record(
        &mut self,
        role: &str,
        name: &str,
        shape: &[usize],
        element: &str,
        notes: &[String],
    ) {
        self.inputs.push(Input {
            role: role.into(),
            name: name.into(),
            shape: shape.into(),
            element: element.into(),
        });
        self.notes.extend(notes.iter().map(|note| format!("{name}: {note}")));
    }

    fn find(&self, pick: &Pick) -> Result<(&'a File, String), Error> {
        let Some(file) = self.files.get(pick.file) else {
            refuse!("There is no file {}.", pick.file)
        };
        let array = pick.array.iter().map(|array| format!(":{array}"));
        let name: String = [file.name().into()].into_iter().chain(array).collect();
        Ok((file, name.replace(char::is_control, "\u{fffd}")))
    }
}
