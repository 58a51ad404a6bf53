//! The stages of an evaluation, quickest first. Each adds to the report.

use serde_json::json;
use zeroshot_files::{Error, File, refuse};

use crate::classifier::Outcome;
use crate::data::Data;
use crate::folds::{FOLDS, Grouping};
use crate::inputs::{self, Provenance};
use crate::outlook::{self, Candidates, Choice, Sample, Trials};
use crate::predictions::{self, Prediction};
use crate::probe::{Probe, obstacle};
use crate::prompts::Ensemble;
use crate::report::{CaptionStudy, ChosenPrompts, Report, Understood, Validation};
use crate::{Dataset, Host, Kind, Refusal, Request, Settings, cca, curve, ranking, scores};

/// The multiplications that curves and single templates get by default, and the images that they
/// get whatever that costs.
const CURVE_WORK: f64 = 2e11;
const LEAST_CURVE_IMAGES: usize = 2000;

/// The user's arrays, checked, and what has been found in them so far.
pub struct Evaluation {
    data: Data,
    sets: Vec<Ensemble>,
    /// The notes on the inputs, which hold whatever the labels and the settings are.
    notes: Vec<String>,
    target: Option<f64>,
    /// The outcome of each image under each set. New labels leave those of the unlabelled images true.
    outcomes: Vec<Vec<Outcome>>,
    agreement: Option<f64>,
    /// The last stage that has run.
    stage: Stage,
    grouping: Option<Grouping>,
    trials: Trials,
    report: Report,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Read,
    Scored,
    Varied,
    Probed,
}

impl Evaluation {
    /// Checks some plain arrays. Nothing can fail after this.
    pub fn new(dataset: Dataset, settings: Settings) -> Result<Self, Error> {
        Self::with_provenance(dataset, Provenance::default(), settings)
    }

    /// Reads some files, gives their columns their roles and joins them.
    pub fn read(files: &[File], request: &Request, host: Host) -> Result<Self, Refusal> {
        request.settings.check()?;
        let (dataset, provenance) = inputs::read(files, request, host)?;
        Ok(Self::with_provenance(dataset, provenance, request.settings)?)
    }

    fn with_provenance(
        dataset: Dataset,
        provenance: Provenance,
        settings: Settings,
    ) -> Result<Self, Error> {
        settings.check()?;
        let Provenance { inputs, mut notes, files } = provenance;
        let classes = dataset.classes.clone();
        let (data, mut sets) = dataset.prepare(settings.seed, &mut notes)?;
        sets.extend(data.captions.clone().map(|captions| Ensemble::held_out(captions, &data)));
        for at in 1..sets.len() {
            while sets[..at].iter().any(|set| set.name == sets[at].name) {
                sets[at].name += &format!(" ({})", at + 1);
            }
        }
        let understood = Understood {
            training_images: data.training.as_ref().map(|own| own.labels.len()),
            width: data.images.width,
            classes,
            inputs,
            files,
            ..Understood::default()
        };
        let version = env!("CARGO_PKG_VERSION").into();
        let mut evaluation = Self {
            data,
            sets,
            notes,
            target: None,
            outcomes: Vec::new(),
            agreement: None,
            stage: Stage::Read,
            grouping: None,
            trials: Trials::default(),
            report: Report { understood, settings, version, ..Report::default() },
        };
        evaluation.forget();
        Ok(evaluation)
    }

    /// Takes new settings, and forgets the results if they differ. No file is read again.
    pub fn restart(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        if settings != self.report.settings {
            (self.report.settings, self.agreement) = (settings, None);
            self.data.reseed(settings.seed);
            self.forget();
        }
        Ok(())
    }

