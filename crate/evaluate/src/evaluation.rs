//! The stages of an evaluation, quickest first. Each adds to the report.

use zeroshot_files::{Error, File};

use crate::classifier::Outcome;
use crate::curve::Growth;
use crate::dataset::Data;
use crate::inputs::{self, Provenance};
use crate::moments::Folds;
use crate::probe::{obstacle, probe};
use crate::prompts::Ensemble;
use crate::report::{CaptionStudy, Report, Understood};
use crate::sampling::Strata;
use crate::scores::{accuracy, difference};
use crate::{Dataset, Host, Kind, Refusal, Request, Settings, advice, cca, curve, ranking, scores};

/// The multiplications that curves and single templates get by default, and the images that they
/// get whatever that costs.
const CURVE_WORK: f64 = 2e11;
const LEAST_CURVE_IMAGES: usize = 2000;

/// The user's arrays, checked, and what has been found in them so far.
pub struct Evaluation {
    data: Data,
    sets: Vec<Ensemble>,
    /// The outcome of each image under each set.
    outcomes: Vec<Vec<Outcome>>,
    /// How much each set's curve still gains at its end.
    growths: Vec<Option<Growth>>,
    report: Report,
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
        let (classes, all_images) = (dataset.classes.clone(), dataset.labels.len());
        let (data, mut sets) = dataset.prepare(settings.seed, &mut notes)?;
        sets.extend(data.captions.clone().map(|captions| Ensemble::held_out(captions, &data)));
        for at in 1..sets.len() {
            while sets[..at].iter().any(|set| set.name == sets[at].name) {
                sets[at].name += &format!(" ({})", at + 1);
            }
        }
        let understood = Understood {
            images: data.labels.len(),
            unlabelled: all_images - data.labels.len(),
            width: data.images.width,
            classes,
            inputs,
            sets: sets.iter().map(Ensemble::outline).collect(),
            notes,
            files,
        };
        let version = env!("CARGO_PKG_VERSION").into();
        let report =
            Report { sets: Vec::new(), probe: None, captions: None, understood, settings, version };
        Ok(Self { data, sets, outcomes: Vec::new(), growths: Vec::new(), report })
    }

    /// Forgets the results and takes new settings. The arrays are kept, so no file is read again.
    pub fn restart(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        let Self { data, sets, report, .. } = self;
        data.strata = Strata::new(&data.labels, data.classes, settings.seed);
        if let (Some(captions), Some(last)) = (&data.captions, sets.last_mut()) {
            last.pools = Ensemble::held_out(captions.clone(), data).pools;
        }
        report.understood.sets = sets.iter().map(Ensemble::outline).collect();
        (report.sets, report.probe, report.captions, report.settings) =
            (Vec::new(), None, None, settings);
        self.outcomes.clear();
        self.growths.clear();
        Ok(())
    }

    /// What has been found so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Each set's accuracy and mistakes, with all its prompts on all the images.
    pub fn score(&mut self, host: Host) {
        let rows: Vec<usize> = (0..self.data.labels.len()).collect();
        for (at, set) in self.sets.iter().enumerate().skip(self.outcomes.len()) {
            let outcomes =
                set.test(&self.data, &rows, <[usize]>::to_vec, host.part(at, self.sets.len()));
            self.report.sets.push(scores::of_set(set, &outcomes, &self.data));
            self.outcomes.push(outcomes);
        }
    }

    /// Each scored set's curve, and its best and worst prompts.
    pub fn vary_prompts(&mut self, host: Host) {
        let rows = self.data.strata.sample(self.curve_images());
        let Report { sets, settings, .. } = &mut self.report;
        self.growths.clear();
        for (at, (set, scores)) in self.sets.iter().zip(sets).enumerate() {
            let host = host.part(at, self.sets.len());
            let (curve, growth) = curve::curve(set, &self.data, &rows, settings, host.part(0, 2));
            scores.curve = Some(curve);
            self.growths.push(growth);
            scores.prompts = ranking::ranking(set, &self.data, &rows, host.part(1, 2));
        }
    }

    /// The probes and the spectrum, and then advice for each set that has a curve.
    pub fn probe(&mut self, host: Host) {
        let of_images = self.fit_probes(host);
        let sets = &mut self.report.sets;
        for (own, growth) in self.growths.iter().enumerate() {
            if sets[own].hint.is_none() {
                let advice = advice::advice(
                    own,
                    sets,
                    &self.outcomes,
                    of_images.as_deref(),
                    growth.as_ref(),
                );
                sets[own].advice = Some(advice);
            }
        }
    }

    /// Gives the outcomes of the images' probe.
    fn fit_probes(&mut self, host: Host) -> Option<Vec<Outcome>> {
        let Self { data, report, .. } = self;
        let sides: Vec<_> =
            [Some(&data.images), data.captions.as_deref()].into_iter().flatten().collect();
        let width = data.images.width;
        if let Some(note) = obstacle(data, sides.len() * width) {
            if !report.understood.notes.contains(&note) {
                report.understood.notes.push(note);
            }
            return None;
        }
        let parts = if sides.len() == 1 { 2 } else { 5 };
        let folds = Folds::new(&sides, data, host.part(0, parts));
        let of_images = probe(&folds, &sides[..1], 0..width, data, host.part(1, parts));
        report.probe = Some(accuracy(&of_images, data));
        if sides.len() == 2 {
            let of_captions =
                probe(&folds, &sides[1..], width..2 * width, data, host.part(2, parts));
            let of_both = probe(&folds, &sides, 0..2 * width, data, host.part(3, parts));
            report.captions = Some(CaptionStudy {
                caption_probe: accuracy(&of_captions, data),
                joint_probe: accuracy(&of_both, data),
                omitted: difference(&of_both, &of_captions),
                spectrum: cca::spectrum(&folds),
            });
        }
        Some(of_images)
    }

    fn curve_images(&self) -> usize {
        let settings = &self.report.settings;
        let tests = |set: &Ensemble| {
            let alone = if set.kind == Kind::Templates { set.most() } else { 0 };
            curve::sizes(set.most()).len() * settings.draws as usize + 1 + alone
        };
        let per_image = self.sets.iter().map(tests).sum::<usize>() as f64
            * self.data.classes as f64
            * self.data.images.width as f64;
        let affordable = LEAST_CURVE_IMAGES.max((CURVE_WORK / per_image) as usize);
        settings.curve_images.map_or(affordable, |given| given as usize)
    }
}
