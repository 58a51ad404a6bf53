//! One pair of encoders, tested with the current prompts.

use serde::Serialize;

use super::Field;
use super::plane::{Window, drawable};
use crate::Choice;
use crate::predict::{Classifier, Pooling, Tested};
use crate::settings::Settings;
use crate::world::Confusion;

/// How well encoders classify. If they have diverged, the accuracies are NaN and the rest is absent.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trial {
    /// The accuracy with each pooling that their objective allows.
    pub accuracies: Vec<(Pooling, f64)>,
    /// The confusion matrix, with the selected pooling.
    pub confusion: Option<Confusion>,
    /// The decision regions with that pooling, if the world has at most 2 dimensions.
    pub regions: Option<Vec<Field>>,
}

impl Trial {
    pub(super) fn new(
        settings: &Settings,
        weights: &[f32],
        test: &dyn Fn(&Classifier) -> Option<Tested>,
    ) -> Self {
        let window = drawable(settings)
            .ok()
            .filter(|_| settings.dim <= 2)
            .map(|world| Window::on(&world.evaluation.images));
        let mut trial = Self { accuracies: Vec::new(), confusion: None, regions: None };
        for pooling in
            Pooling::all().into_iter().filter(|pooling| pooling.suits(settings.objective))
        {
            let classifier = Settings { pooling, ..settings.clone() }.classifier(weights);
            let tested = classifier.as_ref().and_then(test);
            trial
                .accuracies
                .push((pooling, tested.as_ref().map_or(f64::NAN, |tested| tested.accuracy)));
            if pooling == settings.pooling {
                trial.confusion = tested.map(|Tested { confusion, .. }| confusion);
                trial.regions = window.zip(classifier).and_then(|(window, classifier)| {
                    Some(window.regions(&classifier.scores(&window.node_vectors())?))
                });
            }
        }
        trial
    }
}