    /// Gives labels to images that came without one, as pairs of an image's position in the input and
    /// its class. They replace those of an earlier call. If any label changes, the results are forgotten.
    pub fn add_labels(&mut self, labels: &[[usize; 2]]) -> Result<(), Error> {
        // The held-out captions refer to the rows of the captions, which are about to move.
        let held_out = self.sets.pop_if(|set| set.is_held_out()).map(|set| set.name);
        let moves = self.data.add_labels(labels);
        if let Some((name, captions)) = held_out.zip(self.data.captions.clone()) {
            self.sets.push(Ensemble { name, ..Ensemble::held_out(captions, &self.data) });
        }
        if let Some(order) = moves? {
            for outcomes in &mut self.outcomes {
                *outcomes = order.iter().map(|&row| outcomes[row]).collect();
            }
            self.forget();
        }
        Ok(())
    }

    /// Sets the accuracy that the user needs, from 0 to 1. The outlook names the cheapest step that reaches it.
    pub fn set_target(&mut self, target: Option<f64>) -> Result<(), Error> {
        if let Some(target) = target.filter(|own| !(*own > 0.0 && *own <= 1.0)) {
            refuse!("target: found {target}, but it takes an accuracy above 0 and up to 1.");
        }
        self.target = target;
        if let Some(own) = self.report.outlook.as_mut().filter(|_| self.stage == Stage::Probed) {
            own.target = target.map(|top1| outlook::target(own, top1));
        }
        Ok(())
    }

    fn forget(&mut self) {
        let Self { data, sets, report, .. } = self;
        if let (Some(captions), Some(last)) = (&data.captions, sets.last_mut()) {
            last.pools = Ensemble::held_out(captions.clone(), data).pools;
            self.outcomes.truncate(sets.len() - 1);
        }
        let (all, labelled) = (data.inputs.len(), data.labels.len());
        let understood = &mut report.understood;
        (understood.images, understood.unlabelled) = (labelled, all - labelled);
        understood.sets = sets.iter().map(Ensemble::outline).collect();
        understood.notes = self.notes.clone();
        if labelled == 0 {
            understood.notes.push("No image has a label, so the accuracy is not known.".into());
        } else if labelled < all {
            understood.notes.push(format!(
                "{} of the {all} images are unlabelled and were left out of the accuracy. The other {labelled} were scored.",
                all - labelled
            ));
        }
        report.sets.clear();
        (report.outlook, report.predicted, report.probe, report.captions) =
            (None, None, None, None);
        (self.stage, self.grouping, self.trials) = (Stage::Read, None, Trials::default());
    }

    /// What has been found so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Each set's predictions for all the images, and its accuracy and mistakes on the labelled ones.
    pub fn score(&mut self, host: Host) {
        if self.stage >= Stage::Scored {
            return;
        }
        let Self { data, sets, outcomes, report, .. } = self;
        let labelled = data.labels.len();
        for (at, set) in sets.iter().enumerate() {
            let is_known = at < outcomes.len();
            let rows: Vec<usize> =
                (0..if is_known { labelled } else { data.inputs.len() }).collect();
            let found = set.test(data, &rows, <[usize]>::to_vec, host.part(at, sets.len()));
            if is_known {
                outcomes[at][..labelled].copy_from_slice(&found);
            } else {
                outcomes.push(found);
            }
            if labelled > 0 {
                report.sets.push(scores::of_set(set, &outcomes[at][..labelled], data));
            }
        }
        self.finish(Stage::Scored);
    }

    /// Each set's curve and its best and worst prompts, and the outlook's steps that change the prompts.
    pub fn vary_prompts(&mut self, host: Host) {
        self.score(host);
        if self.stage >= Stage::Varied {
            return;
        }
        let sample = self.sample();
        let Self { data, sets, outcomes, trials, report, .. } = self;
        if report.predicted.is_some() && self.agreement.is_none() {
            let host = if report.sets.is_empty() { host } else { host.part(0, 100) };
            self.agreement = predictions::agreement(&sets[0], &outcomes[0], data, host);
        }
        let (mut singles, parts) = (Vec::new(), 3 * sets.len() + 1);
        for (at, (set, scores)) in sets.iter().zip(&mut report.sets).enumerate() {
            let (host, today) =
                (|part| host.part(3 * at + part, parts), sample.hits(&outcomes[at]));
            scores.curve = Some(curve::curve(set, data, &sample.rows, &report.settings, host(0)));
            singles.push(ranking::singles(set, data, &sample.rows, host(1)));
            scores.prompts = ranking::ranking(set, &singles[at], data, host(1));
            trials.unlimited.push(outlook::unlimited(set, &today, data, &sample, host(2)));
        }
        if !report.sets.is_empty() {
            let host = host.part(parts - 1, parts);
            let grouping = self.grouping.insert(Grouping::new(data, host.part(0, 8)));
            let today = &sample.hits(&outcomes[0]);
            let candidates = Candidates { sets, singles: &singles, today, data, sample: &sample };
            trials.wording = outlook::best_wording(&candidates, &grouping.folds(data, 2), host);
        }
        self.finish(Stage::Varied);
    }

