//! Files of training images and of groups, and files without labels.

use zeroshot_evaluate::report::Validation;
use zeroshot_evaluate::{Host, Kind, Pick};

use crate::{Job, around, blocks};

fn job() -> Job {
    let labels = blocks(3, 10);
    let mut job = Job::of(&around(&labels, 4, 0.9, 1), &labels).with_set(
        "p.npy",
        Kind::Templates,
        &[3, 4],
        &around(&[0, 1, 2], 4, 0.1, 2),
    );
    job.request.classes = Some(job.lines("classes.txt", &["cat", "dog", "owl"]));
    job
}

#[test]
fn every_form_of_class_groups_gives_the_same_result() {
    let groups = |name: &str, text: &str| {
        let mut job = job();
        job.request.class_groups = Some(job.add(name, text));
        job.run(Host::ALONE).map(|mut report| report.sets.remove(0).groups.unwrap())
    };
    let expected = groups("g.txt", "pet\npet\nbird\n").unwrap();
    assert_eq!(expected.groups.iter().find(|own| own.name == "pet").unwrap().classes, [0, 1]);
    for (name, text) in [
        ("g.csv", "class,group\nowl,bird\nCat,pet\ndog,pet\n"),
        ("g.csv", "\u{feff}Group;Class\r\nbird;owl\r\npet ;cat\r\npet;dog\r\n"),
        ("g.csv", "owl,bird\ncat,pet\ndog,pet\n"),
        ("g.csv", "class,group\nowl,bird\ncat,pet\ndog,Pet\n"),
        ("g.csv", "class,group\n2,bird\n0,pet\n1,pet\n"),
        ("g.csv", "group\npet\npet\nbird\n"),
        ("g.json", r#"{"owl": "bird", "cat": "pet", "dog": "pet"}"#),
    ] {
        assert_eq!(groups(name, text), Ok(expected.clone()), "{text}");
    }
    for (text, words) in [
        ("class,group\ncat,pet\nfox,pet\n", "not among the class names: \"fox\""),
        ("class,group\ncat,pet\ndog,pet\ncat,wild\n", "\"cat\" is in two groups"),
        ("pet\npet\n", "It has 2 groups, but there are 3 classes"),
    ] {
        let message = groups("g.csv", text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn image_groups_come_from_a_list_or_from_a_column_beside_the_labels() {
    let outlook = |text: String, array: Option<&str>| {
        let mut job = job();
        job.request.image_groups =
            Some(Pick { array: array.map(String::from), ..job.add("meta.csv", text) });
        job.run(Host::ALONE).map(|report| report.outlook.unwrap())
    };
    let table = |heading: &str, row: fn(usize) -> String| {
        (0..30).fold(heading.into(), |all: String, at| all + &row(at) + "\n")
    };
    let expected = outlook(table("", |at| format!("s{}", at % 6)), None).unwrap();
    assert_eq!(expected.validation, Some(Validation::Groups));
    let with_label =
        || table("file,label,session\n", |at| format!("{at}.jpg,{},s{}", at / 10, at % 6));
    assert_eq!(outlook(with_label(), None), Ok(expected.clone()));
    assert_eq!(outlook(with_label(), Some("session")), Ok(expected));
    let two = table("day,session\n", |at| format!("{},{}", at % 2, at % 6));
    assert!(outlook(two, None).unwrap_err().to_string().contains("Pick one"));
}

#[test]
fn training_files_are_joined_by_key_and_leave_the_zero_shot_results_alone() {
    let (mut job, plain) = (job(), job().report());
    let rows = around(&blocks(3, 4), 4, 0.3, 3);
    let line = |(at, row): (usize, &[f32])| {
        format!("t{at}.jpg,{},{},{},{}\n", row[0], row[1], row[2], row[3])
    };
    let images: String = rows.chunks(4).enumerate().map(line).collect();
    let labels: String =
        (0..12).rev().map(|at| format!("t{at}.jpg,{}\n", ["cat", "dog", "owl"][at / 4])).collect();
    job.request.train_images = vec![job.add("train.csv", format!("file,d0,d1,d2,d3\n{images}"))];
    assert!(job.run(Host::ALONE).unwrap_err().to_string().contains("Give both"));
    job.request.train_labels = vec![job.add("train-labels.csv", format!("file,label\n{labels}"))];
    let report = job.report();
    assert_eq!(report.understood.training_images, Some(12));
    assert_eq!(report.sets[0].confusions, plain.sets[0].confusions);
    assert!(report.probe.unwrap().top1 > 0.6);

    (job.request.train_images, job.request.train_labels) =
        (job.request.images.clone(), job.request.labels.clone());
    assert!(job.report().understood.notes[0].starts_with("30 of the 30 training images are also"));
}

#[test]
fn files_without_labels_are_classified() {
    let mut job = job();
    job.request.labels.clear();
    let named = job.report();
    assert_eq!(
        (named.understood.unlabelled, named.predicted.as_ref().unwrap().counts.len()),
        (30, 3)
    );
    job.request.classes = None;
    assert_eq!(job.report().predicted, named.predicted);
    job.request.sets[0].prompts =
        vec![job.add("p.json", r#"{"b": [1, 0, 0, 0], "a": [0, 1, 0, 0]}"#)];
    assert_eq!(job.report().understood.classes, ["a", "b"]);
}
