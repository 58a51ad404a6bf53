//! Folds for cross-validation that keep related images together.
//!
//! A learner that has seen a near copy of an image gets that image right too easily. Photos of one
//! object or one session are near copies to every degree, and the embeddings cannot say where that ends.
//! So there are two foldings: one keeps only the near copies together and is optimistic, and the other
//! keeps whole clusters of similar images together and is pessimistic.

use crate::Host;
use crate::data::Data;
use crate::matrix::{Matrix, add, dot};
use crate::order::{order_by, sort_by};
use crate::report::Validation;
use crate::sampling::{FOLDINGS, by_class, evenly, shuffled, stream};

pub(crate) const FOLDS: usize = 5;
/// So many images of a class are clustered, and each other image joins the nearest of them.
const CLUSTERED: usize = 96;
/// Two images are near copies if their squared distance is below a share of the mean in their class.
/// The first share applies if the images look independent, as chance alone brings some within the second.
const NEAR: [f32; 2] = [0.05, 0.5];
/// The search for related images looks for the neighbours of some images of each class among more.
const QUERIES: usize = 48;
const CANDIDATES: usize = 2048;
/// It needs this many images per class to rule them out.
const LEAST_CLASS_SIZE: usize = 10;
/// A neighbour is clearly closer than another if its squared distance is below this share of the other's.
const CLOSER: f32 = 0.7;
/// Images are related if this share of them have clearly closer neighbours than chance would give them.
const RELATED: f64 = 0.15;

/// Two ways to group the labelled images. A group is never split between folds.
pub(crate) struct Grouping {
    /// The number of each row's group, in each of the two.
    groups: [Vec<usize>; 2],
    pub(crate) validation: Validation,
}

impl Grouping {
    pub(crate) fn new(data: &Data, host: Host) -> Self {
        if data.has_groups() {
            let groups: Vec<usize> = (0..data.labels.len()).map(|row| data.group(row)).collect();
            return Self { groups: [groups.clone(), groups], validation: Validation::Groups };
        }
        let mut members = by_class(data.strata.sample(usize::MAX), &data.labels, data.classes);
        members.retain(|own| !own.is_empty());
        let found = host.map(members.len(), |at| {
            let other = &members[(at + 1) % members.len()];
            (
                clusters(&data.images, &members[at]),
                closer_at_home(&data.images, &members[at], other),
            )
        });
        let mut groups = [0, 1, 2].map(|_| vec![0; data.labels.len()]);
        let (mut excess, mut searched) = (0.0, 0.0);
        for (rows, (clusters, search)) in members.iter().zip(found) {
            for (groups, clusters) in groups.iter_mut().zip(clusters) {
                rows.iter().zip(clusters).for_each(|(&row, first)| groups[row] = rows[first]);
            }
            (excess, searched) = (excess + search[0], searched + search[1]);
        }
        let can_tell = members.len() > 1 && data.labels.len() >= LEAST_CLASS_SIZE * members.len();
        let [copies, near, similar] = groups;
        match can_tell && excess < RELATED * searched {
            true => Self { groups: [copies.clone(), copies], validation: Validation::NearCopies },
            false => Self { groups: [near, similar], validation: Validation::Clusters },
        }
    }

    /// The fold of each labelled row, out of `count`, in each of the two foldings.
    pub(crate) fn folds(&self, data: &Data, count: usize) -> [Vec<usize>; 2] {
        [0, 1].map(|folding| {
            let (groups, mut generator) =
                (&self.groups[folding], stream(data.seed, FOLDINGS + folding as u32));
            let mut members = by_class(0..groups.len(), groups, data.images.height());
            members.retain(|own| !own.is_empty());
            let mut order = shuffled((0..members.len()).collect(), &mut generator);
            sort_by(&mut order, |&a, &b| members[b].len().cmp(&members[a].len()));
            // The largest groups go first, each to the fold that has the fewest images of its classes.
            let (mut folds, mut sizes) = (vec![0; groups.len()], vec![0; count]);
            let mut loads = vec![0_u64; count * data.classes];
            for rows in order.into_iter().map(|group| &members[group]) {
                let place = |row: usize, fold: usize| data.labels[row] * count + fold;
                let load = |fold| rows.iter().map(|&row| loads[place(row, fold)]).sum::<u64>();
                let fold = (0..count).min_by_key(|&fold| (load(fold), sizes[fold])).unwrap_or(0);
                sizes[fold] += rows.len();
                for &row in rows {
                    folds[row] = fold;
                    loads[place(row, fold)] += 1;
                }
            }
            folds
        })
    }
}

