//! `zslab emoji`.

use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use zeroshot_core::Problem;
use zeroshot_core::settings::{DataSet, EMOJI_SETTINGS, Engine, PUBLIC_ADDRESS, Settings, Worlds};
use zeroshot_core::train::Trainer;
use zeroshot_emoji::{Emoji, EmojiRow, EmojiSeries, Model, Supervised};

use crate::output::note;
use crate::progress::with_progress;
use crate::{help, run};

/// Whether the command reads a setting.
fn is_read(name: &str) -> bool {
    EMOJI_SETTINGS.contains(&name) || name == "seed" || name == "seeds"
}

pub fn help() -> String {
    format!(
        "Each seed splits the emoji differently into training and test sets. The series real_captions and \
         templates are accuracies averaged over random draws of those prompts. The series typed uses your class_names \
         in your templates, supervised is a classifier trained on labels, and majority always predicts the largest \
         class. To sweep a setting, use zslab run experiment=emoji.\n\n{}\n
Examples:
  zslab emoji seeds=5
  zslab emoji words_kept=0.2 emoji_labels=groups
  zslab emoji 'class_names=face,smile;hand,finger;man,woman' 'templates={{}} emoji'",
        help::settings_where(|setting| is_read(setting.name))
    )
}

/// Top-1 accuracies, as CSV. Progress, notes and the link go to standard error.
pub fn emoji(arguments: &[String], threads: Option<usize>) -> Result<String, Problem> {
    let link = run::read(arguments, &Worlds::default())?.with(["screen=real", "images=emoji"])?;
    for change in link.experiment.changes() {
        let name = change.split('=').next().unwrap_or_default();
        if !is_read(name) && !["screen", "engine"].contains(&name) {
            note!("{name} has no effect on the emoji.");
        }
    }
    let settings = link.experiment.on_emoji().single()?;
    if settings.engine == Engine::WebGpu {
        note!("The command line has no WebGPU engine, so this runs on the CPU.");
    }

    let seeds = Vec::from_iter(settings.seed..settings.seed + settings.seeds);
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let (emoji, done) = (Emoji::default(), AtomicUsize::new(0));
    let splits = with_progress("Pre-training", |progress| {
        let each = |&seed: &u32| {
            let mut own = settings.clone();
            own.seed = seed;
            let found = split(&emoji, &own);
            progress
                .set_share((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / seeds.len() as f64);
            found
        };
        thread::scope(|scope| {
            let start = |seeds: &'_ [u32]| {
                let seeds = seeds.to_vec();
                scope.spawn(move || seeds.iter().map(each).collect::<Result<Vec<_>, _>>())
            };
            let running: Vec<_> = seeds.chunks(seeds.len().div_ceil(threads)).map(start).collect();
            let finished = running.into_iter().map(|thread| thread.join().expect("no run panics"));
            finished.collect::<Result<Vec<_>, _>>()
        })
    });
    let (rows, unknown): (Vec<_>, Vec<_>) = splits?.into_iter().flatten().unzip();

    for (seed, words) in seeds.iter().zip(unknown).filter(|(_, words)| !words.is_empty()) {
        note!("With seed {seed}, the text encoder does not know: {}.", words.join(", "));
    }
    note!("Link: {}{link}", PUBLIC_ADDRESS.unwrap_or_default());
    Ok(csv(&seeds, &rows))
}

/// One split's rows, and the typed words that its encoder ignores.
fn split(emoji: &Emoji, settings: &Settings) -> Result<(Vec<EmojiRow>, Vec<String>), Problem> {
    let weights = Trainer::new(&emoji.data(settings)?.fit(&settings.recipe())).finish();
    let (model, supervised) =
        (Model::new(emoji, settings, &weights)?, Supervised::new(emoji, settings));
    let (sorting, mut rows) = (model.sort()?, model.figure()?);
    rows.push(supervised.row(&Trainer::new(&supervised.fit).finish()));
    rows.push(EmojiRow::level(EmojiSeries::Typed, sorting.accuracy));
    let unknown = sorting.classes.into_iter().flat_map(|class| class.unknown);
    Ok((rows, unknown.chain(sorting.unknown).collect()))
}

/// As in `zslab run`, the seed varies fastest.
fn csv(seeds: &[u32], splits: &[Vec<EmojiRow>]) -> String {
    let mut csv = String::from("series,prompts_per_class,seed,value\n");
    for position in 0..splits[0].len() {
        for (seed, rows) in seeds.iter().zip(splits) {
            let EmojiRow { series, prompts_per_class, value, .. } = rows[position];
            let count = prompts_per_class.map(|count| count.to_string()).unwrap_or_default();
            _ = writeln!(csv, "{series},{count},{seed},{value}");
        }
    }
    csv
}
