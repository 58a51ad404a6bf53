//! Rows summarised over seeds, as a chart draws them.

use serde::Serialize;

use super::notes::why_uninformative;
use super::slope::slope;
use super::{Cell, Table};
use crate::choice::choice;
use crate::settings::{Measure, Series};
use crate::theory::{Estimate, Withheld};

choice! {
    /// What kind of number a curve holds.
    Source {
        /// A population value, by quadrature.
        Exact = "exact",
        /// A population value, by Monte Carlo.
        Estimated = "estimated",
        /// Measured on encoders or estimators that learned here.
        Trained = "trained",
        /// Released by the paper's authors.
        Published = "published",
    }
}

/// One series along the first swept setting.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Curve {
    /// The series' name.
    pub series: String,
    /// The value of the second swept setting, if there is one.
    pub line: Option<String>,
    /// The curve's points, in the order of the sweep.
    pub points: Vec<CurvePoint>,
    /// For a learner's error against pairs or prompts, its slope on log-log axes, if it follows a power law.
    pub slope: Option<Estimate>,
}

/// One series at one value of each swept setting.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CurvePoint {
    /// The value of the first swept setting; empty if nothing is swept.
    pub x: String,
    /// How the value was obtained.
    pub source: Source,
    /// The mean over the seeds that did not diverge; NaN if all did.
    pub mean: f64,
    /// The sample standard deviation over those seeds, or a Monte Carlo value's standard error.
    pub spread: Option<f64>,
    /// How many values the mean is over.
    pub count: usize,
    /// How many runs diverged.
    pub diverged: usize,
    /// Why the mean is NaN, if the value could not be given although no run diverged.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<String>"))]
    pub withheld: Option<Withheld>,
}

impl Table {
    /// The finished rows, as curves. Rows that say nothing about learning are left out, and
    /// [`super::Experiment::notes`] says why.
    pub fn curves(&self) -> Vec<Curve> {
        let rows: Vec<(&Cell, Estimate)> = self
            .finished()
            .filter(|(cell, _)| why_uninformative(&cell.settings).is_none())
            .collect();
        let mut curves: Vec<(Curve, Vec<Vec<f64>>)> = Vec::new();
        for seeds in
            rows.chunk_by(|(a, _), (b, _)| (a.settings.series, &a.at) == (b.settings.series, &b.at))
        {
            let Cell { at, settings } = seeds[0].0;
            let label =
                |axis: usize| at.get(axis).map(|&i| self.sweep().axes[axis].labels[i].clone());
            let (series, line) = (settings.series.to_string(), label(1));
            let values: Vec<Estimate> = seeds.iter().map(|&(_, value)| value).collect();
            let point = summary(label(0).unwrap_or_default(), settings.series, &values);
            let is_same = |(curve, _): &(Curve, _)| curve.series == series && curve.line == line;
            let position = curves.iter().rposition(is_same).unwrap_or_else(|| {
                curves.push((Curve { series, line, points: Vec::new(), slope: None }, Vec::new()));
                curves.len() - 1
            });
            let (curve, errors) = &mut curves[position];
            curve.points.push(point);
            if settings.series.measure().is_some_and(Measure::is_error) {
                errors.push(values.iter().map(|each| each.value).collect());
            }
        }
        let axis = self.sweep().axes.first().map(|axis| axis.name.as_str());
        let is_size = matches!(axis, Some("pairs" | "prompt_count" | "prompts_per_class"));
        let with_slope = |(curve, errors): (Curve, Vec<Vec<f64>>)| {
            let sizes: Vec<f64> =
                curve.points.iter().filter_map(|point| point.x.parse().ok()).collect();
            Curve { slope: slope(&sizes, &errors).filter(|_| is_size), ..curve }
        };
        curves.into_iter().map(with_slope).collect()
    }
}

fn summary(x: String, series: Series, values: &[Estimate]) -> CurvePoint {
    let kept: Vec<f64> = values.iter().map(|v| v.value).filter(|value| !value.is_nan()).collect();
    let count = kept.len();
    let mean = kept.iter().sum::<f64>() / count as f64;
    let squares: f64 = kept.iter().map(|value| (value - mean) * (value - mean)).sum();
    let (source, spread) = match (series, values[0].standard_error) {
        (Series::Exact(_), None) => (Source::Exact, None),
        (Series::Exact(_), error) => (Source::Estimated, error),
        _ => (Source::Trained, (count > 1).then(|| (squares / (count - 1) as f64).sqrt())),
    };
    let withheld = values.iter().find_map(|each| each.withheld);
    let diverged = values.iter().filter(|each| each.has_diverged()).count();
    CurvePoint { x, source, mean, spread, count, diverged, withheld }
}