    /// The outlook's steps that learn from labels, the probes and the spectrum, and then the advice.
    pub fn probe(&mut self, host: Host) {
        self.vary_prompts(host);
        if self.stage < Stage::Probed {
            self.learn(host);
            self.finish(Stage::Probed);
        }
    }

    fn learn(&mut self, host: Host) {
        let sample = self.sample();
        let Self { data, sets, trials, report, grouping: Some(grouping), .. } = self else {
            return;
        };
        let (foldings, width) = (grouping.folds(data, FOLDS), data.images.width);
        let parts = if data.captions.is_some() { 4 } else { 1 };
        if let Some(note) = obstacle(data, width, data.training.is_some()) {
            return report.understood.notes.push(note);
        }
        let prompts = sets[0].classifier(&sets[0].pools[0]);
        let (sizes, probe) =
            outlook::learning_curve(&prompts, data, &sample, &foldings, host.part(0, parts));
        (trials.labels, report.probe) = (sizes, Some(probe.accuracy(data)));

        let Some(captions) = data.captions.as_deref() else { return };
        if let Some(note) = obstacle(data, 2 * width, false) {
            return report.understood.notes.push(format!("The captions were not studied. {note}"));
        }
        let sides = [&data.images, captions];
        let of_captions = Probe::cross_validated(&sides[1..], data, &foldings, host.part(1, parts));
        let of_both = Probe::cross_validated(&sides, data, &foldings, host.part(2, parts));
        report.captions = Some(CaptionStudy {
            caption_probe: of_captions.accuracy(data),
            joint_probe: of_both.accuracy(data),
            omitted: scores::difference(&of_both.hits(), &of_captions.hits()),
            spectrum: cca::spectrum(&sides, &data.strata.split(FOLDS), host.part(3, parts)),
        });
    }

    /// Brings the outlook and the advice up to date with the trials of a stage.
    fn finish(&mut self, stage: Stage) {
        self.stage = stage;
        let sample = self.sample();
        let Self { data, sets, outcomes, trials, report, .. } = self;
        if report.understood.unlabelled > 0 {
            report.predicted = Some(predictions::overview(&outcomes[0], data, self.agreement));
        }
        let advised = if stage == Stage::Probed { sets.len() } else { 1 };
        for (at, scores) in report.sets.iter_mut().enumerate().take(advised) {
            let mut own = trials.outlook(at, &outcomes[at], data, &sample);
            if stage == Stage::Probed && scores.hint.is_none() {
                own.summary = Some(scores.advice.insert(outlook::advice(&own)).reason.clone());
            }
            if at > 0 {
                continue;
            }
            own.target = self
                .target
                .filter(|_| stage == Stage::Probed)
                .map(|top1| outlook::target(&own, top1));
            own.validation = self.grouping.as_ref().filter(|_| !own.labels.is_empty()).map(|own| {
                if data.training.is_some() { Validation::TrainingImages } else { own.validation }
            });
            own.chosen_prompts =
                trials.wording.as_ref().map(|(_, Choice { set, pool })| ChosenPrompts {
                    set: sets[*set].name.clone(),
                    per_class: pool.iter().map(Vec::len).max().unwrap_or(0),
                    templates: (sets[*set].kind == Kind::Templates)
                        .then(|| sets[*set].texts_of(None, &pool[0])),
                });
            report.outlook = Some(own);
        }
    }

