//! The scenes: their exact values, their samples and pictures, and what encoders learn from them.

use std::collections::BTreeSet;

use zeroshot_core::experiment::Sweep;
use zeroshot_core::kernel::Columns;
use zeroshot_core::predict::test;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::Settings;
use zeroshot_core::theory::{Quantity, spectrum};
use zeroshot_core::train::{Decay, Encoder, Fit, Input, Length, Loss, Pairs, Recipe, Trainer};
use zeroshot_core::view::Live;
use zeroshot_core::world::scenes::{Caption, PIXEL_VALUES, Pose, Scene, ScenesWorld, Trait};
use zeroshot_core::world::{Data, Law, Point, Sample, World};

use crate::{experiment, population, settings};

fn preset(assignments: &str) -> Settings {
    settings(&format!("experiment=scenes {assignments}"))
}

fn world(assignments: &str) -> std::sync::Arc<ScenesWorld> {
    let Ok(World::Scenes(world)) = (&preset(assignments)).try_into() else { panic!("no scenes") };
    world
}

fn refusal(assignments: &[&str]) -> String {
    let experiment = experiment("experiment=scenes").with(assignments.iter().copied()).unwrap();
    Sweep::new(&experiment).unwrap_err().to_string()
}

#[test]
fn population_values_match_the_reference() {
    let mut lines = include_str!("../../../../tests/reference/scenes.csv").lines();
    let names: Vec<&str> = lines.next().unwrap().split(',').collect();
    for line in lines {
        let fields: Vec<&str> = line.split(',').collect();
        let values: Vec<_> = population(fields[0]).iter().collect();
        for (name, expected) in names.iter().zip(&fields).skip(1) {
            let (_, found) = values.iter().find(|(each, _)| each.to_string() == *name).unwrap();
            let gap = found.value - expected.parse::<f64>().unwrap();
            assert!(gap.abs() < 1e-9, "{name} in {}: {}", fields[0], found.value);
        }
    }
}

#[test]
fn the_spectrum_is_that_of_independent_traits() {
    let values = spectrum(&preset("")).unwrap();
    let expected = [(1.0, 1), (0.961, 3), (0.759, 3), (0.735, 9), (0.3_f64.sqrt(), 1)];
    let expected = expected.into_iter().flat_map(|(value, count)| vec![value; count]);
    for (found, expected) in values.iter().zip(expected) {
        assert!((found - expected).abs() < 5e-4, "{found} is not {expected}");
    }
    assert!(values.iter().any(|value| (value - 0.1_f64.sqrt()).abs() < 1e-9));
    // Facing is never mentioned, which leaves one term for each combination of the other traits.
    assert_eq!(values.iter().filter(|&&value| value > 1e-6).count(), 64);
}

#[test]
fn every_caption_has_its_own_wording_which_reads_back_as_it() {
    let texts: Vec<String> = Caption::all().map(|caption| caption.to_string()).collect();
    assert_eq!(BTreeSet::from_iter(&texts).len(), 675);
    for (index, caption) in Caption::all().enumerate() {
        assert_eq!((caption.index(), Caption::read(&texts[index])), (index, vec![caption]));
    }
    for text in
        ["two cows in the desert", "an animal at night", "a picture", "one duck facing left"]
    {
        assert!(texts.iter().any(|known| known == text), "{text}");
    }
}

#[test]
fn typed_prompts_are_read_by_their_known_words() {
    let read = |text| Vec::from_iter(Caption::read(text).iter().map(Caption::to_string));
    assert_eq!(read("A photo of a COW!"), ["a cow"]);
    assert_eq!(read("ducks or penguins, at night"), ["a duck at night", "a penguin at night"]);
    assert_eq!(read("a bird 🐦"), ["a picture"]);

    let typed = |text| population(&format!("experiment=scenes written_prompts={text}"));
    let accuracy = |text| typed(text).get(Quantity::IndirectAccuracy).value;
    assert!((accuracy("cow;camel;duck;penguin") - 1.0).abs() < 1e-12);
    assert!((accuracy("meadow;desert;pond;snow") - 0.7).abs() < 1e-12);
    assert_eq!(
        preset("written_prompts=cow,two_cows;;duck;snow").data().unwrap().prompts().labels,
        [0, 0, 2, 3]
    );
    assert!(
        refusal(&["written_prompts=cow;camel"])
            .contains("has 4 classes (cow, camel, duck, penguin)")
    );
    assert!(refusal(&["written_prompts=;;;"]).contains("at least one class"));
}

