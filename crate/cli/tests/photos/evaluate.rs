use std::fs;

use serde_json::{Value, json};

use crate::{Desk, cosine};

const EVALUATE: &str = "evaluate --model siglip --photos pets";

/// Each photo's path and source, in sorted order.
const PETS: [[&str; 2]; 5] = [
    ["cat/a.png", "plain.png"],
    ["cat/b.png", "grey.png"],
    ["loose.png", "long.png"],
    ["wild/red_bird/c.png", "one-bit.png"],
    ["wild/red_bird/d.png", "transparent.png"],
];

fn pets() -> Desk {
    let desk = Desk::new();
    PETS.iter().for_each(|[name, source]| desk.photo(&format!("pets/{name}"), source));
    desk.write("pets/cat/broken.jpg", "not a photo");
    desk
}

/// The report, and each photo's name, label and predicted class.
fn evaluate(desk: &Desk, options: &str, phrases: &[&str]) -> (Value, Vec<Vec<String>>) {
    let run =
        desk.run(format!("{EVALUATE} --predictions out.csv {options}").trim()).expect(0, phrases);
    let table = fs::read_to_string(desk.path("out.csv")).unwrap();
    let rows =
        table.lines().skip(1).map(|line| line.split(',').take(3).map(String::from).collect());
    (serde_json::from_slice(&run.printed).unwrap(), rows.collect())
}

fn labels(rows: &[Vec<String>]) -> Vec<&str> {
    rows.iter().map(|row| row[1].as_str()).collect()
}

#[test]
fn folders_label_the_photos_and_the_nearest_prompt_gives_the_class() {
    let desk = pets();
    desk.write("templates.txt", "a drawing of the {}\n");
    let (report, rows) = evaluate(&desk, "--templates templates.txt", &["Skipped cat/broken.jpg"]);
    assert_eq!(labels(&rows), ["cat", "cat", "", "red bird", "red bird"]);
    assert_eq!(
        (&report["photos"]["embedded"], &report["photos"]["skipped"]),
        (&json!(5), &json!(1))
    );
    assert_eq!(report["photos"]["skipped_files"][0]["file"], "cat/broken.jpg");

    desk.write("prompts.txt", "a drawing of the cat\na drawing of the red bird");
    desk.run("embed --model siglip --texts prompts.txt --out prompts.npz")
        .expect(0, &["(2 from the cache)"]);
    desk.run("embed --model siglip --photos pets --out pets.npz")
        .expect(0, &["(5 from the cache)"]);
    let prompts = desk.rows("prompts.npz", "prompts");
    for ((row, image), [name, _]) in rows.iter().zip(desk.rows("pets.npz", "images")).zip(PETS) {
        let is_cat = cosine(&image, &prompts[0]) > cosine(&image, &prompts[1]);
        assert_eq!([&row[0], &row[2]], [name, if is_cat { "cat" } else { "red bird" }]);
    }
    let right = rows.iter().filter(|row| row[1] == row[2]).count();
    assert_eq!(report["top1"], right as f64 / 4.0);
}

#[test]
fn classes_that_match_no_folder_leave_the_photos_unlabelled() {
    let desk = pets();
    desk.write("classes.txt", format!("tree\nflower\n{}\n", "horse ".repeat(40)));
    let (report, rows) = evaluate(&desk, "--classes classes.txt", &["match no class", "were cut"]);
    assert_eq!((labels(&rows), report.get("top1")), (vec![""; 5], None));
    assert_eq!(report["photos"]["cut_prompts"].as_array().unwrap().len(), 4);
}

#[test]
fn a_table_overrides_the_folders() {
    let desk = pets();
    desk.write(
        "named.csv",
        "file,label\nloose.png,tree\ncat/b.png,car\ncat/broken.jpg,car\ncat/a.png,tree\n",
    );
    desk.write("numbered.csv", "file,label\nloose.png,1\ncat/b.png,2\ncat/a.png,1\n");
    desk.write("classes.csv", "id,name\n1,tree\n2,car\n3,house\n");
    // No label is 0 or 3, so the numbers could be ids or positions.
    let numbered = "--labels numbered.csv --classes classes.csv --answer labels-are=ids";
    for options in ["--labels named.csv", numbered] {
        assert_eq!(labels(&evaluate(&desk, options, &[]).1), ["tree", "car", "tree", "", ""]);
    }
}

#[test]
fn training_photos_feed_the_outlook() {
    let desk = pets();
    for (at, source) in
        ["plain.jpg", "grey.jpg", "cmyk.jpg", "plain.gif", "tiny.png", "palette.png"]
            .iter()
            .enumerate()
    {
        desk.photo(&format!("train/{}/{at}", ["Red-Bird", "cat"][at % 2]), source);
    }
    let (report, rows) = evaluate(&desk, "--train-photos train", &[]);
    assert_eq!(labels(&rows), ["cat", "cat", "", "red bird", "red bird"]);
    assert_eq!(report["understood"]["training_images"], 6);
}

#[test]
fn what_cannot_be_scored_is_refused_before_the_model_is_opened() {
    let desk = pets();
    desk.write("others.csv", "file,label\nx.png,tree\ny.png,car\n");
    for (line, cause) in [
        ("--photos pets/cat", "It takes at least 2 classes"),
        ("--photos pets --labels others.csv", "others.csv"),
        ("--photos pets --templates nowhere.txt", "nowhere.txt"),
        ("--photos pets --train-photos pets/cat", "None of these training photos has a label"),
        ("--photos pets --images a.npy", "cannot be used with"),
        ("--images a.npy --prompts b.npy --templates c.txt", "cannot be used with"),
    ] {
        desk.run(&format!("evaluate {line}")).expect(2, &[cause]);
    }
}
