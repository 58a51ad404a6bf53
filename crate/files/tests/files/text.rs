use zeroshot_files::{File, ValueType, decode};

use crate::{assert_says, numbers, refusal};

#[test]
fn tables_are_read_as_people_save_them() {
    for text in [
        // R's write.csv, write.csv2 and write.table.
        "\"\",\"V1\",\"V2\"\n\"1\",0.5,-1\n\"2\",2,0.25\n\"3\",1e-04,3\n",
        "\"\";\"V1\";\"V2\"\n\"1\";0,5;-1\n\"2\";2;0,25\n\"3\";1e-04;3\n",
        "\"V1\" \"V2\"\n\"1\" 0.5 -1\n\"2\" 2 0.25\n\"3\" 1e-04 3\n",
        // Spreadsheets.
        "\u{feff}My embeddings;\r\n;\r\na;b\r\n0,5;-1\r\n\r\n2;0,25\r\n1,00E-04;3\r\n;\r\n",
        "sep=,\n\"0,5\",−1\n2,\"0,25\"\n\"0,0001\",3",
        "0,5\t-1\t\r2\t0,25\t\r0,0001\t3\t\r",
        // A second batch, appended with its headings.
        "a,b\n0.5,-1\n2,0.25\na,b\n0.0001,3\n",
        "0.5, -1\n2, .25\n0.0001, +3\n",
    ] {
        let found =
            File::open("a.csv", text.as_bytes().to_vec()).and_then(|file| numbers(&file, None));
        assert_eq!(found, Ok(vec![0.5, -1.0, 2.0, 0.25, 1e-4, 3.0]), "{text:?}");
    }
}

#[test]
fn a_fault_in_a_table_is_placed() {
    for (text, words) in [
        ("a,b\r\n0.5,1.5\r\n\r\n2,nan\r\n", "Line 4, column 2 is \"nan\""),
        ("0.5,NA\n1,2.5\n3,4\n", "Line 1, column 2 is \"NA\""),
        ("0.5,1\n,2\n3,4\n", "Line 2, column 1 is empty"),
        ("0.5,1,2\n3,4,5\n6,7", "Line 3 has 2 cells, but the other rows have 3"),
        ("0.5,1\n#DIV/0!,2\n3,4\n", "Line 2, column 1 is \"#DIV/0!\""),
        ("cat\ndog\n", "holds text"),
        ("\n\n", "empty"),
    ] {
        assert_says(&refusal("a.csv", text, None), words);
    }
}

#[test]
fn names_and_prompts_keep_their_commas_and_spaces() {
    for lines in [
        ["tench, Tinca tinca", "hot dog", "3 toed sloth"],
        ["a photo, of a {}.", "\"art\", of a {}", "# of {}, counted"],
        ["Boeing 737", "Airbus 320", "Cessna 172"],
        ["{}", "{} in a photo", "[a] {}"],
    ] {
        let file = File::open("a.txt", lines.join("\r\n").into_bytes()).unwrap();
        assert_eq!(file.entries()[0].texts().unwrap(), lines);
    }
}

#[test]
fn a_list_in_a_cell_is_read_however_it_was_printed() {
    for cell in [
        "[0.5, -1.0, 2.0, 0.25]",
        "[ 0.5 -1.\n  2.   0.25]",
        "tensor([ 0.5000, -1.0000,  2.0000,  0.2500], device='cuda:0', dtype=torch.float16)",
        "[np.float32(0.5), np.float32(-1.0), np.float32(2.0), np.float32(0.25)]",
        "{0.5,-1,2,0.25}",
        "0.5 -1 2 0.25",
    ] {
        let text = format!("file,vector\na.jpg,\"{cell}\"\nb.jpg,\"{cell}\"\n");
        let file = File::open("a.csv", text.into_bytes()).unwrap();
        assert_eq!(
            numbers(&file, Some("vector")).unwrap(),
            [0.5, -1.0, 2.0, 0.25].repeat(2),
            "{cell}"
        );
    }
    assert_says(&refusal("a.csv", "v\n[0.5 1.5 ... 2.5]\n[0.5 1.5 ... 2.5]", None), "printed with");
    assert_says(
        &refusal("a.jsonl", "[0.5, 1]\n[0.5, 1, 2]", None),
        "Line 2, column 1 has 3 numbers",
    );
}

#[test]
fn json_lines_keep_strings_apart_from_numbers() {
    let file =
        File::open("a.json", b"{\"a\": \"1\", \"b\": 1}\n{\"b\": null, \"a\": \"2\"}".to_vec())
            .unwrap();
    let found: Vec<_> =
        file.entries().iter().map(|own| (own.value_type, own.texts().unwrap().join("|"))).collect();
    assert_eq!(found, [(ValueType::Text, "1|2".into()), (ValueType::Integer, "1|".into())]);
}

#[test]
fn text_is_utf_8_unless_a_mark_says_otherwise() {
    let units = || "\u{feff}émeu".encode_utf16();
    for bytes in [
        "émeu".into(),
        "\u{feff}émeu".into(),
        units().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
        units().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(decode(&bytes).unwrap(), "émeu");
    }
    assert_says(
        &refusal("a.txt", b"cat\n\xe9meu\n", None),
        "Line 2 is not UTF-8. Save the file as UTF-8",
    );
    assert_says(&refusal("a.csv", b"a,0.5\n\xe9,1.5\n", None), "Line 2 is not UTF-8");
    assert_says(&refusal("a.txt", b"c\0a\0t\0", None), "save it as UTF-8");
}
