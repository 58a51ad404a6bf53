//! Compares pixels with those of `transformers`, and checks what is refused and how folders label.

use std::fs;
use std::path::{Path, PathBuf};

use zeroshot_photos::{Labels, Photo, Preprocessor, check_format, fill, is_ignored};

fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/reference/photos").join(name)
}

fn file(name: &str) -> Vec<u8> {
    fs::read(reference("files").join(name)).unwrap()
}

fn names() -> Vec<String> {
    let entries = fs::read_dir(reference("files")).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn reason(bytes: &[u8]) -> String {
    Photo::decode(bytes).err().expect("it is refused").to_string()
}

#[test]
fn every_form_of_photo_gives_the_pixels_of_transformers() {
    // Each number is about one step of an 8-bit channel, after normalising.
    for (model, step) in [("siglip", 2.0 / 255.0), ("clip", 3.8 / 255.0)] {
        let config = fs::read_to_string(reference(&format!("{model}.json"))).unwrap();
        let preprocessor = Preprocessor::from_json(&config).unwrap();
        let bytes = fs::read(reference(&format!("{model}.f32"))).unwrap();
        let all: Vec<f32> = bytes.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect();
        let [height, width] = preprocessor.size();
        assert_eq!(all.len(), names().len() * 3 * height * width);
        let mut faults = Vec::new();
        for (name, expected) in names().iter().zip(all.chunks(3 * height * width)) {
            let photo =
                Photo::decode(&file(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
            let pixels = preprocessor.pixels(&photo);
            let steps = pixels.iter().zip(expected).map(|(a, b)| (a - b).abs() / step);
            let mean = steps.sum::<f32>() / expected.len() as f32;
            if pixels.len() != expected.len() || mean > 0.15 {
                faults.push((name.clone(), mean));
            }
        }
        assert_eq!(faults, [], "{model}");
    }
}

#[test]
fn old_and_nested_settings_read_like_the_present_form() {
    let photo = Photo::decode(&file("plain.png")).unwrap();
    let pixels = |text: &str| Preprocessor::from_json(text).unwrap().pixels(&photo);
    let present = fs::read_to_string(reference("clip.json")).unwrap();
    let old = r#"{"feature_extractor_type": "CLIPFeatureExtractor", "size": 14, "crop_size": 12}"#;
    assert_eq!(pixels(old), pixels(&present));
    assert_eq!(pixels(&format!(r#"{{"image_processor": {present}}}"#)), pixels(&present));
}

#[test]
fn settings_that_cannot_be_followed_are_refused() {
    let clip = |rest: &str| format!(r#"{{"image_processor_type": "CLIPImageProcessor", {rest}}}"#);
    for (text, words) in [
        (r#"{"image_processor_type": "ViTImageProcessor"}"#.into(), "ViTImageProcessor is not"),
        ("<html>".into(), "cannot be read"),
        (clip(r#""do_center_crop": false"#), "no fixed size"),
        (clip(r#""size": 100"#), "must fit"),
        (clip(r#""size": 100000"#), "4096"),
        (clip(r#""image_std": 0"#), "image_std of 0"),
    ] {
        let message = Preprocessor::from_json(&text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_file_that_is_no_supported_photo_is_named() {
    for (bytes, words) in [
        (&b""[..], "empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        (b"\0\0\0\x18ftypavif\0\0\0\0", "AVIF"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0", "video"),
        (b"file,label\n", "not a JPEG"),
    ] {
        assert!(reason(bytes).contains(words), "{}", reason(bytes));
        assert_eq!(check_format(bytes).unwrap_err().to_string(), reason(bytes));
    }
}

#[test]
fn a_photo_that_is_cut_short_is_damaged() {
    for name in names().iter().filter(|name| name.starts_with("plain") || name.starts_with("prog"))
    {
        let bytes = file(name);
        assert!(reason(&bytes[..bytes.len() * 4 / 5]).contains("damaged"), "{name}");
    }
    // The end marker of a thumbnail in the metadata is not the photo's own.
    let plain = file("plain.jpg");
    let length = u16::try_from(plain.len() + 2).unwrap().to_be_bytes();
    let whole = [b"\xff\xd8\xff\xe5", &length[..], &plain, &plain[2..]].concat();
    assert!(Photo::decode(&[&whole, &b"a motion photo's video"[..]].concat()).is_ok());
    assert!(reason(&whole[..whole.len() - 100]).contains("cut short"));
}

#[test]
fn a_photo_past_the_limit_is_refused_from_its_header() {
    let mut bytes = file("plain.jpg");
    let frame = bytes.windows(2).position(|pair| pair == b"\xff\xc0").unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[0x4e, 0x20, 0x4e, 0x20]);
    assert_eq!(reason(&bytes), "It has 20000 × 20000 pixels, and the limit is 300 million.");
}

#[test]
fn a_thumbnail_is_upright_and_keeps_the_proportions() {
    let size = |name: &str| {
        Photo::decode(&Photo::decode(&file(name)).unwrap().thumbnail(28)).unwrap().size()
    };
    let sizes = ["plain.jpg", "turned-6.jpg", "long.png", "tiny.png"].map(size);
    assert_eq!(sizes, [[28, 19], [19, 28], [28, 1], [5, 3]]);
}

#[test]
fn hidden_files_and_thumbnails_are_ignored() {
    for path in [".DS_Store", "cat/._a.jpg", "cat/@eaDir/a.jpg/b.jpg", "Thumbnails", "a/Thumbs.db"]
    {
        assert!(is_ignored(path), "{path}");
    }
    for path in ["a.jpg", "thumbs up/a.jpg", "cat/thumbnails.jpg", "v1.2/a.jpg"] {
        assert!(!is_ignored(path), "{path}");
    }
}

#[test]
fn a_photo_is_labelled_by_its_own_folder() {
    let paths = ["x/Hot_dog/1.jpg", "2.jpg", "cafe\u{301}/3.jpg", "y/hot-dog/4.jpg", "misc/5.jpg"];
    let labelled = |classes: &[&str]| {
        Labels::from_folders(&paths, &classes.iter().map(|&c| c.into()).collect::<Vec<_>>())
    };
    let found = labelled(&[]).unwrap();
    assert_eq!(found.classes, ["cafe\u{301}", "Hot dog", "misc"]);
    assert_eq!(found.labels, [Some(1), None, Some(0), Some(1), Some(2)]);
    let hyphenated = Labels::from_folders(&["Soy-Milk/1.jpg"], &[]).unwrap();
    assert_eq!(hyphenated.classes, ["Soy Milk"]);

    let given = labelled(&["hot dog", "Café"]).unwrap();
    assert_eq!(given.labels, [Some(0), None, Some(1), Some(0), None]);
    assert_eq!(given.unmatched, ["misc"]);
    assert_eq!(labelled(&["sun", "moon"]).unwrap().labels, [None; 5]);
    assert!(labelled(&["Misc", "MISC"]).unwrap_err().to_string().contains("could mean"));
}

#[test]
fn a_name_fills_its_template() {
    let prompts = ["a {} or {}", "a {c}.", "a photo of"].map(|template| fill(template, "cat"));
    assert_eq!(prompts, ["a cat or cat", "a cat.", "a photo of cat"]);
}
