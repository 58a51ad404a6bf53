//! The Lancaster decomposition R(x, z) = Σ_i σ_i α_i(x) β_i(z): the paper's equations 9 to 11.

use std::cell::RefCell;
use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::gaussian::{Modes, leading_values};
use super::{FiniteSolution, Lattice};
use crate::Problem;
use crate::experiment::check_world;
use crate::kernel::Columns;
use crate::linear::{leading, singular_values, whitening};
use crate::settings::Settings;
use crate::world::{FiniteWorld, GaussianWorld, Joint, World, WorldSource};

/// How many values of a Gaussian world's spectrum are worked out after σ_0, and how many singular
/// functions of any world's.
pub const MODES: usize = 15;

/// σ_0 = 1, σ_1, …: all of a finite world's, and the first of the Gaussian world's.
pub fn spectrum(settings: &Settings) -> Result<Vec<f64>, Problem> {
    check_world(settings)?;
    let (values, scale) = match World::new(settings) {
        World::Gaussian(world) => (leading_values(&world.pretraining), 1e5),
        World::Finite(world) => {
            let values = deflated(&FiniteSolution::new(&world)).singular_values();
            (values.iter().take(values.len() - 1).copied().collect(), 1e13)
        }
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

/// The leading singular functions after the constant one, as far as their σ is not 0. Each matrix
/// has a row for each function.
pub struct Decomposition {
    /// σ_1, σ_2, ….
    pub values: Vec<f64>,
    /// Images on which a mean under Q_X can be taken: a finite world's own, or nodes.
    pub images: Columns,
    /// Their masses.
    pub masses: DVector<f64>,
    /// α_i at those images, and β_i at a finite world's captions or at nodes.
    pub functions: [DMatrix<f64>; 2],
    /// E_Q[g_k β_i], with a column for each class.
    pub votes: DMatrix<f64>,
    /// η_k at those images, with a row for each class.
    pub indirect: DMatrix<f64>,
    modes: Option<Modes>,
}

impl Decomposition {
    /// Above 2 dimensions the Gaussian world has none: there only the values are worked out.
    pub fn of(settings: &Settings) -> Result<Option<Self>, Problem> {
        check_world(settings)?;
        Ok(match World::new(settings) {
            World::Finite(world) => Some(Self::of_table(&world)),
            World::Gaussian(_) if settings.dim > 2 => None,
            World::Gaussian(world) => {
                let modes = Modes::new(&world.pretraining);
                let (votes, indirect) = modes.votes(&world.prompts.voters);
                Some(Self {
                    values: modes.values.clone(),
                    images: modes.images(),
                    masses: modes.masses(),
                    functions: modes.functions.clone(),
                    votes,
                    indirect,
                    modes: Some(modes),
                })
            }
        })
    }

    /// The same, for checked `settings`, which is worked out once for all the runs of a world. Its
    /// `votes` and `indirect` may be those of other prompts.
    pub(crate) fn shared(settings: &Settings) -> Option<Rc<Self>> {
        type Key = (WorldSource, Option<Joint>);
        thread_local!(static LAST: RefCell<Option<(Key, Rc<Decomposition>)>> = const { RefCell::new(None) });
        let law =
            settings.world.finite().is_none().then(|| GaussianWorld::new(settings).pretraining);
        let key = (settings.world.clone(), law);
        let kept = LAST.take().filter(|(last, _)| *last == key).map(|(_, kept)| kept);
        let found = kept.or_else(|| Some(Self::of(settings).ok()??.into()))?;
        LAST.set(Some((key, Rc::clone(&found))));
        Some(found)
    }

    fn of_table(world: &FiniteWorld) -> Self {
        let solution = FiniteSolution::new(world);
        // nalgebra's SVD can give wrong vectors for a matrix that lacks rank, as this one always does.
        let table = deflated(&solution);
        let (squares, vectors) = leading(&table * table.transpose(), 1e-12);
        let values: Vec<f64> = squares
            .iter()
            .map(|square| square.sqrt())
            .take(MODES)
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
            images: world.one_hot(0..images.len()),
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

    /// Its squared distance from η, under Q_X.
    pub fn error_of_rank(&self, rank: usize) -> f64 {
        let gaps = self.of_rank(rank, &self.functions[0]) - &self.indirect;
        (gaps.component_mul(&gaps) * &self.masses).mean()
    }

    /// The canonical correlations, under Q_X, between the d coordinates of an embedding of
    /// [`Decomposition::images`] and α_1 … α_d. There are fewer if fewer functions exist.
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
        // What varies less than a float's rounding is no direction of the embedding.
        let covariance = weighted.tr_mul(&centred)
            + DMatrix::identity(centred.ncols(), centred.ncols()) * (1e-11 * size);
        let cross = self.functions[0].rows(0, count) * weighted * whitening(covariance, 1e-14);
        singular_values(&cross, count).into_iter().map(|value| value.min(1.0)).collect()
    }
}
