//! `--prompts`, and the options that belong to the one before them. clap's derive cannot express such groups.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use zeroshot_evaluate::{Kind, PromptSet};
use zeroshot_files::Error;

use super::Paths;

/// Each option, what it takes, and its help.
const OPTIONS: [[&str; 3]; 4] = [
    [
        "prompt-classes",
        "FILE",
        "The class of each prompt, if the last --prompts is a flat [prompt, dim] list",
    ],
    ["prompt-texts", "FILE", "The words of each of its templates, or of each of its prompts"],
    ["kind", "KIND", "Where its prompts come from [default: templates]"],
    ["name", "NAME", "What to call it [default: its file's name]"],
];

pub struct Sets(Vec<Set>);

struct Set {
    files: Vec<String>,
    options: [Option<String>; OPTIONS.len()],
}

impl Sets {
    pub fn pick(self, paths: &mut Paths) -> Result<Vec<PromptSet>, Error> {
        let pick = |Set { files, options: [classes, texts, kind, name] }| {
            Ok(PromptSet {
                prompts: paths.pick_all(&files)?,
                classes: paths.pick_one(classes)?,
                texts: paths.pick_one(texts)?,
                kind: Kind::ALL.into_iter().find(|known| Some(known.name()) == kind.as_deref()),
                name,
            })
        };
        self.0.into_iter().map(pick).collect()
    }
}

impl Args for Sets {
    fn augment_args(command: Command) -> Command {
        let option = |[name, value, help]: [&'static str; 3]| {
            Arg::new(name).long(name).value_name(value).help(help).action(ArgAction::Append)
        };
        let help = "One set of prompt embeddings: a [class, prompt, dim] array, or a [class, dim] array for each template. Repeat it to compare sets";
        let [classes, texts, kind, name] = OPTIONS.map(option);
        let prompts =
            option(["prompts", "FILE", help]).num_args(1..).required_unless_present("photos");
        command.args([prompts, classes, texts, kind.value_parser(Kind::ALL.map(Kind::name)), name])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Sets {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let positions = |name| matches.indices_of(name).into_iter().flatten();
        let (mut sets, mut starts, mut of_files) = (Vec::new(), Vec::new(), positions("prompts"));
        for files in matches.get_occurrences::<String>("prompts").into_iter().flatten() {
            starts.extend(of_files.by_ref().take(files.len()).last());
            sets.push(Set { files: files.cloned().collect(), options: Default::default() });
        }
        for (option, [name, ..]) in OPTIONS.into_iter().enumerate() {
            for (value, at) in
                matches.get_many::<String>(name).into_iter().flatten().zip(positions(name))
            {
                let set = starts.iter().rposition(|&start| start < at).unwrap_or(0);
                if sets[set].options[option].replace(value.clone()).is_some() {
                    let message = format!(
                        "--{name} is given twice for one set. Put each after its own --prompts."
                    );
                    return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
                }
            }
        }
        Ok(Self(sets))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|sets| *self = sets)
    }
}
