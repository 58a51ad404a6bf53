//! Finite worlds in files and in links.

use std::cell::RefCell;

use rand::RngExt;
use serde_json::{Value, json};
use zeroshot_core::Problem;
use zeroshot_core::settings::{BUILT_IN, Link, Worlds};
use zeroshot_core::world::FiniteWorld;

use crate::finite::{REFERENCE, random_world};
use crate::generator;

const SMALL: &str = r#"{"images": ["a", "b"], "labels": ["p"], "captions": ["s", "t"], "joint": [[[1, 2]], [[3, 4]]]}"#;

fn read(file: &str) -> FiniteWorld {
    FiniteWorld::read(file.as_bytes()).unwrap()
}

thread_local!(static WORLDS: RefCell<Worlds> = RefCell::default());

fn parse(link: &str) -> Result<Link, Problem> {
    WORLDS.with_borrow(|worlds| Link::parse_in(link, worlds))
}

fn link(file: &str) -> String {
    format!("#v=1&world={}", WORLDS.with_borrow_mut(|worlds| worlds.load(file.as_bytes())).unwrap())
}

#[test]
fn each_fault_is_named_by_its_place() {
    let extra = |part: &str| format!("{part}, \"joint\"");
    for (from, to, words) in [
        (
            "[3, 4]",
            "[3]",
            r#"joint[1][0] (image "b", label "p") has length 1, but it must be a list of 2"#,
        ),
        (", [[3, 4]]", "", "joint has length 1, but it must be a list of 2, one for each image"),
        ("[[3, 4]]", "7", r#"joint[1] (image "b") is 7, but it must be a list of 1"#),
        ("4", "-4", r#"joint[1][0][1] (image "b", label "p", caption "t") is -4, but"#),
        ("4", "NaN", r#"caption "t") is NaN"#),
        ("4", "Infinity", r#"caption "t") is Infinity"#),
        ("4", "1e999", r#"caption "t") is Infinity"#),
        ("4", "null", r#"caption "t") is null"#),
        ("4", r#""1,5""#, r#"caption "t") is "1,5", but a weight cannot contain commas"#),
        ("[[1, 2]], [[3, 4]]", "[[0, 0]], [[0, 0]]", "Every weight of joint is 0"),
        (r#""t""#, r#""s ""#, r#"captions[1] is "s ", and so is captions[0]"#),
        (r#""p""#, r#""""#, "labels[0] is empty"),
        (r#"["p"]"#, "[]", "labels has 0 names"),
        (r#""labels": ["p"],"#, "", "labels is missing"),
        (r#""joint""#, &extra(r#""prompt": [[1, 1]]"#), "The closest match is prompts"),
        (r#""joint""#, &extra(r#""prompts": [[0, 0]]"#), "Every weight of prompts is 0"),
        (r#""joint""#, &extra(r#""labels": ["q"]"#), "labels is given twice"),
        (
            r#""joint""#,
            &extra(r#""pretraining_images": [1, 0]"#),
            r#"pretraining_images[1] (image "b") is 0, but it must be positive"#,
        ),
        ("]]]}", "]]", "is not valid JSON"),
        ("[[[1", &"[".repeat(100_000), "nested too deeply"),
        (SMALL, "[1]", "holds a list"),
        (SMALL, " ", "is empty"),
    ] {
        let problem =
            FiniteWorld::read(SMALL.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(problem.contains(words), "{words}: {problem}");
    }
}

#[test]
fn a_world_past_a_limit_is_refused_before_its_table_is_read() {
    for (sizes, words) in
        [([1001, 1, 1], "1 to 1000 names"), ([1000, 2, 1000], "the limit is 1000000")]
    {
        let [images, labels, captions] = sizes.map(|count| (0..count).collect::<Vec<u32>>());
        let file = json!({"images": images, "labels": labels, "captions": captions, "joint": []});
        assert!(
            FiniteWorld::read(file.to_string().as_bytes()).unwrap_err().to_string().contains(words)
        );
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    for file in [
        format!("\u{feff}{}\r\n", SMALL.replace(", ", ",\r\n\t")),
        SMALL.replace("[1, 2]", r#"["1", 2.0e0,]"#),
        SMALL.replace("{", r#"{"prompts": null, /* unbiased */"#),
    ] {
        assert_eq!(read(&file), read(SMALL), "{file}");
    }
}

#[test]
fn a_world_survives_its_file_and_its_link_whatever_its_names() {
    let mut world: Value = serde_json::from_str(REFERENCE).unwrap();
    world["images"] = json!(["<b>&amp; #1?", "50% \"a\\b\"\n\u{0}", "猫 🐈", " =1+1 "]);
    world["joint"][0][0] = json!([0.1, 1e-300, 1.0 / 3.0, 1e300, 0]);
    let original = read(&world.to_string());
    assert_eq!(read(&original.json()), original);
    assert_eq!(serde_json::from_str::<Value>(&original.json()).unwrap()["images"], world["images"]);
    let mangled =
        format!("(https://example.org/{}).", link(&world.to_string()).replace('&', "&amp;"));
    assert_eq!(**parse(&mangled).unwrap().experiment.first().world.table().unwrap(), original);
}

#[test]
fn notes_survive_the_file_and_the_link_and_never_rename_a_large_world() {
    let notes = json!({
        "$schema": "world.json", "name": "猫", "title": "A \"title\"", "description": null,
        "notes": [1.5, true, {"by": "me"}], "comment": "a", "_comment": "b",
    });
    let with_notes = |mut world: Value| {
        world.as_object_mut().unwrap().extend(notes.as_object().unwrap().clone());
        world
    };
    let saved = |link: &str| -> Value {
        let settings = parse(link).unwrap().experiment.first();
        serde_json::from_str(&settings.world.table().unwrap().json()).unwrap()
    };
    let small = with_notes(serde_json::from_str(SMALL).unwrap());
    assert_eq!(saved(&link(&small.to_string())), small);
    let schema_first = SMALL.replace("{", r#"{"$schema": NaN, "#);
    assert_eq!(saved(&link(&schema_first))["$schema"], "NaN");

    let names: Vec<u32> = (0..60).collect();
    let large = json!({"images": names, "labels": ["p"], "captions": names, "joint": vec![[vec![1; 60]]; 60]});
    let (plain, noted) = (link(&large.to_string()), link(&with_notes(large).to_string()));
    assert_eq!([&plain, &noted], ["#v=1&world=file-ea60a7af0d84"; 2]);
    assert_eq!(saved(&noted)["notes"], notes["notes"]);
}

#[test]
fn built_in_worlds_go_by_their_names() {
    for (name, file) in BUILT_IN {
        assert_eq!(link(file), format!("#v=1&world={name}"));
        assert_eq!(read(file).json(), file.replace("\r\n", "\n"));
    }
}

#[test]
fn a_large_world_travels_as_a_file_and_a_cut_link_says_so() {
    let large = link(&random_world(&mut generator(), [20, 5, 20], 0.0).to_string());
    assert!(large.starts_with("#v=1&world=file-") && parse(&large).is_ok());
    assert!(Link::parse(&large).is_err(), "only a program that loaded the file can open it");
    let problem = |link: &str| parse(link).unwrap_err().to_string();
    assert!(problem("world=file-0123456789ab").contains("load the file"));
    assert!(problem("world=crane").contains("The closest match is cranes"));
    let whole = link(REFERENCE);
    assert!((20..whole.len()).all(|end| problem(&whole[..end]).contains("cut short")));
}

#[test]
fn a_damaged_file_is_read_or_refused_but_never_panics() {
    let (mut random, mut read_anyway) = (generator(), 0);
    for _ in 0..20_000 {
        let mut file = REFERENCE.as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let (at, pieces) =
                (random.random_range(0..file.len()), b"[]{},:\"'\\/*-+.e0919xuN \n\xff\xc3");
            let piece = pieces[random.random_range(0..pieces.len())];
            file.splice(
                at..at + random.random_range(0..2),
                random.random_bool(0.8).then_some(piece),
            );
        }
        if let Ok(world) = FiniteWorld::read(&file) {
            assert_eq!(read(&world.json()), world);
            read_anyway += 1;
        }
    }
    assert!(read_anyway > 500, "{read_anyway}");
}
