//! A model's `config.json`, which leaves out whatever equals the defaults of `transformers`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, parse_json};

/// The supported architectures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// SigLIP, and the SigLIP 2 models of a fixed resolution.
    Siglip,
    /// CLIP.
    Clip,
}

/// One of a model's two encoders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tower {
    /// The encoder of photos.
    Vision,
    /// The encoder of texts.
    Text,
}

impl std::str::FromStr for Tower {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "vision" => Ok(Self::Vision),
            "text" => Ok(Self::Text),
            _ => Err(Error(format!("its towers are \"vision\" and \"text\", not {name:?}"))),
        }
    }
}

/// The nonlinear function between the two linear layers of a feed-forward block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// x Φ(x), where Φ is the normal distribution function.
    Gelu,
    /// The approximation of GELU by a hyperbolic tangent.
    TanhGelu,
    /// x sigmoid(1.702 x).
    QuickGelu,
}

/// The sizes of one tower's transformer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TransformerConfig {
    pub width: usize,
    pub hidden_width: usize,
    pub layers: usize,
    pub heads: usize,
    pub activation: Activation,
    pub epsilon: f32,
}

/// The checked configuration of a supported model.
#[derive(Clone, Debug)]
pub struct Config {
    /// The architecture.
    pub family: Family,
    /// The height and width of the vision tower's input, in pixels.
    pub image_size: usize,
    /// The number of tokens to which each text is padded or cut.
    pub text_length: usize,
    /// The number of distinct tokens.
    pub vocabulary_size: usize,
    pub(crate) patch_size: usize,
    pub(crate) vision: TransformerConfig,
    pub(crate) text: TransformerConfig,
    /// The token at which CLIP reads a text's embedding. If there is none, it is the highest token.
    pub(crate) end_token: Option<u32>,
    embedding_size: usize,
}

/// This bounds the length of every dot product, on which the kernels' integer sums rely.
const MAX_WIDTH: usize = 1 << 16;

impl Config {
    /// Reads `config.json`, and refuses a model that this crate cannot run.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let root: Value = parse_json("config.json", json)?;
        let family = family(&root)?;
        let (vision, text) = (Section::tower(&root, "vision"), Section::tower(&root, "text"));
        let (text_sizes, patch_size, vocabulary_size, text_length) = match family {
            Family::Siglip => ([768, 3072, 12], 16, 32_000, 64),
            Family::Clip => ([512, 2048, 8], 32, 49_408, 77),
        };
        let vision_transformer = vision.transformer(family, [768, 3072, 12])?;
        let text_transformer = text.transformer(family, text_sizes)?;
        let embedding_size = match family {
            Family::Siglip => text.size("projection_size", text_transformer.width, MAX_WIDTH)?,
            Family::Clip => Section { prefix: String::new(), fields: &root }.size(
                "projection_dim",
                512,
                MAX_WIDTH,
            )?,
        };
        if family == Family::Siglip && embedding_size != vision_transformer.width {
            return Err(Error("its two towers give embeddings of different sizes".into()));
        }
        if vision.size("num_channels", 3, MAX_WIDTH)? != 3 {
            return Err(Error("its vision tower does not take three colour channels".into()));
        }
        if vision.fields["vision_use_head"] == false {
            return Err(Error("its vision tower has no head to give embeddings".into()));
        }
        let image_size = vision.size("image_size", 224, 2048)?;
        // Early CLIP configurations wrongly give 2 as the end token, and `transformers` allows for it.
        let end_token = text.fields["eos_token_id"].as_u64().unwrap_or(49_407);
        Ok(Self {
            family,
            image_size,
            text_length: text.size("max_position_embeddings", text_length, 4096)?,
            vocabulary_size: text.size("vocab_size", vocabulary_size, 1 << 20)?,
            patch_size: vision.size("patch_size", patch_size, image_size.min(128))?,
            vision: vision_transformer,
            text: text_transformer,
            end_token: u32::try_from(end_token).ok().filter(|&token| token != 2),
            embedding_size,
        })
    }

    /// The number of values in an embedding.
    pub fn embedding_size(&self) -> usize {
        self.embedding_size
    }
}

fn family(root: &Value) -> Result<Family, Error> {
    const SUPPORTED: &str = "only models of the types \"siglip\" and \"clip\" are supported";
    let family = match root["model_type"].as_str() {
        Some("siglip") => Family::Siglip,
        Some("clip") => Family::Clip,
        Some(other) => return Err(Error(format!("its type is {other:?}, and {SUPPORTED}"))),
        None => return Err(Error(format!("its config.json has no model_type, and {SUPPORTED}"))),
    };
    if let Some(class) = root["architectures"][0].as_str()
        && ["ForImageClassification", "VisionModel", "TextModel"]
            .iter()
            .any(|part| class.contains(part))
    {
        return Err(Error(format!("it is a {class}, which has only one of the two towers")));
    }
    if !root["quantization_config"].is_null() {
        return Err(Error("its weights are quantised, and only floats are supported".into()));
    }
    Ok(family)
}

/// An object in `config.json`, with the prefix that names its fields in messages.
struct Section<'a> {
    prefix: String,
    fields: &'a Value,
}

impl<'a> Section<'a> {
    /// In early CLIP configurations, `text_config_dict` overrides the whole of `text_config`.
    fn tower(root: &'a Value, tower: &str) -> Self {
        let early = format!("{tower}_config_dict");
        let key = if root[&early].is_object() { early } else { format!("{tower}_config") };
        Self { fields: &root[&key], prefix: key + "." }
    }

    fn refuse(&self, key: &str, expected: &str) -> Error {
        Error(format!("its {}{key} is {}, and must be {expected}", self.prefix, self.fields[key]))
    }

    fn size(&self, key: &str, default: usize, most: usize) -> Result<usize, Error> {
        let value = &self.fields[key];
        let size = if value.is_null() { Some(default as u64) } else { value.as_u64() };
        size.filter(|size| (1..=most as u64).contains(size))
            .map(|size| size as usize)
            .ok_or_else(|| self.refuse(key, &format!("a whole number from 1 to {most}")))
    }

    fn transformer(
        &self,
        family: Family,
        defaults: [usize; 3],
    ) -> Result<TransformerConfig, Error> {
        let [width, hidden_width, heads] = defaults;
        let (activation, epsilon) = match family {
            Family::Siglip => (Activation::TanhGelu, 1e-6),
            Family::Clip => (Activation::QuickGelu, 1e-5),
        };
        let width = self.size("hidden_size", width, MAX_WIDTH)?;
        let heads = self.size("num_attention_heads", heads, MAX_WIDTH)?;
        if width % heads != 0 {
            return Err(self.refuse("num_attention_heads", &format!("a divisor of {width}")));
        }
        let activation = match self.fields["hidden_act"].as_str() {
            None => activation,
            Some("gelu") => Activation::Gelu,
            Some("gelu_pytorch_tanh" | "gelu_new" | "gelu_fast") => Activation::TanhGelu,
            Some("quick_gelu") => Activation::QuickGelu,
            Some(_) => return Err(self.refuse("hidden_act", "a form of GELU")),
        };
        Ok(TransformerConfig {
            width,
            hidden_width: self.size("intermediate_size", hidden_width, MAX_WIDTH)?,
            layers: self.size("num_hidden_layers", 12, 256)?,
            heads,
            activation,
            epsilon: self.fields["layer_norm_eps"].as_f64().unwrap_or(epsilon) as f32,
        })
    }
}