/// Ward's clustering of one class, stopped at each of the shares `NEAR` and at a cluster for each
/// fold. Each image's cluster is given as the position in `rows` of one of its members.
fn clusters(images: &Matrix, rows: &[usize]) -> Vec<Vec<usize>> {
    let count = rows.len().min(CLUSTERED);
    let leaders = Matrix::gather(&[images], &rows[..count]);
    // Merging two unit vectors adds 1 − cosine to the sum of squares within the clusters.
    let mut costs = leaders.dots(&leaders);
    costs.values.iter_mut().for_each(|cost| *cost = 1.0 - *cost);
    let mean = costs.values.iter().sum::<f32>() / (count * (count - 1)).max(1) as f32;

    let (mut owners, mut sizes): (Vec<usize>, _) = ((0..count).collect(), vec![1.0; count]);
    let (mut open, mut stops) = (owners.clone(), Vec::new());
    loop {
        let (mut least, mut pair) = (f32::INFINITY, [0, 0]);
        for (at, &a) in open.iter().enumerate() {
            let row = costs.row(a);
            for &b in &open[..at] {
                if row[b] < least {
                    (least, pair) = (row[b], [a, b]);
                }
            }
        }
        while NEAR.get(stops.len()).is_some_and(|share| least >= share * mean) {
            stops.push(owners.clone());
        }
        if stops.len() == NEAR.len() && open.len() <= FOLDS {
            stops.push(owners);
            break;
        }
        let [a, b] = pair;
        open.retain(|&own| own != a);
        for &c in &open {
            // The Lance-Williams formula gives the cost of merging c with the new cluster.
            let [with_a, with_b] = pair.map(|own| (sizes[own] + sizes[c]) * costs.row(c)[own]);
            let cost = (with_a + with_b - sizes[c] * least) / (sizes[a] + sizes[b] + sizes[c]);
            (costs.row_mut(c)[b], costs.row_mut(b)[c]) = (cost, cost);
        }
        sizes[b] += sizes[a];
        owners.iter_mut().filter(|owner| **owner == a).for_each(|owner| *owner = b);
    }

    let mut nearest: Vec<usize> = (0..count).collect();
    for block in rows[count..].chunks(CANDIDATES) {
        nearest.extend(Matrix::gather(&[images], block).dots(&leaders).rows().map(largest));
    }
    stops.iter().map(|owners| nearest.iter().map(|&leader| owners[leader]).collect()).collect()
}

/// The position of the first largest value.
pub(crate) fn largest(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}

/// Compares the nearest neighbours of some images in their `own` class and in an `other`, with both
/// classes centred. Independent images are about as near to either. Gives how many more images are
/// clearly closer at home than away, and how many were searched.
fn closer_at_home(images: &Matrix, own: &[usize], other: &[usize]) -> [f64; 2] {
    let count = own.len().min(other.len()).min(CANDIDATES);
    if count < 3 {
        return [0.0; 2];
    }
    let [own, other] = [own, other].map(|rows| {
        let (mut centred, mean) =
            (Matrix::gather(&[images], &rows[..count]), images.mean(&rows[..count]));
        centred.rows_mut().for_each(|row| add(row, -1.0, &mean));
        centred
    });
    let queries = evenly(&(0..count).collect::<Vec<_>>(), QUERIES);
    let [home, away] = [&own, &other].map(|candidates| {
        let squares: Vec<f32> = candidates.rows().map(|row| dot(row, row)).collect();
        let mut products = Matrix::gather(&[&own], &queries).dots(candidates);
        let nearest = |(row, &query): (&mut [f32], &usize)| {
            add(row, -0.5, &squares);
            row[query] = f32::NEG_INFINITY;
            dot(own.row(query), own.row(query)) - 2.0 * row[largest(row)]
        };
        products.rows_mut().zip(&queries).map(nearest).collect::<Vec<f32>>()
    });
    // Centring each class on its own mean brings the two classes closer by this factor.
    let shrinkage = (count - 1) as f32 / count as f32;
    let vote = |(home, away): (f32, f32)| {
        f64::from(shrinkage * home < CLOSER * away) - f64::from(away < CLOSER * shrinkage * home)
    };
    [home.into_iter().zip(away).map(vote).sum(), queries.len() as f64]
}

/// How many of the `training` images are also among the `scored` ones.
pub(crate) fn shared_images(scored: &Matrix, training: &Matrix) -> usize {
    let compare = |a: &[f32], b: &[f32]| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal);
    let order = order_by(scored.height(), &|a, b| compare(scored.row(a), scored.row(b)));
    let is_shared =
        |row: &&[f32]| order.binary_search_by(|&at| compare(scored.row(at), row)).is_ok();
    training.rows().filter(is_shared).count()
}
