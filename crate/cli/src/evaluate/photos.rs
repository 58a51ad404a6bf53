//! `zslab evaluate --photos`: embeds photos and prompts, and hands them on as files in memory.

use std::io::{self, Cursor};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use zeroshot_embed::{DEFAULT_MODEL, Folder, Model, Npz};
use zeroshot_evaluate::{Answers, ClassList, Pick, PromptSet, Request, labels_of};
use zeroshot_files::{Error, File, listed, refuse};
use zeroshot_photos::{DEFAULT_TEMPLATES, Labels, fill};

use super::explained;
use crate::embed::{embed_photos, lines};
use crate::output::note;
use crate::progress::Stages;

#[derive(Args)]
pub struct PhotoOptions {
    /// A folder of photos to embed, in place of --images and --prompts. A photo's label is its own folder's name, unless --labels gives a table of file names and labels
    #[arg(long, value_name = "DIR", conflicts_with_all = ["images", "prompts", "captions", "train_images", "prompt-classes", "prompt-texts", "kind", "name"])]
    photos: Option<PathBuf>,
    /// A file with a template on each line, such as "a photo of a {}." [default: four generic ones]
    #[arg(long, value_name = "FILE", conflicts_with = "images")]
    templates: Option<PathBuf>,
    /// A folder of separate photos, in place of --train-images. Its folders or --train-labels label them
    #[arg(long, value_name = "DIR", conflicts_with = "images")]
    train_photos: Option<PathBuf>,
    /// A SigLIP or CLIP model: its name on the Hugging Face Hub, or its folder
    #[arg(long, value_name = "NAME_OR_DIR", default_value = DEFAULT_MODEL, conflicts_with = "images")]
    model: String,
}

/// A folder, and the class of each of its files.
struct Labelled {
    folder: Folder,
    labels: Vec<Option<usize>>,
}

impl PhotoOptions {
    /// If there are photos, this embeds them, adds the results to `files`, and points `request` at
    /// those. It then gives the report's account of the photos.
    pub fn embed(
        &self,
        files: &mut Vec<File>,
        request: &mut Request,
        stages: &Stages,
    ) -> Result<Option<Value>, Error> {
        let Some(photos) = &self.photos else { return Ok(None) };
        if self.train_photos.is_none() && !request.train_labels.is_empty() {
            refuse!("--train-labels: It labels the photos of --train-photos, which is not given.");
        }
        // Everything that can be refused is read before the long work.
        let given =
            request.classes.as_ref().map(|pick| ClassList::read(files, pick, &request.answers));
        let given = given.transpose().map_err(explained)?;
        let names = given.as_ref().map(|list| list.names().to_vec()).unwrap_or_default();
        let mut labeller = Labeller { files, answers: &request.answers, given, classes: names };
        let mut label = |folder: &PathBuf, tables| labeller.label(Folder::list(folder)?, tables);
        let test = label(photos, &request.labels)?;
        let training = self
            .train_photos
            .as_ref()
            .map(|folder| label(folder, &request.train_labels))
            .transpose()?;
        let classes = labeller.classes;
        if classes.len() < 2 {
            refuse!(
                "{}: It takes at least 2 classes. List their names in a file for --classes, or put each class's photos in a folder.",
                test.folder.name
            );
        }
        if let Some(Labelled { folder, labels }) = &training
            && labels.iter().all(Option::is_none)
        {
            refuse!("{}: None of these training photos has a label.", folder.name);
        }
        let mut templates = match &self.templates {
            Some(path) => lines(path)?,
            None => DEFAULT_TEMPLATES.lines().map(String::from).collect(),
        };
        templates.retain(|template| !template.is_empty());
        let model = Model::open(&self.model, stages)?;
        let width = model.config.embedding_size();

        let of_class = |class: &String| {
            templates.iter().map(|template| fill(template, class)).collect::<Vec<_>>()
        };
        let prompts: Vec<String> = classes.iter().flat_map(of_class).collect();
        let texts = model.embed_texts(&prompts, stages)?;
        let cut: Vec<&String> = texts.cut.iter().map(|&prompt| &prompts[prompt]).collect();
        if !cut.is_empty() {
            note!(
                "These prompts were cut to the model's {} tokens: {}.",
                model.config.text_length,
                listed(&cut)
            );
        }
        let shape = [classes.len(), templates.len(), width];
        let [prompts, words] = add(files, "templates", ["prompts", "texts"], |npz| {
            npz.floats("prompts", &shape, &texts.embeddings)?.texts("texts", &templates)
        })?;
        let name = Some("templates".into());
        request.sets = vec![PromptSet {
            prompts: vec![prompts],
            texts: Some(words),
            name,
            ..PromptSet::default()
        }];
        [request.classes] =
            add(files, "classes", ["classes"], |npz| npz.texts("classes", &classes))?.map(Some);

        let mut account = json!({ "model": model.name, "cut_prompts": cut });
        let mut embed = |Labelled { folder, labels }: Labelled, prefix: &str| {
            let photos = embed_photos(&model, &folder, stages)?;
            let skipped =
                photos.skipped.iter().map(|own| json!({ "file": own.file, "reason": own.reason }));
            account[format!("{prefix}embedded")] = photos.files.len().into();
            account[format!("{prefix}skipped")] = photos.skipped.len().into();
            account[format!("{prefix}skipped_files")] = skipped.collect();
            let labels: Vec<i32> = photos
                .positions
                .iter()
                .map(|&at| labels[at].map_or(-1, |class| class as i32))
                .collect();
            let [images, labelled] = add(files, &folder.name, ["images", "labels"], |npz| {
                let npz = npz.floats("images", &[labels.len(), width], &photos.embeddings)?;
                npz.texts("files", &photos.files)?.integers("labels", &labels)
            })?;
            let has_labels = labels.iter().any(|&label| label >= 0);
            Ok::<_, Error>((vec![images], Vec::from_iter(has_labels.then_some(labelled))))
        };
        (request.images, request.labels) = embed(test, "")?;
        if let Some(training) = training {
            (request.train_images, request.train_labels) = embed(training, "train_")?;
        }
        Ok(Some(account))
    }
}

