//! Worlds that differ from a given one in a single respect.

use super::{FiniteWorld, Law};

impl FiniteWorld {
    /// This world, with real captions as its prompts.
    pub(crate) fn with_unbiased_prompts(&self) -> Self {
        Self { prompts: None, ..self.clone() }
    }

    /// Half of all captions and prompts are replaced by new captions that just name the label.
    pub(crate) fn with_telling_captions(&self) -> Self {
        let [_, classes, captions] = self.sizes();
        let widened = |table: Vec<f64>| -> Vec<f64> {
            let row = |(row, weights): (usize, &[f64])| {
                let named = (0..classes)
                    .map(|k| if k == row % classes { weights.iter().sum() } else { 0.0 });
                weights.iter().copied().chain(named).collect::<Vec<_>>()
            };
            table.chunks(captions).enumerate().flat_map(row).collect()
        };
        // Raw weights are shorter to write, so they are normalised only if their sum would overflow.
        let has_finite_sum = |table: &[f64]| table.iter().sum::<f64>().is_finite();
        let joint = if has_finite_sum(&self.joint) {
            self.joint.clone()
        } else {
            self.probabilities(Law::Evaluation)
        };
        let prompts = self.prompts.as_ref().map(|table| {
            if has_finite_sum(table) { table.clone() } else { self.prompt_probabilities() }
        });
        Self {
            captions: (0..captions + classes).map(|z| z.to_string()).collect(),
            joint: widened(joint),
            prompts: prompts.map(widened),
            notes: Vec::new(),
            ..self.clone()
        }
    }
}
