use zeroshot_core::NUMERICS_REVISION;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::{Link, Stamp};

use crate::experiment;

fn sweep(assignments: &str) -> Sweep {
    Sweep::new(&experiment(assignments)).unwrap()
}

fn csv(assignments: &str) -> String {
    Table::run(&sweep(assignments)).csv()
}

/// If this fails, the bits have changed: raise `NUMERICS_REVISION`, and then renew the links.
#[test]
fn stamped_links_give_their_fingerprints() {
    for text in include_str!("../../../../tests/reference/links.txt").lines() {
        let link = Link::parse(text).unwrap();
        let rows = Table::run(&Sweep::new(&link.experiment).unwrap()).csv();
        assert_eq!(link.stamp.as_ref().unwrap().numerics, NUMERICS_REVISION);
        assert_eq!(Some(Stamp::of(&rows)), link.stamp, "{text}");
    }
}

#[test]
fn rows_come_by_series_then_by_each_setting_then_by_seed() {
    let table = csv("series=mse,vicreg_accuracy theta=1,0 hidden=2,3 seed=4 seeds=2 epochs=1");
    let cells: Vec<&str> = table.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    assert_eq!(cells[..3], ["series,theta,hidden,seed", "mse,1,2,", "mse,1,3,"]);
    assert_eq!(cells[5..8], ["1,2,4", "1,2,5", "1,3,4"].map(|at| format!("vicreg_accuracy,{at}")));
    assert_eq!(cells.len(), 13);
}

#[test]
fn a_cell_does_not_depend_on_its_neighbours() {
    let alone = csv("series=clip_accuracy theta=0.3,0.9 seed=2 epochs=1");
    let among = csv("series=vicreg_accuracy,clip_accuracy theta=0.9,0.1,0.3 seeds=3 epochs=1");
    assert!(alone.lines().all(|line| among.lines().any(|other| other == line)));
}

#[test]
fn new_prompts_share_a_fit_and_the_first_tenth_of_figure_2_is_a_whole_curve() {
    assert_eq!(sweep("series=clip_accuracy prompt_count=2,20,200").tasks.len(), 1);
    let figure = sweep("experiment=figure-2");
    assert!(figure.tasks[..30].iter().all(|task| figure.cells[task.rows[0]].settings.seed == 0));
    assert!((figure.work() - 1.0).abs() < 0.02, "{}", figure.work());
}

#[test]
fn trained_encoders_come_near_the_direct_route() {
    let table = Table::run(&sweep("series=clip_accuracy,vicreg_accuracy theta=1 seeds=3"));
    for curve in table.curves() {
        assert!((curve.points[0].mean - 0.740278).abs() < 0.015, "{curve:?}");
    }
}

#[test]
fn a_diverged_run_is_nan_and_is_left_out_of_means() {
    let table = Table::run(&sweep("series=vicreg_accuracy learning_rate=0.01,1000 epochs=5"));
    assert!(table.csv().ends_with("vicreg_accuracy,1000,0,NaN\n"));
    let points = &table.curves()[0].points;
    assert_eq!(points.iter().map(|p| (p.count, p.diverged)).collect::<Vec<_>>(), [(1, 0), (0, 1)]);
}

