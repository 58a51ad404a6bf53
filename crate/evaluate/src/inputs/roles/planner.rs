//! Gives out the roles one after another, starting with the images.

use super::candidates::Candidate;
use super::{Placement, Role};
use crate::inputs::embeddings::Side;
use crate::inputs::groups::says_groups;
use crate::inputs::lists::says_name;
use crate::inputs::words::{Meaning, PREDICTIONS, has_word, keep_split, meaning, prefer, split};
use crate::question::ask;
use crate::{Answers, Refusal};

/// Parts are referred to by their positions in `all`.
pub(super) struct Planner<'a> {
    pub(super) all: Vec<Candidate>,
    pub(super) answers: &'a Answers,
}

impl Planner<'_> {
    pub(super) fn plan(&mut self) -> Result<(), Refusal> {
        let rivals = self.image_candidates();
        let mut tested = rivals.clone();
        keep_split(&mut tested, None, |&at| self.all[at].part.label.clone());
        let images = self.give(Role::Images, None, "images", tested.clone())?;
        let others: Vec<usize> = rivals.into_iter().filter(|&at| Some(at) != images).collect();
        others.iter().for_each(|&other| self.place(other, Role::Unused, None));
        if let Some(images) = images {
            self.plan_training(images, &others);
            self.leave_out_other_models(images, &tested);
            self.plan_captions(images)?;
        }
        self.plan_prompts(images)?;
        self.plan_companions()?;
        self.plan_groups(images);
        self.plan_labels(images)?;
        self.plan_prompt_lists()?;
        self.plan_class_names(images)
    }

    /// The parts without a role that pass `test`.
    pub(super) fn open(&self, test: &dyn Fn(&Candidate) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&at| self.all[at].is_open && test(&self.all[at])).collect()
    }

    pub(super) fn holders(&self, role: Role) -> Vec<usize> {
        (0..self.all.len()).filter(|&at| self.all[at].part.placement.role == role).collect()
    }

    /// Whether any matrix but `own` passes `test`.
    fn has_other_matrix(&self, own: &Candidate, test: &dyn Fn(&Candidate) -> bool) -> bool {
        self.all.iter().any(|other| other.is_matrix && !std::ptr::eq(own, other) && test(other))
    }

    pub(super) fn place(&mut self, at: usize, role: Role, set: Option<String>) {
        (self.all[at].part.placement, self.all[at].is_open) = (Placement { role, set }, false);
    }

    /// The id of a question about some parts. It changes when they do, so an old answer cannot apply.
    pub(super) fn id(&self, topic: &str, parts: &[usize]) -> String {
        parts.iter().fold(topic.into(), |id, &at| id + "\n" + &self.all[at].part.label)
    }

    /// Gives a role to one of `candidates`, and asks if there are several. The others are not used.
    pub(super) fn give(
        &mut self,
        role: Role,
        set: Option<String>,
        noun: &str,
        candidates: Vec<usize>,
    ) -> Result<Option<usize>, Refusal> {
        let mut holders = self.holders(role);
        holders.retain(|&at| self.all[at].part.placement.set == set);
        let candidates = [holders, candidates].concat();
        let reading =
            |&at: &usize| (self.all[at].part.label.clone(), self.all[at].part.label.clone());
        let chosen = match candidates[..] {
            [] => return Ok(None),
            [only] => only,
            _ => {
                let (id, text) =
                    (self.id(noun, &candidates), format!("Which of these holds the {noun}?"));
                candidates[ask(self.answers, &id, text, candidates.iter().map(reading).collect())?]
            }
        };
        candidates.iter().for_each(|&at| self.place(at, Role::Unused, None));
        self.place(chosen, role, set);
        Ok(Some(chosen))
    }

    /// Whether a matrix holds labels. Tip-Adapter saves one-hot "values" beside the images' "keys".
    pub(super) fn holds_labels(&self, own: &Candidate) -> bool {
        let is_named = has_word(
            &own.name,
            &["label", "labels", "target", "targets", "y", "values", "onehot", "hot"],
        );
        let has_same_rows = |other: &Candidate| {
            let is_transposed = other.width() == own.rows() && other.is_image_named();
            is_transposed || (other.rows() == own.rows() && other.part.shape != own.part.shape)
        };
        own.is_matrix
            && is_named
            && (self.has_other_matrix(own, &has_same_rows) || own.part.element.contains("int"))
    }

    fn image_candidates(&self) -> Vec<usize> {
        let all = &self.all;
        // A [dim, class] classifier has as many rows as the images have dimensions.
        let is_classifier = |own: &Candidate| {
            let is_as_wide = |other: &Candidate| {
                other.width() == own.width()
                    && other.part.shape != own.part.shape
                    && !self.holds_labels(other)
            };
            self.has_other_matrix(own, &|other| other.width() == own.rows())
                && !self.has_other_matrix(own, &is_as_wide)
        };
        let is_stack = |own: &Candidate| own.part.shape.len() > 2 && own.part.shape[1] > 1;
        let is_labelled = |own: &Candidate| {
            let rows =
                if is_stack(own) { own.part.shape[0] * own.part.shape[1] } else { own.rows() };
            let is_labels = |other: &Candidate| match other.is_matrix {
                true => self.holds_labels(other),
                false => !other.is_text || (other.has_labels && other.file != own.file),
            };
            all.iter().any(|other| is_labels(other) && other.has_rows(rows) && other.rows() > 1)
        };
        let mut found = self.open(&|own| {
            let says_prompts = own.says(|name| Side::Prompts.is_named(name));
            let is_prompts =
                says_prompts || is_classifier(own) || (is_stack(own) && !is_labelled(own));
            own.is_matrix && !self.holds_labels(own) && (own.is_image_named() || !is_prompts)
        });
        let most = found.iter().chain(&self.holders(Role::Images)).map(|&at| all[at].rows()).max();
        // A template may well be called "an image of a". Then others have its shape, and the images are more.
        let has_twin = |own: &Candidate| {
            self.has_other_matrix(own, &|other| {
                other.part.shape == own.part.shape && other.split().is_none()
            })
        };
        found.retain(|&at| {
            let own = &all[at];
            let is_suggested =
                own.is_image_named() || (is_labelled(own) && self.companions(at).is_empty());
            Some(own.rows()) == most
                || split(&own.name).is_some()
                || (is_suggested && !has_twin(own))
        });
        if found.iter().any(|&at| all[at].is_image_named()) {
            found.retain(|&at| {
                all[at].is_image_named()
                    || (is_labelled(&all[at]) && self.companions(at).is_empty())
            });
        }
        found
    }

    /// The arrays beside images that were not chosen come from another model.
    fn leave_out_other_models(&mut self, images: usize, rivals: &[usize]) {
        for &rival in rivals.iter().filter(|&&at| at != images) {
            let (chosen, rival) = (&self.all[images], &self.all[rival]);
            let is_in_file = |own: &Candidate| own.file == rival.file && chosen.file != rival.file;
            let is_in_folder =
                |own: &Candidate| own.folder == rival.folder && chosen.folder != rival.folder;
            let is_beside =
                |own: &Candidate| own.is_matrix && (is_in_file(own) || is_in_folder(own));
            // If the chosen images have nothing beside them, they may be a corrected copy of the others.
            let is_near_chosen = |own: &Candidate| {
                own.file == chosen.file
                    || (own.folder == chosen.folder && chosen.folder != rival.folder)
            };
            let has_own =
                self.has_other_matrix(chosen, &|own| is_near_chosen(own) && !own.is_image_named());
            for at in self.open(&|own| is_beside(own) && (has_own || is_in_file(own))) {
                self.place(at, Role::Unused, None);
            }
        }
    }

    /// A training split beside the images is learned from, if it has exactly one list of labels.
    fn plan_training(&mut self, images: usize, others: &[usize]) {
        let (all, is_training) = (&self.all, |own: &Candidate| own.split() == Some("train"));
        let mut found = others.to_vec();
        found.retain(|&at| is_training(&all[at]) && all[at].width() == all[images].width());
        prefer(&mut found, |&at| all[at].file == all[images].file);
        prefer(&mut found, |&at| all[at].folder == all[images].folder);
        let [training] = found[..] else { return };
        let labels = self.open(&|own| {
            let is_list = !own.is_matrix || self.holds_labels(own);
            is_list
                && is_training(own)
                && own.is_label_named()
                && own.has_rows(all[training].rows())
        });
        if let [labels] = labels[..]
            && !is_training(&all[images])
            && self.holders(Role::TrainImages).is_empty()
        {
            self.place(training, Role::TrainImages, None);
            self.place(labels, Role::TrainLabels, None);
        }
    }

    /// A list that is named for groups describes the images if it is as long, and otherwise the classes.
    fn plan_groups(&mut self, images: Option<usize>) {
        for at in self.open(&|own| {
            !own.is_matrix && says_groups(&own.name) && meaning(Some(&own.name)) != Meaning::Label
        }) {
            let own = &self.all[at];
            let has_rows_of = |other: usize| own.has_rows(self.all[other].rows());
            let role = match images
                .filter(|&images| [None, self.all[images].split()].contains(&own.split()))
            {
                Some(images) if has_rows_of(images) => Role::ImageGroups,
                _ if self.holders(Role::Prompts).into_iter().any(has_rows_of) => Role::ClassGroups,
                _ => continue,
            };
            if self.holders(role).is_empty() {
                self.place(at, role, None);
            }
        }
    }

    fn plan_captions(&mut self, images: usize) -> Result<(), Refusal> {
        let rows = self.all[images].rows();
        let mut found = self.open(&|own| {
            own.is_matrix && own.rows() == rows && own.says(|name| Side::Captions.is_named(name))
        });
        found.retain(|&at| {
            !self.companions(at).iter().any(|&other| self.all[other].is_label_named())
        });
        keep_split(&mut found, self.all[images].split(), |&at| self.all[at].part.label.clone());
        self.give(Role::Captions, None, "images' captions", found).map(drop)
    }

    fn plan_labels(&mut self, images: Option<usize>) -> Result<(), Refusal> {
        let (all, prompts) = (&self.all, self.holders(Role::Prompts));
        let images = images.map(|at| &all[at]);
        let fits = |own: &Candidate| {
            // The images may be transposed, or be a stack of batches.
            let counts =
                |images: &Candidate| [images.width(), images.part.shape.iter().take(2).product()];
            images.is_some_and(|images| {
                own.has_rows(images.rows())
                    || (own.is_label_named()
                        && images.is_matrix
                        && counts(images).iter().any(|&count| own.has_rows(count)))
            })
        };
        let describes_prompts = |own: &Candidate| {
            let describes = |set: &Candidate| {
                (own.file == set.file && own.is_beside_embeddings)
                    || (own.is_text && own.has_rows(set.rows()))
            };
            !fits(own) && prompts.iter().any(|&at| describes(&all[at]))
        };
        let says_otherwise = |own: &Candidate| {
            let is_keys_or_texts =
                matches!(meaning(Some(&own.name)), Meaning::Key | Meaning::Index | Meaning::Text);
            !own.is_label_named()
                && ((is_keys_or_texts && !own.has_keys) || has_word(&own.name, PREDICTIONS))
        };
        let mut found = self.open(&|own| {
            let is_list = !own.is_matrix || self.holds_labels(own);
            let is_suggested = fits(own) || (own.is_label_named() && !says_name(&own.name));
            is_list && is_suggested && !describes_prompts(own) && !says_otherwise(own)
        });
        if let Some(images) = images {
            if images.split().is_some() {
                keep_split(&mut found, images.split(), |&at| all[at].part.label.clone());
            }
            // A table with keys may omit some images.
            prefer(&mut found, |&at| fits(&all[at]) || (all[at].has_keys && all[at].has_labels));
            let is_rival = |own: &Candidate| {
                own.is_matrix
                    && own.rows() == images.rows()
                    && own.part.placement.role == Role::Unused
            };
            let has_rival_in = |test: &dyn Fn(&Candidate) -> bool| {
                all.iter().any(|own| is_rival(own) && !self.holds_labels(own) && test(own))
            };
            prefer(&mut found, |&at| {
                all[at].file == images.file || !has_rival_in(&|own| own.file == all[at].file)
            });
            prefer(&mut found, |&at| {
                all[at].folder == images.folder
                    || !has_rival_in(&|own| own.folder == all[at].folder)
            });
            prefer(&mut found, |&at| all[at].file != images.file || all[at].is_label_named());
        }
        self.give(Role::Labels, None, "labels", found).map(drop)
    }

    fn plan_class_names(&mut self, images: Option<usize>) -> Result<(), Refusal> {
        let (all, prompts) = (&self.all, self.holders(Role::Prompts));
        let fits = |own: &Candidate| {
            prompts.iter().flat_map(|&at| &all[at].part.shape).any(|&count| own.has_rows(count))
        };
        let is_named = |own: &Candidate| {
            own.is_label_named()
                || says_name(&own.name)
                || meaning(Some(&own.part.label)) == Meaning::Label
        };
        let is_per_image = |own: &Candidate| {
            split(&own.name).is_some() || images.is_some_and(|at| own.has_rows(all[at].rows()))
        };
        let mut found = self.open(&|own| {
            let is_words =
                !own.is_matrix && !own.is_beside_embeddings && (own.is_text || own.is_rough);
            let is_suggested = match fits(own) {
                true => is_named(own) || meaning(Some(&own.name)) == Meaning::Other,
                false => is_named(own) && !is_per_image(own),
            };
            is_words && is_suggested
        });
        prefer(&mut found, |&at| fits(&all[at]));
        prefer(&mut found, |&at| is_named(&all[at]));
        let is_in_unused_archive = |own: &Candidate| {
            let has = |is_used| {
                self.has_other_matrix(own, &|other| {
                    other.file == own.file && (other.part.placement.role != Role::Unused) == is_used
                })
            };
            has(false) && !has(true)
        };
        prefer(&mut found, |&at| !is_in_unused_archive(&all[at]));
        self.give(Role::Classes, None, "class names", found).map(drop)
    }
}
