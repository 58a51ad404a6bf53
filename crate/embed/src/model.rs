//! A model that embeds photos and texts, and loads a tower only if the cache lacks an embedding.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use zeroshot_files::{Error, refuse};
use zeroshot_photos::{Photo, Preprocessor};
use zeroshot_pretrained::{
    Config, Cpu, ROUNDING_VERSION, TextEncoder, Tokenizer, Tower, VisionEncoder, Weights,
};

use crate::cache::{Cache, Key, default_folder, key};
use crate::folder::read_photo;
use crate::source::{Source, read, read_text, unusable};
use crate::weights::TowerFiles;
use crate::{Folder, Runner, Skipped};

/// The embeddings of a folder's photos.
#[derive(Default)]
pub struct Photos {
    /// A row for each of `files`, laid end to end. The rows are not normalised.
    pub embeddings: Vec<f32>,
    /// The photos' paths, relative to the folder.
    pub files: Vec<String>,
    /// Each photo's position among all the folder's files.
    pub positions: Vec<usize>,
    /// The files that are damaged or are not supported photos.
    pub skipped: Vec<Skipped>,
    /// How many of the embeddings were already in the cache.
    pub cached: usize,
}

/// The embeddings of some texts.
pub struct Texts {
    /// A row for each text, laid end to end. The rows are not normalised.
    pub embeddings: Vec<f32>,
    /// The positions of the texts that were too long, and lost their ends.
    pub cut: Vec<usize>,
    /// How many of the embeddings were already in the cache.
    pub cached: usize,
}

/// A supported model.
pub struct Model {
    /// Its name on the hub, or its folder.
    pub name: String,
    /// Its configuration.
    pub config: Config,
    /// Where embeddings are kept. By default it lies in `ZSLAB_CACHE`, or in the user's cache.
    pub cache: PathBuf,
    config_text: String,
    source: Source,
}

/// An input's embedding, or the reason why it has none.
type Outcome = Result<Vec<f32>, Error>;

impl Model {
    /// Reads the configuration of a model on the hub or in a folder. It downloads no weights.
    pub fn open(name: &str, runner: &impl Runner) -> Result<Self, Error> {
        let open = || -> Result<Self, Error> {
            let source = Source::new(name)?;
            let config_text = read_text(&source.require(&["config.json"], runner)?)?;
            let config = Config::parse(&config_text).map_err(unusable)?;
            Ok(Self { name: name.into(), config, cache: default_folder(), config_text, source })
        };
        open().map_err(|error| error.of(name))
    }

    /// Embeds every photo that can be read. It fails if there is none.
    pub fn embed_photos(&self, folder: &Folder, runner: &impl Runner) -> Result<Photos, Error> {
        let (preprocessor, settings) =
            self.preprocessor(runner).map_err(|error| error.of(&self.name))?;
        let keys = runner.stage("Reading photos", |host| {
            host.map(folder.paths.len(), |index| Ok(key(&read_photo(&folder.paths[index])?)))
        });
        let embed = |encoder: &VisionEncoder, index: usize| {
            let bytes = read_photo(&folder.paths[index])?;
            if Ok(key(&bytes)) != keys[index] {
                refuse!("It changed while the folder was being read.");
            }
            let photo = Photo::decode(&bytes).map_err(|reason| Error::new(reason.to_string()))?;
            let pixels = preprocessor.pixels(&photo);
            drop((bytes, photo));
            encoder.embed(&pixels).map_err(unusable)
        };
        let settings = format!("{} {settings}", zeroshot_photos::REVISION);
        let load = |weights| VisionEncoder::new(&self.config, weights, Cpu::new());
        let (outcomes, cached) = self
            .embed((Tower::Vision, &settings), &keys, load, embed, runner)
            .map_err(|error| error.of(&self.name))?;

        let skipped = folder.unreadable.clone();
        let mut photos = Photos { skipped, cached, ..Photos::default() };
        for (position, (file, outcome)) in folder.files.iter().cloned().zip(outcomes).enumerate() {
            match outcome {
                Ok(embedding) => {
                    photos.embeddings.extend(embedding);
                    photos.files.push(file);
                    photos.positions.push(position);
                }
                Err(reason) => photos.skipped.push(Skipped { file, reason: reason.to_string() }),
            }
        }
        photos.skipped.sort_by(|a, b| a.file.cmp(&b.file));
        if photos.files.is_empty() {
            let lines = photos.skipped.iter().take(5).map(|skipped| format!("\n  {skipped}"));
            refuse!(
                "{}: None of its files is a photo that can be read.{}",
                folder.name,
                lines.collect::<String>()
            );
        }
        Ok(photos)
    }

