//! The rules by which columns get their roles and are joined, each on the smallest files that show it.

use zeroshot_evaluate::{Host, Pick, PromptSet, Refusal};

use crate::{Job, around, blocks};

/// Four images, of the classes 0, 1, 2 and 2.
const IMAGES: &str = "0.9 0.1 0.2\n0.1 0.8 0.3\n0.2 0.1 0.7\n0.3 0.1 0.6";
const KEYED: &str =
    "file,0,1,2\na_1.jpg,0.9,0.1,0.2\nb.jpg,0.1,0.8,0.3\nc.jpg,0.2,0.1,0.7\nd.jpg,0.3,0.1,0.6";
const LABELS: &str = "0\n1\n2\n2";
const PROMPTS: &str = "0.9 0.1 0.1\n0.1 0.9 0.1\n0.1 0.1 0.9";
const CLASSES: &str = "red pine\nfir\nelm";

/// A job of text files. Those that start with a bracket are JSON.
fn job(images: &str, labels: &str, prompts: &str, classes: &str) -> Job {
    let mut job = Job::default();
    let mut add = |stem: &str, text: &str| {
        job.add(
            &format!("{stem}.{}", if text.starts_with(['[', '{']) { "json" } else { "csv" }),
            text,
        )
    };
    let (images, labels, prompts) =
        (add("images", images), add("labels", labels), add("prompts", prompts));
    let classes = (!classes.is_empty()).then(|| add("classes", classes));
    (job.request.images, job.request.labels, job.request.classes) =
        (vec![images], vec![labels], classes);
    job.request.sets = vec![PromptSet { prompts: vec![prompts], ..PromptSet::default() }];
    job
}

impl Job {
    /// Checks that so many images are scored, and all of them correctly.
    #[track_caller]
    fn scores(&self, images: usize) {
        let report = self.report();
        assert_eq!(
            (report.understood.images, report.sets[0].top1),
            (images, 1.0),
            "{:?}",
            report.understood
        );
    }

    #[track_caller]
    fn is_refused(&self, words: &str) {
        let Err(Refusal::Invalid(error)) = self.run(Host::ALONE) else {
            panic!("it is not refused")
        };
        assert!(error.to_string().contains(words), "{error} lacks {words:?}");
    }

    /// Checks that the question `id` is asked, and answers it.
    #[track_caller]
    fn asks(mut self, id: &str, answer: &str) -> Self {
        let result = self.run(Host::ALONE).map(|report| report.understood);
        let Err(Refusal::Ambiguous(question)) = result else {
            panic!("nothing is asked: {result:?}")
        };
        assert!(
            question.id == id && question.readings.iter().any(|own| own.answer == answer),
            "{question:?}"
        );
        self.request.answers.insert(id.into(), answer.into());
        self
    }
}