#[test]
fn work_past_a_limit_is_refused() {
    for (assignments, words) in [
        ("batch=200 pairs=100", "larger than the number of pairs"),
        ("classes=3 dim=1 series=mse", "need a dim of at least 2"),
        ("image_broadening=0,0.4 series=mse", "must be less than 0.4000"),
        ("series=clip_mse", "Set pooling=density"),
        ("series=conditional_mean_mse pairs=1000000 classes=10", "pairs × classes"),
        ("pooling=density", "not with vicreg"),
        (
            "classes=10 prompts_per_class=10000 pooling=density embedding_dim=50",
            "at most 80000 prompts",
        ),
        ("series=residual_dependence_as_published classes=3", "only for two classes"),
        ("experiment=emoji", "the emoji data is not loaded"),
        ("world=emoji series=mse", "only a sample"),
        ("experiment=emoji batch=4000", "the emoji allow at most 2800"),
        ("pairs=1000000 dim=32", "the limit is 2000000"),
        ("theta=0:1:200 a=1:2:200", "the limit is 20000"),
        ("pairs=1000000 epochs=10000 seeds=100", "the limit is 2000 times"),
    ] {
        let refusal = Sweep::new(&experiment(assignments)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{assignments}: {refusal}");
    }
}

#[test]
fn what_is_asked_for_in_vain_draws_a_note() {
    let notes = |assignments| experiment(assignments).notes().join(" ");
    assert!(notes("prompt_shift=1").starts_with("prompt_shift has no effect"));
    assert!(notes("world=pets experiment=figure-2").starts_with("theta has no effect"));
    assert!(notes("experiment=figure-2 classes=2,3").contains("as_published is left out"));
    assert!(notes("words_kept=0.2,1").starts_with("words_kept has no effect"));
    assert!(notes("experiment=emoji epochs=3").starts_with("epochs has no effect"));
    assert_eq!(notes("experiment=emoji words_kept=0.2,1"), "");
    assert_eq!(notes("experiment=prompts-per-class"), "");
    assert_eq!(notes("experiment=prompts-per-class world=pets prompts=unbiased"), "");
}

#[test]
fn a_diverged_run_is_counted_once_however_many_rows_it_fills() {
    let rows = "series=vicreg_accuracy,vicreg_alignment prompt_count=4,8 learning_rate=0.01,1000";
    assert_eq!(Table::run(&sweep(&format!("{rows} epochs=5"))).diverged_runs(), 1);
}

#[test]
fn every_batch_size_trains_for_the_same_steps() {
    let sizes = sweep("experiment=batch-sizes");
    assert!(sizes.tasks.iter().filter_map(|task| sizes.fit(task)).all(|f| f.shape.steps == 600));
    assert_eq!(csv("series=clip_accuracy steps=40"), csv("series=clip_accuracy epochs=2"));
    assert_eq!(experiment("steps=40 epochs=2").notes(), ["epochs has no effect, as steps is set."]);
}

#[test]
fn charts_leave_out_runs_that_say_nothing_about_learning() {
    for (assignments, drawn, words) in [
        ("series=clip_accuracy,vicreg_accuracy", vec!["2", "1,2"], "CLIP cannot learn"),
        ("series=barlow_alignment world=fabrics", vec!["1"], "even an untrained embedding"),
    ] {
        let assignments = format!("{assignments} embedding_dim=1,2 epochs=1");
        let curves = Table::run(&sweep(&assignments)).curves();
        let widths = curves.iter().map(|curve| {
            curve.points.iter().map(|point| point.x.as_str()).collect::<Vec<_>>().join(",")
        });
        assert_eq!(widths.collect::<Vec<_>>(), drawn);
        let notes = experiment(&assignments).notes();
        assert!(notes.len() == 1 && notes[0].contains(words), "{notes:?}");
    }
    assert!(experiment("experiment=widths").notes().is_empty());
}

#[test]
fn the_live_seed_changes_the_live_panels_and_no_row() {
    let (plain, reseeded) = (experiment("seed=3"), experiment("seed=3 live_seed=9"));
    assert_eq!((plain.live().seed, reseeded.live().seed), (3, 9));
    assert_eq!(reseeded.of_live_learner().unwrap().first().seed, 9);
    assert_eq!(plain.rows_key(), reseeded.rows_key());
}

#[test]
fn the_training_loss_falls_and_is_near_that_of_the_last_step() {
    use zeroshot_core::train::{Fit, Trainer};
    let assignments = "series=spectral_loss pairs=2000 batch=250";
    let sweep = Sweep::new(&experiment(&format!("{assignments} steps=1,200"))).unwrap();
    let losses: Vec<f64> = Table::run(&sweep).rows().map(|row| row.value).collect();
    let mut trainer = Trainer::new(&Fit::new(&sweep.cells[1].settings));
    trainer.step(200);
    assert!(losses[1] < losses[0] - 0.5, "{losses:?}");
    assert!((losses[1] - f64::from(trainer.loss().unwrap())).abs() < 0.2, "{losses:?}");
}

#[test]
fn a_sweep_over_three_settings_has_the_rows_of_its_slices() {
    let values = |assignments: &str| -> Vec<f64> {
        let sweep = Sweep::new(&experiment(&format!("series=mse {assignments}"))).unwrap();
        Table::run(&sweep).rows().map(|row| row.value).collect()
    };
    let slices = ["0.2", "0.8"].map(|theta| values(&format!("theta={theta} a=1,2 b=3,4")));
    assert_eq!(values("theta=0.2,0.8 a=1,2 b=3,4"), slices.concat());
    let names = ["theta", "a", "b", "coupling", "separation", "prior", "prompt_spread"];
    let huge: String = names.map(|name| format!("{name}=0.2:0.9:100 ")).concat();
    assert!(Sweep::new(&experiment(&huge)).unwrap_err().to_string().contains("the limit is 20000"));
}
