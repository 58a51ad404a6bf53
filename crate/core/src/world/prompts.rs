//! The prompt strategies of the paper's Appendix D.5, in the Gaussian world.

use super::{GaussianParameters, GaussianWorld, Mixture, Normal, PromptSet, labels};
use crate::choice::choice;
use crate::kernel::Columns;
use crate::random::Normals;

choice! {
    /// The strategy that sets ρ, the law of prompts.
    Prompts {
        /// Real captions of the class: ρ = P(Y, Z).
        Unbiased = "unbiased",
        /// Equally many for each class, from a law of its own, as when a language model writes them.
        ClassConditional = "class-conditional",
        /// The same few patterns for every class, each filled in with the class.
        Template = "template",
        /// The paper's ideal: pre-training captions, each with a label drawn from its posterior.
        PosteriorMatching = "posterior-matching",
    }
}

impl Prompts {
    /// Whether `prompt_shift` and `prompt_spread` affect this strategy.
    pub fn is_written(self) -> bool {
        matches!(self, Self::ClassConditional | Self::Template)
    }
}

/// The law of prompts, ρ.
#[derive(Debug, Clone, PartialEq)]
pub struct PromptLaw {
    /// How prompts are made.
    pub strategy: Prompts,
    /// The mixture whose posterior is g. It is ρ itself, except that posterior matching draws its
    /// captions from Q.
    pub mixture: Mixture,
}

impl PromptLaw {
    pub(super) fn new(parameters: GaussianParameters, captions: &Mixture) -> Self {
        let GaussianParameters { prompts: strategy, prompt_shift, prompt_spread, classes, .. } =
            parameters;
        if !strategy.is_written() {
            return Self { strategy, mixture: captions.clone() };
        }
        let share = 1.0 / classes as f64;
        let pooled = captions.normals().map(|class| class.variance).sum::<f64>() * share;
        let written = captions.normals().map(|Normal { mean, variance }| {
            let variance = if strategy == Prompts::Template { pooled } else { variance };
            let mean = mean + captions.space.ones() * prompt_shift;
            (
                share,
                libm::log(share),
                Normal { mean, variance: prompt_spread * prompt_spread * variance },
            )
        });
        Self { strategy, mixture: Mixture::new(captions.space, written) }
    }
}

impl GaussianWorld {
    /// Whether the prompts' posterior g equals the captions' posterior γ.
    pub fn is_unbiased(&self) -> bool {
        self.prompts.mixture == self.evaluation.captions
    }

    /// Whether prompts are distributed as pre-training captions are: ρ_Z = Q_Z.
    pub fn is_matched(&self) -> bool {
        self.prompts.strategy == Prompts::PosteriorMatching
            || self.prompts.mixture == self.pretraining.captions
    }

    pub(super) fn prompt_set(
        &self,
        counts: &[usize],
        stream: impl Fn() -> Normals,
        shares_templates: bool,
    ) -> PromptSet {
        let mut normals = stream();

        let draw = |class: usize, normals: &mut Normals| -> Vec<Vec<f64>> {
            let law = self.prompts.mixture.classes[class].normal;
            (0..counts[class]).map(|_| law.draw(self.space(), normals)).collect()
        };
        let classes = 0..counts.len();
        let by_class: Vec<Vec<Vec<f64>>> = match self.prompts.strategy {
            // Every class starts the stream afresh, and so fills in the same templates.
            Prompts::Template if shares_templates => {
                classes.map(|class| draw(class, &mut stream())).collect()
            }
            Prompts::Template | Prompts::ClassConditional => {
                classes.map(|class| draw(class, &mut normals)).collect()
            }
            Prompts::PosteriorMatching if self.is_shifted() => self.matched(counts, &mut normals),
            Prompts::PosteriorMatching | Prompts::Unbiased => {
                let pairs = self.evaluation.sample(labels(counts), &mut normals);
                return PromptSet { captions: pairs.captions, labels: pairs.labels };
            }
        };
        let rows: Vec<&Vec<f64>> = by_class.iter().flatten().collect();
        PromptSet {
            captions: Columns::from_fn(rows.len(), self.space().dim, |row, j| rows[row][j] as f32),
            labels: labels(&by_class.iter().map(Vec::len).collect::<Vec<_>>()),
        }
    }

    /// Draws z from Q and then y from γ(z), until each class has its count. A class that is
    /// almost never drawn in this way gets fewer.
    fn matched(&self, counts: &[usize], normals: &mut Normals) -> Vec<Vec<Vec<f64>>> {
        let (captions, mut by_class) = (&self.pretraining.captions, vec![Vec::new(); counts.len()]);
        let (shares, mut missing) = (captions.shares(), counts.iter().sum::<usize>());
        for _ in 0..20_000 + 4 * missing {
            let caption =
                captions.classes[normals.pick(&shares)].normal.draw(self.space(), normals);
            let class = normals.pick(&self.prompts.mixture.posterior(self.space().point(&caption)));
            if by_class[class].len() < counts[class] {
                by_class[class].push(caption);
                missing -= 1;
            }
            if missing == 0 {
                break;
            }
        }
        by_class
    }
}
