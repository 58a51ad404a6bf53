//! More prompts, other prompts, or neither: a rule of thumb over what was measured.

use zeroshot_files::quoted;

use crate::Kind;
use crate::classifier::Outcome;
use crate::report::{Advice, Curve, Difference, SetScores, Suggestion};
use crate::scores::difference;

/// A smaller gain is not worth anyone's trouble, however sure it is.
const LEAST_GAIN: f64 = 0.005;

fn is_clear(gain: &Difference) -> bool {
    gain.value >= LEAST_GAIN.max(2.0 * gain.standard_error)
}

fn points(gain: &Difference) -> String {
    format!("{:.1} points", 100.0 * gain.value)
}

/// For the set at position `own`, given every set's outcomes and the probe's.
pub(crate) fn advice(
    own: usize,
    sets: &[SetScores],
    outcomes: &[Vec<Outcome>],
    probe: Option<&[Outcome]>,
    draws: u32,
) -> Option<Advice> {
    let growth = growth(sets[own].curve.as_ref()?, draws);
    let leads = (0..sets.len()).map(|other| (other, difference(&outcomes[other], &outcomes[own])));
    let rival =
        leads.filter(|(_, lead)| is_clear(lead)).max_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let room = probe.map(|probe| difference(probe, &outcomes[own]));
    let has_unbiased = sets.iter().any(|set| set.kind == Kind::RealCaptions && set.hint.is_none());

    let rising = growth.as_ref().filter(|(gain, _)| is_clear(gain));
    let curve = match &growth {
        Some((gain, span)) if is_clear(gain) => {
            format!("Going {span} still gains {}.", points(gain))
        }
        Some((_, span)) => format!("Going {span} brings no clear gain."),
        None => "One prompt a class draws no curve.".into(),
    };
    let (suggests, finding) = match (rival, room.filter(is_clear)) {
        (Some((other, lead)), _) if rising.is_none_or(|(gain, _)| gain.value < lead.value) => (
            Suggestion::OtherPrompts,
            format!("The set {} is {} better.", quoted(&sets[other].name), points(&lead)),
        ),
        _ if rising.is_some() => {
            (Suggestion::MorePrompts, "The curve has not levelled off.".into())
        }
        (_, Some(room)) => {
            let (suggests, meaning) = match (&growth, has_unbiased) {
                (None, _) => (
                    Suggestion::MorePrompts,
                    "so there is room, and several prompts are the cheapest thing to try",
                ),
                (_, true) => (
                    Suggestion::Neither,
                    "but real captions do not close that gap, which points to the encoders, or to what captions omit",
                ),
                (_, false) => (
                    Suggestion::OtherPrompts,
                    "so better class vectors exist, though no words may reach them",
                ),
            };
            (suggests, format!("A probe with labels is {} better, {meaning}.", points(&room)))
        }
        _ if room.is_some() => {
            (Suggestion::Neither, "Even a probe with labels is not clearly better.".into())
        }
        _ => (Suggestion::Neither, "There is no probe to say how much room is left.".into()),
    };
    Some(Advice { suggests, reason: format!("{curve} {finding}") })
}

/// The gain from at most half of the prompts to all of them, and that span in words.
fn growth(curve: &Curve, draws: u32) -> Option<(Difference, String)> {
    let all = curve.points.last()?;
    let half = curve.points.iter().rfind(|point| 2 * point.prompts <= all.prompts)?;
    let gain = Difference {
        value: all.top1.mean - half.top1.mean,
        standard_error: half.top1.sd / f64::from(draws).sqrt(),
    };
    Some((gain, format!("from {} to {} prompts a class", half.prompts, all.prompts)))
}
