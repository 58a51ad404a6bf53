//! The outlook, in models whose truth can be measured on as many fresh images and prompts as it takes.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use zeroshot_evaluate::report::{Outlook, Step, Validation};
use zeroshot_evaluate::{Dataset, Evaluation, Host, Kind, PromptEmbeddings, Settings};

use crate::{around, assert_near, blocks};

const CLASSES: usize = 6;
const WIDTH: usize = 40;

fn dataset(images: Vec<f32>, labels: &[usize], prompts: Vec<f32>) -> Dataset {
    let classes = blocks(CLASSES, prompts.len() / WIDTH / CLASSES);
    Dataset {
        width: WIDTH,
        images,
        labels: labels.iter().copied().map(Some).collect(),
        classes: (0..CLASSES).map(|class| format!("c{class}")).collect(),
        sets: vec![PromptEmbeddings { embeddings: prompts, classes, ..Default::default() }],
        ..Dataset::default()
    }
}

fn evaluated(dataset: Dataset) -> Evaluation {
    let mut evaluation = Evaluation::new(dataset, Settings::default()).unwrap();
    evaluation.probe(Host::ALONE);
    evaluation
}

fn outlook(dataset: Dataset) -> Outlook {
    evaluated(dataset).report().outlook.clone().unwrap()
}

fn accuracy(dataset: Dataset) -> f64 {
    let mut evaluation = Evaluation::new(dataset, Settings::default()).unwrap();
    evaluation.score(Host::ALONE);
    evaluation.report().sets[0].top1
}

fn prompts(each: usize, noise: f32, seed: u64) -> Vec<f32> {
    around(&blocks(CLASSES, each), WIDTH, noise, seed)
}

fn covers(step: &Step, truth: f64) -> bool {
    (step.range[0]..=step.range[1]).contains(&truth)
}

#[test]
fn unlimited_prompts_are_foreseen_from_a_few() {
    let (labels, many) = (blocks(CLASSES, 100), blocks(CLASSES, 2000));
    let truth = accuracy(dataset(around(&many, WIDTH, 0.8, 0), &many, prompts(1, 0.0, 0)));
    let (mut today, mut foreseen, mut covered) = (0.0, 0.0, 0);
    for seed in 1..=20 {
        let images = around(&labels, WIDTH, 0.8, 100 + seed);
        let mut evaluation =
            Evaluation::new(dataset(images, &labels, prompts(8, 0.4, seed)), Settings::default())
                .unwrap();
        evaluation.vary_prompts(Host::ALONE);
        let own = evaluation.report().outlook.clone().unwrap();
        let step = own.unlimited_prompts.unwrap();
        (today, foreseen) = (today + own.today.top1 / 20.0, foreseen + step.top1 / 20.0);
        covered += usize::from(covers(&step, truth));
    }
    assert!(truth - today > 0.04, "{today} is not well below {truth}");
    assert_near(foreseen, truth, 0.02);
    assert!(covered >= 17, "{covered} of 20 intervals cover the truth");
}

/// Each object is photographed `copies` times, and the photos of one object differ by `jitter`.
fn photos(objects: usize, copies: usize, jitter: f32, seed: u64) -> (Vec<f32>, Vec<usize>) {
    let mut random = ChaCha8Rng::seed_from_u64(seed + 1000);
    let objects_of = around(&blocks(CLASSES, objects), WIDTH, 0.8, seed);
    let copied = objects_of.chunks(WIDTH).flat_map(|object| object.repeat(copies));
    let images = copied.map(|value| value + jitter * random.random_range(-1.0..1.0)).collect();
    (images, blocks(CLASSES, objects * copies))
}

