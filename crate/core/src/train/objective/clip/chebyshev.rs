//! CLIP's log-sum-exps in time linear in the batch, for two sides that lie apart on a circle.
//!
//! Many runs end with their images opposite their captions. There every term is smaller than the
//! Fourier series' absolute error. But along the keys' arc, a query's exponential is smooth and is
//! largest at an end, where there is a real key. So Chebyshev interpolation has a small *relative*
//! error, and a few weighted nodes on the arc stand for all of the keys.

use std::f32::consts::LOG2_E;
use std::f64::consts::{LN_2, PI, TAU};

use super::arc::Arc;
use super::basis::Polynomials;
use super::shares::Shares;
use crate::kernel::{Columns, Finish, Powers, Weights, dots, mix, sum};

/// On a wider arc, interpolation in the tangent converges too slowly.
const WIDEST: f64 = 1.6;
const MAX_NODES: usize = 64;

pub(super) struct Chebyshev {
    scale: f32,
    polynomials: Polynomials,
    /// Each query, and minus its largest logit; then the query times its share.
    queries: Columns,
    /// The exponentials of the logits, with a column for each node.
    powers: Columns,
    /// At each query, the sums over keys of the power times each coordinate, and of the power alone.
    sums: Columns,
}

impl Chebyshev {
    pub(super) fn new(rows: usize, scale: f32) -> Self {
        let [powers, queries, sums] = [0, 3, 3].map(|width| Columns::zeros(rows, width));
        Self { scale, polynomials: Polynomials::new(rows), queries, powers, sums }
    }

    /// The number of nodes that these arcs need, if they lie apart and the series is faster.
    pub(super) fn nodes_for(&self, [a, b]: &[Arc; 2]) -> Option<usize> {
        let ([least, most], width) = (a.angles_to(b), a.width().max(b.width()));
        // exp(c t) on [−1, 1] needs about 6 √c terms, and a logit's slope is scale · sin(angle).
        let slope = f64::from(self.scale) * (PI - least).max(most - PI).min(1.0) * 0.5 * width;
        let nodes = (8 + (6.0 * slope.sqrt()) as usize).next_multiple_of(4).max(12);
        let is_apart = least > 0.0 && most < TAU && width < WIDEST;
        (is_apart && nodes <= MAX_NODES.min(self.sums.rows() / 2)).then_some(nodes)
    }

    /// Returns the sum of the queries' log-sum-exps, and accumulates its gradient divided by
    /// `scale`. Only the queries that it could not compute stay in `left`.
    pub(super) fn add(
        &mut self,
        count: usize,
        (queries, keys): (&Columns, &Arc),
        [query_gradients, key_gradients]: [&mut Columns; 2],
        left: &mut Vec<u32>,
    ) -> f64 {
        self.polynomials.fit(keys, count, 1e-6);
        let narrow = |vector: [f64; 2]| vector.map(|part| part as f32);
        let nodes: Vec<_> =
            self.polynomials.vectors(self.polynomials.nodes()).into_iter().map(narrow).collect();
        let ends = self.polynomials.vectors([-1.0, 1.0]);
        let (shifts, powers) = self.fill_powers(queries, &nodes, [ends[0], ends[1]].map(narrow));

        // A node's weight is the sum over keys of its Lagrange polynomial.
        let polynomials = &self.polynomials;
        let moments: Vec<f32> =
            (0..count).map(|k| polynomials.norm(k) * sum(&polynomials.values, k)).collect();
        let weighted = polynomials.at_nodes().zip(&nodes).map(|(values, [x, y])| {
            let weight: f32 = values.iter().zip(&moments).map(|(t, moment)| t * moment).sum();
            [weight * x, weight * y, weight]
        });
        let weights: Vec<[f32; 3]> = weighted.collect();
        mix(
            &self.powers,
            Weights::by_input(weights.as_flattened(), 3),
            &mut self.sums,
            Finish::Store,
        );
        // Every sum holds a term of 1, so any positive one is as good as the others.
        let shares = Shares { least: f32::MIN_POSITIVE, gain: 1.0, ln_offset: powers.ln_offset() };
        let total = shares.take(self.sums.column_mut(2), left) + LN_2 * shifts;

        self.queries.set_width(2);
        for j in 0..2 {
            let own = query_gradients.column_mut(j).iter_mut().zip(self.sums.column(j));
            let shared = self.queries.column_mut(j).iter_mut().zip(self.sums.column(2));
            for ((grad, sum), (query, share)) in own.zip(shared) {
                *grad += sum * share;
                *query *= share;
            }
        }
        self.add_key_gradients(count, key_gradients);
        total
    }

    /// Each query's powers at the nodes, relative to the larger of those at the arc's ends. Gives
    /// the sum of these shifts.
    fn fill_powers(
        &mut self,
        queries: &Columns,
        nodes: &[[f32; 2]],
        ends: [[f32; 2]; 2],
    ) -> (f64, Powers) {
        let scale = self.scale * LOG2_E;
        self.powers.set_width(nodes.len());
        self.queries.set_width(3);
        let [xs, ys, shifts] = self.queries.padded_mut(0);
        xs.copy_from_slice(queries.padded(0));
        ys.copy_from_slice(queries.padded(1));
        for ((shift, x), y) in shifts.iter_mut().zip(&*xs).zip(&*ys) {
            let [first, last] = ends.map(|end| x * end[0] + y * end[1]);
            *shift = -scale * if first < last { last } else { first };
        }
        let weights: Vec<[f32; 3]> =
            nodes.iter().map(|[x, y]| [scale * x, scale * y, 1.0]).collect();
        mix(
            &self.queries,
            Weights::by_output(weights.as_flattened(), 3),
            &mut self.powers,
            Finish::Store,
        );
        let powers = Powers::new(0.0, 0.0, -50.0);
        for node in 0..nodes.len() {
            powers.replace(&mut self.powers, node);
        }
        (-self.queries.column(2).iter().map(|&shift| f64::from(shift)).sum::<f64>(), powers)
    }

    /// Interpolates the gradient at the nodes to the keys.
    fn add_key_gradients(&self, count: usize, key_gradients: &mut Columns) {
        let [mut at_nodes, mut coefficients] = [(); 2].map(|()| vec![[0.0; 2]; count]);
        dots(&self.powers, &self.queries, at_nodes.as_flattened_mut());
        for (values, [x, y]) in self.polynomials.at_nodes().zip(at_nodes) {
            for (k, (coefficient, t)) in coefficients.iter_mut().zip(values).enumerate() {
                coefficient[0] += self.polynomials.norm(k) * t * x;
                coefficient[1] += self.polynomials.norm(k) * t * y;
            }
        }
        mix(
            &self.polynomials.values,
            Weights::by_input(coefficients.as_flattened(), 2),
            key_gradients,
            Finish::Add,
        );
    }
}
