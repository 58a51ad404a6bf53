//! Files that are written from the core: TypeScript's types, and the reference page of settings.

use anyhow::Result;
use ts_rs::{Config, TS};
use zeroshot_core::settings::{Choice, Stage, TABLE};
use zeroshot_core::{Problem, experiment, predict, settings, theory, train, view, world};

/// The type of everything that crosses into JavaScript.
pub fn types() -> String {
    fn declare<T: TS>() -> String {
        format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::default()))
    }
    [
        declare::<Problem>(),
        declare::<experiment::Axis>(),
        declare::<experiment::Curve>(),
        declare::<experiment::CurvePoint>(),
        declare::<experiment::Preset>(),
        declare::<experiment::Row>(),
        declare::<experiment::Series>(),
        declare::<experiment::Source>(),
        declare::<experiment::Task>(),
        declare::<predict::Pooling>(),
        declare::<settings::Description>(),
        declare::<settings::Engine>(),
        declare::<settings::Prompts>(),
        declare::<settings::Reading>(),
        declare::<settings::Settings>(),
        declare::<settings::Stage>(),
        declare::<settings::Verdict>(),
        declare::<settings::Visibility>(),
        declare::<theory::Estimate>(),
        declare::<theory::Quantity>(),
        declare::<train::Objective>(),
        declare::<view::Dot>(),
        declare::<view::Field>(),
        declare::<view::Layout>(),
        declare::<view::Panel>(),
        declare::<view::Picture>(),
        declare::<view::Probe>(),
        declare::<view::Scene>(),
        declare::<view::Snapshot>(),
        declare::<world::Point>(),
    ]
    .join("\n")
}

pub fn write_settings_page() -> Result<()> {
    Ok(std::fs::write("docs/settings.md", settings_page())?)
}

fn settings_page() -> String {
    use experiment::{MAX_ROWS, MAX_SAMPLE_NUMBERS, MAX_WORK, Preset};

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
    let figure_2 = Preset::Figure2.assignments().join("\n    ");
    let max_values = settings::MAX_VALUES;
    format!(
        "# Settings

<!-- Written by `cargo xtask docs` from crate/core/src/settings/table.rs. -->

The names are the same in links, on the command line and in tables. A list (`theta=0.1,0.5,1`) or a range
(`theta=0.05:1:10`: ten even values, both ends included) sweeps a setting. A second swept setting gives a line
for each of its values. Settings of the stages `sweep` and `view` cannot be swept.

| Name | Stage | Default | Takes | What it does |
|---|---|---|---|---|
{rows}
## Presets

`experiment=figure-2` sets the following. A single value ends its sweep of `theta`.

    {figure_2}

## Limits

Work past a limit is refused before it starts.

| What | At most |
|---|---|
| swept settings | 2 |
| values in a list or range | {max_values} |
| rows of a sweep | {MAX_ROWS} |
| `batch` | `pairs` |
| `pairs` × `dim` | {MAX_SAMPLE_NUMBERS} |
| estimated arithmetic of a sweep | {MAX_WORK} times that of Figure 2 |
"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_settings_page_is_current() {
        let page = include_str!("../../../docs/settings.md").replace("\r\n", "\n");
        assert!(page == super::settings_page(), "run `cargo xtask docs`");
    }
}
