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
            // The scenes are independent draws, although many look alike, so each is its own group.
            image_groups: (0..images.len()).map(|image| image.to_string()).collect(),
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

/// Prompts that name each animal's home, and not the animal.
const PLACES: &str = "written_prompts=meadow,meadow_at_night;desert,desert_at_night;\
                      pond,pond_at_night;snow,snow_at_night";

/// The advice for each of 20 draws of prompts that fall at least 5 points short of unlimited ones.
fn advice_for_unlucky_prompts(question: &str, each: usize) -> Vec<Option<Suggestion>> {
    let mut world = Population::new(&format!("question={question} prompts_per_class=400"));
    let (limit, mut found) = (world.accuracy(&world.prompts), Vec::new());
    assert!(limit > 0.99, "unlimited prompts would leave something for labels to gain");
    while found.len() < 20 {
        let few = world.draw_prompts(each);
        if world.accuracy(&few) < limit - 0.05 {
            found.push(world.advice(&[&few]));
        }
    }
    found
}

#[test]
fn too_few_prompts_call_for_more_and_seldom_for_labels() {
    let count =
        |found: &[_], suggestion| found.iter().filter(|&&own| own == Some(suggestion)).count();
    let found = advice_for_unlucky_prompts("animal", 2);
    assert!(count(&found, Suggestion::MorePrompts) >= 14, "{found:?}");
    // Choosing the few captions that mention the time works too, so either advice on prompts is right.
    let found = advice_for_unlucky_prompts("time", 8);
    assert!(count(&found, Suggestion::Labels) <= 3, "{found:?}");
}

#[test]
fn the_wrong_wording_calls_for_the_better_one_at_hand() {
    let mut world = Population::new(PLACES);
    let (places, animals) =
        (world.prompts.clone(), Population::new("written_prompts=cow;camel;duck;penguin").prompts);
    assert!(world.accuracy(&animals) > world.accuracy(&places) + 0.1);
    assert_eq!(world.advice(&[&places, &animals]), Some(Suggestion::OtherPrompts));
    assert_eq!(world.advice(&[&animals, &places]), Some(Suggestion::Neither));
}

#[test]
fn prompts_that_cannot_be_mended_call_for_labels() {
    let mut world = Population::new(PLACES);
    let places = world.prompts.clone();
    assert_eq!(world.advice(&[&places]), Some(Suggestion::Labels));
}

#[test]
fn intervals_of_the_prompts_cover_the_truth() {
    let cases = [
        ("animal", 2),
        ("place", 4),
        ("place", 8),
        ("time", 4),
        ("time", 16),
        ("time", 64),
        ("count", 32),
    ];
    let mut totals = [0; 3];
    for (question, each) in cases {
        let mut world = Population::new(&format!("question={question} prompts_per_class=400"));
        let (limit, mut covered) = (world.accuracy(&world.prompts), [0; 3]);
        for _ in 0..60 {
            let (images, prompts) = (world.draw_images(200), world.draw_prompts(each));
            let mut evaluation = world.evaluation(&images, &[&prompts], &[]);
            evaluation.vary_prompts(Host::ALONE);
            let chosen: serde_json::Value =
                serde_json::from_str(&evaluation.chosen_prompts().unwrap()).unwrap();
            let vectors: Vec<Vec<f32>> = serde_json::from_value(chosen["prompts"].clone()).unwrap();
            let chosen = vectors.into_iter().zip(0..).collect();
            let truths = [world.accuracy(&prompts), limit, world.accuracy(&chosen)];
            let steps = evaluation.report().outlook.as_ref().unwrap().steps();
            (0..3).for_each(|at| covered[at] += covers(steps[at], truths[at]));
        }
        println!("{question} with {each} per class: {covered:?} of 60");
        assert!(covered.iter().all(|&count| count >= 48), "{question} {each}: {covered:?}");
        (0..3).for_each(|at| totals[at] += covered[at]);
    }
    let rates = totals.map(|total| total as f64 / (60 * cases.len()) as f64);
    assert!(rates.iter().all(|rate| (0.91..0.995).contains(rate)), "{rates:?}");
}

#[test]
fn intervals_of_the_labels_cover_the_truth() {
    let (mut covered, mut tried) = ([0; 2], 0);
    for case in ["question=lost prompts_per_class=50", "question=count prompts_per_class=4", PLACES]
    {
        let mut world = Population::new(case);
        let prompts = world.prompts.clone();
        let mut steps = |images, training| {
            let (images, training) = (world.draw_images(images), world.draw_images(training));
            finished(world.evaluation(&images, &[&prompts], &training)).outlook.unwrap().labels
        };
        // The truth at 1, 2, 4, 8 and 16 labels per class is the mean over many users' data.
        let mut truths = [0.0; 5];
        for _ in 0..60 {
            truths
                .iter_mut()
                .zip(steps(400, 200))
                .for_each(|(truth, step)| *truth += step.top1 / 60.0);
        }
        for _ in 0..30 {
            for (covered, training) in covered.iter_mut().zip([200, 0]) {
                let found = steps(200, training);
                *covered += found
                    .iter()
                    .zip(truths)
                    .map(|(step, truth)| covers(step, truth))
                    .sum::<usize>();
            }
            tried += truths.len();
        }
    }
    let rates = covered.map(|count| count as f64 / tried as f64);
    println!("with training images, and in folds: {rates:?}");
    assert!(rates.iter().all(|rate| (0.91..0.995).contains(rate)), "{rates:?}");
}
