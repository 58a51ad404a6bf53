//! `zslab embed`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use tempfile::NamedTempFile;
use zeroshot_embed::{DEFAULT_MODEL, Folder, Model, Npz, Photos, Texts};
use zeroshot_files::{Error, quoted, refuse};

use crate::output::note;
use crate::progress::Stages;

pub const HELP: &str = "Photos may be JPEG, PNG, WebP, GIF, BMP or TIFF, in nested folders. Embeddings are cached, so an interrupted \
job continues where it stopped.

Examples:
  zslab embed --photos pets/ --out photos.npz
  zslab embed --texts prompts.txt --out prompts.npz --model google/siglip-large-patch16-256";

#[derive(Args)]
#[command(group = ArgGroup::new("input").required(true).args(["photos", "texts"]))]
pub struct Arguments {
    /// A folder of photos. The arrays are `images` and `files`, their paths in the folder
    #[arg(long, value_name = "DIR")]
    photos: Option<PathBuf>,
    /// A file with a text on each line. The array is `prompts`, with a row for each line
    #[arg(long, value_name = "FILE")]
    texts: Option<PathBuf>,
    /// The NumPy archive to write
    #[arg(long, value_name = "FILE.npz")]
    out: PathBuf,
    /// A SigLIP or CLIP model: its name on the Hugging Face Hub, or its folder
    #[arg(long, value_name = "NAME_OR_DIR", default_value = DEFAULT_MODEL)]
    model: String,
    /// The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn embed(Arguments { photos, texts, out, model, threads }: Arguments) -> Result<(), Error> {
    let stages = Stages::new(threads);
    // A place that cannot be written is refused before the long work.
    drop(Draft::beside(&out)?);
    if let Some(photos) = photos {
        let folder = Folder::list(&photos)?;
        let model = Model::open(&model, &stages)?;
        let Photos { embeddings, files, .. } = embed_photos(&model, &folder, &stages)?;
        let shape = [files.len(), model.config.embedding_size()];
        Draft::beside(&out)?
            .save(|npz| npz.floats("images", &shape, &embeddings)?.texts("files", &files))?;
    } else if let Some(path) = texts {
        let texts = lines(&path)?;
        if let Some(blank) = texts.iter().position(String::is_empty) {
            note!(
                "Line {} is blank. Each blank line has a row too, so that rows match lines.",
                blank + 1
            );
        }
        let model = Model::open(&model, &stages)?;
        let Texts { embeddings, cut, cached } = model.embed_texts(&texts, &stages)?;
        for line in cut {
            note!(
                "Line {} was cut to the model's {} tokens: {}",
                line + 1,
                model.config.text_length,
                quoted(&texts[line])
            );
        }
        note!("Texts: {} embedded ({cached} from the cache).", texts.len());
        let shape = [texts.len(), model.config.embedding_size()];
        Draft::beside(&out)?.save(|npz| npz.floats("prompts", &shape, &embeddings))?;
    }
    Ok(())
}

/// Embeds a folder's photos, and lists the files that were skipped.
pub fn embed_photos(model: &Model, folder: &Folder, stages: &Stages) -> Result<Photos, Error> {
    let photos = model.embed_photos(folder, stages)?;
    let Photos { files, skipped, cached, .. } = &photos;
    skipped.iter().for_each(|skipped| note!("Skipped {skipped}"));
    note!(
        "Photos in {}: {} embedded ({cached} from the cache), {} skipped.",
        folder.name,
        files.len(),
        skipped.len()
    );
    Ok(photos)
}

/// The lines of a text file, without the blank ones at its end.
pub fn lines(path: &Path) -> Result<Vec<String>, Error> {
    let read = || {
        let text = zeroshot_files::decode(&fs::read(path)?)?.replace("\r\n", "\n");
        if text.trim().is_empty() {
            refuse!("The file has no text.");
        }
        Ok(text.trim_end().split(['\n', '\r']).map(|line| line.trim().into()).collect())
    };
    read().map_err(|error: Error| error.of(&path.display().to_string()))
}

/// An archive that takes the place of `path` only when it is whole, so a full disk spoils no earlier one.
struct Draft<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    fn beside(path: &'a Path) -> Result<Self, Error> {
        let create = || {
            if path.exists() && !path.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            let folder = std::path::absolute(path)?.with_file_name("");
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
        };
        create().map(|file| Self { path, file }).map_err(|cause| unwritten(path, &cause))
    }

    fn save(self, fill: impl FnOnce(Npz<File>) -> io::Result<Npz<File>>) -> Result<(), Error> {
        let save = || {
            fill(Npz::new(self.file.as_file().try_clone()?))?.finish()?.sync_all()?;
            self.file.persist(self.path)?;
            Ok(())
        };
        save().map_err(|cause| unwritten(self.path, &cause))
    }
}

fn unwritten(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("{}: It cannot be written ({cause}).", path.display()))
}