    /// Embeds each text.
    pub fn embed_texts(&self, texts: &[String], runner: &impl Runner) -> Result<Texts, Error> {
        let embed_all = || -> Result<Texts, Error> {
            let tokenizer = self.tokenizer(runner)?;
            let tokens = texts.iter().map(|text| tokenizer.encode(text).map_err(unusable));
            let tokens = tokens.collect::<Result<Vec<_>, _>>()?;
            let bytes =
                |ids: &[u32]| ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>();
            let keys: Vec<_> = tokens.iter().map(|text| Ok(key(&bytes(&text.ids)))).collect();
            let load = |weights| TextEncoder::new(&self.config, weights, Cpu::new());
            let embed = |encoder: &TextEncoder, index: usize| {
                encoder.embed(&tokens[index].ids).map_err(unusable)
            };
            let (outcomes, cached) = self.embed((Tower::Text, ""), &keys, load, embed, runner)?;
            Ok(Texts {
                embeddings: outcomes.into_iter().collect::<Result<Vec<_>, _>>()?.concat(),
                cut: (0..texts.len()).filter(|&index| tokens[index].is_cut).collect(),
                cached,
            })
        };
        embed_all().map_err(|error| error.of(&self.name))
    }

    /// Gives an outcome for each key, and the number that came from the cache. The others are
    /// computed in a stage of their own, so that its pace tells the time left.
    fn embed<Encoder: Sync>(
        &self,
        (tower, settings): (Tower, &str),
        keys: &[Result<Key, Error>],
        load: impl FnOnce(Weights) -> Result<Encoder, zeroshot_pretrained::Error>,
        embed: impl Fn(&Encoder, usize) -> Outcome + Sync,
        runner: &impl Runner,
    ) -> Result<(Vec<Outcome>, usize), Error> {
        let mut outcomes: Vec<Outcome> =
            keys.iter().map(|key| key.clone().map(|_| Vec::new())).collect();
        if keys.iter().all(Result::is_err) {
            return Ok((outcomes, 0));
        }
        let files = TowerFiles::find(&self.source, &self.config, tower, runner)?;
        let weights = runner.stage("Checking the model", |host| files.fingerprint(host))?;
        let cache = Cache::new(
            &self.cache,
            &[
                &ROUNDING_VERSION.to_le_bytes(),
                self.config_text.as_bytes(),
                settings.as_bytes(),
                &weights,
            ],
        );

        let mut missing: Vec<(usize, Key)> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let &Ok(key) = key else { continue };
            match cache.get(key) {
                Some(embedding) => outcomes[index] = Ok(embedding),
                None => missing.push((index, key)),
            }
        }
        let cached = keys.iter().flatten().count() - missing.len();
        if missing.is_empty() {
            return Ok((outcomes, cached));
        }

        let encoder =
            load(runner.stage("Loading the model", |host| files.load(host))?).map_err(unusable)?;
        let mut seen = HashSet::new();
        let distinct: Vec<_> = missing.iter().filter(|(_, key)| seen.insert(key)).collect();
        let noun = if tower == Tower::Vision { "photos" } else { "texts" };
        let computed = runner.stage(&format!("Embedding {} {noun}", distinct.len()), |host| {
            host.map(distinct.len(), |job| {
                let &(index, key) = distinct[job];
                (key, embed(&encoder, index).inspect(|embedding| cache.put(key, embedding)))
            })
        });
        cache.warning().inspect(|warning| runner.warn(warning));
        let computed: HashMap<Key, Outcome> = computed.into_iter().collect();
        missing.iter().for_each(|(index, key)| outcomes[*index] = computed[key].clone());
        Ok((outcomes, cached))
    }

    /// The preprocessor, and the text of its settings.
    fn preprocessor(&self, runner: &impl Runner) -> Result<(Preprocessor, String), Error> {
        let files = ["preprocessor_config.json", "processor_config.json"];
        let text = read_text(&self.source.require(&files, runner)?)?;
        let preprocessor =
            Preprocessor::from_json(&text).map_err(|reason| Error::new(reason.to_string()))?;
        let ([height, width], size) = (preprocessor.size(), self.config.image_size);
        if [height, width] != [size, size] {
            refuse!(
                "Its preprocessor gives {width} × {height} pixels, but its network takes {size} × {size}."
            );
        }
        Ok((preprocessor, text))
    }

    fn tokenizer(&self, runner: &impl Runner) -> Result<Tokenizer, Error> {
        let settings = self.source.find(&["tokenizer_config.json"], runner)?;
        let settings = settings.map_or(Ok("{}".into()), |path| read_text(&path))?;
        let path = self.source.require(&["tokenizer.json", "spiece.model"], runner)?;
        let tokenizer = if path.ends_with("spiece.model") {
            Tokenizer::from_sentencepiece(&self.config, &read(&path)?, &settings)
        } else {
            Tokenizer::new(&self.config, &read_text(&path)?, &settings)
        };
        tokenizer.map_err(unusable)
    }
}
