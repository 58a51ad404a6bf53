use zeroshot_pretrained::{Tokenizer, Tokens};

use crate::models::{NAMES, config, path, reference, text};

fn tokenizer(model: &str) -> Tokenizer {
    Tokenizer::new(
        &config(model),
        &text(model, "tokenizer.json"),
        &text(model, "tokenizer_config.json"),
    )
    .unwrap()
}

/// The texts have capitals, punctuation, characters outside the vocabulary, and too many words.
fn assert_tokens_match(model: &str, tokenizer: &Tokenizer) {
    let reference = reference(model);
    for (row, text) in reference["texts"].as_array().unwrap().iter().enumerate() {
        let ids = serde_json::from_value(reference["ids"][row].clone()).unwrap();
        let expected = Tokens { ids, is_cut: reference["is_cut"][row] == true };
        assert_eq!(tokenizer.encode(text.as_str().unwrap()).unwrap(), expected, "{model}: {text}");
    }
}

#[test]
fn tokens_match_transformers() {
    NAMES.iter().for_each(|model| assert_tokens_match(model, &tokenizer(model)));
}

#[test]
fn a_sentencepiece_model_gives_the_same_tokens() {
    let model = std::fs::read(path("siglip", "spiece.model")).unwrap();
    assert_tokens_match(
        "siglip",
        &Tokenizer::from_sentencepiece(&config("siglip"), &model, "{}").unwrap(),
    );
}

#[test]
fn a_text_is_marked_as_cut_only_when_it_loses_a_token() {
    let tokenizer = tokenizer("clip");
    // The start and end tokens take two of the 19 places.
    let [fits, cut] = [17, 18].map(|words| tokenizer.encode(&"cat ".repeat(words)).unwrap());
    assert_eq!((fits.is_cut, cut.is_cut), (false, true));
    assert_eq!(fits.ids, cut.ids);
}
