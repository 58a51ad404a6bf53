//! Files that are written from the core: TypeScript's types, and the reference page of settings.

use std::fs;

use anyhow::Result;
use ts_rs::{Config, TS};
use zeroshot_core::settings::{Stage, TABLE};
use zeroshot_core::{
    Choice, Problem, estimate, experiment, predict, settings, theory, train, view, world,
};

const SETTINGS_PAGE: &str = "docs/settings.md";

const POPULATION: &str = r#"/** The population values of one world. Not every world has the optional ones. */
export type Population = Record<Exclude<Quantity, Optional>, Estimate> & Partial<Record<Optional, Estimate>>;
type Optional = "residual_dependence_as_published" | "few_shot_dependence";
"#;

/// The type of everything that crosses into JavaScript.
pub fn types() -> String {
    fn declare<T: TS>() -> String {
        format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::default()))
    }
    [
        declare::<Problem>(),
        declare::<estimate::Estimator>(),
        declare::<estimate::Filter>(),
        declare::<experiment::Axis>(),
        declare::<experiment::Change>(),
        declare::<experiment::Comparison>(),
        declare::<experiment::Effect>(),
        declare::<experiment::RemedyResult>(),
        declare::<settings::Measure>(),
        declare::<experiment::Remedy>(),
        declare::<experiment::Curve>(),
        declare::<experiment::CurvePoint>(),
        declare::<settings::Preset>(),
        declare::<experiment::Row>(),
        declare::<settings::Series>(),
        declare::<experiment::Source>(),
        declare::<experiment::Task>(),
        declare::<world::Confusion>(),
        declare::<theory::Errors>(),
        declare::<predict::Pooling>(),
        declare::<settings::Abilities>(),
        declare::<settings::Description>(),
        declare::<settings::EmojiPrompts>(),
        declare::<settings::EmojiCaptions>(),
        declare::<settings::EmojiLabels>(),
        declare::<settings::Engine>(),
        declare::<settings::Learner>(),
        declare::<settings::MapAxis>(),
        declare::<world::Prompts>(),
        declare::<experiment::Reading>(),
        declare::<settings::RealImages>(),
        declare::<settings::Screen>(),
        declare::<settings::Settings>(),
        declare::<settings::Shown>(),
        declare::<settings::Stage>(),
        declare::<settings::Verdict>(),
        declare::<settings::Visibility>(),
        declare::<theory::Estimate>(),
        declare::<theory::Predictor>(),
        declare::<theory::Quantity>(),
        declare::<train::Objective>(),
        declare::<train::Parts>(),
        declare::<view::Candidate>(),
        declare::<view::PromptCurve>(),
        declare::<view::QuestionEntry>(),
        declare::<view::SceneAnswers>(),
        declare::<view::SceneEntry>(),
        declare::<view::SceneList>(),
        declare::<view::ShownPair>(),
        declare::<world::scenes::Question>(),
        declare::<world::scenes::Trait>(),
        declare::<view::Canvas>(),
        declare::<view::CirclePairs>(),
        declare::<view::Decisions>(),
        declare::<view::Estimation>(),
        declare::<view::Lane>(),
        declare::<view::Logits>(),
        declare::<view::Mode>(),
        declare::<view::ModeScene>(),
        declare::<view::Standing>(),
        declare::<view::KeptTrait>(),
        declare::<view::Pattern>(),
        declare::<view::PatternEnd>(),
        declare::<view::ScenePatterns>(),
        declare::<view::SamplePair>(),
        declare::<view::SceneLearning>(),
        declare::<view::Dot>(),
        declare::<view::Field>(),
        declare::<view::Flow>(),
        declare::<view::FlowCaption>(),
        declare::<view::FlowImage>(),
        declare::<view::Layout>(),
        declare::<view::Panel>(),
        declare::<view::Picture>(),
        declare::<view::Probe>(),
        declare::<view::PromptScene>(),
        declare::<view::Ring>(),
        declare::<view::Scene>(),
        declare::<view::Snapshot>(),
        declare::<view::Trial>(),
        declare::<world::Point>(),
        declare::<settings::WorldSource>(),
        declare::<zeroshot_emoji::EmojiClass>(),
        declare::<zeroshot_emoji::EmojiPicture>(),
        declare::<zeroshot_emoji::EmojiRow>(),
        declare::<zeroshot_emoji::EmojiSample>(),
        declare::<zeroshot_emoji::EmojiSeries>(),
        declare::<zeroshot_emoji::EmojiSorting>(),
        declare::<zeroshot_emoji::EmojiSummary>(),
        POPULATION.into(),
    ]
    .join("\n")
}

