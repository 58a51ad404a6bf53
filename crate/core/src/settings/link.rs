//! Links: an experiment in readable words after a `#`, and a stamp of the results that it gave.

use std::fmt;

use percent_encoding::percent_decode_str;
use serde::Serialize;

use super::{Engine, Experiment, Preset, Setting, Worlds};
use crate::problem::quoted;
use crate::{NUMERICS_REVISION, Problem};

/// The link format that this release writes. A version's defaults and presets never change.
pub const FORMAT_VERSION: u32 = 1;

/// Where the lab is published, if the build set `ZSLAB_PUBLIC_URL`.
pub const PUBLIC_ADDRESS: Option<&str> = option_env!("ZSLAB_PUBLIC_URL");

/// What a link may hold for the page alone: a lesson, and how the page is shown. No result reads them.
const PAGE_OPTIONS: [&str; 5] = ["lesson", "step", "mode", "panel", "controls"];

const MAX_LENGTH: usize = 16_000;
const FINGERPRINT_DIGITS: usize = 12;

/// A 48-bit hash, which tells one text from another.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    use std::hash::Hasher;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    let hash = hasher.finish();
    (hash ^ (hash >> 48)) & 0xffff_ffff_ffff
}

/// The [`hash`] of `bytes`, as a link spells it.
pub(super) fn fingerprint(bytes: &[u8]) -> String {
    format!("{:0FINGERPRINT_DIGITS$x}", hash(bytes))
}

/// What the CPU engine gave when a link was made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    /// The numerics revision that ran.
    pub numerics: u32,
    /// A short hash of the rows.
    pub fingerprint: String,
}

impl Stamp {
    /// The stamp of rows that this release computed, given as CSV. The fingerprint is that of the
    /// rows with every number in plain decimals, so it does not depend on the use of exponents.
    pub fn of(csv: &str) -> Self {
        let mut plain = String::new();
        for field in csv.split_inclusive([',', '\n']) {
            let text = field.trim_end_matches([',', '\n']);
            match text.parse::<f64>() {
                Ok(number) if number.is_finite() => {
                    plain += &format!("{number}{}", &field[text.len()..])
                }
                _ => plain += field,
            }
        }
        Self { numerics: NUMERICS_REVISION, fingerprint: fingerprint(plain.as_bytes()) }
    }

    fn read(numerics: Option<&str>, fingerprint: Option<&str>) -> Result<Option<Self>, Problem> {
        if numerics.or(fingerprint).is_none() {
            return Ok(None);
        }
        let is_whole = |text: &&str| {
            text.len() == FINGERPRINT_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        match (numerics.and_then(|text| text.parse().ok()), fingerprint.filter(is_whole)) {
            (Some(numerics), Some(text)) => {
                Ok(Some(Self { numerics, fingerprint: text.to_ascii_lowercase() }))
            }
            _ => Err(Problem::new(format!(
                "The link's record of its results is incomplete: it needs numerics, a whole number, \
                 and a fingerprint of {FINGERPRINT_DIGITS} hexadecimal digits. Was it cut short?"
            ))),
        }
    }
}

/// How a run compares with the one that its link records.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Verdict {
    /// Whether the rows are identical to the bit. It is absent if the link does not promise that.
    pub same: Option<bool>,
    /// The verdict and its reason, in a sentence or two.
    pub message: String,
}

/// An experiment that can be shared.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// What to run.
    pub experiment: Experiment,
    /// The stamp of the experiment's results on the CPU, if it has run there.
    pub stamp: Option<Stamp>,
}

impl Link {
    /// Reads a URL, or just its fragment. Gives all that could be read, and a problem for the rest.
    /// An address with no settings in it means Figure 2.
    pub fn read(text: &str, worlds: &Worlds) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let text = if text.len() > MAX_LENGTH {
            let length = text.len();
            problems.push(Problem::new(format!(
                "The link has {length} characters, but the limit is {MAX_LENGTH}."
            )));
            ""
        } else {
            text
        };

