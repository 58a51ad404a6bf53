//! A seeded property: neither the order of keyed rows nor the form of a file changes the report.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Map, json};
use zeroshot_evaluate::report::Report;
use zeroshot_evaluate::{Dataset, Evaluation, Host, Pick, PromptEmbeddings, PromptSet, Settings};

use crate::writers::{Cells, Columns, FORMATS};
use crate::{Job, around, blocks};

const TEMPLATES: [&str; 3] = ["a {}", "art of the {}", "the blurry {}"];

/// A random model, and the job that saves it in random forms.
struct Trial {
    random: ChaCha8Rng,
    dataset: Dataset,
    job: Job,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (classes, count) = (random.random_range(4..13), random.random_range(30..50));
        let width = classes + random.random_range(1..4);
        let known: Vec<usize> = (0..count).map(|_| random.random_range(0..classes)).collect();
        let mut names: Vec<String> =
            (0..classes).map(|class| format!("red tree {class}")).collect();
        names.shuffle(&mut random);
        let owners = blocks(classes, TEMPLATES.len());
        let embeddings = around(&owners, width, 0.6, seed);
        let dataset = Dataset {
            width,
            images: around(&known, width, 0.9, seed + 1),
            labels: known
                .iter()
                .enumerate()
                .map(|(row, &label)| (row % 9 != 4).then_some(label))
                .collect(),
            classes: names,
            sets: vec![PromptEmbeddings {
                name: "set".into(),
                embeddings,
                classes: owners,
                ..Default::default()
            }],
            ..Dataset::default()
        };
        Self { random, dataset, job: Job::default() }
    }

    fn shuffled(&mut self, count: usize, is_keyed: bool) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        if is_keyed {
            order.shuffle(&mut self.random);
        }
        order
    }

    /// A class's name, in one of the spellings that do not matter.
    fn spelled(&mut self, class: usize) -> String {
        let name = &self.dataset.classes[class];
        [name.clone(), name.to_uppercase(), name.replace(' ', "_"), name.replace(' ', "-")]
            .choose(&mut self.random)
            .unwrap()
            .clone()
    }

    /// Saves the rows `order` of a table in a random format, in one file or in two shards.
    fn save(&mut self, stem: &str, table: &Columns, order: &[usize]) -> Vec<Pick> {
        let (format, shards) =
            (FORMATS.choose(&mut self.random).unwrap(), self.random.random_range(1..3));
        let save = |(at, rows): (usize, &[usize])| {
            let (name, bytes) = table.rows(rows).save(&format!("{stem}_{at}"), format);
            self.job.add(&name, bytes)
        };
        order.chunks(order.len().div_ceil(shards)).enumerate().map(save).collect()
    }

    fn save_images(&mut self) {
        let Dataset { width, images, labels, classes, .. } = self.dataset.clone();
        let (count, is_keyed) = (labels.len(), self.random.random_bool(0.7));
        let keys = match self.random.random() {
            true => {
                ("file", Cells::Texts((0..count).map(|row| format!("img_{row}.jpg")).collect()))
            }
            false => {
                ("id", Cells::Integers((0..count as i64).map(|row| (1 << 40) + 3 * row).collect()))
            }
        };
        let vectors = Cells::Vectors(images.chunks(width).map(Vec::from).collect());
        let order = self.shuffled(count, is_keyed);
        self.job.request.images = match self.random.random_range(0..4) {
            0 if !is_keyed => vec![self.job.add("images.npy", vectors.npy())],
            1 if !is_keyed => {
                vec![self.job.array("transposed.npy", &[width, count], &transposed(&images, width))]
            }
            _ => self.save("images", &Columns(vec![keys.clone(), ("embedding", vectors)]), &order),
        };

        let one_hot = |label: &Option<usize>| {
            (0..classes.len()).map(|class| f32::from(Some(class) == *label)).collect()
        };
        let cells = match self.random.random_range(0..3) {
            0 => Cells::Texts(
                labels
                    .iter()
                    .map(|label| label.map_or_else(String::new, |own| self.spelled(own)))
                    .collect(),
            ),
            1 if !is_keyed => Cells::Vectors(labels.iter().map(one_hot).collect()),
            _ => Cells::Integers(
                labels.iter().map(|label| label.map_or(-1, |own| own as i64)).collect(),
            ),
        };
        let mut order = self.shuffled(count, is_keyed);
        if is_keyed && self.random.random() {
            order.retain(|&row| labels[row].is_some());
        }
        self.job.request.labels =
            match !is_keyed && (matches!(cells, Cells::Vectors(_)) || self.random.random()) {
                true => vec![self.job.add("labels.npy", cells.npy())],
                false => self.save("labels", &Columns(vec![keys, ("label", cells)]), &order),
            };
    }

    fn save_prompts(&mut self) {
        let (width, count) = (self.dataset.width, self.dataset.classes.len());
        let PromptEmbeddings { embeddings, classes, .. } = self.dataset.sets[0].clone();
        let rows: Vec<Vec<f32>> = embeddings.chunks(width).map(Vec::from).collect();
        let of_template = |at: usize| {
            rows[at..].iter().step_by(TEMPLATES.len()).flatten().copied().collect::<Vec<_>>()
        };
        let prompts = match self.random.random_range(0..6) {
            0 => vec![self.job.array("prompts.npy", &[count, TEMPLATES.len(), width], &embeddings)],
            1 => vec![self.job.array(
                "swapped.npy",
                &[3, count, width],
                &[0, 1, 2].map(of_template).concat(),
            )],
            2 => {
                let file = |at: usize| {
                    self.job.array(
                        &format!("t{}.npy", 9 + at),
                        &[width, count],
                        &transposed(&of_template(at), width),
                    )
                };
                [1, 2, 0].map(file).into()
            }
            3 => {
                let member = |class: usize| {
                    (self.dataset.classes[class].replace(' ', "_"), json!(rows[3 * class..][..3]))
                };
                let mut order: Vec<usize> = (0..count).collect();
                order.shuffle(&mut self.random);
                let dictionary: Map<_, _> = order.into_iter().map(member).collect();
                vec![self.job.add("by-class.json", json!(dictionary).to_string())]
            }
            _ => {
                let table = Columns(vec![
                    (
                        "class",
                        Cells::Texts(classes.iter().map(|&class| self.spelled(class)).collect()),
                    ),
                    (
                        "template",
                        Cells::Texts(
                            TEMPLATES.repeat(count).into_iter().map(String::from).collect(),
                        ),
                    ),
                    ("embedding", Cells::Vectors(rows)),
                ]);
                let order = self.shuffled(classes.len(), true);
                self.save("prompts", &table, &order)
            }
        };
        self.job.request.sets =
            vec![PromptSet { prompts, name: Some("set".into()), ..PromptSet::default() }];

        let table = Columns(vec![
            ("id", Cells::Integers((0..count as i64).collect())),
            ("name", Cells::Texts(self.dataset.classes.clone())),
        ]);
        let (order, format) =
            (self.shuffled(count, true), FORMATS.choose(&mut self.random).unwrap());
        let (name, bytes) = table.rows(&order).save("classes", format);
        self.job.request.classes = Some(self.job.add(&name, bytes));
    }
}

