use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::theory::{Estimate, Population};
use zeroshot_core::view::{Estimation, Live, ModeScene, Probe, PromptScene, Scene, Snapshot};
use zeroshot_core::world::Point;

use crate::{experiment, settings};

const IMAGE: Point = Point::new(-2.0, 1.0);

#[test]
fn the_cloud_votes_for_the_indirect_prediction() {
    for world in [
        "theta=0.2",
        "theta=1 prior=0.3",
        "dim=1",
        "dim=6",
        "classes=4 prompts=template",
        "classes=3 dim=4",
    ] {
        let probe = Probe::new(&settings(world), IMAGE).unwrap();
        let mean = probe.votes.iter().sum::<f64>() / probe.votes.len() as f64;
        assert!((mean - probe.indirect).abs() < 0.05, "{world}: {mean} against {}", probe.indirect);
    }
}

#[test]
fn with_perfect_captions_both_routes_draw_the_same_contours() {
    let Scene { direct, indirect, .. } = Scene::new(&settings("theta=1")).unwrap();
    assert_eq!(direct.values.len(), direct.size * direct.size);
    assert!(direct.values.iter().zip(indirect.values).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn a_watched_run_ends_as_it_does_in_a_sweep() {
    for sizes in ["embedding_dim=1", "embedding_dim=2", "embedding_dim=5 dim=3"] {
        let experiment = experiment(&format!("series=clip_accuracy epochs=2 {sizes}"));
        let mut live = Live::new(&experiment.live()).unwrap();
        while live.step(7) < 1.0 {
            let images = live.snapshot(IMAGE).picture.unwrap().images;
            assert!(images.iter().all(|dot| dot.at.along.abs().max(dot.at.across.abs()) <= 1.0));
        }
        let row = Table::run(&Sweep::new(&experiment).unwrap()).rows().next().unwrap();
        let Snapshot { accuracy, losses, .. } = live.snapshot(IMAGE);
        assert_eq!((accuracy, losses.len()), (row.value, 40));
    }
}

#[test]
fn a_watched_run_takes_new_prompts_as_a_sweep_does() {
    let mut live = Live::new(&settings("epochs=2")).unwrap();
    live.step(usize::MAX);
    let prompts = "epochs=2 prompts=template prompt_shift=2 prompts_per_class=3";
    live.rescore(&settings(prompts)).unwrap();
    let sweep = Sweep::new(&experiment(&format!(
        "{prompts} series=clip_accuracy pooling=mean,unit-mean,density"
    )));
    let rows: Vec<f64> = Table::run(&sweep.unwrap()).rows().map(|row| row.value).collect();
    assert_eq!(live.trial().accuracies.iter().map(|(_, value)| *value).collect::<Vec<_>>(), rows);
    assert_eq!(live.snapshot(IMAGE).accuracy, rows[0]);
}

#[test]
fn each_place_lies_in_one_region_and_prompts_move_only_their_own() {
    let [plain, moved] = ["", "prompt_shift=1"].map(|shift| {
        PromptScene::new(&settings(&format!("classes=5 theta=1 prompts=class-conditional {shift}")))
            .unwrap()
    });
    let named = |regions: &[zeroshot_core::view::Field]| -> Vec<Vec<usize>> {
        let nodes = 0..regions[0].values.len();
        nodes.map(|node| (0..5).filter(|&k| regions[k].values[node] > 0.0).collect()).collect()
    };
    assert!(named(&moved.indirect_regions).iter().all(|classes| classes.len() == 1));
    assert_eq!(named(&plain.indirect_regions), named(&plain.direct_regions));
    assert_eq!(named(&moved.direct_regions), named(&plain.direct_regions));
    assert_ne!(named(&moved.indirect_regions), named(&plain.indirect_regions));
}

#[test]
fn rough_population_values_lie_within_their_errors_of_the_exact_ones() {
    for world in
        ["prior=0.3 image_shift=0.3", "classes=3", "classes=7 prompts=template prompt_shift=1"]
    {
        let settings = settings(world);
        let exact = Population::of(&settings).unwrap();
        let rough = Population::rough((&settings).try_into().unwrap(), 1);
        assert_eq!(rough.len(), 7);
        for (quantity, Estimate { value, standard_error, .. }) in rough {
            let gap = (value - exact.get(quantity).value).abs();
            assert!(gap <= 4.0 * standard_error.unwrap_or(0.0), "{world}: {quantity} is {gap} off");
        }
    }
}

#[test]
fn rough_modes_are_close_to_the_full_ones() {
    for world in ["theta=0.1", "theta=0.5", "theta=1", "classes=5"] {
        let [rough, full] =
            [ModeScene::rough, ModeScene::new].map(|of| of(&settings(world)).unwrap());
        assert_eq!(rough.values.len(), full.values.len(), "{world}");
        for (rough, full) in rough.values.iter().zip(&full.values) {
            assert!((rough - full).abs() < 0.02, "{world}: {rough} against {full}");
        }
    }
}

#[test]
fn a_rough_estimation_is_close_to_the_full_one() {
    for world in ["pairs=1000 theta=0.2", "pairs=4000 theta=0.9"] {
        let experiment = experiment(&format!("{world} prompt_count=4000"));
        let [rough, full] = [Estimation::rough, Estimation::new].map(|of| of(&experiment).unwrap());
        assert_eq!(rough.exact, full.exact);
        let gap = (rough.errors.mse.sqrt() - full.errors.mse.sqrt()).abs();
        assert!(gap < 0.03, "{world}: the typical errors differ by {gap}");
    }
}

#[test]
fn a_watched_run_is_scored_afresh_after_each_change_of_its_prompts_or_tests() {
    let base = "world=scenes pairs=200 batch=50 steps=10";
    let mut live = Live::new(&settings(&format!("{base} test_images=100"))).unwrap();
    live.snapshot(IMAGE);
    live.step(10);
    for change in [
        "test_images=100",
        "test_images=100 prompts=template",
        "test_images=100 question=time",
        "test_images=150 question=time",
    ] {
        let link = format!("{base} {change} series=clip_accuracy");
        live.rescore(&settings(&link)).unwrap();
        let table = Table::run(&Sweep::new(&experiment(&link)).unwrap());
        assert_eq!(live.snapshot(IMAGE).accuracy, table.rows().next().unwrap().value, "{change}");
    }
}

#[test]
fn accuracy_is_lost_only_where_the_routes_choose_different_classes() {
    let found = zeroshot_core::view::Decisions::new(&settings("theta=0.1 prior=0.3")).unwrap();
    let costs = found.images.iter().zip(&found.differ).filter(|(_, differ)| **differ);
    let sampled = costs.map(|([direct, _], _)| (2.0 * direct - 1.0).abs()).sum::<f64>() / 400.0;
    assert!(found.loss > 0.03 && (sampled - found.loss).abs() < 0.025, "{sampled} {}", found.loss);
    assert!(found.loss < found.bound);
}
