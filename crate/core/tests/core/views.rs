use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::view::{Live, Probe, Scene, Snapshot};
use zeroshot_core::world::Point;

use crate::{experiment, settings};

const IMAGE: Point = Point { along: -2.0, across: 1.0 };

#[test]
fn the_cloud_votes_for_the_indirect_prediction() {
    for world in ["theta=0.2", "theta=1 prior=0.3", "dim=1", "dim=6"] {
        let probe = Probe::new(&settings(world), IMAGE).unwrap();
        let mean = probe.votes.iter().sum::<f64>() / probe.votes.len() as f64;
        assert!((mean - probe.indirect).abs() < 0.05, "{world}: {mean} against {}", probe.indirect);
    }
}

#[test]
fn with_perfect_captions_both_routes_draw_the_same_contours() {
    let Scene { direct, indirect, .. } = Scene::new(&settings("theta=1"));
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
