use zeroshot_evaluate::{Host, Kind};

use crate::{Job, around, blocks};

/// Six images of three classes in four dimensions, with two templates.
fn job() -> Job {
    let labels = blocks(3, 2);
    Job::of(&around(&labels, 4, 0.1, 1), &labels).with_set(
        "p.npy",
        Kind::Templates,
        &[3, 2, 4],
        &[1.0; 24],
    )
}

#[track_caller]
fn refuses(words: &str, change: impl FnOnce(&mut Job)) {
    let mut job = job();
    change(&mut job);
    let message = job.run(Host::ALONE).unwrap_err().to_string();
    assert!(message.contains("bad") && message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn shapes_that_do_not_fit_are_named() {
    let prompts = |shape: &'static [usize]| {
        move |job: &mut Job| {
            job.request.sets[0].prompts =
                vec![job.array("bad.npy", shape, &vec![1.0; shape.iter().product()])]
        }
    };
    refuses("its width is 5, but that of the images in images.npy is 4", prompts(&[3, 2, 5]));
    refuses("its width is 3, but", prompts(&[4, 4, 3]));
    refuses("Its shape is [12]", prompts(&[12]));
    refuses("(transposed from [4, 7] to fit the width of the prompts): It has 7 rows", |job| {
        job.request.images = vec![job.array("bad.npy", &[4, 7], &[1.0; 28])]
    });
    refuses("5 rows, but there are 6 labels in labels.txt", |job| {
        job.request.images = vec![job.array("bad.npy", &[5, 4], &[1.0; 20])]
    });
    refuses("6 rows, but there are 5 captions", |job| {
        job.request.captions = vec![job.array("bad.npy", &[5, 4], &[1.0; 20])]
    });
    refuses("3 texts, but the prompts are 2 per class, or 6", |job| {
        job.request.sets[0].texts = Some(job.lines("bad.txt", &["a", "b", "c"]))
    });
}

#[test]
fn a_row_with_no_direction_is_placed() {
    let (mut nan, mut zero) = ([1.0; 24], [1.0; 24]);
    nan[14] = f32::NAN;
    zero[20..].fill(0.0);
    refuses("Row 3 has NaN in column 2", |job| {
        job.request.images = vec![job.array("bad.npy", &[6, 4], &nan)]
    });
    refuses("Class 2, prompt 1 is all zeros", |job| {
        job.request.sets[0].prompts = vec![job.array("bad.npy", &[3, 2, 4], &zero)]
    });
}

#[test]
fn a_label_that_means_no_class_is_placed() {
    let labels = |text: &'static str| {
        move |job: &mut Job| job.request.labels = vec![job.add("bad.txt", text.replace(' ', "\n"))]
    };
    refuses("Row 4 (counting from 0) has the label \"3\", and none is 0", labels("1 1 2 2 3 3"));
    refuses(
        "Row 2 (counting from 0) has the label \"7\", which is out of range",
        labels("0 0 7 1 2 2"),
    );
    refuses("\"-2\", which is out of range", labels("0 0 -2 1 2 2"));
    refuses("\"1.5\", which is not a whole number", labels("0 0 1.5 1 2 2"));
    refuses("It names 4 classes", labels("a a b b c d"));
    refuses("These are not among the class names: \"e\"", |job| {
        job.request.classes = Some(job.lines("classes.txt", &["a", "b", "é"]));
        labels("a a b b e e")(job);
    });
}

#[test]
fn class_names_must_be_one_each() {
    let names = |names: &'static [&str]| {
        move |job: &mut Job| job.request.classes = Some(job.lines("bad.txt", names))
    };
    refuses("\"cat\" could mean class 0 or class 2", |job| {
        job.request.labels =
            vec![job.lines("labels.txt", &["cat", "cat", "dog", "dog", "cat", "cat"])];
        names(&["cat", "dog", "cat"])(job);
    });
    refuses("prompts for 3 classes, but bad.txt has 4", names(&["cat", "dog", "owl", "fox"]));
}

#[test]
fn a_flat_list_must_serve_every_class() {
    let classes = |classes: &'static [usize]| {
        move |job: &mut Job| job.request.sets[0].classes = Some(job.lines("bad.txt", classes))
    };
    refuses("the classes of 5 prompts, but p.npy has 6", classes(&[0, 0, 1, 1, 2]));
    refuses("no prompt: \"1\"", classes(&[0, 0, 0, 2, 2, 2]));
    refuses("start at 1", classes(&[1, 1, 2, 2, 3, 3]));
    refuses("templates serve all classes alike", |job| {
        job.request.sets[0].name = Some("bad".into());
        classes(&[0, 0, 0, 1, 1, 2])(job);
    });
}
