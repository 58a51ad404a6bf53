//! What the Data and Encoders screens show of the scenes, against closed forms and sweeps.

use zeroshot_core::experiment::{Change, Sweep, Table};
use zeroshot_core::settings::Link;
use zeroshot_core::theory::spectrum;
use zeroshot_core::view::{Estimation, ScenePatterns};
use zeroshot_core::world::scenes::{Scene, Trait};

use crate::{experiment, settings};

fn patterns(world: &str) -> ScenePatterns {
    ScenePatterns::new(&settings(&format!("world=scenes {world}"))).unwrap()
}

#[test]
fn rarely_mentioned_traits_need_a_higher_rank() {
    let ScenePatterns { patterns, traits } = patterns("");
    let needed: Vec<_> = traits.iter().map(|each| each.needed_rank).collect();
    // Animal and place have 15 patterns. Time has one, and one more for each of those.
    assert_eq!(needed, [Some(4), Some(7), Some(17), Some(33), None]);
    assert_eq!(patterns.len(), 63);
    // From the first three patterns, the best guess of the place is the animal's home.
    assert!((traits[1].accuracies[3] - 0.7).abs() < 1e-9);
    for (kept, rank) in [(&traits[2], 17), (&traits[3], 33)] {
        assert!((kept.accuracies[rank - 2] - 0.5).abs() < 1e-9);
        assert!((kept.accuracies[rank - 1] - 1.0).abs() < 1e-9);
    }
}

/// Time and count are equally strong here, so any mixture of the two would be a singular function.
#[test]
fn a_trait_that_is_mentioned_at_some_rate_has_a_pattern_of_its_own() {
    let all = patterns("mention_count=0.3").patterns;
    for (of, first) in [(Trait::Time, "an animal by day"), (Trait::Count, "one animal")] {
        let pattern = all.iter().find(|pattern| pattern.traits == [of]).unwrap();
        assert!((pattern.strength - 0.3_f64.sqrt()).abs() < 1e-9);
        assert_eq!(pattern.ends[0].captions[0].0, first);
        for (value, (end, sign)) in pattern.ends.iter().zip([1.0, -1.0]).enumerate() {
            assert_eq!((end.scenes.len(), end.captions.len()), (4, 3));
            for &(scene, alpha) in &end.scenes {
                assert_eq!(Scene::at(scene as f64).unwrap().value(of), value);
                assert!((alpha - sign).abs() < 1e-9);
            }
            let beta = sign / 0.3_f64.sqrt();
            assert!(end.captions.iter().all(|(_, found)| (found - beta).abs() < 1e-9));
        }
    }
}

#[test]
fn every_pattern_of_the_spectrum_has_two_ends_in_extreme_worlds_too() {
    let silent = "mention_animal=0 mention_place=0 mention_time=0 mention_count=0";
    let full = "mention_animal=1 mention_place=1 mention_time=1 mention_count=1 mention_facing=1";
    for (world, count) in [(silent, 0), (full, 127), ("at_home=1", 15), ("at_home=0", 47)] {
        let found = patterns(world).patterns;
        assert_eq!(found.len(), count, "{world}");
        let exact = spectrum(&settings(&format!("world=scenes {world}"))).unwrap();
        for (pattern, value) in found.iter().zip(&exact[1..]) {
            assert!((pattern.strength - value).abs() < 1e-9 && !pattern.traits.is_empty());
            assert!(
                pattern.ends.iter().all(|end| !end.scenes.is_empty() && !end.captions.is_empty())
            );
        }
    }
    assert!(ScenePatterns::new(&settings("world=pets")).is_err());
}

#[test]
fn the_live_learner_has_the_accuracy_of_its_sweep() {
    let situation = "world=scenes question=time pairs=60 batch=30 test_images=300";
    let found = Estimation::new(&experiment(situation)).unwrap().scenes.unwrap();
    let sweep = Sweep::new(&experiment(&format!("{situation} series=conditional_mean_accuracy")));
    assert_eq!(found.accuracy, Table::run(&sweep.unwrap()).rows().next().unwrap().value);
    for pair in &found.pairs {
        assert_eq!(
            pair.is_telling,
            pair.caption.ends_with("day") || pair.caption.ends_with("night")
        );
    }
    let always = Estimation::new(&experiment(&format!("{situation} mention_time=1"))).unwrap();
    assert_eq!(always.scenes.unwrap().telling_count, 60);
}

#[test]
fn better_captions_mention_what_the_question_reads() {
    let situation = "world=scenes question=lost pairs=60 batch=30 written_prompts=cow;camel";
    let remedies = experiment(situation).remedies().unwrap();
    let after = |change| {
        let link = remedies.iter().find(|remedy| remedy.change == change).unwrap().link.as_ref();
        Link::parse(link.unwrap()).unwrap().experiment.first()
    };
    let better = after(Change::Captions);
    assert_eq!(
        [better.mention_animal, better.mention_place, better.mention_time],
        [0.95, 0.8, 0.3]
    );
    assert_eq!(after(Change::Unbiased).written_prompts, "");
}
