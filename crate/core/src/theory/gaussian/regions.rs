//! The mass of each decision region of a rule. An indicator converges slowly on a lattice, so the
//! boundaries are found on each line, and the mass between them is exact.

use std::f64::consts::{SQRT_2, TAU};

use super::lattice::Bounds;
use crate::order::sorted;
use crate::theory::integrate::adaptive;
use crate::world::{Class, Mixture, Point};

const REACH: f64 = 5.5;

/// The classes that a rule predicts at a point, as a bit set.
pub(super) type ClassSet = u16;

/// For each true class and predicted class, the mass of the first where `rule` gives the second.
/// The rule is evaluated where `law` has mass and at `also_along`, in at most two dimensions.
pub(super) fn masses(
    law: &Mixture,
    pairs: &[(Class, usize)],
    rule: &dyn Fn(Point) -> ClassSet,
    also_along: &[f64],
) -> Vec<f64> {
    let [along, across, _] = Bounds::around(law.space, law.normals(), REACH).ranges;
    let [narrow, _] = law.sd_range();
    // Places to look for a border: close together where the classes' means lie.
    let step = |x: f64| (0.25 * narrow).max(0.08 * (x.abs() - law.classes[0].normal.mean.along));
    let scan = std::iter::successors(Some(along[0]), |&x| (x < along[1]).then(|| x + step(x)));
    let scan = sorted(scan.chain(also_along.iter().copied()), |&x| x);

    let on_line = |across: f64| -> Vec<f64> {
        let stretches = stretches(&|along| rule(Point::new(along, across)), &scan, 2e-5 * narrow);
        let mass = |&(Class { share, normal, .. }, name): &(Class, usize)| {
            let below = |x: f64| 0.5 * libm::erfc((normal.mean.along - x) / (SQRT_2 * normal.sd()));
            let named = stretches.iter().filter(|(_, named)| named >> name & 1 == 1);
            let line = match law.space.dim {
                1 => 1.0,
                _ => {
                    libm::exp(-normal.fall(Point { across, ..normal.mean }))
                        / (TAU * normal.variance).sqrt()
                }
            };
            share * line * named.map(|([from, to], _)| below(*to) - below(*from)).sum::<f64>()
        };
        pairs.iter().map(mass).collect()
    };
    if law.space.dim == 1 {
        return on_line(0.0);
    }
    // With two classes the lower half is the upper one's mirror image.
    let (sides, copies): (&[f64], _) =
        if law.space.span == 1 { (&across[1..], 2.0) } else { (&across, 1.0) };
    let mut totals = vec![0.0; pairs.len()];
    for &end in sides {
        let knee = (2.5 * narrow).copysign(end);
        for piece in [[0.0, knee], [knee, end]] {
            let sums = adaptive(&on_line, piece, 1e-5, 9);
            totals.iter_mut().zip(sums).for_each(|(total, sum)| *total += copies * sum.abs());
        }
    }
    totals
}

/// The intervals of the whole line on which `rule` stays the same.
fn stretches(
    rule: &dyn Fn(f64) -> ClassSet,
    scan: &[f64],
    precision: f64,
) -> Vec<([f64; 2], ClassSet)> {
    let (mut start, mut last) = (f64::NEG_INFINITY, (scan[0], rule(scan[0])));
    let mut stretches = Vec::new();
    for &x in &scan[1..] {
        let here = (x, rule(x));
        // Other classes may lie between the two, so each border is followed by a search for the next.
        while last.1 != here.1 {
            let mut next = here;
            while next.0 - last.0 > precision {
                let middle = 0.5 * (last.0 + next.0);
                let found = (middle, rule(middle));
                *(if found.1 == last.1 { &mut last } else { &mut next }) = found;
            }
            let border = 0.5 * (last.0 + next.0);
            stretches.push(([start, border], last.1));
            (start, last) = (border, next);
        }
        last = here;
    }
    stretches.push(([start, f64::INFINITY], last.1));
    stretches
}