struct Labeller<'a> {
    files: &'a [File],
    answers: &'a Answers,
    given: Option<ClassList>,
    /// If no classes are given, the first labels that are found become the classes.
    classes: Vec<String>,
}

impl Labeller<'_> {
    /// Labels a folder's files by a table, or else by their folders.
    fn label(&mut self, folder: Folder, tables: &[Pick]) -> Result<Labelled, Error> {
        let (Self { files, answers, given, classes }, Folder { name, files: paths, .. }) =
            (self, &folder);
        let labels;
        match (tables, given) {
            ([], _) => {
                let found = Labels::from_folders(paths, classes)
                    .map_err(|reason| Error::new(reason.to_string()))?;
                if !found.unmatched.is_empty() {
                    note!(
                        "{name}: These folders match no class, so their photos are unlabelled: {}.",
                        listed(&found.unmatched)
                    );
                }
                (*classes, labels) = (found.classes, found.labels);
            }
            ([table], Some(given)) => {
                labels = given.labels(files, table, paths, answers).map_err(explained)?
            }
            ([table], None) => {
                (*classes, labels) =
                    labels_of(files, table, paths, classes, answers).map_err(explained)?
            }
            _ => refuse!(
                "{name}: Its photos take one table of labels, but {} are given.",
                tables.len()
            ),
        }
        Ok(Labelled { folder, labels })
    }
}

type InMemory = Npz<Cursor<Vec<u8>>>;

/// Adds an archive to `files`, and picks some of its arrays.
fn add<const N: usize>(
    files: &mut Vec<File>,
    name: &str,
    arrays: [&str; N],
    fill: impl FnOnce(InMemory) -> io::Result<InMemory>,
) -> Result<[Pick; N], Error> {
    let bytes = fill(Npz::new(Cursor::default()))?.finish()?.into_inner();
    files.push(File::open(name, bytes)?);
    Ok(arrays.map(|array| Pick { file: files.len() - 1, array: Some(array.into()) }))
}
