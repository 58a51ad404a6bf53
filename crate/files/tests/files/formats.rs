use zeroshot_files::{File, Form};

use crate::{LABELS, entry, fixtures, matrix, numbers, open};

#[test]
fn every_format_gives_the_same_matrix() {
    let alone = fixtures("matrix").into_iter().chain(fixtures("table")).map(|name| (name, None));
    let picked = fixtures("all").into_iter().map(|name| (name, Some("matrix")));
    for (name, pick) in alone.chain(picked) {
        let file = open(&name);
        assert_eq!(numbers(&file, pick).unwrap(), matrix(), "{name}");
        assert!([&[6, 4][..], &[6]].contains(&&entry(&file, pick).shape[..]), "{name}");
    }
}

#[test]
fn three_axes_in_fortran_order_come_out_last_fastest() {
    let file = open("cube-fortran.npy");
    let cube = entry(&file, None);
    assert_eq!((&cube.shape[..], &*cube.element), (&[2, 3, 4][..], "float16"));
    assert_eq!(cube.numbers().unwrap(), matrix());
}

#[test]
fn every_integer_type_keeps_its_sign() {
    let file = open("integers.npz");
    let arrays: Vec<_> = file.entries().iter().filter(|entry| entry.form == Form::Array).collect();
    assert_eq!(arrays.len(), 16);
    for array in arrays {
        let least = if array.name.contains('i') { -60.0 } else { 0.0 };
        let expected = LABELS.map(|label| least + 60.0 * label.parse::<f32>().unwrap());
        assert_eq!(array.numbers().unwrap(), expected, "{}", array.name);
        assert_eq!(
            array.texts().unwrap(),
            expected.map(|value| value.to_string()),
            "{}",
            array.name
        );
    }
}

#[test]
fn every_format_gives_the_same_labels() {
    let tables = fixtures("table").into_iter().map(|name| (name, "label"));
    for (name, pick) in tables.chain(fixtures("all").into_iter().map(|name| (name, "labels"))) {
        assert_eq!(entry(&open(&name), Some(pick)).texts().unwrap(), LABELS, "{name}");
    }
}

#[test]
fn every_format_gives_the_same_names() {
    let names = ["cat", "émeu", "hot dog"];
    for (name, pick) in [
        ("names-unicode.npy", ""),
        ("names-bytes.npy", ""),
        ("names-benchmark.json", "pets"),
        ("names-pandas.csv", "name"),
        ("names-categories.feather", "name"),
        ("all-dict.pt", "more.names"),
    ] {
        assert_eq!(entry(&open(name), Some(pick)).texts().unwrap(), names, "{name}");
    }
    for name in ["all-zstd.parquet", "all-stream.arrow"] {
        assert_eq!(entry(&open(name), Some("labels")).categories, names, "{name}");
    }
}

#[test]
fn a_dictionary_of_lists_keeps_its_keys() {
    let json = br#"{"pets": {"dog": ["a dog", "a pup"], "cat": ["a cat"]}}"#;
    let file = File::open("a.json", json.to_vec()).unwrap();
    let pets = entry(&file, Some("pets"));
    assert_eq!(pets.texts().unwrap(), ["a dog", "a pup", "a cat"]);
    assert_eq!((pets.keys.join(" "), &pets.lengths[..]), ("dog cat".into(), &[2, 1][..]));
}

#[test]
fn the_hash_is_sha_256() {
    // The first example of FIPS 180.
    let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(File::open("a.txt", b"abc".to_vec()).unwrap().sha256().unwrap(), expected);
}
