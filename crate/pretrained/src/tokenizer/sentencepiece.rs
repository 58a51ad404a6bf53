//! Rewrites SigLIP's `spiece.model` as a `tokenizer.json`, as the converter of `transformers` does.

use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use serde_json::{Value, json};

use crate::Error;

/// The fields of SentencePiece's `ModelProto` that encoding needs.
#[derive(Message)]
struct Model {
    #[prost(message, repeated, tag = "1")]
    pieces: Vec<Piece>,
    #[prost(message, required, tag = "2")]
    trainer: Trainer,
    #[prost(message, required, tag = "3")]
    normalizer: Normalizer,
}

#[derive(Message)]
struct Piece {
    #[prost(string, tag = "1")]
    text: String,
    #[prost(float, tag = "2")]
    score: f32,
}

#[derive(Message)]
struct Trainer {
    #[prost(int32, optional, tag = "3")]
    model_type: Option<i32>,
    #[prost(bool, tag = "35")]
    byte_fallback: bool,
}

#[derive(Message)]
struct Normalizer {
    #[prost(bytes, tag = "2")]
    character_map: Vec<u8>,
}

const UNIGRAM: i32 = 1;

pub(super) fn definition(bytes: &[u8]) -> Result<String, Error> {
    let Model { pieces, trainer, normalizer } = Model::decode(bytes)
        .map_err(|error| Error(format!("its spiece.model cannot be read ({error})")))?;
    let id = |text: &str| pieces.iter().position(|piece| piece.text == text);
    let (Some(end), Some(unknown), UNIGRAM) =
        (id("</s>"), id("<unk>"), trainer.model_type.unwrap_or(UNIGRAM))
    else {
        return Err(Error(
            "its spiece.model is not SigLIP's kind, so it needs a tokenizer.json".into(),
        ));
    };

    let mut normalizers = vec![
        json!({ "type": "Replace", "pattern": { "Regex": r"\s+" }, "content": " " }),
        json!({ "type": "Strip", "strip_left": true, "strip_right": true }),
    ];
    if !normalizer.character_map.is_empty() {
        let map = BASE64_STANDARD.encode(normalizer.character_map);
        normalizers.insert(0, json!({ "type": "Precompiled", "precompiled_charsmap": map }));
    }
    let [first, second] = ["A", "B"].map(|id| json!({ "Sequence": { "id": id, "type_id": 0 } }));
    let ending = json!({ "SpecialToken": { "id": "</s>", "type_id": 0 } });
    let vocabulary: Value = pieces.iter().map(|piece| json!([piece.text, piece.score])).collect();
    let definition = json!({
        "version": "1.0",
        "added_tokens": [],
        "normalizer": { "type": "Sequence", "normalizers": normalizers },
        "pre_tokenizer": { "type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": true },
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [first, ending],
            "pair": [first, ending, second, ending],
            "special_tokens": { "</s>": { "id": "</s>", "ids": [end], "tokens": ["</s>"] } },
        },
        "model": { "type": "Unigram", "unk_id": unknown, "vocab": vocabulary, "byte_fallback": trainer.byte_fallback },
    });
    Ok(definition.to_string())
}
