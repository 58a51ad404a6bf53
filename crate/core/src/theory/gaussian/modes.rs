//! The singular functions of the Gaussian world, by subspace iteration: functions of images are
//! averaged onto captions and back, which keeps the leading ones.
//!
//! Where a coordinate is a norm, functions of the direction separate by the degree of their
//! spherical harmonic, and each degree is solved on its own.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::axis::{Axis, Coordinate};
use super::lattice::{Lattice, add_times};
use super::posterior::Kernel;
use crate::kernel::Columns;
use crate::linear::leading;
use crate::order::sorted;
use crate::theory::MODES;
use crate::world::{Channel, Joint, Mixture, Point};

/// Extra functions in the iterated subspace, which speed up the convergence of those wanted.
const SPARE: usize = 9;
const MAX_STEPS: usize = 24;

/// How finely the functions are resolved.
#[derive(Clone, Copy)]
pub(in crate::theory) struct Resolution {
    /// How many standard deviations the nodes cover.
    reach: f64,
    /// The spacing of the nodes, as a multiple of the spacing that resolves the laws.
    spacing: f64,
    /// The change in a singular value below which the iteration stops.
    tolerance: f64,
}

impl Resolution {
    pub(in crate::theory) const FULL: Self = Self { reach: 7.2, spacing: 1.0, tolerance: 2e-5 };
    /// About a quarter of the nodes, which is enough for a picture during a drag.
    pub(in crate::theory) const ROUGH: Self = Self { reach: 5.2, spacing: 1.5, tolerance: 2e-2 };
}

pub(in crate::theory) fn leading_values(q: &Joint) -> Vec<f64> {
    let sides = Sides::new(q, Resolution::FULL);
    let hidden = q.images.space.dim - q.images.space.unfolded().span;
    let mut values = vec![0.0; MODES];
    for degree in 0..=if hidden < 2 { hidden } else { 5 } {
        let copies = harmonics(hidden, degree);
        let (found, _) = sides.solve(degree, MODES.div_ceil(copies));
        if found.first().is_none_or(|&first| first <= values[MODES - 1]) && degree > 0 {
            break;
        }
        values.extend(
            found.into_iter().flat_map(|value| std::iter::repeat_n(value, copies.min(MODES))),
        );
        values = sorted(values, |value| -value);
    }
    values.truncate(MODES);
    values
}

/// How many spherical harmonics of a degree there are in `dim` dimensions.
fn harmonics(dim: usize, degree: usize) -> usize {
    let monomials = |degree: usize| (1..=degree).fold(1, |count, i| count * (dim + i - 1) / i);
    monomials(degree) - degree.checked_sub(2).map_or(0, monomials)
}

/// The leading functions of a world of at most 2 dimensions.
pub(in crate::theory) struct Modes {
    sides: Sides,
    pub(in crate::theory) values: Vec<f64>,
    /// For each side, a row for each function and a column for each node.
    pub(in crate::theory) functions: [DMatrix<f64>; 2],
}

impl Modes {
    pub(in crate::theory) fn new(q: &Joint, resolution: Resolution) -> Self {
        let sides = Sides::new(q, resolution);
        let (values, mut functions) = sides.solve(0, MODES);
        // The sign is arbitrary. Aligning it with a fixed function keeps it stable as θ moves.
        let lean = |at: Point| {
            libm::tanh(0.5 * at.along + 0.3 * at.across + 0.4) + 0.02 * at.along * at.along
        };
        let fixed = DVector::from_iterator(functions[0].ncols(), sides.points(0).map(lean));
        let leanings = &functions[0] * fixed.component_mul(&sides.masses[0]);
        for side in &mut functions {
            side.row_iter_mut()
                .zip(&leanings)
                .for_each(|(mut row, leaning)| row *= leaning.signum());
        }
        Self { sides, values, functions }
    }

    pub(in crate::theory) fn images(&self) -> Columns {
        self.sides.q.images.space.vectors(&self.sides.points(0).collect::<Vec<_>>())
    }

    pub(in crate::theory) fn masses(&self) -> DVector<f64> {
        self.sides.masses[0].clone()
    }

    /// The coefficients E_Q[g_k β_i], and η at the image nodes, where g is the mixture's posterior.
    pub(in crate::theory) fn votes(&self, mixture: &Mixture) -> (DMatrix<f64>, DMatrix<f64>) {
        let masses = &self.sides.masses[1];
        let g = DMatrix::from_iterator(
            mixture.classes.len(),
            masses.len(),
            self.sides.points(1).flat_map(|z| mixture.posterior(z)),
        );
        (weighted(&self.functions[1], masses) * g.transpose(), self.sides.onto(0, 0).apply(&g))
    }

