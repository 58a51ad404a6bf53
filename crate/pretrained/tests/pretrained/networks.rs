use zeroshot_pretrained::{Config, Cpu, TextEncoder, Tower, VisionEncoder};

use crate::models::{NAMES, assert_matches, config, ids, numbers, pixels, text, weights};

fn vision(model: &str) -> VisionEncoder {
    VisionEncoder::new(&config(model), weights(model, Tower::Vision), Cpu::new()).unwrap()
}

fn texts(model: &str) -> TextEncoder {
    TextEncoder::new(&config(model), weights(model, Tower::Text), Cpu::new()).unwrap()
}

#[test]
fn both_architectures_match_transformers() {
    for model in NAMES {
        assert_matches(
            model,
            "image_embeddings",
            &vision(model).embed(&pixels(&config(model))).unwrap(),
        );
        assert_matches(model, "text_embeddings", &texts(model).embed(&ids(model)).unwrap());
    }
}

#[test]
fn a_batch_gives_the_embeddings_of_single_inputs() {
    for model in NAMES {
        let pixels = pixels(&config(model));
        assert_eq!(
            vision(model).forward(&pixels).unwrap().values,
            vision(model).embed(&pixels).unwrap()
        );
        assert_matches(
            model,
            "text_embeddings",
            &texts(model).forward(&ids(model)).unwrap().values,
        );
    }
}

#[test]
fn the_scoring_gives_the_logits_of_transformers() {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    for model in NAMES {
        let scoring = weights(model, Tower::Text).scoring().unwrap();
        assert_eq!(scoring.bias.is_some(), model == "siglip");
        let size = config(model).embedding_size();
        let [images, texts] =
            ["image_embeddings", "text_embeddings"].map(|name| numbers(model, name));
        let pairs =
            images.chunks(size).flat_map(|image| texts.chunks(size).map(move |text| (image, text)));
        for ((image, text), logit) in pairs.zip(numbers(model, "logits")) {
            let cosine = dot(image, text) / (dot(image, image) * dot(text, text)).sqrt();
            assert!((scoring.scale * cosine + scoring.bias.unwrap_or(0.0) - logit).abs() < 1e-3);
        }
    }
}

#[test]
fn an_early_clip_configuration_gives_the_same_embeddings() {
    let mut json: serde_json::Value = serde_json::from_str(&text("clip", "config.json")).unwrap();
    json["text_config_dict"] = std::mem::replace(&mut json["text_config"], serde_json::json!({}));
    json["text_config_dict"]["eos_token_id"] = 2.into();
    let config = Config::parse(&json.to_string()).unwrap();
    let encoder = TextEncoder::new(&config, weights("clip", Tower::Text), Cpu::new()).unwrap();
    assert_matches("clip", "text_embeddings", &encoder.embed(&ids("clip")).unwrap());
}

#[test]
fn a_text_that_is_not_padded_to_the_full_length_is_refused() {
    let error = texts("siglip").embed(&ids("siglip")[..8]).unwrap_err();
    assert_eq!(error.to_string(), "it takes 32 tokens for each input, and was given 8");
}

#[test]
fn inputs_that_are_out_of_range_are_refused() {
    let error = texts("siglip").embed(&[70_000; 32]).unwrap_err();
    assert_eq!(error.to_string(), "its text tower has no token 70000");
    let mut pixels = pixels(&config("siglip"));
    pixels[5] = f32::NAN;
    assert!(vision("siglip").embed(&pixels).unwrap_err().to_string().contains("not finite"));
}
