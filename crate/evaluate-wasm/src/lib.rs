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
    /// The sets of prompts for the next call of `load`.
    sets: Vec<PromptEmbeddings>,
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
        self.sets.push(PromptEmbeddings { name, kind, embeddings, classes, texts });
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
        let labels = labels.iter().map(|&label| label.try_into().ok()).collect();
        let dataset = Dataset {
            width,
            images,
            labels,
            keys,
            classes,
            sets: std::mem::take(&mut self.sets),
            captions,
        };
        self.evaluation = Some(Evaluation::new(dataset, Default::default())?);
        Ok(())
    }

    /// Forgets the results and takes new settings, but keeps the arrays.
    pub fn restart(&mut self, settings: &str) -> Result<(), JsError> {
        Ok(self.evaluation()?.restart(serde_json::from_str(settings)?)?)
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

    /// Adds probes, the spectrum and advice.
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