    /// A side's functions at other nodes: α_i(x) = E[β_i(Z) | x] / σ_i, and the reverse.
    pub(in crate::theory) fn at(&self, side: usize, nodes: &Lattice) -> DMatrix<f64> {
        let mut means = self.sides.averaging(side, &[nodes], 0).apply(&self.functions[1 - side]);
        means.row_iter_mut().zip(&self.values).for_each(|(mut row, value)| row /= *value);
        means
    }
}

/// Nodes for images and for captions. A side's nodes are those of its lattices, one after another.
struct Sides {
    q: Joint,
    covers: [Vec<(Lattice, Range<usize>)>; 2],
    masses: [DVector<f64>; 2],
    tolerance: f64,
}

impl Sides {
    fn new(q: &Joint, Resolution { reach, spacing, tolerance }: Resolution) -> Self {
        let mut q = q.clone();
        [q.images.space, q.captions.space] = [q.images.space.unfolded(); 2];
        let covers = [0, 1].map(|side| {
            let law = Self::law(&q, side);
            let blurs =
                (0..law.classes.len()).map(|k| Self::channel(&q, 1 - side, k).variance.sqrt());
            let finest = blurs.fold(f64::INFINITY, f64::min);
            Lattice::cover(law, reach, |bounds, sd| {
                let steps = bounds.steps(finest.min(0.8 * sd), &[law]).map(|step| spacing * step);
                Lattice::new(bounds, steps, Axis::EVEN, if bounds.is_solid() { 30 } else { 130 })
            })
        });
        let masses = [0, 1].map(|side| {
            let masses = covers[side].iter().flat_map(|(lattice, classes)| {
                lattice.masses(Self::law(&q, side), classes.clone())
            });
            DVector::from_vec(masses.collect())
        });
        Self { q, covers, masses, tolerance }
    }

    fn law(q: &Joint, side: usize) -> &Mixture {
        if side == 0 { &q.images } else { &q.captions }
    }

    /// The conditional law of the other side given `side`, within a class.
    fn channel(q: &Joint, side: usize, class: usize) -> Channel {
        if side == 0 { q.to_captions(class) } else { q.to_images(class) }
    }

    fn points(&self, side: usize) -> impl Iterator<Item = Point> {
        self.covers[side].iter().flat_map(|(lattice, _)| lattice.points())
    }

    fn onto(&self, side: usize, degree: usize) -> Averaging {
        self.averaging(
            side,
            &self.covers[side].iter().map(|(lattice, _)| lattice).collect::<Vec<_>>(),
            degree,
        )
    }

    /// The operator that maps f to E[f(the other side) | a node of `targets`].
    fn averaging(&self, side: usize, targets: &[&Lattice], degree: usize) -> Averaging {
        let (mut parts, mut first_target) = (Vec::new(), 0);
        for target in targets {
            let posteriors: Vec<_> =
                target.points().map(|at| Self::law(&self.q, side).posterior(at)).collect();
            let mut first_source = 0;
            for (source, classes) in &self.covers[1 - side] {
                for k in
                    classes.clone().filter(|&k| posteriors.iter().any(|shares| shares[k] > 1e-12))
                {
                    parts.push(Part {
                        kernels: Kernel::between(
                            source,
                            target,
                            Self::channel(&self.q, side, k),
                            degree,
                        ),
                        source: first_source..first_source + source.len(),
                        first_target,
                        shares: posteriors.iter().map(|shares| shares[k]).collect(),
                    });
                }
                first_source += source.len();
            }
            first_target += target.len();
        }
        Averaging { parts, targets: first_target }
    }

