//! Linear discriminant analysis, which needs no tuning and can take its images a few at a time.

use crate::cholesky::Cholesky;
use crate::classifier::Classifier;
use crate::matrix::{Matrix, add, dot};

const BLOCK_IMAGES: usize = 1024;
const BLOCK_FEATURES: usize = 128;

/// What has been learned from some labelled images.
pub(crate) struct Learner {
    counts: Vec<usize>,
    means: Matrix,
    /// The lower triangle of Σ (x − μ)(x − μ)ᵀ, where μ is the mean of x's class.
    pub(crate) scatter: Matrix,
    /// The degrees of freedom of the scatter, and the most that it takes.
    freedom: usize,
    pub(crate) most_freedom: usize,
}

impl Learner {
    pub(crate) fn new(classes: usize, width: usize) -> Self {
        Self {
            counts: vec![0; classes],
            means: Matrix::zeros(classes, width),
            scatter: Matrix::zeros(width, width),
            freedom: 0,
            // Further images would cost much and hardly change the covariance. They still move the means.
            most_freedom: (16 * width).max(8192),
        }
    }

    /// Learns from more `rows`. A row's features are its rows in all the matrices `sides`, joined.
    pub(crate) fn add(&mut self, sides: &[&Matrix], labels: &[usize], rows: &[usize]) {
        let width = self.means.width;
        for block in rows.chunks(BLOCK_IMAGES) {
            // Welford's update: the nth row of a class adds (n − 1) / n · δ δᵀ, for δ = x − μ.
            let mut terms = Matrix::zeros(0, width);
            for (delta, &row) in Matrix::gather(sides, block).rows_mut().zip(block) {
                self.counts[labels[row]] += 1;
                let (n, mean) = (self.counts[labels[row]] as f32, self.means.row_mut(labels[row]));
                add(delta, -1.0, mean);
                add(mean, n.recip(), delta);
                if n > 1.0 && self.freedom < self.most_freedom {
                    self.freedom += 1;
                    let scale = ((n - 1.0) / n).sqrt();
                    terms.values.extend(delta.iter().map(|value| scale * value));
                }
            }
            for start in (0..width).step_by(BLOCK_FEATURES) {
                let (end, all) = (width.min(start + BLOCK_FEATURES), 0..terms.height());
                let left = terms.part(all.clone(), start..end).transposed();
                self.scatter.add_product([start, 0], 1.0, left, terms.part(all, 0..end));
            }
        }
    }

    /// score_k(x) = ⟨x − (μ_k + c) / 2, Σ⁻¹ (μ_k − c)⟩ + log n_k. Subtracting the overall mean c changes
    /// no decision, but embeddings share a large mean that would swamp the sums.
    pub(crate) fn classifier(&self) -> Classifier {
        let (width, total) = (self.means.width, self.counts.iter().sum::<usize>().max(1));
        let mut centre = vec![0.0; width];
        for (mean, &count) in self.means.rows().zip(&self.counts) {
            add(&mut centre, count as f32 / total as f32, mean);
        }
        let mut weights = self.means.clone();
        weights.rows_mut().for_each(|row| add(row, -1.0, &centre));
        if self.freedom > 0 {
            // The covariance is shrunk towards a sphere as much as by `width` more rows, but at most halfway.
            let extra = self.freedom.min(width);
            let variance = trace(&self.scatter) / (self.freedom * width) as f32;
            let factor = Cholesky::new(self.scatter.clone(), (variance * extra as f32).max(1e-9));
            factor.forward(&mut weights);
            factor.backward(&mut weights);
            weights.values.iter_mut().for_each(|weight| *weight *= (self.freedom + extra) as f32);
        }
        let bias = |class: usize| {
            let row = weights.row(class);
            (self.counts[class] as f32).ln()
                - (dot(row, self.means.row(class)) + dot(row, &centre)) / 2.0
        };
        Classifier { biases: (0..self.counts.len()).map(bias).collect(), weights }
    }
}

pub(crate) fn trace(square: &Matrix) -> f32 {
    square.values.iter().step_by(square.width + 1).sum()
}
