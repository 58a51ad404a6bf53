//! JavaScript bindings of the evaluation of users' embeddings. Requests and reports cross as JSON,
//! and files stay in JavaScript, which hands over their bytes a piece at a time.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom};

use serde_json::Value;
use wasm_bindgen::prelude::*;
use zeroshot_evaluate::Host;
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

/// Must come first.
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

fn open(file: usize, name: &str, bytes: f64) -> Result<File, JsError> {
    Ok(File::open(name, Cursor { file, bytes: bytes as u64, at: 0 })?)
}

/// What one of the worker's files holds.
#[wasm_bindgen]
pub fn outlines(file: usize, name: &str, bytes: f64) -> Result<String, JsError> {
    Ok(serde_json::to_string(&open(file, name, bytes)?.outlines())?)
}

/// An evaluation of the worker's files.
#[wasm_bindgen]
pub struct Evaluation(zeroshot_evaluate::Evaluation);

#[wasm_bindgen]
impl Evaluation {
    /// Reads and checks them, given each one's name and size.
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>, sizes: &[f64], request: &str) -> Result<Evaluation, JsError> {
        let files = names
            .iter()
            .zip(sizes)
            .enumerate()
            .map(|(file, (name, &bytes))| open(file, name, bytes));
        let (request, files) =
            (serde_json::from_str(request)?, files.collect::<Result<Vec<_>, _>>()?);
        Ok(Self(zeroshot_evaluate::Evaluation::read(&files, &request, HOST)?))
    }

    /// Adds accuracies and mistakes.
    pub fn score(&mut self) {
        self.0.score(HOST);
    }

    /// Adds curves, and the best and worst prompts.
    #[wasm_bindgen(js_name = varyPrompts)]
    pub fn vary_prompts(&mut self) {
        self.0.vary_prompts(HOST);
    }

    /// Adds probes, the spectrum and advice.
    pub fn probe(&mut self) {
        self.0.probe(HOST);
    }

    /// What has been found so far.
    pub fn report(&self) -> String {
        Value::from(self.0.report().json()).to_string()
    }

    /// The same, as `zslab evaluate` prints it.
    pub fn saved(&self) -> String {
        self.0.report().saved()
    }
}
