//! Seeded properties: any table is read back, and no damage makes a reader panic or swell.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use zeroshot_files::{Entry, File};

use crate::memory::watched;
use crate::{bytes, fixtures, numbers};

#[test]
fn any_table_is_read_back() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..2000 {
        let (rows, width) = (random.random_range(3..9), random.random_range(2..7));
        let values: Vec<f32> = (0..rows * width).map(|_| random.random_range(-2.0..2.0)).collect();
        let delimiter = *[",", ";", "\t", " ", "  "].choose(&mut random).unwrap();
        let end = *["\n", "\r\n", "\r", "\n\n"].choose(&mut random).unwrap();
        let [has_heading, has_index, has_commas, has_mark, is_scientific] =
            random.random::<[bool; 5]>();
        let spell = |value: &f32| {
            let text = if is_scientific { format!("{value:e}") } else { value.to_string() };
            if has_commas && delimiter != "," { text.replace('.', ",") } else { text }
        };
        let line = |index: String, cells: Vec<String>| {
            [vec![index; has_index.into()], cells].concat().join(delimiter) + end
        };
        let mut text = String::from(if has_mark { "\u{feff}" } else { "" });
        if has_heading {
            text += &line("id".into(), (0..width).map(|column| format!("d{column}")).collect());
        }
        for (at, row) in values.chunks(width).enumerate() {
            text += &line(at.to_string(), row.iter().map(spell).collect());
        }
        let found =
            File::open("a.txt", text.clone().into_bytes()).and_then(|file| numbers(&file, None));
        assert_eq!(found, Ok(values), "{text:?}");
    }
}

fn damage(bytes: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let (at, other) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
    let length = random.random_range(1..12).min(bytes.len() - at.max(other));
    match random.random_range(0..5) {
        0 => bytes[at] = random.random(),
        1 => bytes[at] = *b"09-,;\"\n ([{".choose(random).unwrap(),
        2 => bytes[at..at + length].fill(if random.random() { 0 } else { 0xff }),
        3 => bytes.copy_within(other..other + length, at),
        _ => drop(bytes.splice(at..at, bytes[other..other + length].to_vec())),
    }
}

#[test]
fn a_damaged_file_gives_a_whole_array_or_an_error_that_names_it() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(2), [0; 2]);
    for name in fixtures("") {
        let whole = bytes(&name);
        for _ in 0..200 {
            let mut bytes = whole.clone();
            (0..random.random_range(1..4)).for_each(|_| damage(&mut bytes, &mut random));
            let (results, largest) = watched(|| read_all(&name, bytes.clone()));
            assert!(largest < 1 << 27, "{name} took {largest} bytes as {bytes:?}");
            results.into_iter().for_each(|is_read| counts[usize::from(is_read)] += 1);
        }
    }
    assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
}

fn read_all(name: &str, bytes: Vec<u8>) -> Vec<bool> {
    let file = match File::open(name, bytes) {
        Ok(file) => file,
        Err(error) => {
            assert!(error.to_string().starts_with(name));
            return vec![false];
        }
    };
    let read = |entry: &Entry| {
        let counts = [entry.numbers().map(|own| own.len()), entry.texts().map(|own| own.len())];
        assert!(
            counts.iter().flatten().all(|&count| count == entry.shape.iter().product::<usize>()),
            "{name}"
        );
        counts.map(|count| count.is_ok())
    };
    file.entries().iter().flat_map(read).collect()
}
