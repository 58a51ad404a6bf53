//! JavaScript bindings of the evaluation of users' embeddings. Requests and reports cross as JSON,
//! and files stay in JavaScript, which hands over their bytes a piece at a time.
//!
//! This source is built twice: here without the large readers, and in `evaluate-large-wasm` with them.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Read, Seek, SeekFrom};

use serde_json::Value;
use wasm_bindgen::prelude::*;
use zeroshot_evaluate::{Dataset, Evaluation, Host, Kind, PromptEmbeddings, Refusal};
use zeroshot_files::{File, Reader, Source};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** What the module needs of its worker. */
export interface Outside {
  /** Copies up to as many of a file's bytes as fit, and gives their count. */
  read(file: number, offset: number, into: Uint8Array): number;
  report(share: number): void;
}"#;

#[wasm_bindgen]
extern "C" {
    /// What the module needs of its worker.
    #[wasm_bindgen(typescript_type = "Outside")]
    pub type Outside;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Outside, file: usize, offset: f64, into: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(method)]
    fn report(this: &Outside, share: f64);
}

// Sources may be shared between threads, and JavaScript's values may not.
thread_local!(static OUTSIDE: RefCell<Outside> = RefCell::new(JsValue::UNDEFINED.unchecked_into()));

const HOST: Host = Host::new(1, &|share| OUTSIDE.with_borrow(|outside| outside.report(share)));

/// Connects the module to its worker. It must be called before anything else.
#[wasm_bindgen]
pub fn connect(outside: Outside) {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    OUTSIDE.set(outside);
}

/// A position in one of the worker's files.
#[derive(Clone, Copy)]
struct Cursor {
    file: usize,
    bytes: u64,
    at: u64,
}

impl Source for Cursor {
    fn reader(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(Box::new(*self))
    }
}

impl Read for Cursor {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = OUTSIDE.with_borrow(|outside| outside.read(self.file, self.at as f64, into));
        let count =
            read.map_err(|_| io::Error::other("it may have changed since it was chosen"))?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => self.bytes.checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

/// Whether one of the worker's files can be read only by the module with the large readers.
#[wasm_bindgen(js_name = needsLargeReaders)]
pub fn needs_large_readers(file: usize, bytes: f64) -> bool {
    zeroshot_files::needs_large_readers(&Cursor { file, bytes: bytes as u64, at: 0 })
}

/// The files that the worker has opened, by their numbers, and the evaluation that is under way.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    files: HashMap<usize, File>,
    /// What has been added for the next call of `load`.
    added: Dataset,
    evaluation: Option<Evaluation>,
}

#[wasm_bindgen]
impl Session {
    /// A session without files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens a file unless it is open already, and gives the outlines of what it holds.
    pub fn open(&mut self, file: usize, name: &str, bytes: f64) -> Result<String, JsError> {
        if let Entry::Vacant(place) = self.files.entry(file) {
            place.insert(File::open(name, Cursor { file, bytes: bytes as u64, at: 0 })?);
        }
        let outlines: Vec<_> =
            self.files[&file].entries().iter().map(|entry| entry.outline()).collect();
        Ok(json(&outlines)?)
    }

    /// Proposes a role for each part of some open files.
    pub fn assign(&self, files: &[usize], chosen: &str, answers: &str) -> Result<String, JsError> {
        let (chosen, answers): (Vec<_>, _) =
            (serde_json::from_str(chosen)?, serde_json::from_str(answers)?);
        Ok(json(&zeroshot_evaluate::assign(&self.opened(files)?, &chosen, &answers))?)
    }

