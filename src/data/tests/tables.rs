use super::{Saved, keys, save};

fn table(text: &str) -> Saved {
    save("t.csv", text)
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    for text in [
        "model,kl,n\na,0.25,100\nb,1.5,200\n",
        "model,kl,n\ra,0.25,100\rb,1.5,200",
        "\u{feff}Runs of May;;\r\n\r\nMODEL; KL ;N\r\n\"a\";0,25;100\r\n;;\r\nb;1,5E0;200\r\n",
        "Runs, May 12, 2024\nmodel;kl;n\na;0,25;100\nb;1,5;200\n",
        "Runs, all of them\nseed,42\nmodel,kl,n\na,0.25,100\nb,1.5,200\n# the end\n",
        "sep=;\nmodel;kl;n\na;25%;100\nb;1.5;200\n",
        "model\tkl\tn\na\t0,25\t100\nb\t1,5\t200\n",
        "model|kl|n\na|0.25|100\nb|1.5|200\n",
        "model   kl    n\na       0.25  100\nb       1.5   200\n",
        "model,\tkl,\tn\na,\t0.25,\t100\nb,\t1.5,\t200\n",
        ",model,kl,n\n0,a,tensor(0.25),100\n1,b,[1.5],200\n",
        "model, \"kl\", n\na, \"0.25\", 100\nb, \"1.5\", 200\n",
        "model,kl,n\na,\"0,25\",100,\nb,\"1,5\",200,\n",
        "model,kl,n,\na,0.25,100\nb,1.5,200\n",
        "model,kl,n,note\na,0.25,100,x;1\nb,1.5,200,\"y;2\nz\"\n",
        "model,kl,n\na,0.25,100\nmodel,kl,n\nb,1.5,200\n",
        "Runs, all\nmodel,kl,n,2024\na,0.25,100,1\nb,1.5,200,2\n",
        "model,kl,n\r\r\na,0.25,100\r\r\nb,1.5,200\r\r\n",
        "Runs,Values,\nmodel,kl,n\na,0.25,100\nb,1.5,200\n",
        "\"model\" \"kl\" \"n\" \"note\"\n\"1\" \"a\" 0.25 100 \"a \\\"b\\\"\"\n\"2\" \"b\" 1.5 200 NA\n",
        " model note kl n\n0 a  0.25 100\n1 b  1.5 200\n",
        "# kl n model\n0.25 100 a\n1.5 200 b\n",
        "# kl,n,model\n0.25,100,a\n1.5,200,b\n",
    ] {
        let table = table(text);
        assert_eq!(table.column("kl"), ["0.25", "1.5"], "{text}");
        assert_eq!(table.array("n"), "100 200", "{text}");
        assert_eq!(table.labels(), ["a", "b"], "{text}");
    }
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let bytes: Vec<u8> = "\u{feff}λ\tn\n0.5\t3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(save("t.TSV", bytes).number("Λ"), "0.5");
}

#[test]
fn a_byte_that_is_not_utf8_spoils_its_own_cell() {
    let table = save("t.csv", b"model,n\nr\xe9seau,1\nb,1\xa0000\n");
    assert_eq!(
        table.column("n"),
        ["1", "column `n` in row 2 (line 3) of t.csv is `1\u{fffd}000`, which is not a number"]
    );
}

#[test]
fn without_a_header_columns_go_by_position() {
    for text in [
        "1,0.5\n2,[0.25]\n",
        "Title\n1;0,5;7\n2;0,25;7\n",
        "sep=;\n7;0,5\n3;0,25\n",
        "a,0.5\nb,0.25\n",
        "1.0e+00 5.0e-01\n2.0e+00 2.5e-01\n",
    ] {
        assert_eq!(table(text).array("2"), "0.5 0.25", "{text}");
        assert_eq!(table(text).column("kl"), ["t.csv has no header, so its columns have no names"]);
    }
    assert_eq!(table(",0,1\n0,0.5,7\n1,0.25,8\n").array("2"), "0.5 0.25");
    assert_eq!(table("1,2\n").number("3"), "t.csv has 2 columns, so no column 3");
}