fn transposed(values: &[f32], width: usize) -> Vec<f32> {
    (0..width).flat_map(|column| values[column..].iter().step_by(width)).copied().collect()
}

/// A report without what describes the files, and without the names and texts that some forms lack.
fn results(mut report: Report) -> Report {
    let understood = &mut report.understood;
    (understood.inputs, understood.files, understood.sets[0].texts) =
        (Vec::new(), Vec::new(), None);
    understood.notes.clear();
    report
        .predicted
        .iter_mut()
        .flat_map(|own| &mut own.least_certain)
        .for_each(|own| own.image.clear());
    if let Some(chosen) = report.outlook.as_mut().and_then(|own| own.chosen_prompts.as_mut()) {
        chosen.templates = None;
    }
    report.sets[0]
        .prompts
        .iter_mut()
        .flat_map(|ranking| &mut ranking.ranked)
        .for_each(|own| own.text.clear());
    report
}

#[test]
fn no_form_and_no_order_of_keyed_rows_changes_the_report() {
    for seed in 0..250 {
        let mut trial = Trial::new(seed);
        let mut plain = Evaluation::new(trial.dataset.clone(), Settings::default()).unwrap();
        plain.score(Host::ALONE);
        plain.vary_prompts(Host::ALONE);
        plain.probe(Host::ALONE);
        trial.save_images();
        trial.save_prompts();
        let names: Vec<&String> = trial.job.files.iter().map(|file| &file.0).collect();
        let found = trial.job.run(Host::ALONE).map(results);
        assert_eq!(found, Ok(results(plain.report().clone())), "seed {seed}: {names:?}");
    }
}
