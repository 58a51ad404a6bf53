//! Reads and checks a world's file. Each error names the place of the fault.

use super::FiniteWorld;
use super::json::{self, Json};
use crate::Problem;
use crate::problem::{nearest, quoted};

/// The most bytes of a world's file.
pub const MAX_FILE_BYTES: usize = 40_000_000;
/// The most images of a finite world, and the most captions.
pub const MAX_NAMES: usize = 1000;
/// The most labels of a finite world.
pub const MAX_LABELS: usize = 100;
/// The most that images × labels × captions may be.
pub const MAX_WEIGHTS: usize = 1_000_000;

const MAX_NAME_LENGTH: usize = 300;
const MAX_PROBLEMS: usize = 8;

const KEYS: [&str; 6] = ["images", "labels", "captions", "joint", "prompts", "pretraining_images"];
/// The keys under which authors may keep notes. Any other key may be a misspelt table, and is refused.
const NOTES: [&str; 7] =
    ["name", "title", "description", "comment", "_comment", "notes", "$schema"];

/// One axis of a table: what it runs over, and their names.
type Axis<'a> = (&'static str, &'a [String]);

impl FiniteWorld {
    /// Reads a world's JSON, in UTF-8.
    pub fn read(file: &[u8]) -> Result<Self, Problem> {
        let entries = entries(file)?;
        let mut check = Check::default();
        check.keys(&entries);
        let [images, labels, captions, joint, prompts, pretraining_images] = KEYS.map(|key| {
            let entry = entries.iter().find(|(name, _)| name == key);
            entry.map(|(_, value)| value).filter(|value| !matches!(value, Json::Null))
        });
        let images = check.names("images", images, MAX_NAMES);
        let labels = check.names("labels", labels, MAX_LABELS);
        let captions = check.names("captions", captions, MAX_NAMES);
        let size = images.len() * labels.len() * captions.len();
        if size > MAX_WEIGHTS {
            check.fail(format!(
                "images × labels × captions is {size}, but the limit is {MAX_WEIGHTS}"
            ));
        }
        if joint.is_none() {
            check.fail(
                "The world has no joint, the table of weights by image, label and caption".into(),
            );
        }
        check.finish()?;

        let axes: [Axis; 3] = [("image", &images), ("label", &labels), ("caption", &captions)];
        let joint = joint.map(|table| check.table("joint", table, &axes)).unwrap_or_default();
        let prompts = prompts.map(|table| check.table("prompts", table, &axes[1..]));
        let pretraining_images =
            pretraining_images.map(|table| check.table("pretraining_images", table, &axes[..1]));
        check.finish()?;

        let notes = entries.iter().filter(|(key, _)| NOTES.contains(&key.as_str()));
        let notes = notes.map(|(key, value)| (key.clone(), value.compact())).collect();
        let world = Self { images, labels, captions, joint, prompts, pretraining_images, notes };
        check.support(&world);
        check.finish().map(|()| world)
    }
}

fn entries(file: &[u8]) -> Result<Vec<(String, Json)>, Problem> {
    let refuse = |reason: String| Err(Problem::new(format!("The file {reason}.")));
    if file.len() > MAX_FILE_BYTES {
        return refuse(format!("is larger than the limit of {} MB", MAX_FILE_BYTES / 1_000_000));
    }
    let text = match std::str::from_utf8(file) {
        Ok(text) if text.trim().is_empty() => return refuse("is empty".into()),
        Ok(text) => text,
        Err(_) => return refuse("is not text in UTF-8. Save it as UTF-8".into()),
    };
    match Json::parse(text) {
        Ok(Json::Object(entries)) => Ok(entries),
        Ok(other) => refuse(format!(
            "holds {}, but a world is an object with images, labels, captions and joint",
            other.describe()
        )),
        Err(error) => refuse(format!("is not valid JSON: {error}")),
    }
}

#[derive(Default)]
struct Check {
    problems: Vec<Problem>,
    count: usize,
}

impl Check {
    fn fail(&mut self, message: String) {
        self.count += 1;
        if self.count <= MAX_PROBLEMS {
            self.problems.push(Problem::new(message + "."));
        }
    }

    fn finish(&mut self) -> Result<(), Problem> {
        if self.count > MAX_PROBLEMS {
            self.problems.push(Problem::new(format!("And {} more.", self.count - MAX_PROBLEMS)));
        }
        Problem::all_of(std::mem::take(&mut self.problems))
    }

    fn keys(&mut self, entries: &[(String, Json)]) {
        let unknown =
            entries.iter().filter(|(key, _)| !KEYS.iter().chain(&NOTES).any(|k| k == key));
        for (key, _) in unknown.take(MAX_PROBLEMS) {
            let guess = nearest(key, KEYS.into_iter());
            self.fail(format!(
                "A world has no part called {}. The closest match is {guess}",
                quoted(key)
            ));
        }
        for key in KEYS {
            if entries.iter().filter(|(name, _)| name == key).count() > 1 {
                self.fail(format!("{key} is given twice"));
            }
        }
    }

