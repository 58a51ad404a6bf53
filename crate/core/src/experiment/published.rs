//! The paper's Figure 2, as published: the mean and sample standard deviation over seeds of the
//! results that Ronak Mehta and Zaid Harchaoui released at <https://github.com/ronakdm/zeroshot>.

use super::{Curve, CurvePoint, Source};
use crate::settings::{Experiment, Stage, TABLE};

const FIGURE_2: &str = include_str!("../../data/published-figure-2.csv");

impl Curve {
    /// The published curves of Figure 2, against θ.
    pub fn published() -> Vec<Self> {
        let rows: Vec<Vec<&str>> =
            FIGURE_2.lines().skip(1).map(|line| line.split(',').collect()).collect();
        let number = |text: &str| text.parse::<f64>().expect("the built-in table holds numbers");
        let point = |row: &Vec<&str>| CurvePoint {
            x: row[1].into(),
            source: Source::Published,
            mean: number(row[2]),
            spread: Some(number(row[3])),
            range: None,
            standard_error: Some(number(row[3]) / number(row[4]).sqrt()),
            count: number(row[4]) as usize,
            diverged: 0,
            withheld: None,
        };
        let curve = |rows: &[Vec<&str>]| Self {
            series: rows[0][0].into(),
            line: None,
            slope: None,
            predicted_slope: None,
            points: rows.iter().map(point).collect(),
        };
        rows.chunk_by(|a, b| a[0] == b[0]).map(curve).collect()
    }
}

impl Experiment {
    /// The settings, θ aside, in which this experiment leaves the paper's world or training.
    pub fn departures(&self) -> Vec<(&'static str, Stage)> {
        let (paper, world) = (Self::default(), &self.named("world").world);
        let differing = (0..TABLE.len()).filter(|&p| self.values[p] != paper.values[p]);
        differing
            .map(|position| &TABLE[position])
            .filter(|setting| !matches!(setting.stage, Stage::Sweep | Stage::View))
            .filter(|&setting| setting.name != "theta" && world.why_unread(setting).is_none())
            .map(|setting| (setting.name, setting.stage))
            .collect()
    }
}
