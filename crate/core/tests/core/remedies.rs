use rand::RngExt;
use zeroshot_core::experiment::{Change, Comparison, Effect, Remedy, Sweep, Table};
use zeroshot_core::settings::Link;

use crate::{experiment, generator};

fn compared(situation: &str) -> Comparison {
    let errors = |Remedy { change, link }: Remedy| {
        let sweep = Sweep::new(&Link::parse(&link.unwrap()).unwrap().experiment).unwrap();
        (change, Table::run(&sweep).rows().map(|row| row.value).collect())
    };
    let remedies = experiment(situation).remedies().unwrap();
    Comparison::new(&remedies.into_iter().map(errors).collect::<Vec<_>>()).unwrap()
}

fn effect(before: Vec<f64>, after: Vec<f64>) -> Effect {
    Comparison::new(&[(Change::Nothing, before), (Change::Pairs, after)]).unwrap().results[1].effect
}

#[test]
fn what_helps_most_depends_on_where_the_error_is() {
    for (situation, best) in [
        ("theta=0.95 pairs=60 prompt_count=4000", Change::Pairs),
        ("theta=1 pairs=2000 prompt_count=8", Change::Prompts),
        ("theta=1 pairs=1000 prompts=template prompt_shift=2", Change::Unbiased),
        ("theta=0.4 pairs=2000 learner=clip batch=50", Change::Captions),
        ("world=cranes pairs=1000", Change::Unbiased),
        ("world=fabrics pairs=1000", Change::Captions),
    ] {
        let comparison = compared(situation);
        assert_eq!(comparison.best, Some(best), "{situation}: {comparison:?}");
    }
    let remedies = experiment("pairs=500000").remedies().unwrap();
    assert_eq!(
        remedies.iter().map(|remedy| remedy.link.is_some()).collect::<Vec<_>>(),
        [true, false, true, true, true]
    );
}

/// The first three seeds alone make more pairs look 3.3 times worse.
#[test]
fn more_pairs_help_in_the_world_of_pets() {
    let comparison = compared("world=pets pairs=1000 prompt_count=4000");
    let pairs = &comparison.results[1];
    assert!(pairs.effect == Effect::Helps && pairs.ratio < 0.5, "{comparison:?}");
}

#[test]
fn harm_is_called_harm_and_noise_is_called_unclear() {
    let before = || vec![1.0, 2.0, 3.0, 1.5, 2.5, 2.0];
    let times = |factor: f64| before().iter().map(|error| error * factor).collect();
    assert_eq!(effect(before(), times(3.0)), Effect::Harms);
    assert_eq!(effect(before(), times(0.5)), Effect::Helps);
    assert_eq!(effect(before(), times(0.99)), Effect::Negligible);
    assert_eq!(effect(before(), before()), Effect::Negligible);
    assert_eq!(effect(before(), vec![3.0, 0.1, 0.2, 2.5, 0.1, 0.3]), Effect::Unclear);
    assert_eq!(effect(before(), times(f64::NAN)), Effect::Unclear);
    assert!(Comparison::new(&[(Change::Pairs, before())]).is_err());
}

#[test]
fn a_change_that_does_nothing_is_taken_for_one_that_does_once_in_a_hundred_times() {
    let mut random = generator();
    for seeds in [6, 20] {
        let mut draw = || (0..seeds).map(|_| random.random::<f64>()).collect();
        let effects = (0..5000).map(|_| effect(draw(), draw()));
        let claims = effects.filter(|found| matches!(found, Effect::Helps | Effect::Harms)).count();
        assert!((25..=90).contains(&claims), "{claims} claims in 5000, with {seeds} seeds");
    }
}
