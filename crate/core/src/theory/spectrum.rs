//! The Lancaster decomposition R(x, z) = Σ_i σ_i α_i(x) β_i(z): the paper's equations 9 to 11.

use std::cell::RefCell;
use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::gaussian::{Modes, Resolution, leading_values};
use super::{FiniteSolution, Lattice};
use crate::Problem;
use crate::kernel::Columns;
use crate::linear::{leading, singular_values, whitening};
use crate::world::{FiniteWorld, Laws, World};

/// How many values of a Gaussian world's spectrum are worked out after σ_0, and how many singular
/// functions of any world's. Of the scenes, whose traits come late in the spectrum, all are.
pub const MODES: usize = 15;

/// The singular values σ_0 = 1, σ_1, …: all of a finite world's, and the first of any other's.
pub fn spectrum(world: impl TryInto<World, Error = Problem>) -> Result<Vec<f64>, Problem> {
    let (values, scale) = match world.try_into()?.laws() {
        Laws::Gaussian(world) => (leading_values(&world.pretraining), 1e5),
        Laws::Table(world) => {
            let values = deflated(&FiniteSolution::new(world)).singular_values();
            (values.iter().take(values.len() - 1).copied().collect(), 1e13)
        }
        Laws::Circle(world) => ((1..=MODES + 1).map(|index| world.strength(index)).collect(), 1e13),
    };
    Ok([1.0]
        .into_iter()
        .chain(values)
        .map(|value: f64| (value.min(1.0) * scale).round() / scale)
        .collect())
}

/// Q(x, z) / √(Q_X Q_Z), less the constant pair, as σ = 1 can repeat.
fn deflated(solution: &FiniteSolution) -> DMatrix<f64> {
    let (images, captions) = (&solution.pretraining_images, &solution.pretraining_captions);
    DMatrix::from_fn(images.len(), captions.len(), |x, z| match captions[z] {
        0.0 => 0.0,
        share => images[x].sqrt() * (solution.captions_given[x][z] - share) / share.sqrt(),
    })
}

/// The leading singular functions with nonzero σ, after the constant one. Each matrix has a row for
/// each function.
pub struct Decomposition {
    /// The singular values σ_1, σ_2, ….
    pub values: Vec<f64>,
    /// Images on which a mean under Q_X can be taken: a finite world's own, or nodes.
    pub images: Columns,
    /// The masses of those images.
    pub masses: DVector<f64>,
    /// α_i at those images, and β_i at a finite world's captions or at nodes.
    pub functions: [DMatrix<f64>; 2],
    /// The coefficients E_Q[g_k β_i], with a column for each class.
    pub votes: DMatrix<f64>,
    /// The indirect predictor η at `images`, with a row for each class.
    pub indirect: DMatrix<f64>,
    modes: Option<Modes>,
    /// Values that differ by less than this are one repeated value, whose functions have no order.
    tie: f64,
}