#[test]
fn samples_follow_the_table() {
    let world = world("at_home=0.4 mention_facing=0.5 question=lost");
    let (pairs, table) = (world.pairs(3, 60_000), world.table().probabilities(Law::Pretraining));
    assert!(pairs.iter().all(|pair| pair.caption.fits(pair.scene)));
    let (mut scenes, mut captions) = ([[0.0; 2]; 128], [[0.0; 2]; 675]);
    for pair in &pairs {
        scenes[pair.scene.index()][0] += 1.0;
        captions[pair.caption.index()][0] += 1.0;
    }
    for (at, mass) in table.iter().enumerate() {
        scenes[at / (2 * 675)][1] += 60_000.0 * mass;
        captions[at % 675][1] += 60_000.0 * mass;
    }
    for counts in [&scenes[..], &captions] {
        let terms = counts.iter().map(|[found, mean]: &[f64; 2]| (found - mean).powi(2) / mean);
        let (statistic, freedom) = (terms.sum::<f64>(), counts.len() as f64);
        assert!((statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "χ² is {statistic}");
    }
    let changes = BTreeSet::from_iter(pairs.iter().flat_map(|pair| pair.pose.changes));
    assert_eq!(changes, BTreeSet::from_iter(-Pose::REACH..=Pose::REACH));
}

#[test]
fn a_class_without_scenes_gets_no_prompts_and_no_test_images() {
    for prompts in ["unbiased", "template", "class-conditional"] {
        let settings = preset(&format!("at_home=1 question=lost prompts={prompts}"));
        let data = settings.data().unwrap();
        assert!(data.prompts().labels.iter().all(|&label| label == 0));
        assert!(data.test_images().all(|(_, labels)| !labels.contains(&1)));
        let values = population(&format!("world=scenes at_home=1 question=lost prompts={prompts}"));
        assert!(values.iter().all(|(_, estimate)| estimate.value.is_finite()));
    }
}

#[test]
fn a_supervised_classifier_reads_every_trait_from_the_pixels() {
    let world = world("");
    let [trained, tested] = [(0, 6000), (1, 2000)].map(|(seed, count)| world.pairs(seed, count));
    let [images, test_images] = [&trained, &tested].map(|pairs| world.vectors(pairs).images);
    for of in Trait::ALL {
        let classes = of.values().len();
        let is_of = |row: usize, class| f32::from(trained[row].scene.value(of) == class);
        let labels = Columns::from_fn(trained.len(), classes, is_of);
        let encoders = [Encoder::dense(&[PIXEL_VALUES, 32, classes]), Encoder::dense(&[classes])];
        let recipe =
            Recipe { loss: Loss::CrossEntropy, length: Length::Epochs(12), ..preset("").recipe() };
        let (pairs, generator) = (Pairs::new([&images, &labels], 0), stream(0, Purpose::Weights));
        let weights =
            Trainer::new(&recipe.fit(encoders.clone(), pairs, Decay::Cosine, generator)).finish();
        let scores = |images: &Columns| {
            let scores = encoders[0].encode(&weights, Input::Dense(images));
            Some((0..images.rows()).flat_map(|row| scores.row(row).map(f64::from)).collect())
        };
        let answers = tested.iter().map(|pair| pair.scene.value(of) as u8).collect();
        let accuracy =
            test([(test_images.clone(), answers)], classes, 1, &scores).unwrap().accuracy;
        assert!(accuracy >= 0.99, "{of}: {accuracy}");
    }
}

#[test]
fn trained_encoders_show_each_lesson() {
    type Band<'a> = (&'a str, f64, f64);
    let lessons: [(&str, &[Band]); 4] = [
        (
            "",
            &[
                ("question=animal", 0.99, 1.0),
                ("question=bird", 0.97, 1.0),
                ("question=facing", 0.44, 0.56),
                ("question=lost", 0.0, 0.6),
                ("question=lost pooling=density", 0.9, 1.0),
            ],
        ),
        ("mention_facing=0.8", &[("question=facing", 0.97, 1.0)]),
        (
            "mention_animal=0.2 mention_place=0.9",
            &[("", 0.67, 0.75), ("prompts=template", 0.93, 1.0)],
        ),
        ("embedding_dim=6", &[("question=count", 0.44, 0.65), ("question=animal", 0.97, 1.0)]),
    ];
    for (training, scorings) in lessons {
        let weights = Trainer::new(&Fit::new(&preset(training))).finish();
        for &(scoring, least, most) in scorings {
            let accuracy = preset(&format!("{training} {scoring}")).accuracy(&weights);
            assert!((least..=most).contains(&accuracy), "{training} {scoring}: {accuracy}");
        }
    }
}