    /// The classes, and the label that an open table gives each of the photos at `paths`.
    #[wasm_bindgen(js_name = labelsOf)]
    pub fn labels_of(
        &self,
        file: usize,
        paths: Vec<String>,
        classes: Vec<String>,
    ) -> Result<String, JsError> {
        let (files, answers) = (self.opened(&[file])?, Default::default());
        match zeroshot_evaluate::labels_of(&files, &0.into(), &paths, &classes, &answers) {
            Ok(found) => Ok(json(&found)?),
            Err(Refusal::Ambiguous(question)) => {
                Err(JsError::new(&format!("{} Keep one column of class names.", question.text)))
            }
            Err(Refusal::Invalid(error)) => Err(error.into()),
        }
    }

    /// Starts an evaluation of some open files. Gives the question, if they raise one.
    pub fn read(&mut self, files: &[usize], request: &str) -> Result<Option<String>, JsError> {
        self.evaluation = None;
        match Evaluation::read(&self.opened(files)?, &serde_json::from_str(request)?, HOST) {
            Ok(evaluation) => self.evaluation = Some(evaluation),
            Err(Refusal::Ambiguous(question)) => {
                return Ok(Some(json(&question)?));
            }
            Err(Refusal::Invalid(error)) => return Err(error.into()),
        }
        Ok(None)
    }

    /// Adds a set of prompts for the next call of `load`.
    #[wasm_bindgen(js_name = addPrompts)]
    pub fn add_prompts(
        &mut self,
        name: String,
        kind: Option<String>,
        embeddings: Vec<f32>,
        classes: Vec<usize>,
        texts: Vec<String>,
    ) {
        let kind = Kind::ALL.into_iter().find(|known| Some(known.name()) == kind.as_deref());
        self.added.sets.push(PromptEmbeddings { name, kind, embeddings, classes, texts });
    }

    /// Adds training images and groups, each of which may be empty, for the next call of `load`.
    #[wasm_bindgen(js_name = addExtras)]
    pub fn add_extras(
        &mut self,
        train_images: Vec<f32>,
        train_labels: &[i32],
        image_groups: Vec<String>,
        class_groups: Vec<String>,
    ) {
        let own = &mut self.added;
        (own.train_images, own.train_labels) = (train_images, optional(train_labels));
        (own.image_groups, own.class_groups) = (image_groups, class_groups);
    }

    /// Starts an evaluation of plain arrays, with the default settings. A negative label means none.
    pub fn load(
        &mut self,
        width: usize,
        images: Vec<f32>,
        labels: &[i32],
        keys: Vec<String>,
        classes: Vec<String>,
        captions: Option<Vec<f32>>,
    ) -> Result<(), JsError> {
        self.evaluation = None;
        let (labels, added) = (optional(labels), std::mem::take(&mut self.added));
        let dataset = Dataset { width, images, labels, keys, classes, captions, ..added };
        self.evaluation = Some(Evaluation::new(dataset, Default::default())?);
        Ok(())
    }

    /// Takes new settings, a target, and pairs of an image and its added label. The arrays are kept.
    pub fn restart(
        &mut self,
        settings: &str,
        target: Option<f64>,
        labels: &[usize],
    ) -> Result<(), JsError> {
        let evaluation = self.evaluation()?;
        evaluation.restart(serde_json::from_str(settings)?)?;
        evaluation.add_labels(labels.as_chunks().0)?;
        Ok(evaluation.set_target(target)?)
    }

    /// Adds accuracies and mistakes.
    pub fn score(&mut self) -> Result<(), JsError> {
        self.evaluation().map(|own| own.score(HOST))
    }

    /// Adds curves, and the best and worst prompts.
    #[wasm_bindgen(js_name = varyPrompts)]
    pub fn vary_prompts(&mut self) -> Result<(), JsError> {
        self.evaluation().map(|own| own.vary_prompts(HOST))
    }

    /// Adds what labels would gain, probes, the spectrum and advice.
    pub fn probe(&mut self) -> Result<(), JsError> {
        self.evaluation().map(|own| own.probe(HOST))
    }

    /// What has been found so far.
    pub fn report(&mut self) -> Result<String, JsError> {
        Ok(Value::from(self.evaluation()?.report().json()).to_string())
    }