        let fragment = fragment(text);
        let (mut assignments, mut numerics, mut fingerprint) = (Vec::new(), None, None);
        let mut parts = parts(&fragment).filter(|part| page_option(part).is_none()).peekable();
        let start = if parts.peek().is_none() { Preset::Figure2 } else { Preset::Custom };
        for part in parts {
            match part.split_once('=') {
                Some(("v", version)) => problems.extend(version_problem(version)),
                Some(("numerics", text)) => numerics = Some(text),
                Some(("fingerprint", text)) => fingerprint = Some(text),
                _ => assignments.push(part),
            }
        }

        let (experiment, unread) =
            Experiment::of(start).in_worlds(worlds).with_readable(&assignments);
        problems.extend(unread);
        let stamp = Stamp::read(numerics, fingerprint).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        // What is left of a damaged link is another experiment, which the stamp does not describe.
        (Self { experiment, stamp: stamp.filter(|_| problems.is_empty()) }, problems)
    }

    /// The names and values that a link holds for the page alone, which [`Link::read`] passes over.
    pub fn page_options(text: &str) -> Vec<(String, String)> {
        let fragment = if text.len() > MAX_LENGTH { String::new() } else { fragment(text) };
        parts(&fragment)
            .filter_map(page_option)
            .map(|(name, value)| (name.into(), value.into()))
            .collect()
    }

    /// Parses a fully valid link, whose world is built in or contained in the link.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::parse_in(text, &Worlds::default())
    }

    /// Parses a fully valid link, which may name one of `worlds`.
    pub fn parse_in(text: &str, worlds: &Worlds) -> Result<Self, Problem> {
        let (link, problems) = Self::read(text, worlds);
        Problem::all_of(problems).map(|()| link)
    }

    /// Applies `name=value` assignments. The stamp stays only while it describes the same rows.
    pub fn with<'a>(
        &self,
        assignments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Problem> {
        let experiment = self.experiment.with(assignments)?;
        let same_rows = experiment.rows_key() == self.experiment.rows_key();
        Ok(Self { experiment, stamp: self.stamp.clone().filter(|_| same_rows) })
    }

    /// Keeps at most two swept settings, which is what a chart can show, and gives a problem for
    /// each of the others.
    pub fn keep_two_axes(&mut self) -> Vec<Problem> {
        let problems = self.experiment.keep_two_axes();
        self.stamp = self.stamp.take().filter(|_| problems.is_empty());
        problems
    }

    /// The link to share after a run that gave `csv`, on the CPU alone or with WebGPU.
    pub fn after_run(&self, csv: &str, engine: Engine) -> Self {
        let (experiment, _) = self.experiment.with_readable(&[&format!("engine={engine}")]);
        Self { experiment, stamp: (engine == Engine::Cpu).then(|| Stamp::of(csv)) }
    }

    /// Compares a run, given by its [`Link::after_run`], with the one that this link records.
    pub fn verdict(&self, run: &Self) -> Option<Verdict> {
        const ROUNDING: &str =
            "the same data, initial weights and batches, but not the same rounding";
        let (same, message) = match (&self.stamp, &run.stamp) {
            (None, _) if self.experiment.first().engine != Engine::WebGpu => return None,
            (None, None) => (None, format!("A WebGPU link reproduces {ROUNDING}.")),
            (None, Some(_)) => (
                None,
                format!(
                    "The link asks for WebGPU, but this run was on the CPU. It used {ROUNDING}."
                ),
            ),
            (Some(_), None) => (
                None,
                format!(
                    "The link was made on the CPU, but this run was on WebGPU. It used {ROUNDING}."
                ),
            ),
            (Some(then), Some(now)) if then.fingerprint == now.fingerprint => (
                Some(true),
                "This run gave the same results as the link's, to the last bit.".into(),
            ),
            (Some(then), Some(now)) if then.numerics != now.numerics => {
                let cause = match then.numerics < now.numerics {
                    true => "a result was corrected in this release",
                    false => "the link comes from a newer release, which may have corrected them",
                };
                let message = format!(
                    "The results differ from the link's, because {cause}. The link was made with \
                     numerics revision {}, and this release has revision {}.",
                    then.numerics, now.numerics
                );
                (Some(false), message)
            }
            (Some(then), Some(now)) => (
                Some(false),
                format!(
                    "The results differ from the link's: their fingerprint is {}, not {}. The numerics \
                 revision matches, so the link was probably edited after it was made.",
                    now.fingerprint, then.fingerprint
                ),
            ),
        };
        Some(Verdict { same, message })
    }
}

