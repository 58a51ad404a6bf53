//! AdamW, as PyTorch defines it.

use crate::kernel::widened;
use crate::settings::Settings;

/// How slowly the means of the gradient and of its square forget.
pub const BETAS: [f64; 2] = [0.9, 0.999];

/// Added to the root of the mean square.
pub const EPSILON: f32 = 1e-8;

/// Corrects both means for having started at zero.
#[derive(Debug, Clone)]
pub struct Schedule {
    powers: [f64; 2],
}

impl Default for Schedule {
    fn default() -> Self {
        Self { powers: [1.0; 2] }
    }
}

impl Schedule {
    /// The next step's factors for the mean, and for the root of the mean square.
    pub fn advance(&mut self) -> [f32; 2] {
        self.powers = [0, 1].map(|i| self.powers[i] * BETAS[i]);
        [1.0 - self.powers[0], (1.0 - self.powers[1]).sqrt()].map(|part| part.recip() as f32)
    }
}

/// The optimiser of one run.
#[derive(Debug, Clone)]
pub struct AdamW {
    rate: f32,
    kept: f32,
    schedule: Schedule,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl AdamW {
    /// Before its first step, with the rates of `settings`.
    pub fn new(settings: &Settings, weight_count: usize) -> Self {
        let (means, squares) = (vec![0.0; weight_count], vec![0.0; weight_count]);
        let mut new = Self { rate: 0.0, kept: 1.0, schedule: Schedule::default(), means, squares };
        new.scale_rate(settings, 1.0);
        new
    }

    /// Later steps take `factor` times the learning rate of `settings`.
    pub fn scale_rate(&mut self, settings: &Settings, factor: f64) {
        let rate = factor * settings.learning_rate;
        (self.rate, self.kept) = (rate as f32, (1.0 - rate * settings.weight_decay) as f32);
    }

    /// Moves `weights` against `gradient`.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32]) {
        let [mean_factor, root_factor] = self.schedule.advance();
        let [mean_rate, square_rate] = BETAS.map(|beta| (1.0 - beta) as f32);
        let (step, kept) = (self.rate * mean_factor, self.kept);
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
    use crate::experiment::Experiment;

    #[test]
    fn follows_pytorch() {
        let settings =
            Experiment::default().with(["learning_rate=0.1", "weight_decay=0.5"]).unwrap().first();
        let (mut weights, mut optimiser) = ([1.0, -2.0], AdamW::new(&settings, 2));
        for gradient in [[0.5, 0.0], [-1.0, 3.0], [0.25, 1.0]] {
            optimiser.step(&mut weights, &gradient);
        }
        // torch.optim.AdamW, in float64.
        for (weight, expected) in weights.into_iter().zip([0.815574, -1.860221]) {
            assert!((weight - expected).abs() < 1e-6, "{weight}");
        }
    }
}
