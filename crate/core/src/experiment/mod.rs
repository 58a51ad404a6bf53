//! Experiments: checked settings → a sweep of cells → rows → a table and its curves.

mod comparison;
mod curves;
mod limits;
mod notes;
mod preset;
mod published;
mod remedies;
mod scoring;
mod series;
mod slope;
mod sweep;
mod table;
mod work;

pub use comparison::{Comparison, Effect, RemedyResult};
pub use curves::{Curve, CurvePoint, Source};
pub use limits::{
    MAX_PROMPT_NUMBERS, MAX_ROWS, MAX_SAMPLE_NUMBERS, MAX_WORK, check_fit, check_world,
};
pub use preset::{ENGINE_JOBS, Preset};
pub use remedies::{Change, Remedy};
pub use series::{Measure, Series};
pub use sweep::{Axis, Cell, Sweep, Task};
pub use table::{Row, Table};
pub(crate) use work::live_work;

use crate::Problem;
use crate::order::sorted;
use crate::problem::quoted;
use crate::settings::{Choice, Setting, Settings, Stage, TABLE, Values};

/// A checked value, or list of values, for every setting.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment {
    /// One entry for each row of the settings table.
    values: Vec<Values>,
    /// The swept rows. The first runs along a chart, and the second gives its lines.
    swept: Vec<usize>,
}

impl Default for Experiment {
    fn default() -> Self {
        Self::of(Preset::Custom)
    }
}

impl Experiment {
    /// A preset, unchanged.
    pub fn of(preset: Preset) -> Self {
        let default =
            |setting: &Setting| setting.read(setting.default).expect("defaults are valid");
        let mut experiment =
            Self { values: TABLE.iter().map(default).collect(), swept: Vec::new() };
        let name = format!("experiment={preset}");
        for assignment in [name.as_str()].iter().chain(preset.assignments()) {
            let (position, values) = read_assignment(assignment).expect("presets are valid");
            experiment.set(position, values);
        }
        experiment
    }

    /// Applies `name=value` assignments, all of which must be valid.
    pub fn with<'a>(
        &self,
        assignments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Problem> {
        let (experiment, problems) = self.with_readable(assignments);
        Problem::all_of(problems).map(|()| experiment)
    }

