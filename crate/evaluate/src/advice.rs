//! A rule of thumb that suggests more prompts, other prompts or neither, where the measurements allow.

use zeroshot_files::quoted;

use crate::Kind;
use crate::classifier::Outcome;
use crate::curve::Growth;
use crate::report::{Advice, Difference, SetScores, Suggestion};
use crate::scores::difference;

/// A smaller gain is not worth anyone's trouble, however sure it is.
const LEAST_GAIN: f64 = 0.005;
/// The advice is to change nothing only if a gain of this size can be ruled out.
const NOTABLE_GAIN: f64 = 0.02;

/// The gains that a measurement on some `images` leaves possible: two standard errors to each side. If
/// few images differ, their standard error says little, so the range is at least 3 / n to each side.
fn range(gain: &Difference, images: usize) -> [f64; 2] {
    let margin = f64::max(2.0 * gain.standard_error, 3.0 / images as f64);
    [gain.value - margin, gain.value + margin]
}

fn points(gain: &Difference) -> String {
    format!("{:.1} ± {:.1} points", 100.0 * gain.value, 100.0 * gain.standard_error)
}

/// The advice for the set at position `own`, given the outcomes of every set and of the probe.
pub(crate) fn advice(
    own: usize,
    sets: &[SetScores],
    outcomes: &[Vec<Outcome>],
    probe: Option<&[Outcome]>,
    growth: Option<&Growth>,
) -> Advice {
    let images = outcomes[own].len();
    let is_clear = |gain: &Difference| gain.value >= LEAST_GAIN && range(gain, images)[0] >= 0.0;
    let is_small = |gain: &Difference| range(gain, images)[1] < NOTABLE_GAIN;

    let leads = (0..sets.len()).map(|other| (other, difference(&outcomes[other], &outcomes[own])));
    let rival =
        leads.filter(|(_, lead)| is_clear(lead)).max_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let room = probe.map(|probe| difference(probe, &outcomes[own]));
    let rise = growth.map(|growth| &growth.gain).filter(|gain| is_clear(gain));
    let captions_fall_short = probe.is_some_and(|probe| {
        let mut captions = sets
            .iter()
            .zip(outcomes)
            .filter(|(set, _)| set.kind == Kind::RealCaptions && set.hint.is_none())
            .peekable();
        captions.peek().is_some()
            && captions.all(|(_, outcomes)| is_clear(&difference(probe, outcomes)))
    });

    let curve = match growth {
        Some(Growth { gain, prompts: [half, all] }) => {
            let finding = if is_clear(gain) { "still gains" } else { "brings no clear gain:" };
            format!("Going from {half} to {all} prompts a class {finding} {}.", points(gain))
        }
        None => "With one prompt a class, there is no curve.".into(),
    };
    let (suggests, finding) = match (rival, room) {
        (Some((other, lead)), _) if rise.is_none_or(|gain| gain.value < lead.value) => (
            Suggestion::OtherPrompts,
            format!("The set {} is {} better.", quoted(&sets[other].name), points(&lead)),
        ),
        _ if rise.is_some() => (Suggestion::MorePrompts, "The curve has not levelled off.".into()),
        (_, Some(room)) if is_clear(&room) => {
            let (suggests, meaning) = match growth {
                None => (
                    Suggestion::MorePrompts,
                    "so there is room, and several prompts are the cheapest thing to try",
                ),
                Some(growth) if !is_small(&growth.gain) => (
                    Suggestion::Inconclusive,
                    "so there is room, but the curve is too noisy to say whether more prompts would fill it",
                ),
                Some(_) if captions_fall_short => (
                    Suggestion::Neither,
                    "but real captions do not close that gap, which points to the encoders, or to what captions omit",
                ),
                Some(_) => (
                    Suggestion::OtherPrompts,
                    "so better class vectors exist, though no words may reach them",
                ),
            };
            (suggests, format!("A probe with labels is {} better, {meaning}.", points(&room)))
        }
        (_, Some(room))
            if is_small(&room) && growth.is_some_and(|growth| is_small(&growth.gain)) =>
        {
            (
                Suggestion::Neither,
                format!("Even a probe with labels brings no clear gain: {}.", points(&room)),
            )
        }
        (_, Some(room)) => (
            Suggestion::Inconclusive,
            format!(
                "A probe with labels differs by {}. These numbers neither show a gain nor rule one out.",
                points(&room)
            ),
        ),
        (_, None) => {
            (Suggestion::Inconclusive, "There is no probe to say how much room is left.".into())
        }
    };
    Advice { suggests, reason: format!("{curve} {finding}") }
}
