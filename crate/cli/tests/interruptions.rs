//! `zslab` loses no work to a signal, a closed pipe or a full disk.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Instant;

const ZSLAB: &str = env!("CARGO_BIN_EXE_zslab");

/// The first run is short, and the second takes many minutes.
const ENDLESS: &str =
    "run series=vicreg_accuracy hidden=512 pairs=20000 epochs=1,10000 --threads 1";

/// Its rows include Monte Carlo estimates, infinite and withheld values, and runs that diverge.
const MIXED: &str = "run series=vicreg_accuracy,mse,caption_mismatch,clip_accuracy dim=3 a=0.1 b=0.1 \
    prompts=template prompt_shift=10 monte_carlo_draws=1000 prompt_spread=1,2 learning_rate=0.01,1000 \
    seeds=6 epochs=6";

fn command(line: &str) -> Command {
    let mut command = Command::new(ZSLAB);
    command.args(line.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn output(line: &str) -> Output {
    command(line).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// A path at which there is no file yet.
fn fresh_path(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_file(&path);
    path
}

fn with_checkpoint(line: &str, path: &Path) -> Command {
    let mut command = command(line);
    command.arg("--checkpoint").arg(path);
    command
}

/// A process that is killed when a test ends, even by a failure.
struct Running(Child);

impl Running {
    /// Starts `command`, and waits for the header and the first row.
    fn until_first_row(mut command: Command) -> Self {
        let mut child = Self(command.spawn().unwrap());
        let mut rows = BufReader::new(child.0.stdout.as_mut().unwrap()).lines();
        assert!(rows.next().unwrap().unwrap().ends_with(",seed,value"));
        assert!(rows.next().unwrap().unwrap().starts_with("vicreg_accuracy,"));
        child
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The exit code and standard error.
    fn ending(mut self) -> (Option<i32>, String) {
        let mut messages = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
        (self.0.wait().unwrap().code(), messages)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn rows_are_printed_before_the_sweep_ends_and_a_signal_says_so() {
    for signal in ["INT", "TERM"] {
        let run = Running::until_first_row(command(ENDLESS));
        run.signal(signal);
        let (code, messages) = run.ending();
        assert!(
            code == Some(130) && messages.contains("1 of 2 rows finished and printed"),
            "{messages}"
        );
    }
}

#[test]
fn the_first_rows_do_not_wait_for_later_ones_of_another_seed() {
    let mut run = Running(command(&format!("{ENDLESS} seeds=3")).spawn().unwrap());
    let rows = BufReader::new(run.0.stdout.take().unwrap()).lines().skip(1).take(3);
    for (seed, row) in rows.enumerate() {
        assert!(row.unwrap().starts_with(&format!("vicreg_accuracy,1,{seed},")));
    }
}

#[test]
fn an_interrupted_run_prints_waiting_rows_or_admits_that_it_could_not() {
    // The second series' first row is finished with the first one's, and waits for the long run.
    let line = ENDLESS.replace("vicreg_accuracy", "vicreg_accuracy,vicreg_alignment");
    let mut run = Running::until_first_row(command(&line));
    run.signal("INT");
    let mut rest = String::new();
    run.0.stdout.take().unwrap().read_to_string(&mut rest).unwrap();
    assert!(rest.starts_with("vicreg_alignment,1,0,") && rest.lines().count() == 1);

    // Ctrl-C ends `tee` too.
    let mut run = Running::until_first_row(command(&line));
    drop(run.0.stdout.take());
    run.signal("INT");
    let (code, messages) = run.ending();
    assert!(code == Some(130) && messages.contains("closed after 1 of them"), "{messages}");
}

#[test]
fn a_hangup_is_ignored_under_nohup_and_a_long_run_logs_its_progress() {
    let mut nohup = Command::new("nohup");
    nohup.arg(ZSLAB).args(ENDLESS.split(' ')).stdin(Stdio::null());
    nohup.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut run = Running::until_first_row(nohup);
    run.signal("HUP");
    let log = BufReader::new(run.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let progress = log.take(3).find(|line| line.starts_with("1 of 2 rows finished: "));
    assert!(progress.unwrap().contains("% after") && run.0.try_wait().unwrap().is_none());
}

#[test]
fn a_sweep_that_is_killed_at_random_moments_ends_as_one_that_is_not() {
    let started = Instant::now();
    let whole = output(&format!("{MIXED} --threads 2"));
    let duration = started.elapsed();
    assert!(["NaN", "Infinity"].iter().all(|value| text(&whole.stdout).contains(value)));

    let (mut seed, mut continued) = (7_u32, 0);
    for _ in 0..4 {
        let path = fresh_path("killed.checkpoint");
        for threads in 1..=4 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let mut child =
                with_checkpoint(&format!("{MIXED} --threads {threads}"), &path).spawn().unwrap();
            sleep(duration.mul_f64(0.4 * f64::from(seed) / f64::from(u32::MAX)));
            child.kill().unwrap();
            let killed = child.wait_with_output().unwrap();
            assert!(whole.stdout.starts_with(&killed.stdout));
            // A row is saved before it is printed.
            let saved = fs::read_to_string(&path).unwrap_or_default();
            assert!(text(&killed.stdout).lines().skip(1).all(|row| saved.contains(row)));
        }
        let last = with_checkpoint(MIXED, &path).output().unwrap();
        assert_eq!(text(&last.stdout), text(&whole.stdout));
        let summary = |output: &Output| -> Vec<String> {
            let is_progress = |line: &&str| {
                line.contains("checkpoint") || line.contains("% after") || line.ends_with("so far")
            };
            text(&output.stderr)
                .lines()
                .filter(|line| !is_progress(line))
                .map(String::from)
                .collect()
        };
        assert_eq!(summary(&last), summary(&whole));
        continued += usize::from(text(&last.stderr).contains("The checkpoint holds"));
    }
    assert!(continued > 0);
}

#[test]
fn a_checkpoint_that_is_cut_anywhere_is_continued_and_its_rows_are_not_computed_again() {
    let (line, path) =
        ("run series=mse,prompt_bias world=pets top_k=1,2", fresh_path("cut.checkpoint"));
    let whole = with_checkpoint(line, &path).output().unwrap().stdout;
    let saved = fs::read_to_string(&path).unwrap();
    for length in (0..saved.len()).step_by(7).chain([saved.len() - 1]) {
        fs::write(&path, &saved[..length]).unwrap();
        for is_whole in [false, true] {
            let again = with_checkpoint(line, &path).output().unwrap();
            assert_eq!(again.stdout, whole, "cut at {length}");
            assert!(!is_whole || text(&again.stderr).contains("holds 4 of 4 rows"));
        }
    }
    let first_row = text(&whole).lines().nth(1).unwrap();
    fs::write(&path, saved.replace(first_row, "mse,1,,0.125")).unwrap();
    let again = with_checkpoint(&format!("{line} screen=data"), &path).output().unwrap();
    assert!(text(&again.stdout).contains("\nmse,1,,0.125\n"));
}

#[test]
fn any_other_file_is_refused_as_a_checkpoint_and_left_as_it_is() {
    let (line, path) = ("run series=mse", fresh_path("other.checkpoint"));
    let assert_refused = |mut command: Command, words: &str| {
        let refused = command.output().unwrap();
        assert!(refused.status.code() == Some(2) && refused.stdout.is_empty());
        assert!(text(&refused.stderr).contains(words), "{}", text(&refused.stderr));
    };
    with_checkpoint(line, &path).output().unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    for (contents, words) in [
        (saved.replace("series=mse", "series=mse&theta=1").into_bytes(), "another sweep"),
        (saved.replace("revision ", "revision 9").into_bytes(), "numerics revision 9"),
        (b"series,seed,value\nmse,,0.02\n".into(), "not a checkpoint"),
        (b"notes with no line end".into(), "not a checkpoint"),
        (vec![0xff; 300_000], "not a checkpoint"),
    ] {
        fs::write(&path, &contents).unwrap();
        assert_refused(with_checkpoint(line, &path), words);
        assert!(fs::read(&path).unwrap() == contents);
    }
    assert_refused(
        with_checkpoint(line, Path::new(env!("CARGO_TARGET_TMPDIR"))),
        "an ordinary file",
    );
    assert_refused(with_checkpoint(line, &path.join("below")), "could not be used");

    let mut redirected = with_checkpoint(line, &path);
    redirected.stdout(File::create(&path).unwrap());
    assert_refused(redirected, "being written to this file");

    let _first = Running::until_first_row(with_checkpoint(ENDLESS, &path));
    assert_refused(with_checkpoint(ENDLESS, &path), "Another run");
}

#[test]
fn every_command_survives_a_full_or_closed_stream() {
    let full = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let model = "../../tests/reference/embeddings/model";
    let evaluate = format!(
        "evaluate --images {model}/images.npy --labels {model}/labels.npy --prompts {model}/templates.npy"
    );
    // Each of these writes a note before its results.
    for line in [
        "run series=mse prompt_shift=1",
        "exact prompt_shift=1",
        "emoji emoji_epochs=1 theta=1",
        &evaluate,
    ] {
        let [to_full, to_closed] =
            [full(), closed()].map(|stream| command(line).stderr(stream).output().unwrap());
        assert!(to_full.status.success() && to_closed.status.success(), "{line}");
        assert!(!to_full.stdout.is_empty() && to_full.stdout == to_closed.stdout, "{line}");

        let to_full = command(line).stdout(full()).output().unwrap();
        assert!(
            to_full.status.code() == Some(1)
                && text(&to_full.stderr).contains("could not be written")
        );
        assert!(command(line).stdout(closed()).output().unwrap().status.success(), "{line}");
    }
    assert_eq!(command("run thetta=1").stderr(full()).status().unwrap().code(), Some(2));
    // With nobody to read them, the rest of the rows are not computed.
    assert!(command(ENDLESS).stdout(closed()).status().unwrap().success());
}