#[test]
fn near_copies_do_not_flatter_the_labels() {
    let (images, labels) = photos(10, 6, 0.1, 1);
    let copies = dataset(images.clone(), &labels, prompts(2, 1.0, 2));
    // The truth is how a learner that has these photos does on new objects.
    let (fresh, of_fresh) = photos(300, 1, 0.1, 3);
    let separate = Dataset {
        train_images: images,
        train_labels: copies.labels.clone(),
        ..dataset(fresh, &of_fresh, prompts(2, 1.0, 2))
    };
    let separate = evaluated(separate).report().clone();
    let truth = separate.probe.unwrap().top1;
    assert_eq!(separate.outlook.unwrap().validation, Some(Validation::TrainingImages));

    let probe = |groups: fn(usize) -> Option<usize>| {
        let image_groups =
            (0..labels.len()).filter_map(groups).map(|own| own.to_string()).collect();
        let report = evaluated(Dataset { image_groups, ..copies.clone() }).report().clone();
        (report.probe.unwrap(), report.outlook.unwrap().validation.unwrap())
    };
    // A group for each photo makes the folds random.
    assert!(probe(Some).0.range[0] > truth + 0.1);
    for (found, expected) in
        [(probe(|_| None), Validation::Clusters), (probe(|row| Some(row / 6)), Validation::Groups)]
    {
        assert_eq!(found.1, expected);
        assert!(found.0.top1 < truth + 0.08, "{found:?} is above {truth}");
        assert!(truth < found.0.range[1] + 0.05, "{found:?} is below {truth}");
    }
}

#[test]
fn independent_images_get_a_narrow_range() {
    let (images, labels) = photos(100, 1, 0.0, 1);
    let own = outlook(dataset(images, &labels, prompts(2, 1.0, 2)));
    assert_eq!(own.validation, Some(Validation::NearCopies));
    assert!(own.labels.last().unwrap().standard_error < 0.03);
}

#[test]
fn a_few_labels_do_not_spoil_good_prompts_and_many_mend_bad_ones() {
    let ((images, labels), (train_images, of_training)) =
        (photos(150, 1, 0.0, 1), photos(40, 1, 0.0, 2));
    let with = |noise| {
        let own = dataset(images.clone(), &labels, prompts(2, noise, 3));
        let train_labels = of_training.iter().copied().map(Some).collect();
        outlook(Dataset { train_images: train_images.clone(), train_labels, ..own })
    };
    let (good, bad) = (with(0.0), with(0.8));
    let sizes: Vec<_> = good.labels.iter().filter_map(|step| step.per_class).collect();
    assert_eq!(sizes, [1, 2, 4, 8, 16, 32, 40]);
    assert!(good.labels.iter().all(|step| step.gain > -0.01), "{:?}", good.summary);
    let (first, last) = (&bad.labels[0], &bad.labels[6]);
    assert!(first.gain > -0.01 && last.gain > 0.2 && last.prompt_weight < first.prompt_weight);
    assert_near(last.top1, good.today.top1, 0.1);
    let mean = last.classes.iter().map(|own| own.top1).sum::<f64>() / CLASSES as f64;
    assert_near(mean, last.top1, 1e-6);
}

#[test]
fn the_best_wording_finds_a_good_template_and_gains_nothing_from_chance() {
    let (images, labels) = photos(100, 1, 0.0, 1);
    let (mut mixed, clean) = (prompts(8, 2.0, 2), prompts(8, 0.0, 2));
    for class in 0..CLASSES {
        let own = (8 * class + 5) * WIDTH..(8 * class + 6) * WIDTH;
        mixed[own.clone()].copy_from_slice(&clean[own]);
    }
    let evaluation = evaluated(dataset(images.clone(), &labels, mixed));
    let own = evaluation.report().outlook.clone().unwrap();
    assert_eq!(own.chosen_prompts.unwrap().templates.unwrap(), ["template 5"]);
    assert_near(own.best_wording.unwrap().top1, accuracy(dataset(images, &labels, clean)), 1e-6);
    let saved: serde_json::Value =
        serde_json::from_str(&evaluation.chosen_prompts().unwrap()).unwrap();
    assert!(saved["prompts"][2][2] == 1.0 && saved["texts"][2][0] == "template 5");

    // The labels are unrelated to the images, so no choice among 60 prompts per class can beat chance.
    let mut noise =
        dataset(around(&[usize::MAX; 600], WIDTH, 1.0, 3), &labels, prompts(60, 9.0, 4));
    noise.sets[0].kind = Some(Kind::ClassConditional);
    assert_near(outlook(noise).best_wording.unwrap().top1, 1.0 / CLASSES as f64, 0.04);
}