#[test]
fn a_bad_cell_fails_its_own_row() {
    let table = table("Title\r\n\r\nmodel,kl\r\na,n/a\r\n\r\n\"b\r\nc\",0.5\r\nd,\r\n");
    let first = "column `kl` in row 1 (line 4) of t.csv is `n/a`, which is not a number";
    assert_eq!(table.column("kl"), [first, "0.5", "column `kl` in row 3 (line 8) of t.csv is empty"]);
    assert_eq!(table.array("kl"), first);
    assert_eq!(table.number("kl/2"), "0.5");
}

#[test]
fn an_empty_cell_of_a_lone_column_keeps_its_row() {
    assert_eq!(table("x\n1\n\"\"\n\n3\n").column("x"), ["1", "column `x` in row 2 (line 3) of t.csv is empty", "3"]);
}

#[test]
fn a_row_of_the_wrong_length_gives_no_number() {
    let refused =
        |text, column| -> Vec<bool> { table(text).column(column).iter().map(|cell| cell.starts_with("row")).collect() };
    assert_eq!(refused("n,kl,note\n1,234,5,\n7,8,\n7,8,\n9,1\n", "kl"), [true, false, false, true]);
    assert_eq!(refused("n,kl,note\n7,8,\n1,234,5,\n", "kl"), [false, true]);
    assert_eq!(refused("n,kl\n9,0,5\n9,0,25\n", "kl"), [true, true]);
    assert_eq!(refused("n,kl,\n1,234,5\n7,8,\n7,8,\n", "kl"), [true, false, false]);
    assert_eq!(refused("a,b,c\n1,2,3,\n1,2,3,\n1,3,\n", "b"), [false, false, true]);
    assert_eq!(refused("5\n1,2\n3,4\n", "2"), [true, false, false]);
    assert_eq!(table("1,2\n1,234,5\n").array("2"), "t.csv has no header, and its rows differ in their number of cells");
    assert_eq!(
        table("n,kl\n1,234,5\n7,8\n").number("kl/1"),
        "row 1 (line 2) of t.csv has 3 cells where the table has 2 columns, so column `kl` cannot be told from its neighbours"
    );
}

#[test]
fn an_open_quotation_mark_does_not_swallow_rows() {
    for text in ["n,note\n1,\"a\n2,b\n3,c", "n,note\n1,\"a\n2,\"b\"\n3,c\n"] {
        assert_eq!(table(text).array("n"), "1 2 3");
    }
}

#[test]
fn colliding_names_matter_only_where_used() {
    let table = table("kl,KL,x,x,n\n1,2,3,4,5\n");
    assert_eq!(["kl", "KL", "N"].map(|name| table.number(name)), ["1", "2", "5"]);
    assert_eq!(table.number("Kl"), "t.csv has more than one column that `Kl` could mean: `kl`, `KL`");
    assert!(table.number("x").contains("more than one"));
    assert_eq!(table.address(" N"), table.address("5"));
    assert_ne!(table.address("kl"), table.address("KL"));
}

#[test]
fn a_missing_column_lists_the_nearest() {
    let problem = table("a,b,c,d,e,Test error\n1,2,3,4,5,6\n").problem("test_error");
    assert_eq!(problem.message, "t.csv has no column `test_error`");
    assert!(problem.help.unwrap().starts_with("the nearest names are `Test error`, "));
}

#[test]
fn a_flattened_name_takes_successive_keys() {
    assert_eq!(table("train.loss,n\n0.5,1\n").column("train/loss"), ["0.5"]);
}

#[test]
fn there_is_nothing_past_the_last_row() {
    let rows = table("kl,n\n").at("").unwrap().rows().unwrap();
    assert_eq!((rows.count(), rows.label(0)), (0, None));
    assert!(rows.column(&keys("kl")).unwrap().get(usize::MAX).is_err());
}