/// Rewrites the reference page from the table of settings.
pub fn write_settings_page() -> Result<()> {
    Ok(fs::write(SETTINGS_PAGE, settings_page())?)
}

fn settings_page() -> String {
    use experiment::{MAX_PROMPT_NUMBERS, MAX_ROWS, MAX_SAMPLE_NUMBERS, MAX_WORK};
    use settings::{EMOJI_PAIRS, MAX_INLINE_LENGTH, Preset};
    use world::{MAX_LABELS, MAX_NAMES, MAX_WEIGHTS};
    use zeroshot_emoji::{MAX_CLASSES, MAX_PROMPTS};

    let rows: String = Stage::all()
        .into_iter()
        .flat_map(|stage| TABLE.iter().filter(move |setting| setting.stage == stage))
        .map(|setting| {
            let default = setting.default.replace(',', ", ");
            format!(
                "| `{}` | {} | {default} | {} | {} |\n",
                setting.name,
                setting.stage,
                setting.kind.allowed(),
                setting.help
            )
        })
        .collect();
    let preset = |preset: Preset| {
        format!("    experiment={preset}\n        {}\n", preset.assignments().join("\n        "))
    };
    let presets: String = Preset::all().into_iter().skip(1).map(preset).collect();
    let megabytes = world::MAX_FILE_BYTES / 1_000_000;
    let max_values = settings::MAX_VALUES;
    format!(
        "# Settings

<!-- Written by `cargo xtask docs` from crate/core/src/settings/table.rs. -->

The names are the same in links, on the command line and in tables. A list (`theta=0.1,0.5,1`) or a range
(`theta=0.05:1:10`: ten even values, both ends included) sweeps a setting. A second swept setting gives a line
for each of its values. `zslab` and the Python package sweep any number of settings. Settings of the stages `sweep` and `view` cannot be swept, and nor can `world` or a text. A setting
that is given but has no effect, such as `theta` in a finite world, draws a note.

| Name | Stage | Default | Takes | What it does |
|---|---|---|---|---|
{rows}
## Presets

Each sets what stands under it. A single value ends a preset's sweep of that setting.

{presets}
## Limits

Work past a limit is refused before it starts.

| What | At most |
|---|---|
| swept settings, on the page and in the npm package | 2 |
| values in a list or range | {max_values} |
| rows of a sweep | {MAX_ROWS} |
| `batch` | `pairs`, or {EMOJI_PAIRS} for the emoji |
| `pairs` × an encoder's inputs: `dim`, or a finite world's images or captions, whichever are more | {MAX_SAMPLE_NUMBERS} |
| `pairs` or prompts × classes, for a kernel estimator | {MAX_PROMPT_NUMBERS} |
| prompts × those inputs, and with `density` pooling prompts × `embedding_dim` | {MAX_PROMPT_NUMBERS} |
| a finite world's images, and its captions | {MAX_NAMES} |
| its labels | {MAX_LABELS} |
| its images × labels × captions | {MAX_WEIGHTS} |
| its file | {megabytes} MB |
| its characters in a link; a larger one travels as a file | {MAX_INLINE_LENGTH} |
| the classes in `class_names` | {MAX_CLASSES} |
| their names × `templates` | {MAX_PROMPTS} |
| estimated arithmetic of a sweep | {MAX_WORK} times that of Figure 2 |
"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_page_is_up_to_date() {
        let page = fs::read_to_string(crate::shell::root().unwrap().join(SETTINGS_PAGE)).unwrap();
        assert!(page == settings_page(), "{SETTINGS_PAGE} is out of date: run `cargo xtask docs`");
    }
}
