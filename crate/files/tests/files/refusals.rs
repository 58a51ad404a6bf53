use zeroshot_files::File;

use crate::memory::watched;
use crate::{assert_says, bytes, fixtures, matrix, numbers, refusal};

/// Far less than any claim below, and more than the readers' buffers.
const LITTLE: usize = 1 << 20;

#[test]
fn what_is_no_plain_array_is_named() {
    for (name, pick, words) in [
        ("bad-object.npy", None, "object array"),
        ("all-compressed.npz", Some("ragged"), "It is an object array"),
        ("bad-structured.npy", None, "structured array"),
        ("bad-complex.npy", None, "\"<c8\""),
        ("bad-call.pt", None, "print\", and a pickle is never run"),
        ("names-unicode.npy", None, "holds text"),
    ] {
        assert_says(&refusal(name, bytes(name), pick), words);
    }
    assert_says(&refusal("a.h5", b"\x89HDF\r\n", None), "HDF5");
    assert_says(&refusal("a.npy", "version https://git-lfs.github.com", None), "Git LFS");
    assert_says(&refusal("a.npy", "", None), "empty");
}

#[test]
fn a_binary_file_that_is_cut_anywhere_is_called_truncated() {
    for name in [fixtures("matrix"), fixtures("all")].concat() {
        // These formats have no mark at their end, so some cuts leave a shorter file that is whole.
        if [".csv", ".tsv", ".txt", ".json", ".jsonl", "appended.npy", "stream.arrow"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            continue;
        }
        // The legacy file ends with either of its two storages.
        let (whole, is_legacy) = (bytes(&name), name.contains("legacy"));
        let pick = name.starts_with("all").then_some("matrix");
        for length in 1..whole.len() - if is_legacy { 30 + 8 * 7 } else { 0 } {
            assert_says(&refusal(&name, &whole[..length], pick), "truncated");
        }
    }
}

#[test]
fn a_file_that_was_written_twice_is_never_read_by_half() {
    for name in [fixtures("matrix"), fixtures("all")].concat() {
        let pick = name.starts_with("all").then_some("matrix");
        match File::open(&name, bytes(&name).repeat(2)).and_then(|file| numbers(&file, pick)) {
            Ok(found) => assert_eq!(found, matrix().repeat(2), "{name}"),
            Err(error)
                if [".csv", ".tsv", ".txt", ".json"].iter().any(|end| name.ends_with(end)) =>
            {
                assert_says(&error.to_string().to_lowercase(), "line");
            }
            Err(error) => assert_says(&error.to_string(), "Was something appended"),
        }
    }
}

#[test]
fn a_columnar_file_that_claims_too_much_is_refused_before_any_allocation() {
    // The length of the first compressed buffer comes just before the mark of an LZ4 frame.
    let mut feather = bytes("all-lz4.feather");
    let frame = feather.windows(4).position(|bytes| bytes == b"\x04\x22\x4d\x18").unwrap();
    feather[frame - 8..frame].copy_from_slice(&3_000_000_000_u64.to_le_bytes());
    let mut parquet = bytes("all-snappy.parquet");
    let end = parquet.len() - 4;
    parquet[end - 4..end].copy_from_slice(&90_000_000_u32.to_le_bytes());
    let stream = b"\xff\xff\xff\xff\0\0\0\x05".to_vec();
    for (name, bytes, words) in [
        ("a.feather", feather, "the limit is 268435456"),
        ("a.parquet", parquet, "truncated or damaged"),
        ("a.arrow", stream, "truncated"),
    ] {
        let (message, largest) = watched(|| refusal(name, bytes, Some("matrix")));
        assert_says(&message, words);
        assert!(largest < LITTLE, "{name}: {largest}");
    }
}

#[test]
fn a_false_claim_is_refused_before_any_allocation() {
    let header = r#"{"a":{"dtype":"F32","shape":[100000,768],"data_offsets":[0,307200000]}}"#;
    let tensors = [&(header.len() as u64).to_le_bytes(), header.as_bytes()].concat();
    for (name, bytes, words) in [
        ("a.npy", bytes("bad-claim.npy"), "needs 3072000000000 bytes from byte 128, and only 0"),
        ("a.pt", bytes("bad-expanded.pt"), "claims 10000000000 numbers and holds 1"),
        ("a.safetensors", tensors, "needs 307200000 bytes"),
        ("b.safetensors", b"\0\0\0\x04\0\0\0\0{}".to_vec(), "claims 67108864 of its 10 bytes"),
        ("b.npy", b"\x93NUMPY\x02\0\xff\xff\xff\x7f{".to_vec(), "claims 2147483647 bytes"),
    ] {
        let (message, largest) = watched(|| refusal(name, bytes, None));
        assert_says(&message, words);
        assert!(largest < LITTLE, "{name}: {largest}");
    }
}

/// An archive of one deflated member of `packed` bytes, that claims to unpack to `length`.
fn archive(packed: u32, length: u32) -> Vec<u8> {
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let member = [&b"\x14\0\0\0\x08\0"[..], &words(&[0, 0, packed, length, 5])].concat();
    let data = [b"PK\x03\x04", &member[..], b"a.npy", &vec![0; packed as usize]].concat();
    let directory = [b"PK\x01\x02\x14\0", &member[..], &[0; 14], b"a.npy"].concat();
    let end = words(&[0, 0x1_0001, directory.len() as u32, data.len() as u32]);
    [&data[..], &directory, b"PK\x05\x06", &end, &[0; 2]].concat()
}

#[test]
fn an_archive_that_unpacks_too_far_is_refused_unopened() {
    for (bytes, words) in [
        (archive(400_000, 400_000_000), "unpacks to 400000000 bytes, and the limit is 268435456"),
        (archive(100, 200_000_000), "claims 200000000 bytes for \"a.npy\""),
    ] {
        let (message, largest) = watched(|| refusal("a.npz", bytes, None));
        assert_says(&message, words);
        assert!(largest < LITTLE, "{largest}");
    }
}

#[test]
fn a_changed_byte_fails_an_archives_checksum() {
    let mut archive = bytes("all-stored.npz");
    let first = archive.windows(8).position(|bytes| bytes == (-11.5_f64 / 8.0).to_le_bytes());
    archive[first.unwrap()] ^= 1;
    assert_says(&refusal("a.npz", archive, Some("matrix")), "checksum");
}
