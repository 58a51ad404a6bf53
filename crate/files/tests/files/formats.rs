use zeroshot_files::{File, Purpose};

use crate::{LABELS, fixtures, matrix, open};

#[test]
fn every_format_gives_the_same_matrix() {
    let alone = fixtures("matrix").into_iter().chain(fixtures("table")).map(|name| (name, None));
    let picked = fixtures("all").into_iter().map(|name| (name, Some("matrix")));
    for (name, pick) in alone.chain(picked) {
        let array = open(&name).array(pick).unwrap();
        assert_eq!((array.shape, array.values), (vec![6, 4], matrix()), "{name}");
    }
}

#[test]
fn three_axes_in_fortran_order_come_out_last_fastest() {
    let array = open("cube-fortran.npy").array(None).unwrap();
    assert_eq!((array.shape, array.values), (vec![2, 3, 4], matrix()));
    assert_eq!(array.element, "float16");
}

#[test]
fn every_integer_type_keeps_its_sign() {
    let file = open("integers.npz");
    assert_eq!(file.outlines().len(), 16);
    for outline in file.outlines() {
        let least = if outline.name.contains('i') { -60.0 } else { 0.0 };
        let expected = LABELS.map(|label| least + 60.0 * label.parse::<f32>().unwrap());
        assert_eq!(file.array(Some(&outline.name)).unwrap().values, expected, "{outline:?}");
    }
}

#[test]
fn every_format_gives_the_same_labels() {
    let alone = fixtures("labels").into_iter().chain(fixtures("table")).map(|name| (name, None));
    let picked = fixtures("all").into_iter().map(|name| (name, Some("labels")));
    let numbers =
        |items: &[&str]| items.iter().map(|item| item.parse().unwrap()).collect::<Vec<f64>>();
    for (name, pick) in alone.chain(picked) {
        let items = open(&name).list(pick, Purpose::Labels, &[6]).unwrap().items;
        let items: Vec<&str> = items.iter().map(String::as_str).collect();
        assert_eq!(numbers(&items), numbers(&LABELS), "{name}");
    }
}

#[test]
fn every_format_gives_the_same_names() {
    let alone = fixtures("names").into_iter().map(|name| (name, None));
    for (name, pick) in alone.chain([("all-dict.pt".into(), Some("more.names"))]) {
        let list = open(&name).list(pick, Purpose::Names, &[3]).unwrap();
        assert_eq!(list.items, ["cat", "émeu", "hot dog"], "{name}");
    }
}

#[test]
fn json_keeps_prompts_under_their_classes() {
    let json = br#"{"pets": {"dog": ["a dog", "a pup"], "cat": ["a cat"]}}"#;
    let list =
        File::open("a.json", json.to_vec()).unwrap().list(None, Purpose::Texts, &[3]).unwrap();
    assert_eq!(list.items, ["a dog", "a pup", "a cat"]);
    assert_eq!(list.groups, [("dog".into(), 2), ("cat".into(), 1)]);
}

#[test]
fn json_may_number_its_names() {
    for json in [r#"{"1": "dog", "0": "cat"}"#, r#"{"dog": 1, "cat": 0}"#] {
        let file = File::open("a.json", json.as_bytes().to_vec()).unwrap();
        assert_eq!(file.list(None, Purpose::Names, &[2]).unwrap().items, ["cat", "dog"]);
    }
}

#[test]
fn the_hash_is_sha_256() {
    // The first example of FIPS 180.
    let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(File::open("a.txt", b"abc".to_vec()).unwrap().sha256().unwrap(), expected);
}
