//! The stages of an evaluation, quickest first. Each adds to the report.

use zeroshot_files::{Error, File};

use crate::classifier::Outcome;
use crate::inputs::{self, Data};
use crate::moments::Folds;
use crate::probe::{obstacle, probe};
use crate::prompts::Prompts;
use crate::report::{CaptionStudy, Report};
use crate::scores::{accuracy, difference};
use crate::{Host, Kind, Request, advice, cca, curve, ranking, scores};

/// The multiplications that curves and single templates get by default, and the images that they
/// get whatever that costs.
const CURVE_WORK: f64 = 2e11;
const LEAST_CURVE_IMAGES: usize = 2000;

/// The user's arrays, checked, and what has been found in them so far.
pub struct Evaluation {
    data: Data,
    sets: Vec<Prompts>,
    /// Of each set, for each image.
    outcomes: Vec<Vec<Outcome>>,
    report: Report,
}

impl Evaluation {
    /// Reads the arrays and checks that they fit together. Only this stage can fail.
    pub fn read(files: &[File], request: &Request, host: Host) -> Result<Self, Error> {
        request.settings.check()?;
        let (data, sets, understood) = inputs::read(files, request, host)?;
        let (settings, version) = (request.settings, env!("CARGO_PKG_VERSION").into());
        let report =
            Report { sets: Vec::new(), probe: None, captions: None, understood, settings, version };
        Ok(Self { data, sets, outcomes: Vec::new(), report })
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
        let rows = self.data.deck.sample(self.curve_images());
        let Report { sets, settings, .. } = &mut self.report;
        for (at, (set, scores)) in self.sets.iter().zip(sets).enumerate() {
            let host = host.part(at, self.sets.len());
            scores.curve = Some(curve::curve(set, &self.data, &rows, settings, host.part(0, 2)));
            scores.prompts = ranking::ranking(set, &self.data, &rows, host.part(1, 2));
        }
    }

    /// The probes and the spectrum, and then advice for each set that has a curve.
    pub fn probe(&mut self, host: Host) {
        let of_images = self.fit_probes(host);
        for own in 0..self.report.sets.len() {
            let Report { sets, settings, .. } = &mut self.report;
            if sets[own].hint.is_none() {
                sets[own].advice =
                    advice::advice(own, sets, &self.outcomes, of_images.as_deref(), settings.draws);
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
            report.understood.notes.push(note);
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
        let tests = |set: &Prompts| {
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
