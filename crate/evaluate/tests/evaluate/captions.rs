use zeroshot_evaluate::Kind;
use zeroshot_evaluate::report::Report;

use crate::{Job, around, assert_near, blocks, numbers, truth};

#[test]
fn probes_and_the_spectrum_are_near_scikit_learns_and_numpys() {
    let (mut job, truth) = (Job::of_fixtures(), truth());
    job.request.captions = vec![job.fixture("captions.npy")];
    let report = job.report();
    let study = report.captions.unwrap();
    let probes = [report.probe.unwrap(), study.caption_probe, study.joint_probe];
    // The folds differ, and CCA is fitted to three fifths of the pairs.
    for (probe, expected) in probes.iter().zip(numbers(&truth["probes"])) {
        assert_near(probe.top1, expected, 0.02);
    }
    assert_near(study.omitted.value, probes[2].top1 - probes[1].top1, 1e-12);
    for (found, expected) in
        study.spectrum[..3].iter().zip(numbers(&truth["canonical_correlations"]))
    {
        assert_near(found.fitted, expected, 0.08);
    }
}

/// Of four classes, with as many images as each has numbers.
fn report(images: &[f32], captions: &[f32], width: usize) -> Report {
    let labels = blocks(4, images.len() / width / 4);
    let prompts = around(&[0, 1, 2, 3], width, 0.0, 0);
    let mut job =
        Job::of(images, &labels).with_set("p.npy", Kind::Templates, &[4, width], &prompts);
    job.request.captions = vec![job.array("captions.npy", &[labels.len(), width], captions)];
    job.report()
}

#[test]
fn nothing_is_found_in_noise() {
    // So many numbers for each image would fit any labels, if an image were ever tested on itself.
    let noise = around(&[usize::MAX; 200], 100, 1.0, 1);
    let of_copies = report(&noise, &noise, 100);
    assert_near(of_copies.probe.unwrap().top1, 0.25, 0.1);
    assert_eq!(of_copies.sets[1].name, "held-out captions");
    assert_near(of_copies.sets[1].top1, 0.25, 0.1);

    let spectrum =
        report(&noise, &around(&[usize::MAX; 200], 100, 1.0, 2), 100).captions.unwrap().spectrum;
    let held_out = spectrum.iter().map(|term| term.held_out).sum::<f64>() / spectrum.len() as f64;
    assert!(spectrum[0].fitted > 0.9 && held_out.abs() < 0.08, "{spectrum:?}");
}

#[test]
fn captions_that_merge_two_classes_omit_a_quarter() {
    let labels = blocks(4, 200);
    let merged: Vec<usize> = labels.iter().map(|&label| label.min(2)).collect();
    let images = around(&labels, 6, 0.2, 1);
    let [whole, partial] = [&labels, &merged]
        .map(|told| report(&images, &around(told, 6, 0.2, 2), 6).captions.unwrap());
    assert_eq!(whole.omitted.value, 0.0);
    assert_near(partial.omitted.value, 0.25, 0.04);
    // K classes that both sides tell apart share K − 1 directions.
    let shared = [whole, partial]
        .map(|study| study.spectrum.iter().filter(|term| term.held_out > 0.5).count());
    assert_eq!(shared, [3, 2]);
}
