//! Help text, made from the table of settings.

use zeroshot_core::Choice;
use zeroshot_core::experiment::{MAX_ROWS, MAX_WORK};
use zeroshot_core::settings::{MAX_VALUES, Setting, Stage, TABLE};

/// The examples at the end of the help.
pub const EXAMPLES: &str = "Examples:
  zslab exact theta=0.2 prior=0.3
  zslab exact prompts=template prompt_shift=1 classes=5
  zslab exact --world world.json
  zslab emoji seeds=5
  zslab run experiment=figure-2 > figure-2.csv
  zslab run experiment=figure-2 seeds=100 --checkpoint figure-2.checkpoint > figure-2.csv
  zslab run experiment=circle-pairs pair_decay=3
  zslab run series=clip_accuracy batch=50,500 seeds=5
  zslab run '#v=1&experiment=figure-2&prior=0.3' seeds=3
  zslab evaluate --images images.npy --labels labels.npy --prompts prompts.npy";

/// Lists the settings of some stages, each with its default and the values that it takes.
pub fn settings(stages: &[Stage]) -> String {
    settings_where(|setting| stages.contains(&setting.stage))
}

/// Lists the settings for which `is_listed` holds, in the same form.
pub fn settings_where(is_listed: impl Fn(&Setting) -> bool) -> String {
    let entries = TABLE.iter().filter(|setting| is_listed(setting)).map(|setting| {
        let (name, default, allowed) = (setting.name, setting.default, setting.kind.allowed());
        format!("\n  {name}={default}\n      {} The value is {allowed}.", setting.help)
    });
    format!("Settings, with their defaults:{}", entries.collect::<String>())
}

/// Explains how to sweep, and lists every setting that a sweep reads.
pub fn sweeps() -> String {
    let stages: Vec<Stage> =
        Stage::all().into_iter().filter(|&stage| stage != Stage::View).collect();
    format!(
        "A list (theta=0.1,0.5,1) or a range (theta=0.05:1:10) sweeps a setting, and any number can be swept at once. \
         The limits are {MAX_VALUES} values each, {MAX_ROWS} rows, and {MAX_WORK} times the work of Figure 2. \
         Put a link in quotes, because # and & are special characters in a shell.\n\n{}\n\n{EXAMPLES}",
        settings(&stages)
    )
}
