use zeroshot_evaluate::Kind;
use zeroshot_evaluate::report::{SetScores, Suggestion};

use crate::{Job, around, blocks};

/// Of 8 classes with 4 prompts each, whose rows lie along the axes that `axis` gives.
fn scores(axis: fn(usize) -> usize, noise: f32) -> SetScores {
    let labels = blocks(8, 100);
    let prompts = around(&blocks(8, 4).into_iter().map(axis).collect::<Vec<_>>(), 16, noise, 1);
    let job = Job::of(&around(&labels, 16, 0.6, 2), &labels);
    job.with_set("p.npy", Kind::ClassConditional, &[8, 4, 16], &prompts).report().sets.remove(0)
}

#[test]
fn noise_bias_and_neither_are_told_apart() {
    let suggestion = |axis, noise| scores(axis, noise).advice.unwrap().suggests;
    assert_eq!(suggestion(|class| class, 0.9), Suggestion::MorePrompts);
    assert_eq!(
        suggestion(|class| if class < 2 { class + 8 } else { class }, 0.01),
        Suggestion::Labels
    );
    assert_eq!(suggestion(|class| class, 0.01), Suggestion::Neither);
}

#[test]
fn a_wrong_class_order_draws_a_hint_in_place_of_advice() {
    let set = scores(|class| (class + 1) % 8, 0.01);
    assert!(set.advice.is_none() && set.hint.unwrap().contains("class order"));
}

#[test]
fn a_few_images_draw_no_conclusion() {
    // Every image is classified correctly, but 24 of them cannot rule out a gain of 2 points.
    let (labels, prompts) = (blocks(4, 6), around(&blocks(4, 4), 8, 0.01, 1));
    let job = Job::of(&around(&labels, 8, 0.1, 2), &labels);
    let set = job.with_set("p.npy", Kind::Templates, &[4, 4, 8], &prompts).report().sets.remove(0);
    assert_eq!((set.top1, set.advice.unwrap().suggests), (1.0, Suggestion::Inconclusive));
}

#[test]
fn prompts_that_are_equally_good_are_seldom_told_apart() {
    let labels = blocks(4, 15);
    let is_conclusive = |&seed: &u64| {
        let prompts = around(&blocks(4, 4), 8, 0.05, seed);
        let job = Job::of(&around(&labels, 8, 1.2, 100 + seed), &labels);
        let set =
            job.with_set("p.npy", Kind::Templates, &[4, 4, 8], &prompts).report().sets.remove(0);
        set.advice.is_some_and(|advice| advice.suggests != Suggestion::Inconclusive)
    };
    assert!((0..60).filter(is_conclusive).count() <= 3);
}
