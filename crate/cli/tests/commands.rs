use std::process::Command;

use serde_json::Value;

/// The exit code, standard output and standard error.
fn zslab(line: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_zslab")).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn exact(settings: &str) -> Value {
    serde_json::from_str(&zslab(&format!("exact {settings}")).1).unwrap()
}

#[test]
fn exact_prints_one_object() {
    let results = exact("theta=0");
    assert!((results["mse"].as_f64().unwrap() - 0.074991).abs() < 1e-4);
    assert_eq!(results.get("standard_error"), None);
    assert!(results["spectrum"][0] == 1.0 && results["dependence"].as_f64().unwrap() > 0.0);
    assert!(exact("dim=3")["standard_error"]["mse"].as_f64().unwrap() > 0.0);
}

#[test]
fn infinity_is_a_result() {
    let wide = "prompts=template prompt_spread=2";
    assert_eq!(exact(wide)["caption_mismatch"], "Infinity");
    assert!(zslab(&format!("run series=caption_mismatch {wide}")).1.ends_with(",Infinity\n"));
}

#[test]
fn a_withheld_value_comes_with_its_reason_and_is_not_called_diverged() {
    let far = "a=0.1 b=0.1 prompts=template prompt_shift=10";
    let results = exact(far);
    assert_eq!(results["caption_mismatch"], "NaN");
    let reason = results["withheld"]["caption_mismatch"].as_str().unwrap();
    let (_, rows, messages) = zslab(&format!("run series=caption_mismatch {far}"));
    assert!(rows.ends_with(",NaN\n") && reason.contains("overflows"));
    assert!(messages.contains(reason) && !messages.contains("diverged"));
}

#[test]
fn a_diverged_run_counts_once_however_many_rows_it_fills() {
    let (_, rows, messages) = zslab("run series=clip_accuracy,clip_alignment learning_rate=1000");
    assert!(rows.matches("NaN").count() == 2 && messages.contains("1 run diverged"));
}

#[test]
fn both_commands_read_a_world_and_its_link_carries_it() {
    let world = "--world ../../tests/reference/finite-world.json";
    assert!((exact(world)["dependence"].as_f64().unwrap() - 0.34302401926162557).abs() < 1e-10);
    let (code, rows, messages) = zslab(&format!("run {world} epochs=1 theta=1"));
    assert!(
        code == 0 && rows.contains("\nmse,,0.067895570") && rows.contains("\nvicreg_accuracy,0,0.")
    );
    assert!(messages.starts_with("theta has no effect"));
    assert_eq!(zslab(&format!("run {}", messages[messages.find('#').unwrap()..].trim())).1, rows);
}

#[test]
fn run_prints_the_same_rows_on_any_number_of_threads() {
    let (code, rows, _) = zslab("run theta=0.2,1 seeds=3 epochs=1 --threads 1");
    assert_eq!(code, 0);
    assert!(rows.starts_with("series,theta,seed,value\ndirect_accuracy,0.2,,0.7402"));
    assert_eq!(rows.lines().count(), 19);
    assert_eq!(zslab("run theta=0.2,1 seeds=3 epochs=1 --threads 5").1, rows);
}

#[test]
fn the_link_of_a_run_reproduces_it_and_arguments_override_it() {
    let (_, rows, messages) = zslab("run series=clip_accuracy epochs=1");
    let link = &messages[messages.find('#').unwrap()..].trim();
    let (_, again, messages) = zslab(&format!("run https://example.org/lab/{link}."));
    assert_eq!(again, rows);
    assert!(messages.contains("same results"));
    assert!(zslab(&format!("run seed=9 {link}")).1.contains("clip_accuracy,9,"));
}

#[test]
fn bad_input_exits_with_2_and_prints_no_results() {
    for (line, words) in [
        ("exact thetta=1", "The closest match is theta"),
        ("exact theta=0,1", "use zslab run"),
        ("exact --world missing.json", "missing.json: The file could not be read"),
        ("run --world Cargo.toml", "Cargo.toml: The file is not valid JSON"),
        ("exact world=pets --world Cargo.toml", "Give only one of them"),
        ("exact classes=3 dim=1", "at least 2"),
        ("run prior=1", "from 0.01 to 0.99"),
        ("run #v=1&batch=x", "batch: found"),
        ("run pairs=1000000 epochs=10000 seeds=100", "the limit is"),
        ("run --threads 0", "--threads"),
    ] {
        let (code, output, messages) = zslab(line);
        assert_eq!((code, output.as_str()), (2, ""), "{line}");
        assert!(messages.contains(words), "{line}: {messages}");
    }
}

#[test]
fn help_lists_the_settings() {
    assert!(zslab("run --help").1.contains("clip_scale=100"));
    assert!(zslab("exact --help").1.contains("theta=0.5"));
}

#[test]
fn seeds_spread_over_jobs_give_the_rows_of_one_run() {
    let rows = |seeds: &str| {
        let printed = zslab(&format!("run series=mse,clip_accuracy epochs=1 theta=0,1 {seeds}")).1;
        printed.lines().map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(&rows("seed=0 seeds=2") | &rows("seed=2 seeds=2"), rows("seeds=4"));
}

#[test]
fn emoji_prints_the_same_rows_on_any_threads_and_from_its_link() {
    let (code, rows, messages) =
        zslab("emoji seeds=2 emoji_epochs=1 class_names=face&zyx theta=1 --threads 2");
    assert_eq!(code, 0);
    assert!(rows.starts_with("series,prompts_per_class,seed,value\nreal_captions,1,0,0."));
    assert!(rows.contains("\nsupervised,,1,0.") && rows.contains("\ntyped,,1,0."));
    assert!(messages.contains("theta has no effect") && messages.contains("does not know: zyx."));
    let link = &messages[messages.find("#v=1").unwrap()..];
    assert_eq!(zslab(&format!("emoji {} --threads 1", link.trim())).1, rows);

    let (code, rows, messages) = zslab("emoji words_kept=2");
    assert!(code == 2 && rows.is_empty() && messages.contains("words_kept"));
}
