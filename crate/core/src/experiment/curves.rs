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
    /// The values of the other swept settings, with commas between them, if there are any.
    pub line: Option<String>,
    /// The curve's points, in the order of the sweep.
    pub points: Vec<CurvePoint>,
    /// For a learner's error against pairs or prompts, its slope on log-log axes, if it follows a power law.
    pub slope: Option<Estimate>,
    /// On the circle, the slope that theory predicts if its assumptions hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub predicted_slope: Option<f64>,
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
    /// The least and the greatest value over those seeds, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub range: Option<[f64; 2]>,
    /// The standard error of the mean over those seeds, or of a Monte Carlo value.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub standard_error: Option<f64>,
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
        let axes = &self.sweep().axes;
        let along = axes.first().map_or("", |axis| &axis.name);
        // Each curve comes with its measure, and with its values by point and then by seed.
        let mut curves: Vec<(Curve, Option<Measure>, Vec<Vec<f64>>)> = Vec::new();
        for seeds in
            rows.chunk_by(|(a, _), (b, _)| (a.settings.series, &a.at) == (b.settings.series, &b.at))
        {
            let Cell { at, settings } = seeds[0].0;
            let labels: Vec<&str> = axes.iter().zip(at).map(|(own, &i)| &*own.labels[i]).collect();
            let line = (labels.len() > 1).then(|| labels[1..].join(","));
            let series = settings.series.to_string();
            let values: Vec<Estimate> = seeds.iter().map(|&(_, value)| value).collect();
            let x = labels.first().copied().unwrap_or_default();
            let is_same =
                |(curve, ..): &(Curve, _, _)| curve.series == series && curve.line == line;
            let position = curves.iter().rposition(is_same).unwrap_or_else(|| {
                let predicted_slope = settings.predicted_slope(along);
                let curve = Curve { series, line, points: vec![], slope: None, predicted_slope };
                curves.push((curve, settings.series.measure(), Vec::new()));
                curves.len() - 1
            });
            let (curve, _, by_point) = &mut curves[position];
            curve.points.push(summary(x.into(), settings.series, &values));
            by_point.push(values.iter().map(|each| each.value).collect());
        }
        let is_size = matches!(along, "pairs" | "prompt_count" | "prompts_per_class");
        let with_slope = |(curve, measure, values): (Curve, Option<Measure>, Vec<Vec<f64>>)| {
            let sizes: Vec<f64> =
                curve.points.iter().filter_map(|point| point.x.parse().ok()).collect();
            // No probabilities have a squared error above 1, but an operator can.
            let most = if measure == Some(Measure::OperatorError) { f64::MAX } else { 1.0 };
            let has_rate = is_size && measure.is_some_and(Measure::is_error);
            Curve { slope: slope(&sizes, &values, most).filter(|_| has_rate), ..curve }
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
    let standard_error = spread.map(|spread| spread / (count as f64).sqrt());
    let extreme = |pick: fn(f64, f64) -> f64| kept.iter().copied().fold(f64::NAN, pick);
    let range = (count > 1).then(|| [extreme(f64::min), extreme(f64::max)]);
    CurvePoint { x, source, mean, spread, range, standard_error, count, diverged, withheld }
}