impl From<Experiment> for Link {
    fn from(experiment: Experiment) -> Self {
        Self { experiment, stamp: None }
    }
}

/// The fragment, with its `#`.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#v={FORMAT_VERSION}")?;
        for assignment in self.experiment.changes() {
            write!(f, "&{assignment}")?;
        }
        match &self.stamp {
            Some(stamp) => {
                write!(f, "&numerics={}&fingerprint={}", stamp.numerics, stamp.fingerprint)
            }
            None => Ok(()),
        }
    }
}

/// What follows the `#`, with the encodings and line breaks of chat and mail programs undone.
fn fragment(text: &str) -> String {
    // A redirect holds the whole address, encoded, in one of its own parameters.
    let is_address = |part: &&str| part.contains("%23") || part.contains("%2523");
    let wrapped =
        (text.contains('?') && !text.contains('#')).then(|| text.split('&').find(is_address));
    let mut text = wrapped.flatten().unwrap_or(text).to_owned();
    for _ in 0..3 {
        text = percent_decode_str(&text).decode_utf8_lossy().replace("&amp;", "&");
    }
    text.retain(|c| !c.is_whitespace() && !matches!(c, '\\' | '\u{ad}' | '\u{200b}'..='\u{200f}'));
    let fragment = match text.rsplit_once('#') {
        Some((_, fragment)) => fragment.to_owned(),
        None if text.contains("://") => settings_in_query(&text),
        None => text,
    };
    // Browsers append highlighted text after this mark.
    fragment.split(":~:").next().unwrap_or_default().to_owned()
}

fn parts(fragment: &str) -> impl Iterator<Item = &str> {
    fragment.split(['&', '?']).map(unpunctuated).filter(|part| is_ours(part))
}

fn page_option(part: &str) -> Option<(&str, &str)> {
    part.split_once('=').filter(|(name, _)| PAGE_OPTIONS.contains(name))
}

/// People write `?` for `#`. Any other parameter there is the host's own.
fn settings_in_query(url: &str) -> String {
    let is_setting =
        |part: &&str| part.split_once('=').is_some_and(|(name, _)| Setting::position(name).is_ok());
    url.split(['?', '&']).skip(1).filter(is_setting).collect::<Vec<_>>().join("&")
}

/// Drops trailing punctuation, which belongs to the sentence around a link.
fn unpunctuated(part: &str) -> &str {
    part.trim_start_matches(|c| "([{<\"'“‘«`*".contains(c))
        .trim_end_matches(|c| ".,;:!)]}>\"'”’»`*/。）".contains(c))
}

fn is_ours(part: &str) -> bool {
    const FAMILIES: &[&str] = &["utm_", "mc_", "_hs", "mtm_", "pk_", "_ga", "_gl", "mkt_", "vero_"];
    const NAMES: &[&str] =
        &["igshid", "igsh", "si", "ref", "ref_src", "trk", "usp", "gbraid", "wbraid"];
    let name = part.split('=').next().unwrap_or_default();
    let is_tracking = name.ends_with("clid")
        || NAMES.contains(&name)
        || FAMILIES.iter().any(|family| name.starts_with(family));
    !part.is_empty() && !is_tracking
}

fn version_problem(version: &str) -> Option<Problem> {
    (version.parse() != Ok(FORMAT_VERSION)).then(|| {
        Problem::new(format!(
            "The link has format version {}, but this release reads version {FORMAT_VERSION}. \
             It may come from a newer release of the lab.",
            quoted(version)
        ))
    })
}
