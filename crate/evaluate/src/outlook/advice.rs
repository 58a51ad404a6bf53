//! The outlook in words, and the step that it suggests.

use crate::report::{Advice, Outlook, Step, Suggestion, Target};

/// A smaller gain is not worth anyone's trouble, however sure it is.
const LEAST_GAIN: f64 = 0.01;
/// The advice is to change nothing only if a gain of this size can be ruled out.
const NOTABLE_GAIN: f64 = 0.02;
/// A sentence says "under 1 point" without a caveat only if a gain of this size can be ruled out.
const SURPRISING_GAIN: f64 = 0.04;

fn is_clear(step: &Step) -> bool {
    step.gain >= LEAST_GAIN && step.gain_range[0] >= 0.0
}

fn points(share: f64) -> String {
    let points = (100.0 * share).round() as i32;
    format!("{points} point{}", if points == 1 { "" } else { "s" })
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A step's gain, as it follows "would gain".
fn gain(step: &Step) -> String {
    let most = step.gain_range[1];
    match step.gain {
        _ if is_clear(step) => format!("about {}", points(step.gain)),
        gain if gain >= LEAST_GAIN => format!("perhaps {}", points(gain)),
        _ if most < SURPRISING_GAIN => "under 1 point".into(),
        _ => format!("{} at most, if any", points(most)),
    }
}

/// Suggests the cheapest step that may bring at least half of the largest clear gain.
pub(crate) fn advice(outlook: &Outlook) -> Advice {
    let Outlook { unlimited_prompts, best_wording, labels, .. } = outlook;
    let clear = outlook.steps().into_iter().filter(|step| is_clear(step));
    let largest = clear.map(|step| step.gain).fold(0.0, f64::max);
    let suffices = |step: &Option<Step>| {
        let hope = |own: &Step| if is_clear(own) { own.gain_range[1] } else { own.gain };
        step.as_ref().is_some_and(|own| 2.0 * hope(own) >= largest)
    };
    let suggests = if largest == 0.0 {
        let is_ruled_out = |step: &Step| step.gain_range[1] < NOTABLE_GAIN;
        let is_settled = labels.last().is_some_and(is_ruled_out)
            && best_wording.iter().all(is_ruled_out)
            && unlimited_prompts.iter().all(|step| step.gain < NOTABLE_GAIN);
        if is_settled { Suggestion::Neither } else { Suggestion::Inconclusive }
    } else if suffices(unlimited_prompts) {
        Suggestion::MorePrompts
    } else if suffices(best_wording) {
        Suggestion::OtherPrompts
    } else {
        Suggestion::Labels
    };

    let more = match unlimited_prompts {
        Some(step) => format!("More prompts would gain {}", gain(step)),
        None => "One prompt per class cannot show what more prompts would gain".into(),
    };
    let wording = best_wording.iter().filter(|step| step.gain >= LEAST_GAIN);
    let wording: String = wording
        .map(|step| format!(", and the best wording at hand would gain {}", gain(step)))
        .collect();
    // The first number of labels that is worth mentioning brings a third of what all of them do.
    let of_labels = labels.last().map(|all| {
        let few = labels.iter().find(|step| is_clear(step) && 3.0 * step.gain >= all.gain);
        let few = few.unwrap_or(all);
        let rest = match all.gain - few.gain >= LEAST_GAIN {
            true => format!(", and {} per class {}", all.per_class.unwrap_or(0), gain(all)),
            false => String::new(),
        };
        format!("{} would gain {}{rest}.", few.name, gain(few))
    });
    let of_labels = of_labels.unwrap_or("What labels would gain could not be estimated.".into());
    Advice { suggests, reason: format!("{more}{wording}. {of_labels}") }
}

/// The cheapest step whose estimate reaches `top1`.
pub(crate) fn target(outlook: &Outlook, top1: f64) -> Target {
    let steps = outlook.steps();
    let (goal, position) = (percent(top1), steps.iter().position(|step| step.top1 >= top1 - 1e-9));
    let best =
        steps.iter().fold(steps[0], |best, step| if step.top1 > best.top1 { step } else { best });
    let step = position.map_or(best, |at| steps[at]);
    let (name, [low, high]) = (step.name.to_lowercase(), step.range);
    let found = format!("{} ({} to {})", percent(step.top1), percent(low), percent(high));
    let finding = match position {
        Some(0) => format!("Today's prompts already reach {goal}, with {found}."),
        Some(_) => format!("The cheapest step that reaches {goal} is {name}, with {found}."),
        None => format!("No step reaches {goal}. The best is {name}, with {found}."),
    };
    let doubt = if (low..=high).contains(&top1) {
        " The target is within that interval, so this is not certain."
    } else {
        ""
    };
    Target {
        top1,
        step: position.map(|at| steps[at].name.clone()),
        per_class: position.and_then(|at| steps[at].per_class),
        sentence: finding + doubt,
    }
}