#[test]
fn rows_are_joined_by_their_keys() {
    let labelled = |labels| job(KEYED, labels, PROMPTS, CLASSES);
    labelled("file,label\nd.jpg,2\n A-1.JPG ,0\nc.jpg,2\nb.jpg,1").scores(4);
    labelled("Baum;Bild\nelm;test/d.jpg\nRed_Pine;test/a_1.jpg\nFIR;test/b.jpg\nelm;test/c.jpg")
        .scores(4);
    labelled(r#"{"elm": ["d.jpg", "c.jpg"], "fir": ["b.jpg"]}"#).scores(3);
    labelled(r#"{"d.jpg": 2, "a_1.jpg": 0}"#).scores(2);
    labelled("file,label\nb.jpg,1\nz.jpg,0").is_refused("no partner in images.csv:file: \"z.jpg\"");
    labelled("file,label\nw.jpg,0\nx.jpg,1\ny.jpg,2\nz.jpg,2")
        .is_refused("4 of its keys have no partner");
    labelled("file,label\nb.jpg,1\nc.jpg,2\nb.jpg,0\nd.jpg,2")
        .is_refused("both have the key \"b.jpg\"");
}

#[test]
fn an_accent_matches_whether_or_not_it_is_stored_apart_from_its_letter() {
    let images = KEYED.replace("b.jpg", "pin\u{303}a.jpg");
    let labels = "file,label\nd.jpg,Ba\u{308}ume\npi\u{f1}a.jpg,fir\nc.jpg,b\u{e4}ume";
    job(&images, labels, PROMPTS, "red pine\nfir\nB\u{e4}ume").scores(3);
}

#[test]
fn columns_with_one_unknown_heading_are_keys() {
    let images = "sku,d0,d1\n70,0.9,0.1\n31,0.1,0.8\n55,0.2,0.7";
    job(images, "sku,label\n55,1\n70,0\n31,1", "0.9 0.1\n0.1 0.9", "").scores(3);
    job(images, "sku,label\n5,1\n7,0\n3,1", "0.9 0.1\n0.1 0.9", "").is_refused("no partner");
}

#[test]
fn a_flat_list_is_joined_to_its_classes_by_its_texts() {
    let mut job = job(
        IMAGES,
        LABELS,
        "prompt,0,1,2\na pine,0.9,0.1,0.1\na fir,0.1,0.9,0.1\nan elm,0.1,0.1,0.9",
        "",
    );
    job.request.sets[0].classes =
        Some(job.add("owners.csv", "prompt,class\nan elm,2\na pine,0\na fir,1"));
    job.scores(4);
}

#[test]
fn keys_that_folding_would_merge_must_match_exactly() {
    job(IMAGES, "FIR\nfir\nelm\nElm", PROMPTS, "FIR\nfir\nelm").scores(4);
    job(IMAGES, "FIR\nFir\nelm\nelm", PROMPTS, "FIR\nfir\nelm")
        .is_refused("could mean class 0 or class 1");
}

#[test]
fn row_numbers_out_of_order_are_a_question() {
    job(IMAGES, ",label\n3,2\n0,0\n2,2\n1,1", PROMPTS, "").asks("row-order", "index").scores(4);
    job(IMAGES, ",label\n3,0\n0,1\n2,2\n1,2", PROMPTS, "").asks("row-order", "position").scores(4);
    let prompts = ",0,1,2\n2,0.1,0.1,0.9\n0,0.9,0.1,0.1\n1,0.1,0.9,0.1";
    job(IMAGES, LABELS, prompts, "").asks("prompt-order", "index").scores(4);
}

#[test]
fn strings_are_names_even_if_they_look_like_numbers() {
    job(IMAGES, r#"["0", "2", "1", "1"]"#, PROMPTS, "0\n2\n1").scores(4);
    job(IMAGES, "[0, 1, 2, 2]", PROMPTS, "0\n2\n1").scores(4);
    job(IMAGES, "0\n2\n1\n1", PROMPTS, "0\n2\n1").asks("labels-are", "names").scores(4);
}

#[test]
fn names_need_the_order_of_the_prompts() {
    job(IMAGES, "ash\nelm\nfir\nfir", PROMPTS, "").asks("class-order", "sorted").scores(4);
    let named = "name,0,1,2\nelm,0.1,0.1,0.9\nred_pine,0.9,0.1,0.1\nfir,0.1,0.9,0.1";
    job(IMAGES, "red pine\nfir\nelm\nelm", named, "").scores(4);
    job(IMAGES, LABELS, named, CLASSES).scores(4);
    job(IMAGES, LABELS, named, "red pine\nfir\noak")
        .is_refused("not among the class names: \"elm\"");
    job(IMAGES, LABELS, PROMPTS, "missile\nfir\nmissile").scores(4);
}

#[test]
fn lists_of_classes_are_read_as_people_save_them() {
    for classes in [
        "id,name\n2,elm\n0,red pine\n1,fir",
        r#"{"1": "fir", "0": "red pine", "2": "elm"}"#,
        r#"{"fir": 1, "elm": 2, "red pine": 0}"#,
        r#"{"1": ["n2", "fir"], "0": ["n1", "red pine"], "2": ["n3", "elm"]}"#,
        r#"{"pets": ["cat", "dog"], "trees": ["red pine", "fir", "elm"]}"#,
        "class\nred pine\n\nfir\nelm\n\n",
        "red pine,fir,elm",
    ] {
        assert_eq!(
            job(IMAGES, LABELS, PROMPTS, classes).report().understood.classes.join("\n"),
            CLASSES,
            "{classes}"
        );
    }
    job(IMAGES, "1\n2\n3\n3", PROMPTS, "id,name\n1,red pine\n2,fir\n3,elm").scores(4);
}

#[test]
fn labels_are_read_as_people_save_them() {
    for labels in [
        "0 1 2 2",
        "0,1,2,2\n",
        "0\n0\n1\n2\n2",
        "My labels\n\nlabel\n0.0\n1.0\n2.0\n2.0",
        "\"\",\"x\"\n\"1\",0\n\"2\",1\n\"3\",2\n\"4\",2\n",
        "file,predicted_label,true_label\na,1,0\nb,1,1\nc,0,2\nd,0,2",
        "file,label_0,label_1,label_2\na,1,0,0\nb,0,1,0\nc,0,0,1\nd,0,0,1",
        "elm,fir,red pine\nFalse,False,True\nFalse,True,False\nTrue,False,False\nTrue,False,False",
        "class_name,class_idx\nred pine,2\nfir,1\nelm,0\nelm,0",
        "[[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]]",
    ] {
        job(IMAGES, labels, PROMPTS, CLASSES).scores(4);
    }
    job(IMAGES, "coarse_label,fine_label\n0,0\n0,1\n1,2\n1,2", PROMPTS, "")
        .asks("labels-column", "fine_label")
        .scores(4);
    job(IMAGES, "[[1, 0, 0], [0, 1, 1], [0, 0, 1], [0, 0, 1]]", PROMPTS, "")
        .is_refused("Row 1 (counting from 0) marks 2");
    job(IMAGES, "label_1,label_2\n0,0\n1,0\n0,1\n0,1", PROMPTS, "").is_refused("2 one-hot columns");
    job(IMAGES, "label\n0\n1\n2", PROMPTS, "").is_refused("4 rows, but there are 3 labels");
}

#[test]
fn unlabelled_images_are_left_out_and_counted() {
    for labels in
        ["0\n-1\n2\n2", "label\n0\n\n2\n2", "file,label\na,0\nb,\nc,2\nd,2", "[0, null, 2, 2]"]
    {
        let job = job(IMAGES, labels, PROMPTS, "");
        job.scores(3);
        assert_eq!(job.report().understood.unlabelled, 1);
    }
    let signs = || job("0.9 0.1\n0.2 0.8\n0.1 0.7", "-1\n1\n1", "0.9 0.1\n0.1 0.9", "");
    signs().asks("minus-one", "class").scores(3);
    signs().asks("minus-one", "unlabelled").scores(2);
}

#[test]
fn an_index_an_id_or_a_label_is_never_a_dimension() {
    let with =
        |rows: &str, heading: &str, before: fn(usize) -> String, after: fn(usize) -> String| {
            let line = |(row, line): (usize, &str)| {
                format!("{}{}{}\n", before(row), line.replace(' ', ","), after(row))
            };
            heading.to_owned() + &rows.lines().enumerate().map(line).collect::<String>()
        };
    let (none, index, label) = (
        |_| String::new(),
        |row| format!("{row},{row},"),
        |row: usize| format!(",{}.0", row.min(2)),
    );
    type Cells = fn(usize) -> String;
    let forms: [(&str, Cells, Cells); 5] = [
        (",Unnamed: 0,0,1,2\n", index, none),
        ("0,1,2,y\n", none, label),
        ("0,1,2,3\n", none, label),
        ("", none, label),
        ("d0,d1,d2,score\n", none, |row| format!(",{row}.5")),
    ];
    for (heading, before, after) in forms {
        let job = job(
            &with(IMAGES, heading, before, after),
            LABELS,
            &with(PROMPTS, heading, before, after),
            "",
        );
        assert_eq!(job.report().understood.width, 3, "{heading}");
        job.scores(4);
    }
    job(&format!("# two words\n{IMAGES}"), LABELS, &format!("# a\n{PROMPTS}"), "").scores(4);
    // Sorted as text, "d10" comes before "d9".
    job("d10,d11,d9\n0.1,0.2,0.9\n0.8,0.3,0.1\n0.1,0.7,0.2\n0.1,0.6,0.3", LABELS, PROMPTS, "")
        .scores(4);
}

#[test]
fn shards_out_of_numeric_order_are_a_question_unless_the_labels_share_their_numbers() {
    let sharded = || {
        let mut job = job(IMAGES, LABELS, PROMPTS, "");
        job.request.images =
            vec![job.add("x10.txt", &IMAGES[24..]), job.add("x9.txt", &IMAGES[..24])];
        job
    };
    sharded().asks("shard-order", "numeric").scores(4);
    assert_eq!(sharded().asks("shard-order", "given").report().sets[0].top1, 0.0);
    let mut job = sharded();
    job.request.labels = vec![job.add("y9.txt", "0\n1"), job.add("y10.txt", "2\n2")];
    job.scores(4);
}

#[test]
fn numbered_template_files_follow_their_numbers() {
    let mut job = job(IMAGES, LABELS, PROMPTS, "");
    let bad = "0.1 0.9 0.1\n0.1 0.1 0.9\n0.9 0.1 0.1";
    job.request.sets[0].prompts =
        vec![job.add("t1.txt", PROMPTS), job.add("t10.txt", bad), job.add("t2.txt", PROMPTS)];
    job.request.sets[0].texts = Some(job.lines("texts.txt", &["one", "two", "ten"]));
    let ranking = job.report().sets.remove(0).prompts.unwrap();
    assert_eq!((&*ranking.ranked[2].text, ranking.ranked[2].value), ("ten", 0.0));
}

#[test]
fn the_documented_layout_wins_unless_it_is_plainly_wrong() {
    let labels = blocks(3, 10);
    let with = |shape: &[usize], owners: &[usize]| {
        let mut job = Job::of(&around(&labels, 8, 0.1, 1), &labels);
        let prompts = vec![job.array("p.npy", shape, &around(owners, 8, 0.1, 2))];
        job.request.sets.push(PromptSet { prompts, ..PromptSet::default() });
        job
    };
    with(&[3, 3, 8], &blocks(3, 3)).scores(30);
    with(&[6, 3, 8], &blocks(6, 3)).scores(30);
    with(&[6, 8], &blocks(6, 1)).scores(30);
    with(&[2, 3, 8], &[0, 1, 2].repeat(2)).scores(30);
    with(&[6, 3, 8], &[0, 1, 2].repeat(6)).asks("prompt-layout", "templates").scores(30);
    with(&[12, 8], &blocks(3, 4)).asks("prompt-layout", "by-class").scores(30);
}

#[test]
fn an_archive_is_scored_on_its_test_split() {
    let rows = "[[0.9, 0.1], [0.1, 0.9]]";
    let archive = format!(
        r#"{{"train_images": {rows}, "train_labels": [1, 0], "test_images": {rows}, "test_labels": [0, 1], "prompts": {rows}}}"#
    );
    let mut job = job(&archive, &archive, &archive, "");
    job.scores(2);
    job.request.images = vec![Pick { file: 0, array: Some("train_images".into()) }];
    assert_eq!(job.report().sets[0].top1, 0.0);
}

#[test]
fn the_labels_in_an_archive_are_never_taken_for_the_classes_of_its_prompts() {
    let archive = r#"{"images": [[0.1, 0.9], [0.9, 0.1]], "labels": [1, 0], "prompts": [[0.9, 0.1], [0.1, 0.9]]}"#;
    let mut job = job(archive, LABELS, PROMPTS, "");
    (job.request.labels, job.request.sets[0].prompts) = (vec![0.into()], vec![0.into()]);
    job.scores(2);
}