    fn names(&mut self, key: &str, list: Option<&Json>, most: usize) -> Vec<String> {
        let fault = match list {
            Some(Json::List(items)) if (1..=most).contains(&items.len()) => {
                let mut names = Vec::new();
                items.iter().for_each(|item| self.name(key, item, &mut names));
                return names;
            }
            Some(Json::List(items)) => format!("has {} names", items.len()),
            Some(other) => format!("is {}", other.describe()),
            None => "is missing".into(),
        };
        self.fail(format!("{key} {fault}, but it must be a list of 1 to {most} names"));
        Vec::new()
    }

    fn name(&mut self, key: &str, item: &Json, names: &mut Vec<String>) {
        let name = match item {
            Json::Text(text) => text.clone(),
            Json::Number(value) => json::number(*value),
            _ => String::new(),
        };
        let place = format!("{key}[{}] is {}", names.len(), item.describe());
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_LENGTH {
            self.fail(format!(
                "{place}, but a name must be text of 1 to {MAX_NAME_LENGTH} characters"
            ));
        } else if let Some(first) = names.iter().position(|other| other.trim() == name.trim()) {
            self.fail(format!("{place}, and so is {key}[{first}]. Names must differ"));
        }
        names.push(name);
    }

    fn table(&mut self, key: &str, table: &Json, axes: &[Axis]) -> Vec<f64> {
        let (before, mut weights) = (self.count, Vec::new());
        self.walk(key, table, axes, &mut Vec::new(), &mut weights);
        if self.count == before && weights.iter().all(|&weight| weight == 0.0) {
            self.fail(format!("Every weight of {key} is 0, but at least one must be positive"));
        }
        weights
    }

    /// Reads what lies at the position `at` of a table.
    fn walk(
        &mut self,
        key: &str,
        json: &Json,
        axes: &[Axis],
        at: &mut Vec<usize>,
        weights: &mut Vec<f64>,
    ) {
        let fault = match (axes.get(at.len()), json) {
            (Some((_, names)), Json::List(items)) if items.len() == names.len() => {
                for (position, item) in items.iter().enumerate() {
                    at.push(position);
                    self.walk(key, item, axes, at, weights);
                    at.pop();
                }
                return;
            }
            (Some((noun, names)), _) => {
                let found = match json {
                    Json::List(items) => format!("has length {}", items.len()),
                    other => format!("is {}", other.describe()),
                };
                format!("{found}, but it must be a list of {}, one for each {noun}", names.len())
            }
            (None, _) => match weight(json) {
                Some(weight) => return weights.push(weight),
                None if matches!(json, Json::Text(text) if text.contains(',')) => format!(
                    "is {}, but a weight cannot contain commas. Write 0.5 for a half, and 10000 for ten thousand",
                    json.describe()
                ),
                None => {
                    format!(
                        "is {}, but a weight must be a finite number, 0 or greater",
                        json.describe()
                    )
                }
            },
        };
        self.fail(format!("{} {fault}", place(key, axes, at)));
    }

    /// Checks that pre-training (Q) has weight on exactly the images that evaluation (P) has.
    fn support(&mut self, world: &FiniteWorld) {
        let rows = world.joint.chunks(world.labels.len() * world.captions.len());
        for (image, (row, &weight)) in
            rows.zip(world.pretraining_images.iter().flatten()).enumerate()
        {
            let occurs = row.iter().any(|&weight| weight > 0.0);
            if occurs != (weight > 0.0) {
                let place = place("pretraining_images", &[("image", &world.images)], &[image]);
                let (must, has) = if occurs { ("be positive", "some") } else { ("be 0", "no") };
                let found = json::number(weight);
                self.fail(format!("{place} is {found}, but it must {must}, as that image has {has} weight in joint"));
            }
        }
    }
}

/// Spreadsheets and forms give numbers as text.
fn weight(json: &Json) -> Option<f64> {
    let value = match json {
        Json::Number(value) => *value,
        Json::Text(text) => text.trim().parse().ok()?,
        _ => return None,
    };
    // Adding zero turns −0 into 0.
    (value >= 0.0 && value.is_finite()).then_some(value + 0.0)
}

/// Names a place in a table, as in `joint[1][0] (image "b", label "p")`.
fn place(key: &str, axes: &[Axis], at: &[usize]) -> String {
    let indices: String = at.iter().map(|position| format!("[{position}]")).collect();
    let names: Vec<String> = axes
        .iter()
        .zip(at)
        .map(|((noun, names), &i)| format!("{noun} {}", quoted(&names[i])))
        .collect();
    if at.is_empty() { key.into() } else { format!("{key}{indices} ({})", names.join(", ")) }
}
