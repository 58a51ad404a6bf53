//! The cross-entropy of scores a against one-hot labels b: mean_i (logsumexp_k a_ik − ⟨a_i, b_i⟩).

use super::LossKernel;
use crate::kernel::Columns;

/// Smaller exponents would lead to denormal numbers, which are slow.
const FLOOR: f32 = -20.0;

pub(super) struct CrossEntropy;

impl LossKernel for CrossEntropy {
    /// The gradient in the scores is (softmax − labels) / n. The labels are left as they are.
    fn evaluate(&mut self, [scores, labels]: [&mut Columns; 2]) -> f32 {
        let (n, mut loss) = (scores.rows() as f32, 0.0);
        for i in 0..scores.rows() {
            let largest = scores.row(i).fold(f32::MIN, f32::max);
            let power = |score: f32| libm::expf((score - largest).max(FLOOR));
            let powers: Vec<f32> = scores.row(i).map(power).collect();
            let total: f32 = powers.iter().sum();
            loss += largest + libm::logf(total);
            for (class, power) in powers.into_iter().enumerate() {
                loss -= scores[(i, class)] * labels[(i, class)];
                scores[(i, class)] = (power / total - labels[(i, class)]) / n;
            }
        }
        loss / n
    }
}