    /// The same report, as `zslab evaluate` prints it.
    pub fn saved(&mut self) -> Result<String, JsError> {
        Ok(self.evaluation()?.report().saved())
    }

    /// Each image's key, or nothing.
    pub fn keys(&mut self) -> Result<Vec<String>, JsError> {
        Ok(self.evaluation()?.keys().to_vec())
    }

    /// Each image's fingerprint.
    pub fn fingerprints(&mut self) -> Result<Vec<u32>, JsError> {
        Ok(self.evaluation()?.fingerprints())
    }

    /// The images in the order in which to label them.
    #[wasm_bindgen(js_name = labellingOrder)]
    pub fn labelling_order(&mut self) -> Result<Vec<usize>, JsError> {
        Ok(self.evaluation()?.labelling_order())
    }

    /// Five numbers for each image: its label or -1, and the best two classes of a set with their scores.
    pub fn predictions(&mut self, set: usize) -> Result<Vec<f32>, JsError> {
        let mut numbers = Vec::new();
        for own in self.evaluation()?.predictions(set) {
            let label = own.label.map_or(-1.0, |label| label as f32);
            numbers.extend([
                label,
                own.predicted as f32,
                own.score,
                own.runner_up as f32,
                own.runner_up_score,
            ]);
        }
        Ok(numbers)
    }

    /// The hits of each image, for one later step of the outlook after another.
    #[wasm_bindgen(js_name = hitsOfSteps)]
    pub fn hits_of_steps(&mut self) -> Result<Vec<f32>, JsError> {
        Ok(self.evaluation()?.hits_of_steps().concat())
    }

    /// The first set's predictions, as a CSV table.
    #[wasm_bindgen(js_name = predictionsCsv)]
    pub fn predictions_csv(&mut self) -> Result<String, JsError> {
        Ok(self.evaluation()?.predictions_csv())
    }

    /// The prompts of the best wording and their class vectors, as JSON.
    #[wasm_bindgen(js_name = chosenPrompts)]
    pub fn chosen_prompts(&mut self) -> Result<Option<String>, JsError> {
        Ok(self.evaluation()?.chosen_prompts())
    }

    fn evaluation(&mut self) -> Result<&mut Evaluation, JsError> {
        self.evaluation.as_mut().ok_or_else(|| JsError::new("No evaluation has been started."))
    }

    fn opened(&self, files: &[usize]) -> Result<Vec<File>, JsError> {
        let opened: Option<_> = files.iter().map(|file| self.files.get(file).cloned()).collect();
        opened.ok_or_else(|| JsError::new("A file has not been opened."))
    }
}

/// Whether a path inside a dropped folder may hold data.
#[wasm_bindgen(js_name = isDataFile)]
pub fn is_data_file(path: &str) -> bool {
    zeroshot_evaluate::is_data_file(path)
}

/// A negative label means none.
fn optional(labels: &[i32]) -> Vec<Option<usize>> {
    labels.iter().map(|&label| label.try_into().ok()).collect()
}

/// One image's cosine similarity to each prompt and to each class.
#[wasm_bindgen]
pub fn similarities(image: &[f32], prompts: &[f32], classes: &[usize]) -> Result<String, JsError> {
    Ok(json(&zeroshot_evaluate::similarities(image, prompts, classes)?)?)
}

/// Going through a `Value` saves a second serialiser in the download.
fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_value(value)?.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_seeks_from_the_start_the_end_and_its_position() {
        let mut cursor = Cursor { file: 0, bytes: 10, at: 0 };
        let moves =
            [SeekFrom::Start(3), SeekFrom::Current(2), SeekFrom::End(-1), SeekFrom::Current(-10)];
        assert_eq!(moves.map(|to| cursor.seek(to).ok()), [Some(3), Some(5), Some(9), None]);
    }
}
