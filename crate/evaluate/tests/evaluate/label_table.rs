//! Tables that label photos by their file names.

use zeroshot_evaluate::{Answers, labels_of};
use zeroshot_files::File;

fn labelled(table: &str, classes: &[&str]) -> Result<(Vec<String>, Vec<Option<usize>>), String> {
    let texts = |items: &[&str]| items.iter().map(|&item| item.into()).collect::<Vec<String>>();
    let file = File::open("labels.csv", table.as_bytes().to_vec()).unwrap();
    let paths = texts(&["x/a.jpg", "x/b.jpg", "y/c.png"]);
    labels_of(&[file], &0.into(), &paths, &texts(classes), &Answers::default())
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn a_table_labels_photos_by_path_or_by_name() {
    let expected = Ok((vec!["cat".into(), "dog".into()], vec![Some(1), None, Some(0)]));
    for table in [
        "file,label\ny/c.png,cat\nx/a.jpg,dog",
        "label;filename\ncat;c.png\ndog;a.jpg",
        "c.png,cat\na.jpg,dog",
        "image,class\nc,cat\na,dog",
    ] {
        assert_eq!(labelled(table, &[]), expected, "{table}");
    }
    assert_eq!(labelled("file,label\nc.png,0\na.jpg,1", &["cat", "dog"]), expected);
}

#[test]
fn two_spellings_of_a_label_are_one_class() {
    let found = labelled("file,label\na.jpg,red fox\nb.jpg,owl\nc.png,Red_fox", &[]);
    assert_eq!(found, Ok((vec!["owl".into(), "red fox".into()], vec![Some(1), Some(0), Some(1)])));
}

#[test]
fn a_table_that_does_not_fit_the_photos_is_refused() {
    for (table, words) in [
        ("label\ncat\ndog\ncat", "column of file names"),
        ("file,label\na.jpg,cat\nd.jpg,dog", "d.jpg"),
        ("file,label\na.jpg,0\nb.jpg,1", "names must be given"),
    ] {
        let message = labelled(table, &[]).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
