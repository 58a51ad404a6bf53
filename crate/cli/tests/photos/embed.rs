use std::fs;

use serde_json::Value;

use crate::{Desk, PHOTOS, cosine};

const EMBED: &str = "embed --model siglip --photos pets --out pets.npz";

fn pets() -> Desk {
    let desk = Desk::new();
    desk.photo("pets/loose.gif", "plain.gif");
    desk.photo("pets/cat/été 猫.jpg", "png-named.jpg");
    desk.photo("pets/dog/old/no-extension", "cmyk.jpg");
    desk
}

#[test]
fn a_folder_gives_its_photos_and_lists_what_was_skipped() {
    let desk = pets();
    desk.photo("pets/.hidden.png", "plain.png");
    desk.photo("pets/dog/thumbnails/small.png", "plain.png");
    desk.write("pets/notes.jpg", "not a photo");
    desk.write("pets/cat/cut.png", &fs::read(format!("{PHOTOS}/plain.png")).unwrap()[..200]);
    desk.run(EMBED).expect(
        0,
        &[
            "Skipped cat/cut.png: ",
            "Skipped notes.jpg: ",
            "3 embedded (0 from the cache), 2 skipped",
        ],
    );
    let files = desk.array("pets.npz", "files", |entry| entry.texts().unwrap());
    assert_eq!(files, ["cat/été 猫.jpg", "dog/old/no-extension", "loose.gif"]);

    desk.photo("one/a.jpg", "cmyk.jpg");
    fs::remove_dir_all(desk.path("cache")).unwrap();
    desk.run("embed --model siglip --photos one --out one.npz --threads 1").expect(0, &[]);
    let rows = desk.rows("pets.npz", "images");
    assert_eq!((rows.len(), &rows[1]), (3, &desk.rows("one.npz", "images")[0]));
    assert_ne!(rows[0], rows[1]);
}

#[test]
fn the_cache_follows_the_content_of_the_photo_and_of_the_model() {
    let desk = pets();
    desk.run(EMBED).expect(0, &["(0 from"]);
    let first = desk.rows("pets.npz", "images");
    fs::rename(desk.path("pets/loose.gif"), desk.path("pets/moved.gif")).unwrap();
    desk.run(EMBED).expect(0, &["(3 from"]);
    assert_eq!(desk.rows("pets.npz", "images"), first);

    // A full disk or a crash can leave a file of the cache cut short.
    let pattern = format!("{}/embeddings/*/*/*", desk.path("cache").display());
    fs::write(glob::glob(&pattern).unwrap().next().unwrap().unwrap(), [0; 16]).unwrap();
    desk.run(EMBED).expect(0, &["(2 from"]);
    assert_eq!(desk.rows("pets.npz", "images"), first);

    desk.photo("pets/moved.gif", "grey.png");
    desk.run(EMBED).expect(0, &["(2 from"]);
    let mut weights = fs::read(desk.path("siglip/model.safetensors")).unwrap();
    *weights.last_mut().unwrap() ^= 0x80;
    desk.write("siglip/model.safetensors", weights);
    desk.run(EMBED).expect(0, &["(0 from"]);
}

#[test]
fn a_cache_that_cannot_be_written_costs_no_results() {
    let desk = pets();
    desk.write("cache", "a file where the folder should be");
    desk.run(EMBED).expect(0, &["could not be kept in", "3 embedded"]);
}

#[test]
fn each_line_matches_transformers_and_a_long_one_is_marked() {
    let desk = Desk::new();
    // This is how `save_pretrained` leaves a SigLIP model.
    fs::remove_file(desk.path("siglip/tokenizer.json")).unwrap();
    for model in ["siglip", "clip"] {
        let reference = fs::read(desk.path(&format!("{model}/reference.json"))).unwrap();
        let mut reference: Value = serde_json::from_slice(&reference).unwrap();
        let texts: Vec<String> = serde_json::from_value(reference["texts"].take()).unwrap();
        desk.write("texts.txt", format!("\u{feff}{}\r\n\r\n", texts.join("\r\n")));
        let line = format!("embed --model {model} --texts texts.txt --out texts.npz");
        desk.run(&line).expect(0, &["Line 4 is blank", "Line 6 was cut", "6 embedded (0 from"]);
        let expected: Vec<Vec<f32>> =
            serde_json::from_value(reference["text_embeddings"].take()).unwrap();
        let found = desk.rows("texts.npz", "prompts");
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(&expected).all(|(a, b)| cosine(a, b) > 0.9995));

        desk.write("texts.txt", texts.join("\n") + "\na new one");
        desk.run(&line).expect(0, &["7 embedded (6 from"]);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause_and_spoils_no_earlier_result() {
    let desk = pets();
    desk.write("pets.npz", "an earlier result");
    desk.write("documents/a.txt", "words");
    desk.write("empty.txt", "\n");
    fs::remove_file(desk.path("clip/model-00002-of-00002.safetensors")).unwrap();
    let weights = fs::read(desk.path("siglip/model.safetensors")).unwrap();
    desk.write("siglip/model.safetensors", &weights[..weights.len() - 1]);
    for (line, cause) in [
        ("--photos nowhere", "nowhere: It cannot be read as a folder"),
        ("--photos documents --model siglip", "None of its files is a photo"),
        ("--texts empty.txt", "empty.txt: The file has no text."),
        ("--photos pets --model documents", "documents: The folder has no config.json."),
        ("--photos pets --model ./nowhere", "neither a folder nor a name on the hub"),
        ("--photos pets --model clip", "has no model-00002-of-00002.safetensors"),
        ("--photos pets --model siglip", "model.safetensors: The file is truncated"),
        ("--photos pets", "google/siglip-base-patch16-224: Its config.json is not downloaded"),
        ("--photos pets --texts empty.txt", "cannot be used with"),
    ] {
        desk.run(&format!("embed --out pets.npz {line}")).expect(2, &[cause]);
    }
    assert_eq!(fs::read(desk.path("pets.npz")).unwrap(), b"an earlier result");
    for out in ["nowhere/pets.npz", "pets"] {
        desk.run(&format!("embed --photos pets --out {out}")).expect(2, &["It cannot be written"]);
    }
}
