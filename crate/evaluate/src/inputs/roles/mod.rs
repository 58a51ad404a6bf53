//! Proposes a role for everything in some files that were dropped together, from names and shapes.

mod candidates;
mod planner;
mod prompts;

use candidates::{candidates, merge_shards};
use planner::Planner;
use serde::{Deserialize, Serialize};
use zeroshot_files::File;

use crate::order::natural_order;
use crate::{Answers, Pick, Question, Refusal};

/// What an array or a table is used for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It is not used.
    #[default]
    Unused,
    /// The image embeddings.
    Images,
    /// The labels of the images.
    Labels,
    /// The names of the classes.
    Classes,
    /// The embeddings of the images' own captions.
    Captions,
    /// The embeddings of separate images to learn from.
    TrainImages,
    /// The labels of those images.
    TrainLabels,
    /// The group of each image, such as its session.
    ImageGroups,
    /// The group of each class.
    ClassGroups,
    /// The prompt embeddings of a set.
    Prompts,
    /// The class of each prompt of a set.
    PromptClasses,
    /// The texts of the prompts of a set.
    PromptTexts,
}

/// A role, and the set of prompts that it is in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Placement {
    /// What the part is used for.
    pub role: Role,
    /// The set is identified by the label of its first part. Roles outside a set have none.
    pub set: Option<String>,
}

/// An array, a table's embeddings or a table's other columns, in one file or in several shards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct FoundPart {
    /// What to call it. No two parts share a label if no two files share a name.
    pub label: String,
    /// Where it is in each shard.
    pub picks: Vec<Pick>,
    /// Its length along each axis.
    pub shape: Vec<usize>,
    /// The type that it is stored in.
    pub element: String,
    /// What it is used for.
    pub placement: Placement,
}

/// The parts of some files, with their roles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Assignment {
    /// The parts, in the natural order of their files' names.
    pub parts: Vec<FoundPart>,
    /// If there is a question, the roles that depend on its answer have not been given yet.
    pub question: Option<Question>,
}

/// Gives each part of `files` a role, apart from those that the user has `chosen`, by label.
pub fn assign(files: &[File], chosen: &[(String, Placement)], answers: &Answers) -> Assignment {
    let order = natural_order(&files.iter().map(File::name).collect::<Vec<_>>());
    let mut candidates =
        merge_shards(order.into_iter().flat_map(|at| candidates(&files[at], at)).collect());
    for own in &mut candidates {
        if let Some((_, placement)) = chosen.iter().find(|(label, _)| *label == own.part.label) {
            (own.part.placement, own.is_open) = (placement.clone(), false);
        }
    }
    let mut planner = Planner { all: candidates, answers };
    let question = match planner.plan() {
        Err(Refusal::Ambiguous(question)) => Some(question),
        _ => None,
    };
    Assignment { parts: planner.all.into_iter().map(|own| own.part).collect(), question }
}
