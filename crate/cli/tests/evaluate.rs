use std::fs;
use std::process::Command;

use serde_json::Value;

const MODEL: &str = "../../tests/reference/embeddings/model";
const IMAGES: &str = "--images images.npy --labels labels.npy";

/// The exit code, the report and standard error.
fn evaluate(line: &str) -> (i32, Value, String) {
    let mut zslab = Command::new(env!("CARGO_BIN_EXE_zslab"));
    let output = zslab.current_dir(MODEL).arg("evaluate").args(line.split(' ')).output().unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), report, String::from_utf8(output.stderr).unwrap())
}

fn assert_true(found: &Value, set: &str) {
    let truth: Value =
        serde_json::from_slice(&fs::read(format!("{MODEL}/truth.json")).unwrap()).unwrap();
    for name in ["top1", "top5", "mean_per_class_recall"] {
        assert!((found[name].as_f64().unwrap() - truth[set][name].as_f64().unwrap()).abs() < 1e-12);
    }
}

#[test]
fn one_set_prints_its_fractions_after_what_was_understood() {
    let (code, report, told) =
        evaluate(&format!("{IMAGES} --prompts templates.npy --classes classes.txt"));
    assert_eq!((code, report.get("sets")), (0, None));
    assert_true(&report, "templates");
    assert!(
        told.contains("images: images.npy, [600, 12], float16")
            && told.contains("6 classes: \"cat\"")
    );
}

#[test]
fn options_belong_to_the_set_before_them() {
    let (_, report, _) = evaluate(&format!(
        "{IMAGES} --full --seed 3 --prompts templates.npy --prompt-texts templates.txt \
         --prompts flat.npy --prompt-classes flat-classes.npy --kind real-captions --name mine"
    ));
    let sets = &report["sets"];
    assert_true(&sets[0], "templates");
    assert_true(&sets[1], "flat");
    assert!(
        sets[0]["kind"] == "templates"
            && sets[1]["kind"] == "real-captions"
            && sets[1]["name"] == "mine"
    );
    assert!(
        report["understood"]["sets"][0]["texts"][1] == "a {}" && report["settings"]["seed"] == 3
    );
    assert!(report["probe"]["top1"].is_f64() && sets[1]["advice"]["suggests"].is_string());
}

#[test]
fn a_colon_picks_an_array_and_three_classes_have_no_top_5() {
    let all = "../formats/all-compressed.npz";
    let (code, report, _) = evaluate(&format!(
        "--images {all}:matrix --labels {all}:labels --prompts {all}:matrix --prompt-classes {all}:labels"
    ));
    assert!(code == 0 && report["top1"].is_f64() && report.get("top5").is_none());
    assert_eq!(report["understood"]["files"].as_array().unwrap().len(), 1);
}

#[test]
fn wildcards_and_folders_are_expanded_and_questions_are_answered() {
    let folder = format!("{}/shards", env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(format!("{folder}/images")).unwrap();
    for (name, text) in [
        ("images/9.txt", "0.9 0.1\n0.8 0.3"),
        ("images/10.txt", "0.1 0.9\n0.2 0.7"),
        ("images/.hidden", "junk"),
        ("labels.txt", "0\n0\n1\n1"),
        ("prompts.txt", "0.9 0.1\n0.1 0.9"),
    ] {
        fs::write(format!("{folder}/{name}"), text).unwrap();
    }
    let run = |images: &str| {
        let mut zslab = Command::new(env!("CARGO_BIN_EXE_zslab"));
        let line = format!("evaluate --labels labels.txt --prompts p*.txt --images {images}");
        let output = zslab.current_dir(&folder).args(line.split(' ')).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        (report["top1"].as_f64(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(run("images --predictions ./labels.txt").1.contains("would be overwritten"));
    assert_eq!(run("images").0, Some(1.0));
    let (top1, told) = run("images/*");
    assert!(top1.is_none() && told.contains("--answer shard-order=given"), "{told}");
    assert_eq!(run("images/* --answer shard-order=numeric").0, Some(1.0));
    assert_eq!(run("images/* --answer shard-order=given").0, Some(0.0));
}

#[test]
fn bad_input_exits_with_2_and_names_the_file() {
    for (prompts, words) in [
        ("missing.npy", "error: missing.npy: "),
        ("templates.npy --classes *.txt", "It stands for 2 files"),
        ("../formats/bad-call.pt", "bad-call.pt: It is not a plain tensor"),
        ("templates.npy --draws 1", "draws: found 1"),
        ("templates.npy --name a --name b", "given twice"),
        ("templates.npy --target 120", "an accuracy such as 0.9"),
        ("templates.npy --train-images images.npy", "Give both"),
        ("templates.npy --predictions missing/p.csv", "It cannot be written"),
    ] {
        let (code, report, told) = evaluate(&format!("{IMAGES} --prompts {prompts}"));
        assert!(code == 2 && report.is_null() && told.contains(words), "{told}");
    }
}

#[test]
fn the_outlook_leads_and_its_files_can_be_read_back() {
    let [table, best] = ["predictions.csv", "best.json"]
        .map(|name| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")));
    let line = format!("{IMAGES} --classes classes.txt --prompts templates.npy");
    let (_, report, told) =
        evaluate(&format!("{line} --target 100% --predictions {table} --best-prompts {best}"));
    let outlook = &report["outlook"];
    assert_eq!(report.as_object().unwrap().keys().next().unwrap(), "outlook");
    assert!(
        outlook["unlimited_prompts"]["standard_error"].is_f64()
            && outlook["labels"][1]["per_class"] == 2
    );
    assert!(
        told.contains(outlook["summary"].as_str().unwrap())
            && told.contains("No step reaches 100.0%")
    );

    let table = fs::read_to_string(table).unwrap();
    let right =
        table.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|row| row[1] == row[2]);
    assert_eq!(right.count() as f64 / 600.0, report["top1"]);
    let (_, again, told) = evaluate(&format!("{IMAGES} --classes classes.txt --prompts {best}"));
    assert!(again["top1"].as_f64() >= report["top1"].as_f64(), "{told}");
}

#[test]
fn images_without_labels_are_classified() {
    let (code, report, _) = evaluate("--images images.npy --prompts templates.npy");
    assert!(code == 0 && report.get("top1").is_none() && report["predicted"]["agreement"].is_f64());
}
