//! AdamW, as PyTorch defines it, and the schedule of its learning rate.

use std::f64::consts::PI;

use crate::kernel::widened;

/// The decay rates of the running means of the gradient and of its square.
pub const BETAS: [f64; 2] = [0.9, 0.999];

/// AdamW adds this to the root of the mean square before it divides by that root.
pub const EPSILON: f32 = 1e-8;

/// How the learning rate changes during a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decay {
    /// The rate stays the same.
    Constant,
    /// The rate falls to zero along half a period of a cosine.
    Cosine,
}

/// The optimiser's rates over a run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Schedule {
    /// The learning rate of the first step.
    pub learning_rate: f64,
    /// The decoupled weight decay.
    pub weight_decay: f64,
    /// How the learning rate changes.
    pub decay: Decay,
}

impl Schedule {
    /// The learning rate of step `step` out of `steps`, and the share of a weight that its decay keeps.
    pub fn at(&self, step: u64, steps: u64) -> [f64; 2] {
        let factor = match self.decay {
            Decay::Constant => 1.0,
            Decay::Cosine => 0.5 + 0.5 * libm::cos(PI * step as f64 / steps as f64),
        };
        let rate = factor * self.learning_rate;
        [rate, 1.0 - rate * self.weight_decay]
    }
}

/// Corrects both running means for having started at zero.
#[derive(Debug, Clone)]
pub struct BiasCorrection {
    powers: [f64; 2],
}

impl Default for BiasCorrection {
    fn default() -> Self {
        Self { powers: [1.0; 2] }
    }
}

impl BiasCorrection {
    /// The next step's factors for the mean, and for the root of the mean square.
    pub fn advance(&mut self) -> [f32; 2] {
        self.powers = [0, 1].map(|i| self.powers[i] * BETAS[i]);
        [1.0 - self.powers[0], (1.0 - self.powers[1]).sqrt()].map(|part| part.recip() as f32)
    }
}

/// The optimiser's state in one run.
pub(super) struct AdamW {
    correction: BiasCorrection,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl AdamW {
    pub(super) fn new(weight_count: usize) -> Self {
        let zeros = vec![0.0; weight_count];
        Self { correction: BiasCorrection::default(), means: zeros.clone(), squares: zeros }
    }

    /// Moves `weights` against `gradient`, at the `rates` that [`Schedule::at`] gives.
    pub(super) fn step(&mut self, weights: &mut [f32], gradient: &[f32], rates: [f64; 2]) {
        let [mean_factor, root_factor] = self.correction.advance();
        let [mean_rate, square_rate] = BETAS.map(|beta| (1.0 - beta) as f32);
        let (step, kept) = (rates[0] as f32 * mean_factor, rates[1] as f32);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        widened(
            #[inline(always)]
            || {
                for ((weight, &slope), (mean, square)) in
                    weights.iter_mut().zip(gradient).zip(moments)
                {
                    *mean += mean_rate * (slope - *mean);
                    *square += square_rate * (slope * slope - *square);
                    *weight =
                        *weight * kept - step * *mean / (square.sqrt() * root_factor + EPSILON);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_pytorch() {
        let schedule = Schedule { learning_rate: 0.1, weight_decay: 0.5, decay: Decay::Constant };
        let (mut weights, mut optimiser) = ([1.0, -2.0], AdamW::new(2));
        for (step, gradient) in (0..).zip([[0.5, 0.0], [-1.0, 3.0], [0.25, 1.0]]) {
            optimiser.step(&mut weights, &gradient, schedule.at(step, 3));
        }
        // These values come from torch.optim.AdamW, in float64.
        for (weight, expected) in weights.into_iter().zip([0.815574, -1.860221]) {
            assert!((weight - expected).abs() < 1e-6, "{weight}");
        }
    }
}
