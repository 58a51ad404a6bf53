//! An experiment: the values that a link or a command gives to the settings.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Preset, Series, Setting, Settings, Stage, TABLE, Values, Worlds};
use crate::order::sorted;
use crate::problem::quoted;
use crate::{Choice, Problem};

/// A checked value, or list of values, for every setting.
#[derive(Debug, Clone)]
pub struct Experiment {
    /// One entry for each row of the settings table.
    pub(crate) values: Vec<Values>,
    /// The swept rows. The first runs along a chart, and the others give its lines.
    pub(crate) swept: Vec<usize>,
    /// What the setting `world` can name besides the built-in worlds.
    pub worlds: Worlds,
}

impl PartialEq for Experiment {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.swept == other.swept
    }
}

impl Default for Experiment {
    fn default() -> Self {
        Self::of(Preset::Custom)
    }
}

impl Experiment {
    /// The experiment of a preset, with nothing changed.
    pub fn of(preset: Preset) -> Self {
        // Reading one link needs its preset many times, and a drag reads a link at every move.
        thread_local!(static PRESETS: RefCell<BTreeMap<usize, Experiment>> = RefCell::default());
        PRESETS.with_borrow_mut(|presets| {
            presets.entry(preset as usize).or_insert_with(|| Self::read_preset(preset)).clone()
        })
    }

    fn read_preset(preset: Preset) -> Self {
        let worlds = Worlds::default();
        let default = |row: &Setting| row.read(row.default, &worlds).expect("defaults are valid");
        let values = TABLE.iter().map(default).collect();
        let mut experiment = Self { values, swept: Vec::new(), worlds: Worlds::default() };
        let name = format!("experiment={preset}");
        for assignment in [name.as_str()].iter().chain(preset.assignments()) {
            let (position, values) =
                read_assignment(assignment, &worlds).expect("presets are valid");
            experiment.set(position, values);
        }
        experiment
    }

    /// The same experiment, in a program that has loaded `worlds`.
    pub fn in_worlds(self, worlds: &Worlds) -> Self {
        Self { worlds: worlds.clone(), ..self }
    }

    /// Applies `name=value` assignments, all of which must be valid.
    pub fn with<'a>(
        &self,
        assignments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Problem> {
        let (experiment, problems) = self.with_readable(&Vec::from_iter(assignments));
        Problem::all_of(problems).map(|()| experiment)
    }

    /// Applies the assignments that are valid, and gives a problem for each of the others.
    pub(super) fn with_readable(&self, assignments: &[&str]) -> (Self, Vec<Problem>) {
        let (given, problems) = read_assignments(assignments, &self.worlds);
        let mut experiment = self.clone();
        if let Some((position, preset)) = given.iter().find(|(p, _)| TABLE[*p].name == "experiment")
        {
            // Explicit settings override a preset, whether they were given before it or after.
            experiment.set(*position, preset.clone());
            experiment = Self::of(experiment.first().experiment).in_worlds(&self.worlds);
            for changed in self.changed().into_iter().filter(|changed| changed != position) {
                experiment.set(changed, self.values[changed].clone());
            }
        }
        for (position, values) in given {
            experiment.set(position, values);
        }
        // The sweep order must be one that a link can express, or sharing would change it.
        let preset = Self::of(experiment.first().experiment);
        experiment.swept =
            sorted(experiment.swept, |position| (!preset.swept.contains(position)).into());
        (experiment, problems)
    }

    /// Returns each swept setting after the second to its preset's value, and gives a problem for it.
    pub(super) fn keep_two_axes(&mut self) -> Vec<Problem> {
        let [first, second, ref extras @ ..] = self.swept.clone()[..] else { return Vec::new() };
        let preset = Self::of(self.first().experiment);
        let refuse = |&extra: &usize| {
            self.set(extra, preset.values[extra].clone());
            Problem::new(format!(
                "{}: at most two settings can be swept here, and {} and {} are already swept. \
                 Give one of them a single value, or run the sweep with zslab.",
                TABLE[extra].name, TABLE[first].name, TABLE[second].name
            ))
        };
        extras.iter().map(refuse).collect()
    }

    pub(super) fn set(&mut self, position: usize, values: Values) {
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

    /// The settings with these values. The world and the texts are those of the experiment.
    pub(crate) fn settings(&self, values: &[f64]) -> Settings {
        Settings {
            world: self.worlds.with_data(&self.named("world").world),
            class_names: self.named("class_names").typed(),
            templates: self.named("templates").typed(),
            written_prompts: self.named("written_prompts").typed(),
            ..Settings::from_values(values)
        }
    }

    pub(crate) fn named(&self, name: &str) -> &Values {
        &self.values[Setting::position(name).expect("the name is a setting's")]
    }

    pub(crate) fn series(&self) -> Vec<Series> {
        let all = Series::all();
        self.named("series").list.iter().map(|&i| all[i as usize]).collect()
    }

    pub(crate) fn first_values(&self) -> Vec<f64> {
        self.values.iter().map(|values| values.list[0]).collect()
    }

    /// The settings of an experiment that sweeps nothing.
    pub fn single(&self) -> Result<Settings, Problem> {
        match self.swept().next() {
            None => Ok(self.first()),
            Some(name) => Err(Problem::new(format!(
                "{name} has several values, but one is needed here. To sweep it, use zslab run."
            ))),
        }
    }

    /// The settings that the page shows live. A swept setting stands at its first value, or where
    /// its own control does: `live_theta` is that of `theta`. The seed is `live_seed`, if that is set.
    pub fn live(&self) -> Settings {
        self.settings(&self.live_values())
    }

    pub(crate) fn live_values(&self) -> Vec<f64> {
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

    /// Takes a value for each setting, and keeps those that some stages read in this world.
    pub(crate) fn read_by(&self, stages: &[Stage], values: &[f64]) -> Vec<f64> {
        let world = &self.named("world").world;
        let is_read =
            |row: &Setting| stages.contains(&row.stage) && world.why_unread(row).is_none();
        TABLE.iter().zip(values).filter(|(row, _)| is_read(row)).map(|(_, &value)| value).collect()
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
            let is_read = self.named("world").world.why_unread(&TABLE[position]).is_none();
            is_read && stage != Stage::View && name != "engine" && name != "experiment"
        };
        let positions = self.swept.iter().copied().chain((0..TABLE.len()).filter(matters));
        positions.map(|position| self.assignment(position)).collect::<Vec<_>>().join("&")
    }

    /// The preset's name and what differs from it, with swept settings in their own order.
    pub(crate) fn changed(&self) -> Vec<usize> {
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

fn read_assignment(assignment: &str, worlds: &Worlds) -> Result<(usize, Values), Problem> {
    let Some((name, text)) = assignment.split_once('=') else {
        let found = quoted(assignment);
        return Err(Problem::new(format!(
            "{found} is not of the form name=value, as in theta=0.5."
        )));
    };
    let position = Setting::position(name.trim())?;
    Ok((position, TABLE[position].read(text, worlds)?))
}

fn read_assignments(assignments: &[&str], worlds: &Worlds) -> (Vec<(usize, Values)>, Vec<Problem>) {
    let (mut given, mut problems) = (Vec::<(usize, Values)>::new(), Vec::new());
    for assignment in assignments {
        match read_assignment(assignment, worlds) {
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