#[test]
fn a_target_names_the_cheapest_step_that_reaches_it() {
    let (images, labels) = photos(100, 1, 0.0, 1);
    let mut evaluation = evaluated(dataset(images, &labels, prompts(1, 0.6, 2)));
    let own = evaluation.report().outlook.clone().unwrap();
    let mut aim = |top1| {
        evaluation.set_target(Some(top1)).unwrap();
        evaluation.report().outlook.clone().unwrap().target.unwrap()
    };
    assert!(aim(own.today.top1).sentence.contains("already reach"));
    assert_eq!(aim((own.labels[3].top1 + own.labels[4].top1) / 2.0).per_class, Some(16));
    assert!(aim(1.0).step.is_none() && aim(1.0).sentence.starts_with("No step reaches 100.0%"));
    assert!(
        own.unlimited_prompts.is_none() && own.summary.unwrap().starts_with("One prompt per class")
    );
    assert!(evaluation.set_target(Some(90.0)).is_err());
}

#[test]
fn labels_that_are_added_later_give_the_report_of_labels_given_at_once() {
    let (images, labels) = photos(20, 1, 0.0, 1);
    let captions = Some(around(&labels, WIDTH, 0.5, 5));
    let whole = Dataset { captions, ..dataset(images, &labels, prompts(3, 0.5, 2)) };
    let mut evaluation = evaluated(Dataset { labels: Vec::new(), ..whole.clone() });
    let (report, predictions) = (evaluation.report().clone(), evaluation.predictions(0));
    let predicted = report.predicted.unwrap();
    assert!(report.sets.is_empty() && report.outlook.is_none());
    assert_eq!(predicted.counts[1], predictions.iter().filter(|own| own.predicted == 1).count());
    assert!((0.2..0.95).contains(&predicted.agreement.unwrap()));
    let closest = predictions.iter().map(|own| own.score - own.runner_up_score).fold(1.0, f32::min);
    assert_eq!(predicted.least_certain[0].margin, f64::from(closest));

    for count in [1, 7, 60, 120] {
        let chosen = &evaluation.labelling_order()[..count];
        evaluation
            .add_labels(&chosen.iter().map(|&at| [at, labels[at]]).collect::<Vec<_>>())
            .unwrap();
        evaluation.probe(Host::ALONE);
        let labels =
            (0..labels.len()).map(|at| chosen.contains(&at).then_some(labels[at])).collect();
        let fresh = evaluated(Dataset { labels, ..whole.clone() });
        assert_eq!(evaluation.report(), fresh.report());
        assert_eq!(evaluation.predictions_csv(), fresh.predictions_csv());
    }
}

#[test]
fn predictions_abstention_and_groups_match_a_count_by_hand() {
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    let embeddings = vec![1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
    let evaluation = evaluated(Dataset {
        width: 3,
        images: vec![0.0, 3.0, 4.0, 1.0, 0.0, 0.0, 5.0, 12.0, 0.0, 0.0, 8.0, 15.0],
        labels: vec![Some(1), Some(0), Some(0), None],
        keys: names(&["z.jpg", "a, \"b\".jpg", "=1+1", "m.jpg"]),
        classes: names(&["cat", "dog", "owl"]),
        class_groups: names(&["pet", "pet", ""]),
        sets: vec![PromptEmbeddings { embeddings, classes: vec![0, 1, 2], ..Default::default() }],
        ..Dataset::default()
    });
    assert_eq!(
        evaluation.predictions_csv(),
        "image,label,predicted,score,runner_up,runner_up_score\n\
         z.jpg,dog,owl,0.800000,dog,0.600000\n\
         \"a, \"\"b\"\".jpg\",cat,cat,1.000000,dog,0.000000\n\
         '=1+1,cat,dog,0.923077,cat,0.384615\n\
         m.jpg,,owl,0.882353,dog,0.470588\n"
    );
    let set = &evaluation.report().sets[0];
    let points: Vec<_> = set.abstention.iter().map(|own| (own.share, own.top1)).collect();
    assert_eq!(points, [(1.0 / 3.0, 1.0), (2.0 / 3.0, 0.5), (1.0, 1.0 / 3.0)]);
    let groups = set.groups.as_ref().unwrap();
    assert_eq!(
        (groups.right_group, groups.groups[0].top1, groups.groups.len()),
        (2.0 / 3.0, 1.0 / 3.0, 1)
    );
}
