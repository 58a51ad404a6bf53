use std::sync::LazyLock;

use zeroshot_core::experiment::Experiment;
use zeroshot_core::settings::{EmojiLabels, Settings, Stamp};
use zeroshot_emoji::{Descriptors, EmojiSeries, Features, Model, Pretraining, Trainer};

static DESCRIPTORS: LazyLock<Descriptors> = LazyLock::new(Descriptors::of_sheet);
static MODEL: LazyLock<Model> = LazyLock::new(|| trained(&[]));

fn settings(assignments: &[&str]) -> Settings {
    Experiment::default().with(assignments.iter().copied()).unwrap().first()
}

fn trained(assignments: &[&str]) -> Model {
    let settings = settings(assignments);
    let pretraining = Pretraining::new(&settings, Features::new(&DESCRIPTORS, settings.seed));
    Model::new(&pretraining, Trainer::new(&pretraining).finish()).unwrap()
}

fn accuracy(model: &Model, captions: usize) -> f64 {
    let rows = model.figure(EmojiLabels::Classes).into_iter();
    let mut real = rows.filter(|row| row.series == EmojiSeries::RealCaptions);
    real.find(|row| row.prompts_per_class == Some(captions)).unwrap().value
}

/// The recipe was tuned on seeds from 100 up.
fn mean_of_five_splits(assignment: &str) -> f64 {
    (0..5).map(|seed| accuracy(&trained(&[&format!("seed={seed}"), assignment]), 50) / 5.0).sum()
}

#[test]
fn fifty_captions_name_68_percent_of_unseen_pictures() {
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
    assert!(accuracy(&MODEL, 1) + 0.05 < accuracy(&MODEL, 50));
    assert!(accuracy(&trained(&["words_kept=0.1"]), 50) + 0.1 < accuracy(&MODEL, 50));

    let wordless = trained(&["words_kept=0", "emoji_epochs=1"]);
    assert_eq!(accuracy(&wordless, 50), 0.0);
    assert!(wordless.sort(&settings(&[])).unwrap().classes.iter().all(|class| !class.is_usable));
}

#[test]
fn the_bits_change_only_with_the_numerics_revision() {
    let stamp = Stamp::of(&format!("{:?}", MODEL.sample(EmojiLabels::Classes).images));
    assert_eq!((stamp.numerics, stamp.fingerprint.as_str()), (1, "59a159111580"));
}

#[test]
fn pictures_follow_the_names() {
    let sort = |names: &str| MODEL.sort(&settings(&[&format!("class_names={names}")])).unwrap();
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
    let plain = MODEL.sort(&settings(&[])).unwrap();
    let typed = settings(&["class_names=zyx face;Qwv", "templates=jjj {}"]);
    let sorting = MODEL.sort(&typed).unwrap();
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
    let refusal = |typed: &[&str]| MODEL.sort(&settings(typed)).unwrap_err().to_string();
    assert!(refusal(&[&format!("class_names={}a", "a;".repeat(16))]).contains("17 classes"));
    assert!(refusal(&[&format!("templates={}", "a;".repeat(201))]).contains("2010 prompts"));
    let bloated =
        [&format!("class_names={}", "a ".repeat(2000)), &format!("templates={}", "{}".repeat(900))];
    assert!(refusal(&bloated.map(String::as_str)).contains("characters"));

    let pretraining = Pretraining::new(&settings(&[]), Features::new(&DESCRIPTORS, 0));
    assert!(Model::new(&pretraining, vec![0.0; 3]).is_err());
    assert!(Model::new(&pretraining, vec![f32::NAN; pretraining.weight_count()]).is_err());
}
