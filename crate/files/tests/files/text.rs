use zeroshot_files::{Error, File, Purpose};

use crate::{assert_says, refusal};

fn list(name: &str, text: &str, purpose: Purpose, count: usize) -> Result<Vec<String>, Error> {
    Ok(File::open(name, text.as_bytes().to_vec())?.list(None, purpose, &[count])?.items)
}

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
        // Sorted as text, "d10" comes before "d9".
        "d10,d9\n-1,0.5\n0.25,2\n3,0.0001\n",
        "0.5, -1\n2, .25\n0.0001, +3\n",
    ] {
        let array = File::open("a.csv", text.as_bytes().to_vec()).unwrap().array(None).unwrap();
        let expected = (vec![3, 2], vec![0.5, -1.0, 2.0, 0.25, 1e-4, 3.0]);
        assert_eq!((array.shape, array.values), expected, "{text:?}");
    }
}

#[test]
fn a_fault_in_a_table_is_placed() {
    for (text, words) in [
        ("a,b\r\n0.5,1\r\n\r\n2,nan\r\n", "Line 4, column 2 is \"nan\""),
        ("0.5,NA\n1,2\n3,4\n", "Line 1, column 2 is \"NA\""),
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
    let names = ["tench, Tinca tinca", "hot dog", "3 toed sloth"];
    assert_eq!(list("a.txt", &names.join("\n"), Purpose::Names, 3).unwrap(), names);
    let texts = ["a photo, of a {}.", "\"art\", of a {}", "# of {}, counted"];
    assert_eq!(list("a.txt", &texts.join("\r\n"), Purpose::Texts, 3).unwrap(), texts);
}

#[test]
fn labels_may_be_a_row_or_stand_under_a_heading() {
    for text in ["1 0 1", "1,0,1\n", "label\n1\n0\n1", "\"\",\"x\"\n\"1\",1\n\"2\",0\n\"3\",1\n"] {
        assert_eq!(list("a.csv", text, Purpose::Labels, 3).unwrap(), ["1", "0", "1"], "{text:?}");
    }
}

#[test]
fn a_doubtful_list_is_refused() {
    let refusal = |text, purpose| list("a.csv", text, purpose, 3).unwrap_err().to_string();
    assert_says(&refusal("a,b\n1,0\n1,1\n0,1\n", Purpose::Labels), "Pick it");
    assert_says(
        &refusal("id,name\n0,\n1,\n2,\n", Purpose::Names),
        "Line 2 has nothing in column 2",
    );
    assert_says(&refusal("file,label\n", Purpose::Labels), "headings, but no rows");
    assert_says(&refusal("id,name\n2,owl\n0,cat\n1,dog\n", Purpose::Names), "out of order");
}