    /// The labelled images that curves, single templates and the outlook's later steps are tested on.
    fn sample(&self) -> Sample {
        let settings = &self.report.settings;
        let tests = |set: &Ensemble| {
            let alone = if set.kind == Kind::Templates { set.most() } else { 0 };
            curve::sizes(set.most()).len() * settings.draws as usize + 1 + alone
        };
        let per_image = self.sets.iter().map(tests).sum::<usize>() as f64
            * self.data.classes as f64
            * self.data.images.width as f64;
        let affordable = LEAST_CURVE_IMAGES.max((CURVE_WORK / per_image) as usize);
        Sample::new(&self.data, settings.curve_images.map_or(affordable, |given| given as usize))
    }
}

/// What is known of single images. Everything here is in the order of the input.
impl Evaluation {
    /// Each image's key, or nothing if they have none.
    pub fn keys(&self) -> &[String] {
        &self.data.keys
    }

    /// A number for each image, by which a later visit can recognise it. It is made from the signs of the
    /// embedding, which neither scaling nor rounding changes. Stored labels rely on it, so it must not change.
    pub fn fingerprints(&self) -> Vec<u32> {
        let signs = |row: usize| {
            let first = self.data.images.row(row).iter().take(64);
            first.fold(0_u32, |bits, value| {
                bits.rotate_left(1) ^ u32::from(value.is_sign_negative())
            })
        };
        self.data.rows().into_iter().map(signs).collect()
    }

    /// The zero-shot predictions of the set at position `set`, once it has been scored.
    pub fn predictions(&self, set: usize) -> Vec<Prediction> {
        self.outcomes
            .get(set)
            .map_or_else(Vec::new, |own| predictions::predictions(own, &self.data))
    }

    /// The first set's predictions as a CSV table. An image without a key is named by its position from 0.
    pub fn predictions_csv(&self) -> String {
        predictions::csv(&self.predictions(0), &self.data, &self.report.understood.classes)
    }

    /// The images in a random order. Labelling the first few gives an unbiased estimate of the accuracy.
    pub fn labelling_order(&self) -> Vec<usize> {
        self.data.labelling_order()
    }

    /// For each step of the outlook after today's, and each image, the share of the step's tests that
    /// classified the image correctly. It is NaN for an image that was not tested. Unlimited prompts are
    /// extrapolated, so there it is below 0 or above 1 where halves of the prompts disagree with the whole.
    pub fn hits_of_steps(&self) -> Vec<Vec<f32>> {
        let sample = self.sample();
        let in_order = |trial: &outlook::Trial| {
            let mut hits = vec![f32::NAN; self.data.inputs.len()];
            for (&row, &hit) in sample.rows.iter().zip(&trial.hits) {
                hits[self.data.inputs[row]] = hit;
            }
            hits
        };
        self.trials.of_steps().into_iter().map(in_order).collect()
    }

    /// The best wording at hand as JSON: the `classes`, the chosen `texts` of each, and its vector of
    /// length 1 in `prompts`. The file can be evaluated as a set of prompts.
    pub fn chosen_prompts(&self) -> Option<String> {
        let (_, Choice { set, pool }) = self.trials.wording.as_ref()?;
        let set = &self.sets[*set];
        let texts: Vec<_> =
            pool.iter().zip(0..).map(|(rows, class)| set.texts_of(Some(class), rows)).collect();
        let vectors = set.classifier(pool).weights;
        let line = |row: &[f32]| {
            json!(
                row.iter().map(|&value| (f64::from(value) * 1e8).round() / 1e8).collect::<Vec<_>>()
            )
            .to_string()
        };
        Some(format!(
            "{{\n\"classes\": {},\n\"texts\": {},\n\"prompts\": [\n{}\n]\n}}\n",
            json!(self.report.understood.classes),
            json!(texts),
            vectors.rows().map(line).collect::<Vec<_>>().join(",\n")
        ))
    }
}