impl Decomposition {
    /// Why the lab does not compute the singular functions of `world`, if it does not.
    pub(crate) fn why_missing(world: &World) -> Option<&'static str> {
        match world {
            World::Gaussian(world) if world.parameters.dim > 2 => {
                Some("singular functions are computed only up to 2 dimensions")
            }
            World::Circle(_) => Some("singular functions are not computed on the circle"),
            _ => None,
        }
    }

    /// The decomposition of a finite world, or of a Gaussian one with at most 2 dimensions.
    pub fn of(world: &World) -> Option<Self> {
        Self::resolved(world, Resolution::FULL)
    }

    /// Like `of`, but a Gaussian world's functions are only approximate, and much quicker to find.
    pub fn rough(world: &World) -> Option<Self> {
        Self::resolved(world, Resolution::ROUGH)
    }

    fn resolved(world: &World, resolution: Resolution) -> Option<Self> {
        match world {
            _ if Self::why_missing(world).is_some() => None,
            World::Circle(_) => None,
            World::Finite(table) => Some(Self::of_table(table, world.listed_images(), MODES)),
            World::Scenes(scenes) => {
                let all = Self::of_table(scenes.table(), world.listed_images(), usize::MAX);
                Some(Self { tie: 1e-9, ..all })
            }
            World::Gaussian(world) => {
                let modes = Modes::new(&world.pretraining, resolution);
                let (votes, indirect) = modes.votes(&world.prompts.mixture);
                Some(Self {
                    values: modes.values.clone(),
                    images: modes.images(),
                    masses: modes.masses(),
                    functions: modes.functions.clone(),
                    votes,
                    indirect,
                    modes: Some(modes),
                    tie: 0.0,
                })
            }
        }
    }

    /// Like `of`, but cached for all the runs of a world. The fields `votes` and `indirect` may
    /// belong to other prompts.
    pub(crate) fn shared(world: &World) -> Option<Rc<Self>> {
        thread_local!(static LAST: RefCell<Option<(World, Rc<Decomposition>)>> = const { RefCell::new(None) });
        let kept = LAST.take().filter(|(last, _)| match (last, world) {
            (World::Gaussian(last), World::Gaussian(world)) => {
                last.pretraining == world.pretraining
            }
            _ => last == world,
        });
        let found = kept.map(|(_, kept)| kept).or_else(|| Self::of(world).map(Rc::new))?;
        LAST.set(Some((world.clone(), Rc::clone(&found))));
        Some(found)
    }

    fn of_table(world: &FiniteWorld, vectors_of_images: Columns, most: usize) -> Self {
        let solution = FiniteSolution::new(world);
        // nalgebra's SVD can give wrong vectors for a rank-deficient matrix, as this one is.
        let table = deflated(&solution);
        let (squares, vectors) = leading(&table * table.transpose(), 1e-12);
        let values: Vec<f64> = squares
            .iter()
            .map(|square| square.sqrt())
            .take(most)
            .take_while(|&value| value > 1e-9)
            .collect();
        let left = vectors.columns(0, values.len()).transpose();
        let right = (&left * table).map_with_location(|i, _, entry| entry / values[i]);
        let (images, captions) = (&solution.pretraining_images, &solution.pretraining_captions);
        let functions = [(left, images), (right, captions)].map(|(vectors, shares)| {
            let value = |i, at: usize| {
                if shares[at] > 0.0 { vectors[(i, at)] / shares[at].sqrt() } else { 0.0 }
            };
            DMatrix::from_fn(values.len(), shares.len(), value)
        });
        let classes = world.sizes()[1];
        let weighted =
            DMatrix::from_fn(captions.len(), classes, |z, k| captions[z] * solution.votes[z][k]);
        Self {
            images: vectors_of_images,
            masses: DVector::from_column_slice(images),
            votes: &functions[1] * weighted,
            indirect: DMatrix::from_vec(
                classes,
                images.len(),
                solution.scores(super::Predictor::Indirect).concat(),
            ),
            functions,
            values,
            modes: None,
            tie: 0.0,
        }
    }

    /// The functions of a side at other nodes, in the Gaussian world.
    pub(crate) fn extended(&self, side: usize, nodes: &Lattice) -> DMatrix<f64> {
        self.modes
            .as_ref()
            .map_or_else(|| self.functions[side].clone(), |modes| modes.at(side, nodes))
    }

    /// The predictor of rank d, Σ_{i<d} σ_i α_i(x) E_Q[g_k β_i], given α at some images. It has a row for each class.
    pub fn of_rank(&self, rank: usize, alphas: &DMatrix<f64>) -> DMatrix<f64> {
        let constant = &self.indirect * &self.masses;
        let terms = 0..self.values.len().min(rank.saturating_sub(1));
        DMatrix::from_fn(constant.len(), alphas.ncols(), |k, x| {
            constant[k]
                + terms
                    .clone()
                    .map(|i| self.values[i] * alphas[(i, x)] * self.votes[(i, k)])
                    .sum::<f64>()
        })
    }

    /// The squared distance from η of the predictor of this rank, under Q_X.
    pub fn error_of_rank(&self, rank: usize) -> f64 {
        let gaps = self.of_rank(rank, &self.functions[0]) - &self.indirect;
        (gaps.component_mul(&gaps) * &self.masses).mean()
    }

    /// The mean of the [`Decomposition::correlations`].
    pub fn alignment(&self, embeddings: &Columns) -> f64 {
        let correlations = self.correlations(embeddings);
        correlations.iter().sum::<f64>() / correlations.len().max(1) as f64
    }

    /// The canonical correlations, under Q_X, between the d coordinates of an embedding of
    /// [`Decomposition::images`] and α_1 … α_d. There are fewer if fewer functions exist. In the scenes, every function that
    /// shares σ_d counts too.
    pub fn correlations(&self, embeddings: &Columns) -> Vec<f64> {
        let count = embeddings.width().min(self.values.len());
        let mut centred = DMatrix::from_fn(embeddings.rows(), embeddings.width(), |x, j| {
            f64::from(embeddings[(x, j)])
        });
        let size = centred.component_mul(&centred).tr_mul(&self.masses).sum();
        for mut column in centred.column_iter_mut() {
            column.add_scalar_mut(-column.dot(&self.masses));
        }
        let weighted = DMatrix::from_fn(centred.nrows(), centred.ncols(), |x, j| {
            self.masses[x] * centred[(x, j)]
        });
        // Directions whose variance is below rounding error are dropped.
        let covariance = weighted.tr_mul(&centred)
            + DMatrix::identity(centred.ncols(), centred.ncols()) * (1e-11 * size);
        let last = self.values[..count].last().unwrap_or(&f64::INFINITY);
        let tied = self.values[count..].iter().take_while(|&value| last - value < self.tie).count();
        let cross =
            self.functions[0].rows(0, count + tied) * weighted * whitening(covariance, 1e-14);
        singular_values(&cross, count).into_iter().map(|value| value.min(1.0)).collect()
    }
}
