//! The types of all that crosses into JavaScript.

use ts_rs::{Config, TS};
use zeroshot_files::Outline;

use crate::report::*;
use crate::{
    Assignment, FoundPart, Kind, Pick, Placement, PromptSet, Question, Reading, Request, Role,
    Settings,
};

/// Their declarations.
pub fn typescript() -> String {
    macro_rules! declare {
        ($($name:ty),*) => {
            [$(format!("{}export {}\n", <$name>::docs().unwrap_or_default(), <$name>::decl(&Config::default()))),*]
        };
    }
    declare![
        Outline,
        Kind,
        Pick,
        PromptSet,
        Request,
        Settings,
        Question,
        Reading,
        Role,
        Placement,
        FoundPart,
        Assignment,
        Report,
        Outlook,
        Step,
        ClassStep,
        Validation,
        Target,
        ChosenPrompts,
        Predicted,
        Uncertain,
        Answered,
        Groups,
        GroupScore,
        Understood,
        FileRecord,
        Input,
        SetOutline,
        SetScores,
        ClassScore,
        Confusion,
        Curve,
        CurvePoint,
        Band,
        Ranking,
        Merit,
        RankedPrompt,
        Advice,
        Suggestion,
        Accuracy,
        Difference,
        CaptionStudy,
        Correlation
    ]
    .join("\n")
}
