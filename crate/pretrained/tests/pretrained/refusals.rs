use std::fs;

use serde_json::{Value, json};
use zeroshot_pretrained::{
    Checkpoint, Config, Cpu, Error, Piece, Tower, VisionEncoder, WEIGHTS_FILE, Weights,
    header_length, shard_names,
};

use crate::models::{config, path, pieces, text};

#[track_caller]
fn assert_says<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(words), "{message}");
}

fn siglip_file() -> Vec<u8> {
    fs::read(path("siglip", WEIGHTS_FILE)).unwrap()
}

fn plan(config: &Config, file: &[u8]) -> Result<Vec<Piece>, Error> {
    let mut checkpoint = Checkpoint::default();
    checkpoint.add_file(WEIGHTS_FILE, file)?;
    checkpoint.pieces(config, Tower::Vision)
}

#[test]
fn an_unsupported_model_is_refused_by_its_configuration_alone() {
    let siglip = |key: &str, value: Value| json!({ "model_type": "siglip", key: value });
    for (json, words) in [
        (json!({ "model_type": "bert" }), "its type is \"bert\""),
        (json!({ "model_type": "siglip2" }), "its type is \"siglip2\""),
        (json!([]), "has no model_type"),
        (
            siglip("architectures", json!(["SiglipForImageClassification"])),
            "only one of the two towers",
        ),
        (siglip("quantization_config", json!({})), "quantised"),
        (
            siglip("text_config", json!({ "hidden_act": "relu" })),
            "text_config.hidden_act is \"relu\"",
        ),
        (siglip("vision_config", json!({ "patch_size": 0 })), "vision_config.patch_size is 0"),
        (siglip("vision_config", json!({ "num_attention_heads": 7 })), "a divisor of 768"),
        (siglip("vision_config", json!({ "hidden_size": 24 })), "different sizes"),
    ] {
        assert_says(Config::parse(&json.to_string()), words);
    }
    assert_says(Config::parse("<html>"), "config.json cannot be read");
}

#[test]
fn missing_settings_are_the_defaults_of_transformers() {
    for (family, expected) in [("siglip", [224, 64, 32_000, 768]), ("clip", [224, 77, 49_408, 512])]
    {
        let config = Config::parse(&json!({ "model_type": family }).to_string()).unwrap();
        let found = [
            config.image_size,
            config.text_length,
            config.vocabulary_size,
            config.embedding_size(),
        ];
        assert_eq!(found, expected);
    }
}

#[test]
fn weights_that_do_not_fit_are_refused_by_their_header_alone() {
    let file = siglip_file();
    let header = &file[..header_length(&file).unwrap() as usize];
    assert!(plan(&config("siglip"), header).is_ok());
    assert_says(plan(&config("siglip"), &header[..100]), "cut short");
    assert_says(plan(&config("clip"), header), "but config.json implies [42, 3, 7, 7]");

    let deeper = text("siglip", "config.json")
        .replace("\"num_hidden_layers\": 2", "\"num_hidden_layers\": 3");
    assert_says(
        plan(&Config::parse(&deeper).unwrap(), header),
        "layers.2.layer_norm1.weight is missing",
    );
    let integers = String::from_utf8_lossy(&header[8..]).replace("F32", "I32");
    assert_says(plan(&config("siglip"), &[&header[..8], integers.as_bytes()].concat()), "type I32");

    assert_says(header_length(b"version https://git-lfs.github.com/spec/v1"), "git lfs pull");
    assert_says(header_length(b"<!doctype html>"), "not in the safetensors format");
    assert_says(shard_names(r#"{"weight_map": {"a": "../b"}}"#), "outside the model's folder");
}

#[test]
fn damaged_downloads_and_stored_pieces_are_refused() {
    let (config, file) = (config("siglip"), siglip_file());
    let piece = &plan(&config, &file).unwrap()[0];
    let mut bytes = file[piece.start as usize..piece.end as usize].to_vec();
    assert!(bytes.len() < file.len() * 2 / 3, "a tower's range leaves out the other tower");
    assert_says(piece.round(&bytes[1..]), "bytes for the range");
    bytes[..4].copy_from_slice(&f32::INFINITY.to_le_bytes());
    assert_says(piece.round(&bytes), "is not finite");

    let mut stored = pieces("clip", Tower::Vision);
    let mut weights = Weights::default();
    assert_says(weights.add(&stored[0][..500]), "damaged");
    *stored[0].last_mut().unwrap() ^= 1;
    assert_says(weights.add(&stored[0]), "damaged");
    weights.add(&stored[1]).unwrap();
    assert_says(
        VisionEncoder::new(&crate::models::config("clip"), weights, Cpu::new()),
        "lack all or part of",
    );
}