    /// The starting functions: polynomials of the images, and the class posteriors.
    fn guesses(&self, degree: usize) -> DMatrix<f64> {
        let (law, masses) = (&self.q.images, &self.masses[0]);
        let centre =
            self.points(0).zip(masses).fold(Point::default(), |sum, (at, mass)| sum + at * *mass);
        let coordinates = Coordinate::of(law.space);
        let powers = |i: usize| -> Vec<usize> {
            match coordinates[i] {
                Coordinate::Line => (0..=if law.space.dim == 1 { 12 } else { 5 }).collect(),
                Coordinate::Length(0) => vec![0],
                Coordinate::Length(_) => vec![degree, degree + 2, degree + 4],
            }
        };
        let mut monomials = Vec::new();
        for i in powers(0) {
            for j in powers(1) {
                monomials.extend(
                    powers(2)
                        .into_iter()
                        .map(|l| [i, j, l])
                        .filter(|_| j == 0 || i + j <= 5 + degree),
                );
            }
        }
        let monomials = sorted(monomials, |powers| powers.iter().sum::<usize>() as f64);
        let count = monomials.len().min(24);
        let values = self.points(0).flat_map(|at| {
            let offset = |i: usize| {
                at.coordinates()[i]
                    - if coordinates[i] == Coordinate::Line { centre.coordinates()[i] } else { 0.0 }
            };
            let monomial = move |powers: &[usize; 3]| {
                (0..3).map(|i| libm::pow(offset(i), powers[i] as f64)).product::<f64>()
            };
            let lowest = monomial(&monomials[0]);
            let own: Vec<f64> = monomials[..count].iter().map(monomial).collect();
            own.into_iter().chain(law.posterior(at).into_iter().map(move |share| share * lowest))
        });
        let mut guesses = DMatrix::from_iterator(count + law.classes.len(), masses.len(), values);
        for mut row in guesses.row_iter_mut() {
            row /= (row.component_mul(&row) * masses)[0].sqrt().max(1e-100);
        }
        guesses
    }

    /// The `wanted` largest nonzero singular values of a degree, and their functions.
    fn solve(&self, degree: usize, wanted: usize) -> (Vec<f64>, [DMatrix<f64>; 2]) {
        let steps = [0, 1].map(|side| self.onto(side, degree));
        // Orthonormalises the functions, and returns their norms and the change of basis.
        let tidy = |functions: &mut DMatrix<f64>, side: usize, most: usize| {
            if degree == 0 {
                let means = &*functions * &self.masses[side];
                functions.column_iter_mut().for_each(|mut column| column -= &means);
            }
            let (squares, turn) =
                leading(weighted(functions, &self.masses[side]) * functions.transpose(), 1e-13);
            let lengths: Vec<f64> = squares
                .iter()
                .take(most)
                .map(|square| square.sqrt())
                .filter(|&length| length > 1e-7)
                .collect();
            let turn = turn.columns(0, lengths.len()).transpose();
            *functions =
                DMatrix::from_fn(turn.nrows(), turn.ncols(), |i, j| turn[(i, j)] / lengths[i])
                    * &*functions;
            (lengths, turn)
        };
        let mut functions = [self.guesses(degree), DMatrix::zeros(0, self.masses[1].len())];
        tidy(&mut functions[0], 0, usize::MAX);
        let mut values: Vec<f64> = Vec::new();
        for side in [1, 0].into_iter().cycle().take(MAX_STEPS) {
            functions[side] = steps[side].apply(&functions[1 - side]);
            let (lengths, turn) = tidy(&mut functions[side], side, wanted + SPARE);
            functions[1 - side] = turn * &functions[1 - side];
            let last = std::mem::replace(&mut values, lengths);
            let is_settled = values
                .iter()
                .zip(&last)
                .take(wanted)
                .all(|(now, last)| (now - last).abs() < self.tolerance);
            if values.is_empty() || !last.is_empty() && is_settled {
                break;
            }
        }
        values.truncate(wanted);
        let functions = functions.map(|side| side.rows(0, values.len()).into_owned());
        (values, functions)
    }
}

/// Each column, times its mass.
fn weighted(functions: &DMatrix<f64>, masses: &DVector<f64>) -> DMatrix<f64> {
    DMatrix::from_fn(functions.nrows(), functions.ncols(), |i, node| {
        functions[(i, node)] * masses[node]
    })
}

/// A conditional mean from one side to nodes of the other, as a sum over classes.
struct Averaging {
    parts: Vec<Part>,
    targets: usize,
}

/// One class's term, on one lattice.
struct Part {
    kernels: [Kernel; 3],
    source: Range<usize>,
    first_target: usize,
    /// The class's posterior at each node.
    shares: Vec<f64>,
}

impl Averaging {
    fn apply(&self, functions: &DMatrix<f64>) -> DMatrix<f64> {
        let count = functions.nrows();
        let mut means = DMatrix::zeros(count, self.targets);
        for Part { kernels, source, first_target, shares } in
            self.parts.iter().filter(|_| count > 0)
        {
            let table = functions.as_slice()[source.start * count..source.end * count].to_vec();
            let (table, _) = kernels.iter().fold((table, count), |(table, width), kernel| {
                (kernel.apply(&table, width), width * kernel.outputs)
            });
            let sums = means.as_mut_slice()[first_target * count..].chunks_mut(count);
            sums.zip(shares)
                .zip(table.chunks(count))
                .for_each(|((sums, &share), own)| add_times(sums, share, own));
        }
        means
    }
}
