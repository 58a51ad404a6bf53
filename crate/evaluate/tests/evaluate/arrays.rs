//! The entry point for plain arrays.

use zeroshot_evaluate::report::Report;
use zeroshot_evaluate::{Dataset, Evaluation, Host, PromptEmbeddings, Settings};

use crate::{around, blocks};

fn dataset() -> Dataset {
    let (labels, classes) = (blocks(3, 20), blocks(3, 4));
    Dataset {
        width: 5,
        images: around(&labels, 5, 1.0, 1),
        captions: Some(around(&labels, 5, 1.0, 2)),
        labels: labels.into_iter().map(Some).collect(),
        classes: ["cat", "dog", "owl"].map(String::from).into(),
        sets: vec![PromptEmbeddings {
            embeddings: around(&classes, 5, 0.8, 3),
            classes,
            ..Default::default()
        }],
        ..Dataset::default()
    }
}

fn finish(evaluation: &mut Evaluation) -> Report {
    evaluation.score(Host::ALONE);
    evaluation.vary_prompts(Host::ALONE);
    evaluation.probe(Host::ALONE);
    evaluation.report().clone()
}

#[test]
fn a_restart_gives_the_report_of_a_fresh_start() {
    let settings = Settings { seed: 7, draws: 5, curve_images: Some(30) };
    let mut evaluation = Evaluation::new(dataset(), Settings::default()).unwrap();
    let first = finish(&mut evaluation);
    evaluation.restart(settings).unwrap();
    let second = finish(&mut evaluation);
    assert_ne!(first.sets, second.sets);
    assert_eq!(second, finish(&mut Evaluation::new(dataset(), settings).unwrap()));
}

#[test]
fn arrays_that_do_not_fit_are_refused() {
    let refuses = |words: &str, change: fn(&mut Dataset)| {
        let mut dataset = dataset();
        change(&mut dataset);
        let message = Evaluation::new(dataset, Settings::default()).err().unwrap().to_string();
        assert!(message.contains(words), "{message:?} lacks {words:?}");
    };
    refuses("images: It has 299 numbers, which is not 60 rows of 5", |own| {
        own.images.truncate(299)
    });
    refuses("images: Row 2 has NaN in column 1", |own| own.images[11] = f32::NAN);
    refuses("labels: Row 4 (counting from 0) has the class 3", |own| own.labels[4] = Some(3));
    refuses("1 image groups, but 60 labels", |own| own.image_groups = vec![String::new()]);
    refuses("in one group", |own| own.image_groups = vec!["a".into(); 60]);
    refuses("training images have no labels", |own| own.train_images = vec![1.0; 5]);
    refuses("training images: It has 0 numbers", |own| own.train_labels = vec![Some(0)]);
    refuses("no prompt: \"fox\"", |own| own.classes.push("fox".into()));
    refuses("It has 3 texts", |own| own.sets[0].texts = vec![String::new(); 3]);
    refuses("1 keys, but 60 labels", |own| own.keys = vec![String::new()]);
    refuses("The width is 0", |own| own.width = 0);
}
