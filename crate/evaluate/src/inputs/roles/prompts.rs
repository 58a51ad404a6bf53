//! Groups arrays of prompts into sets, and finds the lists that belong to each.

use zeroshot_files::listed;

use super::Role;
use super::candidates::Candidate;
use super::planner::Planner;
use crate::Refusal;
use crate::inputs::words::{Meaning, base_name, has_word, meaning, prefer, serial_numbers, split};
use crate::order::sort_by;
use crate::question::ask;

/// A set of prompts.
struct Set {
    id: Option<String>,
    /// The position of its first array.
    first: usize,
    arrays: usize,
}

impl Planner<'_> {
    /// The lists whose names start with that of an array, as `flat-classes.npy` does with `flat.npy`.
    pub(super) fn companions(&self, at: usize) -> Vec<usize> {
        let array = &self.all[at];
        self.open(&|own| {
            let is_near = own.folder == array.folder
                && (own.file == array.file || own.part.picks[0].array.is_none());
            let continues = |rest: &str| !rest.starts_with(char::is_alphanumeric);
            is_near
                && !own.is_matrix
                && !own.is_beside_embeddings
                && own.name.strip_prefix(&array.name).is_some_and(continues)
        })
    }

    pub(super) fn plan_prompts(&mut self, images: Option<usize>) -> Result<(), Refusal> {
        let of_images = images.and_then(|at| split(&self.all[at].name));
        let is_other_split = |own: &Candidate| {
            of_images.is_some() && split(&own.name).is_some_and(|own| Some(own) != of_images)
        };
        let mut found =
            self.open(&|own| own.is_matrix && !self.holds_labels(own) && !is_other_split(own));
        let could_be_template: Vec<bool> = (0..self.all.len())
            .map(|at| self.all[at].part.shape.len() == 2 && self.companions(at).is_empty())
            .collect();
        while let Some(&first) = found.first() {
            let is_twin = |at: usize| {
                let (own, other) = (&self.all[at], &self.all[first]);
                own.part.shape == other.part.shape
                    && own.folder == other.folder
                    && could_be_template[at]
                    && could_be_template[first]
            };
            let twins: Vec<usize>;
            (twins, found) = found.iter().partition(|&&at| at == first || is_twin(at));
            let is_pooled = self.are_templates(&twins)?;
            for at in twins {
                let set = self.all[if is_pooled { first } else { at }].part.label.clone();
                self.place(at, Role::Prompts, Some(set));
            }
        }
        Ok(())
    }

    /// Whether some arrays of one shape are the templates of one set, and not sets to compare.
    fn are_templates(&self, twins: &[usize]) -> Result<bool, Refusal> {
        let (first, names): (_, Vec<&str>) =
            (&self.all[twins[0]], twins.iter().map(|&at| &*self.all[at].name).collect());
        let says_templates = |name: &str| has_word(name, &["template", "templates"]);
        let are_numbered_templates = says_templates(names[0]) && serial_numbers(&names).is_some();
        if twins.len() == 1 || says_templates(base_name(&first.folder)) || are_numbered_templates {
            return Ok(true);
        }
        let text = format!(
            "{} arrays of prompts have the shape {:?}: {}. Do they make one set, or are they to be compared?",
            twins.len(),
            first.part.shape,
            listed(&names)
        );
        let readings = vec![
            ("pool".into(), "Pool them: each is one template".into()),
            ("compare".into(), "Compare them: each is a set".into()),
        ];
        Ok(ask(self.answers, &self.id("sets", twins), text, readings)? == 0)
    }

    fn sets(&self) -> Vec<Set> {
        let mut sets: Vec<Set> = Vec::new();
        for at in self.holders(Role::Prompts) {
            let id = &self.all[at].part.placement.set;
            match sets.iter_mut().find(|set| set.id == *id) {
                Some(set) => set.arrays += 1,
                None => sets.push(Set { id: id.clone(), first: at, arrays: 1 }),
            }
        }
        sets
    }

    /// Gives each set the lists that are named after it.
    pub(super) fn plan_companions(&mut self) -> Result<(), Refusal> {
        let mut sets = self.sets();
        // The longest name comes first, or "prompts" would take the lists of "prompts-2".
        sort_by(&mut sets, |a, b| self.all[b.first].name.len().cmp(&self.all[a.first].name.len()));
        for Set { id, first, .. } in sets {
            let (all, array) = (&self.all, &self.all[first]);
            let says_classes = |own: &Candidate| {
                own.has_labels || meaning(Some(&own.name[array.name.len()..])) == Meaning::Label
            };
            let (mut classes, mut texts): (Vec<usize>, Vec<usize>) =
                self.companions(first).iter().partition(|&&at| says_classes(&all[at]));
            classes.retain(|&at| array.part.shape.len() == 2 && all[at].has_rows(array.rows()));
            texts.retain(|&at| all[at].is_text && meaning(Some(&all[at].name)) != Meaning::Label);
            self.give(Role::PromptClasses, id.clone(), "classes of the prompts", classes)?;
            self.give(Role::PromptTexts, id, "texts of the prompts", texts)?;
        }
        Ok(())
    }

    /// Gives each set that still lacks them the texts and the classes whose lengths fit it.
    pub(super) fn plan_prompt_lists(&mut self) -> Result<(), Refusal> {
        for Set { id, first, arrays } in self.sets() {
            let array = &self.all[first];
            let is_flat = array.part.shape.len() == 2;
            let each = if is_flat { arrays } else { array.part.shape.get(1).copied().unwrap_or(1) };
            let lacks =
                |role| self.holders(role).iter().all(|&at| self.all[at].part.placement.set != id);
            let is_list = |own: &Candidate| !own.is_matrix && !own.is_beside_embeddings;

            let mut texts = self.open(&|own| {
                let is_named = has_word(
                    base_name(&own.part.label),
                    &["prompt", "prompts", "template", "templates", "text", "texts"],
                );
                let fits = (each > 1 && own.has_rows(each)) || own.has_rows(each * array.rows());
                is_list(own)
                    && own.is_text
                    && is_named
                    && meaning(Some(&own.name)) != Meaning::Label
                    && fits
            });
            texts.retain(|_| lacks(Role::PromptTexts));
            prefer(&mut texts, |&at| self.all[at].file == array.file);
            let mut classes = self.open(&|own| {
                is_list(own)
                    && !own.is_text
                    && !own.is_rough
                    && own.is_label_named()
                    && own.has_rows(array.rows())
            });
            classes.retain(|&at| {
                is_flat && lacks(Role::PromptClasses) && self.all[at].file != array.file
            });
            self.give(Role::PromptTexts, id.clone(), "texts of the prompts", texts)?;
            self.give(Role::PromptClasses, id, "classes of the prompts", classes)?;
        }
        Ok(())
    }
}