    /// Applies the assignments that are valid, and gives a problem for each of the others.
    pub fn with_readable<'a>(
        &self,
        assignments: impl IntoIterator<Item = &'a str>,
    ) -> (Self, Vec<Problem>) {
        let (given, mut problems) = read_assignments(assignments);
        let mut experiment = self.clone();
        if let Some((position, preset)) = given.iter().find(|(p, _)| TABLE[*p].name == "experiment")
        {
            // A preset lies beneath whatever was chosen, before it or after.
            experiment.set(*position, preset.clone());
            experiment = Self::of(experiment.first().experiment);
            for changed in self.changed().into_iter().filter(|changed| changed != position) {
                experiment.set(changed, self.values[changed].clone());
            }
        }
        let before = experiment.clone();
        for (position, values) in given {
            experiment.set(position, values);
        }
        while let [first, second, .., extra] = experiment.swept[..] {
            problems.push(Problem::new(format!(
                "{}: at most two settings can be swept, and {} and {} are already. \
                 Give one of them a single value.",
                TABLE[extra].name, TABLE[first].name, TABLE[second].name
            )));
            let value = TABLE[extra].kind.write(before.values[extra].list[0]);
            experiment.set(extra, TABLE[extra].read(&value).expect("it was read before"));
        }
        // An order that no link could spell would not survive being shared.
        let preset = Self::of(experiment.first().experiment);
        experiment.swept =
            sorted(experiment.swept, |position| (!preset.swept.contains(position)).into());
        (experiment, problems)
    }

    fn set(&mut self, position: usize, values: Values) {
        if values.list.len() == 1 {
            self.swept.retain(|&swept| swept != position);
        } else if TABLE[position].can_sweep() && !self.swept.contains(&position) {
            self.swept.push(position);
        }
        self.values[position] = values;
    }

    /// The first value of every setting.
    pub fn first(&self) -> Settings {
        self.settings(&self.first_values())
    }

    /// The settings with these values, in its world.
    fn settings(&self, values: &[f64]) -> Settings {
        Settings {
            world: self.named("world").world.clone(),
            class_names: self.named("class_names").typed(),
            templates: self.named("templates").typed(),
            ..Settings::from_values(values)
        }
    }

    fn named(&self, name: &str) -> &Values {
        &self.values[Setting::position(name).expect("the name is a setting's")]
    }

    fn series(&self) -> Vec<Series> {
        self.named("series").list.iter().map(|&i| Series::all()[i as usize]).collect()
    }

    fn first_values(&self) -> Vec<f64> {
        self.values.iter().map(|values| values.list[0]).collect()
    }

    /// The settings of an experiment that sweeps nothing.
    pub fn single(&self) -> Result<Settings, Problem> {
        match self.swept().next() {
            None => Ok(self.first()),
            Some(name) => Err(Problem::new(format!(
                "{name} has several values, but one is needed here. To sweep it, use run."
            ))),
        }
    }

    /// The settings that the page shows live. A swept setting stands at its first value, or where
    /// its own control does: `live_theta` is that of `theta`. The seed is `live_seed`, if that is set.
    pub fn live(&self) -> Settings {
        self.settings(&self.live_values())
    }

    fn live_values(&self) -> Vec<f64> {
        let mut values = self.first_values();
        let seed = Setting::position("seed").ok().filter(|_| self.named("live_seed").list != [0.0]);
        for &position in self.swept.iter().chain(&seed) {
            let name = TABLE[position].name;
            let control =
                TABLE.iter().position(|other| other.name.strip_prefix("live_") == Some(name));
            values[position] = values[control.unwrap_or(position)];
        }
        values
    }

    /// The live value of every setting of some stages.
    pub(crate) fn live_of(&self, stages: &[Stage]) -> Vec<f64> {
        read_by(stages, &self.live_values())
    }

    /// The names of the swept settings.
    pub fn swept(&self) -> impl Iterator<Item = &'static str> {
        self.swept.iter().map(|&position| TABLE[position].name)
    }

    /// Every setting's name, with its values as a link spells them.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        TABLE.iter().zip(&self.values).map(|(setting, values)| (setting.name, values.text.as_str()))
    }

    /// The `name=value` assignments that make this experiment.
    pub fn changes(&self) -> Vec<String> {
        self.changed().into_iter().map(|position| self.assignment(position)).collect()
    }

    /// Text that is equal for two experiments exactly when they have the same rows.
    pub fn rows_key(&self) -> String {
        let matters = |&position: &usize| {
            let Setting { name, stage, .. } = TABLE[position];
            stage != Stage::View && name != "engine" && name != "experiment"
        };
        let positions = self.swept.iter().copied().chain((0..TABLE.len()).filter(matters));
        positions.map(|position| self.assignment(position)).collect::<Vec<_>>().join("&")
    }

    /// The preset's name and what differs from it, with swept settings in their own order.
    fn changed(&self) -> Vec<usize> {
        let name = self.first().experiment;
        let preset = Self::of(name);
        let differs = |&position: &usize| match TABLE[position].name {
            "experiment" => name != Preset::Custom,
            _ => self.values[position] != preset.values[position],
        };
        let single = (0..TABLE.len()).filter(|position| !self.swept.contains(position));
        single.chain(self.swept.iter().copied()).filter(differs).collect()
    }

    fn assignment(&self, position: usize) -> String {
        format!("{}={}", TABLE[position].name, self.values[position].text)
    }
}

/// Of a value for each setting, those that some stages read.
fn read_by(stages: &[Stage], values: &[f64]) -> Vec<f64> {
    let rows = TABLE.iter().zip(values);
    rows.filter(|(setting, _)| stages.contains(&setting.stage)).map(|(_, &value)| value).collect()
}

fn read_assignment(assignment: &str) -> Result<(usize, Values), Problem> {
    let Some((name, text)) = assignment.split_once('=') else {
        let found = quoted(assignment);
        return Err(Problem::new(format!(
            "{found} is not of the form name=value, as in theta=0.5."
        )));
    };
    let position = Setting::position(name.trim())?;
    Ok((position, TABLE[position].read(text)?))
}

fn read_assignments<'a>(
    assignments: impl IntoIterator<Item = &'a str>,
) -> (Vec<(usize, Values)>, Vec<Problem>) {
    let (mut given, mut problems) = (Vec::<(usize, Values)>::new(), Vec::new());
    for assignment in assignments {
        match read_assignment(assignment) {
            Err(problem) => problems.push(problem),
            Ok((position, values)) => {
                match given.iter().find(|(earlier, _)| *earlier == position) {
                    None => given.push((position, values)),
                    Some((_, earlier)) if *earlier == values => {}
                    Some((_, earlier)) => problems.push(Problem::new(format!(
                        "{} is given twice, as {} and as {}.",
                        TABLE[position].name,
                        quoted(&earlier.text),
                        quoted(&values.text)
                    ))),
                }
            }
        }
    }
    (given, problems)
}
