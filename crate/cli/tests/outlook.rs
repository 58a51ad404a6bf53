//! The outlook in the scenes world, with a trained model. A large draw of scenes and captions serves as
//! the population, so the truth is known, and each user's data is a sample from it.

use std::sync::LazyLock;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use zeroshot_core::kernel::Columns;
use zeroshot_core::predict::Side;
use zeroshot_core::settings::Experiment;
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_evaluate::report::{Report, Step, Suggestion};
use zeroshot_evaluate::{Dataset, Evaluation, Host, Kind, PromptEmbeddings, Settings};

fn settings(assignments: &str) -> zeroshot_core::settings::Settings {
    let all = format!("experiment=scenes test_images=3000 {assignments}");
    Experiment::default().with(all.split_whitespace()).unwrap().first()
}

static WEIGHTS: LazyLock<Vec<f32>> =
    LazyLock::new(|| Trainer::new(&Fit::new(&settings(""))).finish());

/// Embeddings, each with its class.
type Rows = Vec<(Vec<f32>, usize)>;

struct Population {
    images: Rows,
    prompts: Rows,
    classes: usize,
    random: ChaCha8Rng,
}

impl Population {
    fn new(assignments: &str) -> Self {
        let settings = settings(assignments);
        let (data, encoders) =
            (settings.data().unwrap(), settings.classifier(&WEIGHTS).unwrap().encoders);
        let embed = |side, inputs: &Columns, labels: &[u8]| -> Rows {
            let embedded = encoders.embed(side, inputs).unwrap();
            labels
                .iter()
                .enumerate()
                .map(|(row, &label)| (embedded.row(row).collect(), label.into()))
                .collect()
        };
        let prompts = data.prompts();
        Self {
            images: data
                .test_images()
                .flat_map(|own| embed(Side::Images, &own.0, &own.1))
                .collect(),
            prompts: embed(Side::Captions, &prompts.captions, &prompts.labels),
            classes: data.classes(),
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    fn draw_images(&mut self, count: usize) -> Rows {
        (0..count)
            .map(|_| self.images[self.random.random_range(0..self.images.len())].clone())
            .collect()
    }

    fn draw_prompts(&mut self, each: usize) -> Rows {
        let mut drawn = Rows::new();
        for class in 0..self.classes {
            let own: Vec<_> = self.prompts.iter().filter(|row| row.1 == class).collect();
            drawn.extend((0..each).map(|_| own[self.random.random_range(0..own.len())].clone()));
        }
        drawn
    }

    fn evaluation(
        &self,
        images: &Rows,
        sets: &[&Rows],
        training: &[(Vec<f32>, usize)],
    ) -> Evaluation {
        let numbers =
            |rows: &[(Vec<f32>, usize)]| rows.iter().flat_map(|row| row.0.clone()).collect();
        let labels = |rows: &[(Vec<f32>, usize)]| rows.iter().map(|row| Some(row.1)).collect();
        let set = |rows: &&Rows| PromptEmbeddings {
            kind: Some(Kind::ClassConditional),
            embeddings: numbers(rows),
            classes: rows.iter().map(|row| row.1).collect(),
            ..Default::default()
        };
        let dataset = Dataset {
            width: images[0].0.len(),
            images: numbers(images),
            labels: labels(images),
            classes: (0..self.classes).map(|class| class.to_string()).collect(),
            sets: sets.iter().map(set).collect(),
            train_images: numbers(training),
            train_labels: labels(training),
            ..Dataset::default()
        };
        Evaluation::new(dataset, Settings { draws: 2, ..Settings::default() }).unwrap()
    }

    /// The true accuracy of some prompts.
    fn accuracy(&self, prompts: &Rows) -> f64 {
        let mut evaluation = self.evaluation(&self.images, &[prompts], &[]);
        evaluation.score(Host::ALONE);
        evaluation.report().sets[0].top1
    }

    /// The advice to a user who has these sets of prompts and 400 labelled images.
    fn advice(&mut self, sets: &[&Rows]) -> Option<Suggestion> {
        let images = self.draw_images(400);
        let report = finished(self.evaluation(&images, sets, &[]));
        eprintln!("{:?} {:?}", report.sets[0].top1, report.sets[0].advice);
        report.sets[0].advice.as_ref().map(|advice| advice.suggests)
    }
}

fn finished(mut evaluation: Evaluation) -> Report {
    evaluation.probe(Host::ALONE);
    evaluation.report().clone()
}

fn covers(step: &Step, truth: f64) -> usize {
    usize::from((step.range[0]..=step.range[1]).contains(&truth))
}

#[test]
fn too_few_prompts_call_for_more() {
    let mut world = Population::new("question=place prompts_per_class=400");
    let (limit, mut found) = (world.accuracy(&world.prompts), Vec::new());
    while found.len() < 10 {
        let few = world.draw_prompts(4);
        if world.accuracy(&few) < limit - 0.05 {
            found.push(world.advice(&[&few]));
        }
    }
    let right = found.iter().filter(|&&own| own == Some(Suggestion::MorePrompts)).count();
    assert!(limit > 0.95 && right >= 8, "{limit}: {found:?}");
}

#[test]
fn the_wrong_wording_calls_for_the_better_one_at_hand() {
    let mut world = Population::new(
        "written_prompts=meadow,meadow_at_night;desert,desert_at_night;pond,pond_at_night;snow,snow_at_night",
    );
    let (places, animals) =
        (world.prompts.clone(), Population::new("written_prompts=cow;camel;duck;penguin").prompts);
    assert!(world.accuracy(&animals) > world.accuracy(&places) + 0.1);
    assert_eq!(world.advice(&[&places, &animals]), Some(Suggestion::OtherPrompts));
    assert_eq!(world.advice(&[&animals, &places]), Some(Suggestion::Neither));
}

#[test]
fn what_captions_seldom_mention_calls_for_labels() {
    let mut world = Population::new("question=count prompts_per_class=400");
    eprintln!("count {}", world.accuracy(&world.prompts));
    let many = world.draw_prompts(200);
    world.advice(&[&many]);
    let mut world = Population::new("question=facing prompts_per_class=400");
    let many = world.draw_prompts(200);
    world.advice(&[&many]);
    let mut world = Population::new("question=lost prompts_per_class=400");
    let many = world.draw_prompts(200);
    world.advice(&[&many]);
    let mut world = Population::new(
        "written_prompts=meadow,meadow_at_night;desert,desert_at_night;pond,pond_at_night;snow,snow_at_night",
    );
    let places = world.prompts.clone();
    assert_eq!(world.advice(&[&places]), Some(Suggestion::Labels));
}

#[test]
fn intervals_of_the_prompts_cover_the_truth() {
    for (question, each) in [("place", 4), ("place", 8), ("time", 16), ("count", 32), ("lost", 16)]
    {
        let mut world = Population::new(&format!("question={question} prompts_per_class=400"));
        let (limit, mut covered, mut sums) = (world.accuracy(&world.prompts), [0; 3], [0.0; 3]);
        for _ in 0..60 {
            let (images, prompts) = (world.draw_images(200), world.draw_prompts(each));
            let mut evaluation = world.evaluation(&images, &[&prompts], &[]);
            evaluation.vary_prompts(Host::ALONE);
            let chosen: serde_json::Value =
                serde_json::from_str(&evaluation.chosen_prompts().unwrap()).unwrap();
            let vectors: Vec<Vec<f32>> = serde_json::from_value(chosen["prompts"].clone()).unwrap();
            let truths = [
                world.accuracy(&prompts),
                limit,
                world.accuracy(&vectors.into_iter().zip(0..).collect()),
            ];
            let steps = evaluation.report().outlook.as_ref().unwrap().steps();
            (0..3).for_each(|at| covered[at] += covers(steps[at], truths[at]));
            (0..3).for_each(|at| sums[at] += steps[at].top1 / 60.0);
        }
        eprintln!("{question} {each} limit {limit} {covered:?} of 60 {sums:?}");
    }
}

#[test]
fn intervals_of_the_labels_cover_the_truth() {
    let mut world = Population::new(
        "written_prompts=meadow,meadow_at_night;desert,desert_at_night;pond,pond_at_night;snow,snow_at_night",
    );
    for mut world in [
        Population::new("question=lost prompts_per_class=50"),
        Population::new("question=count prompts_per_class=4"),
        world,
    ] {
        let prompts = world.prompts.clone();
        let mut truths = [0.0; 5];
        for _ in 0..8 {
            let (images, training) =
                (world.draw_images(1000), world.draw_images(22 * world.classes));
            let own = finished(world.evaluation(&images, &[&prompts], &training)).outlook.unwrap();
            truths.iter_mut().zip(&own.labels).for_each(|(truth, step)| *truth += step.top1 / 8.0);
        }
        for is_separate in [true, false] {
            let mut covered = [0; 5];
            for _ in 0..30 {
                let (images, training) =
                    (world.draw_images(200), world.draw_images(200 * usize::from(is_separate)));
                let own =
                    finished(world.evaluation(&images, &[&prompts], &training)).outlook.unwrap();
                (0..5).for_each(|at| covered[at] += covers(&own.labels[at], truths[at]));
            }
            eprintln!("{is_separate} {covered:?} of 30 {truths:?}");
        }
    }
}
