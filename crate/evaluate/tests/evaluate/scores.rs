use zeroshot_evaluate::report::Merit;
use zeroshot_evaluate::{Host, Kind, PromptSet};

use crate::{Job, around, assert_near, blocks, numbers, truth};

fn with_flat_set() -> Job {
    let mut job = Job::of_fixtures();
    let (prompts, classes) = (vec![job.fixture("flat.npy")], Some(job.fixture("flat-classes.npy")));
    job.request.sets.push(PromptSet { prompts, classes, ..PromptSet::default() });
    job
}

#[test]
fn accuracies_and_confusions_are_scikit_learns() {
    let (report, truth) = (with_flat_set().report(), truth());
    assert_eq!(report.sets.len(), 2);
    for set in &report.sets {
        let truth = &truth[&set.name];
        let found = [set.top1, set.top5.unwrap(), set.mean_per_class_recall];
        for (found, name) in found.into_iter().zip(["top1", "top5", "mean_per_class_recall"]) {
            assert_near(found, truth[name].as_f64().unwrap(), 1e-12);
        }
        let mut table = [[0; 6]; 6];
        set.confusions.iter().for_each(|cell| table[cell.class][cell.predicted] = cell.images);
        for score in &set.classes {
            table[score.class][score.class] = (score.recall * score.images as f64).round() as usize;
        }
        assert_eq!(serde_json::json!(table), truth["confusions"]);
        assert!(set.classes.is_sorted_by(|a, b| a.recall >= b.recall) && set.hint.is_none());
    }
}

#[test]
fn prompts_are_ranked_as_numpy_ranks_them() {
    let (mut job, truth) = (with_flat_set(), truth());
    job.request.sets[0].texts = Some(job.lines("texts.txt", &["t 0", "t 1", "t 2", "t 3", "t 4"]));
    let report = job.report();
    let [templates, flat] = [0, 1].map(|set| report.sets[set].prompts.as_ref().unwrap());
    assert_eq!(
        (templates.merit, templates.count, flat.merit, flat.count),
        (Merit::Top1, 5, Merit::Margin, 27)
    );
    assert!(templates.ranked.is_sorted_by(|a, b| a.value >= b.value));
    for template in &templates.ranked {
        let position: usize = template.text[2..].parse().unwrap();
        assert_near(template.value, numbers(&truth["each_template"])[position], 1e-12);
    }
    for (prompt, margin) in flat.ranked.iter().zip(numbers(&truth["margins"])) {
        assert_near(prompt.value, margin, 1e-5);
    }
}

#[test]
fn a_curve_is_the_mean_over_all_choices_of_templates() {
    let (mut job, truth) = (Job::of_fixtures(), truth());
    job.request.settings.draws = 400;
    let set = job.report().sets.remove(0);
    let points = set.curve.unwrap().points;
    assert_eq!(points.iter().map(|point| point.prompts).collect::<Vec<_>>(), [1, 2, 5]);
    for (point, name) in points.iter().zip(["each_template", "each_pair_of_templates"]) {
        let all = numbers(&truth[name]);
        let mean = all.iter().sum::<f64>() / all.len() as f64;
        let sd =
            (all.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / all.len() as f64).sqrt();
        assert_near(point.top1.mean, mean, 4.0 * sd / 20.0);
        assert_near(point.top1.sd, sd, 0.15 * sd);
    }
    assert_eq!((points[2].top1.mean, points[2].top1.sd), (set.top1, 0.0));
}

#[test]
fn one_draw_of_templates_serves_all_classes() {
    // Each template adds one large vector to every class, which cancels only if they share it.
    let labels = blocks(4, 20);
    let mut prompts = around(&blocks(4, 2), 5, 0.0, 0);
    prompts.chunks_mut(5).enumerate().for_each(|(row, prompt)| prompt[4] = [3.0, -3.0][row % 2]);
    let mut images = around(&labels, 5, 0.0, 0);
    images.chunks_mut(5).for_each(|image| image[4] = 1.0);
    let job = Job::of(&images, &labels)
        .with_set("a.npy", Kind::Templates, &[4, 2, 5], &prompts)
        .with_set("b.npy", Kind::ClassConditional, &[4, 2, 5], &prompts);
    let report = job.report();
    let with_one = |set: usize| report.sets[set].curve.as_ref().unwrap().points[0].top1.mean;
    assert!(with_one(0) == 1.0 && with_one(1) < 0.8, "{}", with_one(1));
}

#[test]
fn a_file_for_each_template_is_one_set() {
    let (labels, prompts) = (blocks(3, 40), around(&blocks(3, 2), 6, 0.7, 1));
    let images = around(&labels, 6, 0.9, 2);
    let mut job =
        Job::of(&images, &labels).with_set("all.npy", Kind::Templates, &[3, 2, 6], &prompts);
    let files = [0, 1].map(|template| {
        let rows: Vec<f32> =
            prompts.chunks(6).skip(template).step_by(2).flatten().copied().collect();
        job.array(&format!("t{template}.npy"), &[3, 6], &rows)
    });
    job.request.sets.push(PromptSet { prompts: files.into(), ..PromptSet::default() });
    let sets = job.report().sets;
    assert!(sets[0].top1 < 1.0 && sets[0].top5.is_none());
    assert_eq!((&sets[0].confusions, &sets[0].curve), (&sets[1].confusions, &sets[1].curve));
}

#[test]
fn labels_may_be_names() {
    let (labels, prompts) = (blocks(3, 4), around(&[0, 1, 2], 3, 0.0, 0));
    for names in [["owl", "cat", "dog"], ["1990", "1970", "1980"]] {
        let mut job = Job::of(&around(&labels, 3, 0.1, 1), &labels).with_set(
            "p.npy",
            Kind::Templates,
            &[3, 3],
            &prompts,
        );
        job.request.labels = vec![
            job.lines("named.txt", &labels.iter().map(|&label| names[label]).collect::<Vec<_>>()),
        ];
        job.request.classes = Some(job.lines("classes.txt", &names));
        assert_eq!(job.report().sets[0].top1, 1.0);
    }
}

#[test]
fn a_tie_goes_to_the_lower_class() {
    let job = Job::of(&[1.0; 6], &[0, 1, 1]).with_set(
        "p.npy",
        Kind::Templates,
        &[2, 2],
        &[1.0, 0.0, 0.0, 1.0],
    );
    assert_eq!(job.report().sets[0].top1, 1.0 / 3.0);
}

#[test]
fn the_report_depends_on_the_seed_and_not_on_threads() {
    let mut job = with_flat_set();
    job.request.captions = vec![job.fixture("captions.npy")];
    let report = job.report();
    assert_eq!(
        job.run(Host::new(3, &|share| assert!((0.0..1.001).contains(&share)))),
        Ok(report.clone())
    );
    job.request.settings.seed = 1;
    let other = job.report();
    assert!(
        other.sets[0].top1 == report.sets[0].top1 && other.sets[0].curve != report.sets[0].curve
    );
}