#[test]
fn a_new_question_or_new_prompts_never_retrain() {
    let swept = "series=clip_accuracy question=animal,facing,lost prompts=unbiased,template";
    assert_eq!(
        Sweep::new(&experiment(&format!("experiment=scenes {swept}"))).unwrap().tasks.len(),
        1
    );
    let [first, second] = ["", "question=lost written_prompts=cow;snow prompt_count=9 theta=1"]
        .map(|changes| Trainer::new(&Fit::new(&preset(&format!("steps=3 {changes}")))).finish());
    assert_eq!(first, second);
}

#[test]
fn the_limit_on_pairs_counts_what_is_stored() {
    let large = "experiment=scenes pairs=100000 series=barlow_accuracy,conditional_mean_mse";
    assert_eq!(Sweep::new(&experiment(large)).unwrap().tasks.len(), 2);
    assert!(refusal(&["pairs=200000"]).contains("Use at most 142857 pairs"));
    let simulation = preset("pairs=2500").simulation().unwrap();
    let parts: Vec<Sample> = simulation.pairs_in_parts().collect();
    assert!(parts.iter().all(|part| part.images.rows() <= 1024));
    assert!(parts.into_iter().flat_map(|part| part.identities).eq(simulation.pairs().identities));
}

#[test]
fn a_kernel_estimator_approaches_the_indirect_predictor() {
    let link = "experiment=scenes series=conditional_mean_estimation_error pairs=250,8000 prompt_count=8000";
    let sweep = Sweep::new(&experiment(link)).unwrap();
    let errors: Vec<f64> = sweep.tasks.iter().map(|task| sweep.run(task)[0].value).collect();
    assert!(errors[1] < 0.25 * errors[0] && errors[1] < 3e-4, "{errors:?}");
}

#[test]
fn every_scene_has_its_own_pictures() {
    assert_eq!(BTreeSet::from_iter(Scene::all().map(Scene::svg)).len(), 128);
    assert_eq!(
        BTreeSet::from_iter(Scene::all().map(|scene| scene.pixels(Pose::default()))).len(),
        128
    );
    assert!(Scene::at(128.0).unwrap_err().to_string().contains("from 0 to 127"));
}

#[test]
fn a_live_run_learns_to_match_pictures_with_sentences() {
    let mut live = Live::new(&preset("written_prompts=meadow;desert;pond;snow")).unwrap();
    let own_share = |live: &Live| {
        let batch = live.snapshot(Point::default()).scenes.unwrap().batch;
        assert_eq!(batch.len(), 6);
        batch.iter().enumerate().map(|(i, pair)| pair.shares[i]).sum::<f64>() / 6.0
    };
    assert!(own_share(&live) < 0.3);
    live.step(usize::MAX);
    assert!(own_share(&live) > 0.85);

    let shown = live.snapshot(Point::default()).scenes.unwrap();
    assert_eq!(shown.prompts[1], ["an animal in the desert"]);
    for scene in Scene::all() {
        assert_eq!(shown.answers[scene.index()], scene.value(Trait::Place));
        assert!(shown.candidates[scene.value(Trait::Animal)].shares[scene.index()] > 0.5);
    }
    // More prompts cure a shortage of real captions, and do nothing for wrong ones.
    let curve = live.prompt_curve().unwrap();
    assert!(curve.unbiased[0] < 0.95 && curve.unbiased[5] > 0.99, "{:?}", curve.unbiased);
    assert!(
        curve.chosen.iter().all(|accuracy| (accuracy - 0.7).abs() < 0.04),
        "{:?}",
        curve.chosen
    );
}
