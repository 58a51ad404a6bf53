//! What a set of prompts says of each image, whether or not it has a label.

use crate::Host;
use crate::classifier::Outcome;
use crate::data::Data;
use crate::order::order_by;
use crate::prompts::Ensemble;
use crate::report::{Predicted, Uncertain};

const LEAST_CERTAIN: usize = 24;
/// The agreement of the prompts is measured for up to so many prompts per class, and images.
const AGREEMENT_PROMPTS: usize = 16;
const AGREEMENT_IMAGES: usize = 1000;

/// The zero-shot prediction for one image. Classes are given by their positions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prediction {
    /// The image's true class, if it is known.
    pub label: Option<usize>,
    /// The class with the highest score.
    pub predicted: usize,
    /// The cosine between the image and that class's vector.
    pub score: f32,
    /// The class with the second highest score.
    pub runner_up: usize,
    /// The cosine between the image and that class's vector.
    pub runner_up_score: f32,
}

/// The predictions in the order of the input.
pub(crate) fn predictions(outcomes: &[Outcome], data: &Data) -> Vec<Prediction> {
    let of_row = |row: usize| {
        let Outcome { predicted, runner_up, scores: [score, runner_up_score], .. } = outcomes[row];
        let (predicted, runner_up) = (predicted as usize, runner_up as usize);
        Prediction {
            label: data.labels.get(row).copied(),
            predicted,
            score,
            runner_up,
            runner_up_score,
        }
    };
    data.rows().into_iter().map(of_row).collect()
}

/// A table with a row for each prediction.
pub(crate) fn csv(predictions: &[Prediction], data: &Data, classes: &[String]) -> String {
    let classes: Vec<String> = classes.iter().map(|name| field(name)).collect();
    let mut table = String::from("image,label,predicted,score,runner_up,runner_up_score\n");
    for (image, own) in predictions.iter().enumerate() {
        table += &format!(
            "{},{},{},{:.6},{},{:.6}\n",
            field(&data.name(image)),
            own.label.map_or("", |label| &classes[label]),
            classes[own.predicted],
            f64::from(own.score),
            classes[own.runner_up],
            f64::from(own.runner_up_score),
        );
    }
    table
}

/// A spreadsheet would run a name that starts like a formula, unless an apostrophe comes first.
fn field(name: &str) -> String {
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<f64>().is_err();
    let text = format!("{}{name}", if is_formula { "'" } else { "" });
    match text.contains(['"', ',', ';', '\t', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

/// What can be said of all the images without their labels.
pub(crate) fn overview(outcomes: &[Outcome], data: &Data, agreement: Option<f64>) -> Predicted {
    let mut counts = vec![0; data.classes];
    outcomes.iter().for_each(|outcome| counts[outcome.predicted as usize] += 1);
    let order =
        order_by(outcomes.len(), &|a, b| outcomes[a].margin().total_cmp(&outcomes[b].margin()));
    let uncertain = |row: usize| Uncertain {
        image: data.name(data.inputs[row]),
        predicted: outcomes[row].predicted as usize,
        runner_up: outcomes[row].runner_up as usize,
        margin: outcomes[row].margin().into(),
    };
    let least_certain = order.into_iter().take(LEAST_CERTAIN).map(uncertain).collect();
    Predicted { counts, agreement, least_certain }
}

/// How often a single prompt per class predicts the same class as all the prompts together.
pub(crate) fn agreement(
    set: &Ensemble,
    outcomes: &[Outcome],
    data: &Data,
    host: Host,
) -> Option<f64> {
    let (count, row_of) = (set.most().min(AGREEMENT_PROMPTS), data.rows());
    let images = data.labelling_order().into_iter().take(AGREEMENT_IMAGES);
    let rows: Vec<usize> = images.map(|image| row_of[image]).collect();
    let agreeing = |draw: usize| {
        let found = set.test(data, &rows, |own| vec![own[draw * own.len() / count]], Host::ALONE);
        found
            .iter()
            .zip(&rows)
            .filter(|(own, row)| own.predicted == outcomes[**row].predicted)
            .count()
    };
    let total = || host.map(count, agreeing).into_iter().sum::<usize>();
    (count > 1).then(|| total() as f64 / (count * rows.len()) as f64)
}
