//! A model's files, its rounded weights and its two towers.

use serde_json::json;
use wasm_bindgen::prelude::*;
use zeroshot_photos::Preprocessor;
use zeroshot_pretrained::{
    Checkpoint, Config, Cpu, TextEncoder, Tokenizer, Tower, VisionEncoder, Weights,
};

/// The number of bytes before the tensors of a safetensors file, from its first 8.
#[wasm_bindgen(js_name = headerLength)]
pub fn header_length(first_bytes: &[u8]) -> Result<f64, JsError> {
    Ok(zeroshot_pretrained::header_length(first_bytes)? as f64)
}

/// The files that the index of a sharded model lists.
#[wasm_bindgen(js_name = shardNames)]
pub fn shard_names(index: &str) -> Result<Vec<String>, JsError> {
    Ok(zeroshot_pretrained::shard_names(index)?)
}

/// A model, and as much of it as has been loaded.
#[wasm_bindgen]
pub struct Model {
    config: Config,
    checkpoint: Checkpoint,
    tokenizer: Option<Tokenizer>,
    weights: Weights,
    vision: Option<VisionEncoder<Cpu>>,
    text: Option<TextEncoder<Cpu>>,
}

/// The tokens of a text.
#[wasm_bindgen(getter_with_clone)]
pub struct Tokens {
    /// The ids, padded to the model's length.
    pub ids: Vec<u32>,
    /// Whether the text was too long, and lost its end.
    #[wasm_bindgen(js_name = isCut)]
    pub is_cut: bool,
}

#[wasm_bindgen]
impl Model {
    /// Reads a `config.json`, and throws if the model is not supported.
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str) -> Result<Self, JsError> {
        let (config, checkpoint, weights) =
            (Config::parse(config)?, Checkpoint::default(), Weights::default());
        Ok(Self { config, checkpoint, tokenizer: None, weights, vision: None, text: None })
    }

    /// The number of dimensions of an embedding.
    pub fn width(&self) -> usize {
        self.config.embedding_size()
    }

    /// Throws unless the image settings can be followed, and give the size that the network takes.
    #[wasm_bindgen(js_name = checkPreprocessor)]
    pub fn check_preprocessor(&self, preprocessor: &str) -> Result<(), JsError> {
        let (size, side) = (Preprocessor::from_json(preprocessor)?.size(), self.config.image_size);
        if size == [side; 2] {
            return Ok(());
        }
        Err(JsError::new(&format!(
            "its image settings give {} × {} pixels, but its network takes {side} × {side}",
            size[1], size[0]
        )))
    }

    /// Reads a `tokenizer.json` and a `tokenizer_config.json`.
    #[wasm_bindgen(js_name = setTokenizer)]
    pub fn set_tokenizer(&mut self, tokenizer: &str, config: &str) -> Result<(), JsError> {
        self.tokenizer = Some(Tokenizer::new(&self.config, tokenizer, config)?);
        Ok(())
    }

    /// Reads a `spiece.model`, which stands in for a missing `tokenizer.json`.
    #[wasm_bindgen(js_name = setSentencePiece)]
    pub fn set_sentencepiece(&mut self, model: &[u8], config: &str) -> Result<(), JsError> {
        self.tokenizer = Some(Tokenizer::from_sentencepiece(&self.config, model, config)?);
        Ok(())
    }

    /// Reads the header of one file of weights.
    #[wasm_bindgen(js_name = addHeader)]
    pub fn add_header(&mut self, file: &str, header: &[u8]) -> Result<(), JsError> {
        Ok(self.checkpoint.add_file(file, header)?)
    }

    /// Where the pieces of a tower lie in the files, as JSON.
    pub fn pieces(&self, tower: &str) -> Result<String, JsError> {
        let pieces = self.checkpoint.pieces(&self.config, tower.parse()?)?;
        let described = pieces.iter().map(|piece| {
            let rounded = piece.rounded_size();
            json!({ "file": piece.file, "start": piece.start, "end": piece.end, "rounded": rounded })
        });
        Ok(serde_json::to_string(&described.collect::<Vec<_>>())?)
    }

    /// Rounds the bytes of one of those pieces.
    pub fn round(&self, tower: &str, piece: usize, bytes: &[u8]) -> Result<Vec<u8>, JsError> {
        let pieces = self.checkpoint.pieces(&self.config, tower.parse()?)?;
        Ok(pieces
            .get(piece)
            .ok_or_else(|| JsError::new("There is no such piece."))?
            .round(bytes)?)
    }

    /// Adds a rounded piece to the tower that is being loaded.
    #[wasm_bindgen(js_name = addPiece)]
    pub fn add_piece(&mut self, rounded: &[u8]) -> Result<(), JsError> {
        Ok(self.weights.add(rounded)?)
    }

    /// Builds a tower from the pieces that were added.
    pub fn finish(&mut self, tower: &str) -> Result<(), JsError> {
        let (config, weights) = (&self.config, std::mem::take(&mut self.weights));
        match tower.parse()? {
            Tower::Vision => self.vision = Some(VisionEncoder::new(config, weights, Cpu::new())?),
            Tower::Text => self.text = Some(TextEncoder::new(config, weights, Cpu::new())?),
        }
        Ok(())
    }

    /// The tokens of a text.
    pub fn tokenize(&self, text: &str) -> Result<Tokens, JsError> {
        let tokens = loaded(&self.tokenizer)?.encode(text)?;
        Ok(Tokens { ids: tokens.ids, is_cut: tokens.is_cut })
    }

    /// The embedding of a photo's pixels.
    #[wasm_bindgen(js_name = embedPixels)]
    pub fn embed_pixels(&self, pixels: &[f32]) -> Result<Vec<f32>, JsError> {
        Ok(loaded(&self.vision)?.embed(pixels)?)
    }

    /// The embedding of a text's tokens.
    #[wasm_bindgen(js_name = embedTokens)]
    pub fn embed_tokens(&self, ids: &[u32]) -> Result<Vec<f32>, JsError> {
        Ok(loaded(&self.text)?.embed(ids)?)
    }
}

fn loaded<T>(part: &Option<T>) -> Result<&T, JsError> {
    part.as_ref().ok_or_else(|| JsError::new("That part of the model has not been loaded."))
}
