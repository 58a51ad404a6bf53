//! From a text to the tokens that the text tower takes.

mod sentencepiece;

use serde_json::Value;
use tokenizers::{EncodeOptions, Override, TruncationParams};

use crate::{Config, Error, Family, parse_json};

/// The tokens of one text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tokens {
    /// Exactly [`Config::text_length`] tokens, with the padding.
    pub ids: Vec<u32>,
    /// Whether the text was too long, so that its end was left out.
    pub is_cut: bool,
}

/// A model's own tokenizer.
pub struct Tokenizer {
    tokenizer: tokenizers::Tokenizer,
    length: usize,
    padding: u32,
    lowers_case: bool,
    drops_punctuation: bool,
}

impl Tokenizer {
    /// Takes the texts of `tokenizer.json` and `tokenizer_config.json`. The second may be `{}`.
    pub fn new(config: &Config, definition: &str, settings: &str) -> Result<Self, Error> {
        let tokenizer = tokenizers::from_str(definition.trim_start_matches('\u{feff}'))
            .map_err(|error| Error(format!("its tokenizer.json cannot be read ({error})")))?;
        let settings: Value = parse_json("tokenizer_config.json", settings)?;
        let is_siglip = config.family == Family::Siglip;
        let default_padding = if is_siglip { "</s>" } else { "<|endoftext|>" };
        let token = &settings["pad_token"];
        let token = token.as_str().or(token["content"].as_str()).unwrap_or(default_padding);
        let padding = tokenizer
            .token_to_id(token)
            .ok_or_else(|| Error(format!("its tokenizer lacks its padding token {token:?}")))?;
        let class = settings["tokenizer_class"].as_str().unwrap_or("SiglipTokenizer");
        Ok(Self {
            tokenizer,
            length: config.text_length,
            padding,
            // SigLIP 2 was trained on lower case too, but its tokenizer.json does not lower it.
            lowers_case: is_siglip && settings["do_lower_case"] != false,
            // SigLIP's tokenizer.json keeps "/", "<" and ">", which its training and `transformers` drop.
            drops_punctuation: is_siglip && class.starts_with("SiglipTokenizer"),
        })
    }

    /// Takes `spiece.model` in place of `tokenizer.json`, which `transformers` does not save for SigLIP.
    pub fn from_sentencepiece(
        config: &Config,
        model: &[u8],
        settings: &str,
    ) -> Result<Self, Error> {
        Self::new(config, &sentencepiece::definition(model)?, settings)
    }

    /// Tokenises a text, and pads or cuts it to the length that the model was trained on.
    pub fn encode(&self, text: &str) -> Result<Tokens, Error> {
        let mut text = if self.lowers_case { text.to_lowercase() } else { text.to_owned() };
        if self.drops_punctuation {
            text.retain(|character| !character.is_ascii_punctuation());
        }
        let mut ids = self.first_tokens(&text, self.length + 1)?;
        let is_cut = ids.len() > self.length;
        if is_cut {
            ids = self.first_tokens(&text, self.length)?;
        }
        ids.resize(self.length, self.padding);
        Ok(Tokens { ids, is_cut })
    }

    /// At most `max_length` tokens, which include the start and end tokens.
    fn first_tokens(&self, text: &str, max_length: usize) -> Result<Vec<u32>, Error> {
        let (mut options, mut truncation) = (EncodeOptions::default(), TruncationParams::default());
        truncation.max_length = max_length;
        (options.padding, options.truncation) = (Override::Off, Override::With(truncation));
        let encodings = self.tokenizer.encode(text, &options).wait();
        let encodings =
            encodings.map_err(|error| Error(format!("its tokenizer failed ({error})")))?;
        Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
    }
}
