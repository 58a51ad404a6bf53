//! The roles that are proposed for files that are dropped together.

use zeroshot_evaluate::{Answers, Role, assign};
use zeroshot_files::File;

use crate::writers::{Cells, npy, zip};

fn array(shape: &[usize]) -> Vec<u8> {
    npy(shape, &vec![0.5; shape.iter().product()])
}

fn labels(count: usize) -> Vec<u8> {
    Cells::Integers(vec![0; count]).npy()
}

fn archive(members: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    zip(members.into_iter().map(|(name, bytes)| (format!("{name}.npy"), bytes)))
}

/// Each part that is used, as `label=role`, after the `answers` have been given to the questions in turn.
#[track_caller]
fn roles(files: Vec<(&str, Vec<u8>)>, answers: &[&str]) -> String {
    let files: Vec<File> =
        files.into_iter().map(|(name, bytes)| File::open(name, bytes).unwrap()).collect();
    let mut given = Answers::new();
    for answer in answers {
        let assignment = assign(&files, &[], &given);
        given.insert(
            assignment.question.unwrap_or_else(|| panic!("{:?}", assignment.parts)).id,
            answer.to_string(),
        );
    }
    let assignment = assign(&files, &[], &given);
    assert_eq!(assignment.question, None);
    let used = assignment.parts.into_iter().filter(|part| part.placement.role != Role::Unused);
    let describe = used.map(|part| match part.placement.set.filter(|set| *set != part.label) {
        Some(set) => format!("{}={:?} of {set}", part.label, part.placement.role),
        None => format!("{}={:?}", part.label, part.placement.role),
    });
    describe.collect::<Vec<_>>().join(", ")
}

#[test]
fn arrays_of_one_shape_are_pooled_or_compared_as_the_user_says() {
    let files = || {
        vec![
            ("a.npy", array(&[3, 8])),
            ("an_image_of.npy", array(&[3, 8])),
            ("x.npy", array(&[30, 8])),
            ("y.npy", labels(30)),
        ]
    };
    assert_eq!(
        roles(files(), &["compare"]),
        "a.npy=Prompts, an_image_of.npy=Prompts, x.npy=Images, y.npy=Labels"
    );
    assert_eq!(
        roles(files(), &["pool"]),
        "a.npy=Prompts, an_image_of.npy=Prompts of a.npy, x.npy=Images, y.npy=Labels"
    );
}

#[test]
fn an_archive_is_scored_on_its_test_split_and_learns_from_its_training_split() {
    let all = archive(vec![
        ("train_images", array(&[50, 8])),
        ("train_labels", labels(50)),
        ("test_images", array(&[30, 8])),
        ("test_labels", labels(30)),
        ("prompts", array(&[3, 2, 8])),
    ]);
    assert_eq!(
        roles(vec![("a.npz", all)], &[]),
        "a.npz:train_images=TrainImages, a.npz:test_images=Images, a.npz:prompts=Prompts, \
         a.npz:train_labels=TrainLabels, a.npz:test_labels=Labels"
    );
}

#[test]
fn two_models_are_never_mixed() {
    let model = || {
        archive(vec![
            ("images", array(&[30, 8])),
            ("labels", labels(30)),
            ("prompts", array(&[3, 2, 8])),
        ])
    };
    let found = roles(vec![("a.npz", model()), ("b.npz", model())], &["b.npz:images"]);
    assert_eq!(found, "b.npz:images=Images, b.npz:prompts=Prompts, b.npz:labels=Labels");
    let names = [
        "a/images.npy",
        "a/labels.npy",
        "a/text.npy",
        "b/images.npy",
        "b/labels.npy",
        "b/text.npy",
    ];
    let files =
        names.into_iter().zip([array(&[30, 8]), labels(30), array(&[3, 8])].into_iter().cycle());
    assert_eq!(
        roles(files.collect(), &["a/images.npy"]),
        "a/images.npy=Images, a/labels.npy=Labels, a/text.npy=Prompts"
    );
}

#[test]
fn a_second_file_of_labels_is_a_question() {
    let files = vec![
        ("fixed.npy", labels(30)),
        ("images.npy", array(&[30, 8])),
        ("labels.npy", labels(30)),
    ];
    assert_eq!(roles(files, &["fixed.npy"]), "fixed.npy=Labels, images.npy=Images");
}

#[test]
fn tables_of_labels_and_transposed_classifiers_are_recognised() {
    let table: String = (0..30).map(|row| format!("{row},{},{}\n", row % 3, row % 2)).collect();
    let files = vec![
        ("clf.npy", array(&[64, 3])),
        ("feats.npy", array(&[30, 64])),
        ("meta.csv", format!("id,label,fold\n{table}").into()),
    ];
    assert_eq!(roles(files, &[]), "clf.npy=Prompts, feats.npy=Images, meta.csv=Labels");
    let files = vec![
        ("keys.npy", array(&[30, 8])),
        ("values.npy", array(&[30, 3])),
        ("weights.npy", array(&[8, 3])),
    ];
    assert_eq!(roles(files, &[]), "keys.npy=Images, values.npy=Labels, weights.npy=Prompts");
}

#[test]
fn shards_are_one_part() {
    let table = || b"image_path,label\na.jpg,0\nb.jpg,1\nc.jpg,1\n".to_vec();
    let files = vec![
        ("out/img_emb/img_emb_0.npy", array(&[3, 8])),
        ("out/img_emb/img_emb_1.npy", array(&[3, 8])),
        ("out/metadata/metadata_0.csv", table()),
        ("out/metadata/metadata_1.csv", table()),
        ("prompts.npy", array(&[2, 8])),
    ];
    assert_eq!(
        roles(files, &[]),
        "out/img_emb/img_emb_0.npy and 1 more=Images, out/metadata/metadata_0.csv and 1 more=Labels, prompts.npy=Prompts"
    );
}

#[test]
fn a_flat_list_with_its_classes_is_not_taken_for_images() {
    let files = vec![
        ("flat-classes.npy", labels(9)),
        ("flat.npy", array(&[9, 8])),
        ("images.npy", array(&[30, 8])),
    ];
    assert_eq!(
        roles(files, &[]),
        "flat-classes.npy=PromptClasses of flat.npy, flat.npy=Prompts, images.npy=Images"
    );
}
