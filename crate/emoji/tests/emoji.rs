use std::sync::{Arc, LazyLock};

use zeroshot_core::Problem;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::{Experiment, Settings, Stamp, Worlds};
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_emoji::{Emoji, EmojiSeries, EmojiSorting, Model};

static EMOJI: LazyLock<Arc<Emoji>> = LazyLock::new(Arc::default);
static WEIGHTS: LazyLock<Vec<f32>> =
    LazyLock::new(|| Trainer::new(&Fit::new(&settings(&[]))).finish());

fn experiment(assignments: &[&str]) -> Experiment {
    let worlds = Worlds::default().with_emoji(EMOJI.clone());
    Experiment::default().in_worlds(&worlds).with(assignments.iter().copied()).unwrap()
}

fn settings(assignments: &[&str]) -> Settings {
    experiment(assignments).on_emoji().first()
}

/// Trains, and gives the figure's accuracy with 1 real caption a class and with 50.
fn accuracies(assignments: &[&str]) -> [f64; 2] {
    let settings = settings(assignments);
    let weights = Trainer::new(&Fit::new(&settings)).finish();
    let mut rows = Model::new(&EMOJI, &settings, &weights).unwrap().figure().unwrap();
    rows.retain(|row| row.series == EmojiSeries::RealCaptions);
    [1, 50].map(|count| rows.iter().find(|row| row.prompts_per_class == Some(count)).unwrap().value)
}

/// Sorts with the default run's weights.
fn sort(assignments: &[&str]) -> Result<EmojiSorting, Problem> {
    Model::new(&EMOJI, &settings(assignments), &WEIGHTS)?.sort()
}

/// The recipe was tuned on seeds from 100 up.
fn mean_of_five_splits(assignment: &str) -> f64 {
    (0..5).map(|seed| accuracies(&[&format!("seed={seed}"), assignment])[1] / 5.0).sum()
}

#[test]
fn fifty_captions_reach_68_percent_on_unseen_pictures() {
    let mean = mean_of_five_splits("emoji_captions=real");
    assert!(mean >= 0.68, "{mean}");
}

#[test]
fn shuffled_captions_give_chance() {
    let mean = mean_of_five_splits("emoji_captions=shuffled");
    assert!((mean - 0.1).abs() < 0.05, "{mean}");
}

#[test]
fn fewer_prompts_and_fewer_words_cost_accuracy() {
    let [one, fifty] = accuracies(&[]);
    assert!(one + 0.05 < fifty);
    assert!(accuracies(&["words_kept=0.1"])[1] + 0.1 < fifty);
    assert_eq!(accuracies(&["words_kept=0", "emoji_epochs=1"]), [0.0; 2]);
}

#[test]
fn the_bits_change_only_with_the_numerics_revision() {
    let stamp = Stamp::of(&format!(
        "{:?}",
        Model::new(&EMOJI, &settings(&[]), &WEIGHTS).unwrap().sample().images
    ));
    assert_eq!((stamp.numerics, stamp.fingerprint.as_str()), (2, "59a159111580"));
}

#[test]
fn pictures_follow_the_names() {
    let sort = |names: &str| sort(&[&format!("class_names={names}")]).unwrap();
    let (plain, swapped) = (sort(""), sort("Hands;FACE"));
    for (a, b) in plain.pictures.iter().zip(&swapped.pictures) {
        assert_eq!(a.guess.map(|class| if class < 2 { 1 - class } else { class }), b.guess);
    }
    let right: usize = plain.confusion.iter().enumerate().map(|(class, row)| row[class]).sum();
    assert_eq!(plain.accuracy, right as f64 / plain.pictures.len() as f64);
    assert!(swapped.accuracy < plain.accuracy - 0.05);

    let added = sort("face;hand;person;animal;food;vehicle;building;clothing;symbol;flag;fruit");
    assert!(added.classes[10].label.is_none() && added.confusion[4][10] > 0);
}

#[test]
fn unknown_words_are_named_and_ignored() {
    let plain = sort(&[]).unwrap();
    let sorting = sort(&["class_names=zyx face;Qwv", "templates=jjj {}"]).unwrap();
    assert_eq!(sorting.unknown, ["jjj"]);
    let [face, hand, ..] = &sorting.classes[..] else { panic!() };
    assert!(face.unknown == ["zyx"] && face.is_usable);
    assert!(hand.unknown == ["Qwv"] && !hand.is_usable);
    for (a, b) in plain.pictures.iter().zip(&sorting.pictures) {
        assert!(b.guess != Some(1) && (a.guess == Some(1) || a.guess == b.guess));
    }
}

#[test]
fn too_much_text_and_foreign_weights_are_refused() {
    let refusal = |typed: &[&str]| sort(typed).unwrap_err().to_string();
    assert!(refusal(&[&format!("class_names={}a", "a;".repeat(16))]).contains("17 classes"));
    assert!(refusal(&[&format!("templates={}", "a;".repeat(201))]).contains("2010 prompts"));
    let bloated =
        [&format!("class_names={}", "a ".repeat(2000)), &format!("templates={}", "{}".repeat(900))];
    assert!(refusal(&bloated.map(String::as_str)).contains("characters"));

    assert!(Model::new(&EMOJI, &settings(&[]), &[0.0; 3]).is_err());
    assert!(Model::new(&EMOJI, &settings(&[]), &vec![f32::NAN; WEIGHTS.len()]).is_err());
}

#[test]
fn a_template_gives_an_unknown_name_no_pictures() {
    let sorting = sort(&["class_names=face;Qwv", "templates=a small {}"]).unwrap();
    assert!(sorting.unknown.len() < 2 && !sorting.classes[1].is_usable);
    assert!(sorting.pictures.iter().chain(&sorting.unlabelled).all(|each| each.guess != Some(1)));
}

#[test]
fn a_class_with_no_prompt_is_never_among_the_top_choices() {
    let mut unknown = settings(&["class_names=zz;zz;zz;zz;zz;zz;zz;zz;zz;zz;cat"]);
    unknown.top_k = 3;
    assert_eq!(unknown.accuracy(&WEIGHTS), 0.0);
}

#[test]
fn an_added_class_draws_pictures_that_belong_to_no_class() {
    let names =
        "class_names=face;hand;person;animal;food;vehicle;building;clothing;symbol;flag;heart";
    let unlabelled = sort(&[names]).unwrap().unlabelled;
    let hearts: Vec<_> = unlabelled.iter().filter(|each| each.name.ends_with(" heart")).collect();
    let drawn = hearts.iter().filter(|each| each.guess == Some(10)).count();
    assert!(!hearts.is_empty() && 2 * drawn > hearts.len(), "{drawn} of {hearts:?}");
}

#[test]
fn real_captions_sort_better_than_plain_names() {
    let [names, captions] = [&[][..], &["emoji_prompts=captions"]].map(|own| sort(own).unwrap());
    assert!(captions.accuracy > names.accuracy, "{} {}", captions.accuracy, names.accuracy);
}

#[test]
fn a_sweep_scores_as_the_screen_does_and_retrains_only_for_new_captions() {
    let swept = ["experiment=emoji", "words_kept=1,0.1", "emoji_prompts=names,captions"];
    let sweep = Sweep::new(&experiment(&swept)).unwrap();
    assert_eq!(sweep.tasks.len(), 2);
    let values: Vec<f64> = Table::run(&sweep).rows().map(|row| row.value).collect();
    let sorted = [&[][..], &["emoji_prompts=captions"]].map(|own| sort(own).unwrap().accuracy);
    assert_eq!(values[..2], sorted);
    assert!(values[3] + 0.1 < values[1]);
}
