//! Where on a circle one side of a batch lies.

use std::f64::consts::{PI, TAU};

use crate::kernel::{Columns, largest, sum, widened};

/// An arc that holds all of one side.
pub(super) struct Arc {
    /// The angle of the side's mean.
    pub(super) centre: f64,
    /// The tangent of half of each embedding's angle from there, and then its negative. It grows
    /// with the angle, and needs no trigonometry.
    tangents: Columns,
    /// The smallest and the largest tangent.
    pub(super) ends: [f64; 2],
}

impl Arc {
    pub(super) fn new(rows: usize) -> Self {
        Self { centre: 0.0, tangents: Columns::zeros(rows, 2), ends: [0.0; 2] }
    }

    pub(super) fn fit(&mut self, units: &Columns) {
        self.centre = libm::atan2(sum(units, 1).into(), sum(units, 0).into());
        let (sin, cos) = libm::sincos(self.centre);
        let (sin, cos) = (sin as f32, cos as f32);
        let [tangents, negatives] = self.tangents.padded_mut(0);
        let rows =
            units.padded(0).iter().zip(units.padded(1)).zip(tangents.iter_mut().zip(negatives));
        widened(
            #[inline(always)]
            || {
                for ((x, y), (tangent, negative)) in rows {
                    let (along, across) = (x * cos + y * sin, y * cos - x * sin);
                    // Near the far side the quotient is lost to rounding, and that counts as reaching it.
                    *tangent = if along > -0.99 {
                        across / (1.0 + along)
                    } else {
                        1e4_f32.copysign(across)
                    };
                    *negative = -*tangent;
                }
            },
        );
        self.ends =
            [-largest(&mut self.tangents, 1), largest(&mut self.tangents, 0)].map(f64::from);
    }

    pub(super) fn tangents(&self) -> &[f32] {
        self.tangents.column(0)
    }

    pub(super) fn width(&self) -> f64 {
        let [from, to] = self.offsets();
        to - from
    }

    /// The largest angle from 0, either way.
    pub(super) fn farthest(&self) -> f64 {
        let [from, to] = self.offsets();
        (self.centre + to).max(-self.centre - from)
    }

    /// The range of the angles from a point of this arc to a point of `other`, in one sense of turning.
    pub(super) fn angles_to(&self, other: &Self) -> [f64; 2] {
        let between = (other.centre - self.centre + PI).rem_euclid(TAU) - PI;
        let ([own_from, own_to], [from, to]) = (self.offsets(), other.offsets());
        let [least, most] = [between + from - own_to, between + to - own_from];
        if between < 0.0 { [-most, -least] } else { [least, most] }
    }

    fn offsets(&self) -> [f64; 2] {
        self.ends.map(|tangent| 2.0 * libm::atan(tangent))
    }
}
