//! Where a table has two ordinary readings, neither is picked.

use super::{Saved, save, save_as};
use crate::data::{Delimiter, Format, Mark, Stated};

fn table(text: &str) -> Saved {
    save("t.csv", text)
}

fn stated(text: &str, stated: Stated) -> Saved {
    save_as("t.csv", text, Some(Format::Table(stated)))
}

/// The arguments of each `as table(...)` in a message.
fn offered(message: &str) -> Vec<Stated> {
    let parse = |rest: &str| {
        let arguments = rest.split(")`").next().unwrap();
        let value = |name: &str| Some(arguments.split_once(name)?.1.split(", ").next().unwrap());
        Stated {
            delimiter: Delimiter::ALL.into_iter().find(|it| arguments.contains(&format!("\"{}\"", it.name()))),
            header: value("header = ").map(|lines| lines.parse().unwrap()),
            row_names: value("row_names = ").map(|count| count.parse().unwrap()),
            ..Stated::default()
        }
    };
    message.split("`as table(").skip(1).map(parse).collect()
}

#[test]
fn a_refusal_shows_how_to_state_each_reading() {
    for (text, column, readings) in [
        ("errors\n1,31\n2,12\n", "errors", ["31 12", "1 2"]),
        ("31 500\n12 500\n", "1", ["31 12", "31500 12500"]),
        ("0,5\n1,7\n", "1", ["0 1", "0.5 1.7"]),
        ("0\n1\n0\n", "1", ["1 0", "0 1 0"]),
        ("0,1\n0.5,7\n", "2", ["7", "1 7"]),
        ("model,0\na,3\nb,4\n", "2", ["3 4", "0 3 4"]),
        ("arch,0.1,0.5\nvgg,3,4\n", "2", ["3", "0.1 3"]),
        ("failed,1\n0.5,2\n", "2", ["2", "1 2"]),
        ("n,kl\n1,0,5\n2,0,25\n", "kl", ["5 25", "0 0"]),
        ("arch,kl\na,0.5,100\nb,0.25,200\n", "kl", ["100 200", "0.5 0.25"]),
        ("n,loss,\n1,1000,0.1\n2,2000,0.3\n", "loss", ["0.1 0.3", "1000 2000"]),
        ("\"kl\"\t\"note\"\n\"1\"\t400.5\t\n\"2\"\t812.25\t\n", "kl", ["400.5 812.25", "1 2"]),
        ("kl,note,\n1,400.5,\n2,812.25,\n", "kl", ["400.5 812.25", "1 2"]),
    ] {
        let message = table(text).array(column);
        assert!(message.starts_with("t.csv is ambiguous"), "{text}: {message}");
        let settled: Vec<_> = offered(&message).into_iter().map(|it| stated(text, it).array(column)).collect();
        assert_eq!(settled, readings, "{text}: {message}");
    }
}

#[test]
fn a_name_rules_out_the_readings_that_lack_it() {
    assert_eq!(table("model,kl,2024\na,0.5,1\nb,2,1\n").array("kl"), "0.5 2");
    assert_eq!(table("errors n\n31 500\n12 500\n").array("errors"), "31 12");
    assert_eq!(table("sample size\n31 500\n12 500\n").array("sample size"), "31500 12500");
    assert_eq!(table("31 500\n12 500\n").array("2"), "500 500");
}

#[test]
fn one_column_may_have_decimal_commas() {
    assert_eq!(table("loss\n0,5\n0,25\n").array("loss"), "0.5 0.25");
    assert_eq!(table("0,5\n1,05\n").array("1"), "0.5 1.05");
    let text = "errors\n1,31\n2,12\n";
    assert_eq!(stated(text, Stated { decimal: Some(Mark::Comma), ..Stated::default() }).array("errors"), "1.31 2.12");
    assert_eq!(
        stated(text, Stated { delimiter: Some(Delimiter::Comma), ..Stated::default() }).array("errors"),
        "31 12"
    );
}

#[test]
fn row_names_shift_no_column() {
    for text in [
        "\"errors\"\n\"1\" 310\n\"2\" 120\n",
        "errors\tn\n1\t310\t9\n2\t120\t9\n",
        "\"errors\"\n\"a\" 310\n\"b\" 120\n",
    ] {
        assert_eq!([table(text).array("errors"), table(text).count("")], ["310 120", "2"], "{text}");
        assert!(table(text).array("1").contains("ambiguous"), "{text}");
    }
    assert!(table("Title\n1;0,5\n2;0,25\n").array("2").contains("ambiguous"));
    assert!(table("epoch,loss\n1,0.5,0.9\n2,0.4,0.8\n").array("loss").contains("has 3 cells"));
}

#[test]
fn a_line_of_words_may_be_a_header_or_a_failed_row() {
    let units = "model,time\nname,s\na,2\nb,3\n";
    assert!(table(units).count("time").starts_with("t.csv is ambiguous: it has 2 rows"));
    assert!(table("model,kl,\na,failed,\nb,3,\n").array("kl").starts_with("t.csv is ambiguous"));
    assert_eq!(stated(units, Stated { header: Some(2), ..Stated::default() }).array("time"), "2 3");
    assert_eq!(table("model,kl\na,NaN\nb,3\n").column("kl").len(), 2);
}

#[test]
fn a_column_under_two_header_lines_has_both_names() {
    for top in [",risk,risk,bound", ",risk,,bound"] {
        let table = table(&format!("{top}\n,mean,max,mean\nseed,,,\n7,1,2,3\n8,4,5,6\n"));
        assert_eq!(["risk/mean", "risk/max", "bound/mean"].map(|path| table.array(path)), ["1 4", "2 5", "3 6"]);
        assert_eq!(table.count(""), "2");
        assert!(table.array("mean").contains("more than one column"));
    }
}

#[test]
fn a_second_header_line_may_have_numbers() {
    assert_eq!(table(",risk,risk\nrate,0.1,0.5\nmodel,,\na,1,2\nb,3,4\n").array("risk/0.5"), "2 4");
}

#[test]
fn only_its_own_column_settles_a_thousands_mark() {
    for (text, value) in [
        ("x;y\n1,234;1\n0,5;1\n", Some("1.234")),
        ("x;y\n1.234;1\n0,5;1\n", Some("1234")),
        ("x;y\n1.234;1\n0.5;1\n", Some("1.234")),
        ("x,y\n\"1,234\",1\n\"1,234,567\",1\n", Some("1234")),
        ("x,y\n1.234,5\n", Some("1.234")),
        ("x\ty\n1.200\t5\n950\t5\n", None),
        ("x\ty\n20.000\t5\n", None),
        ("x;y\n1,234;0,5\n", None),
        ("x;y\n1.234;64,32\n", None),
        ("x;version\n1.234;0.5\n", None),
        ("x,layers\n\"1,234\",\"64,32\"\n", None),
        ("x,y\n\"1,234\",0.5\n", None),
        ("x,y\n1.234,\"0,5\"\n", None),
    ] {
        let cell = table(text).number("x/1");
        assert_eq!((!cell.contains("ambiguous")).then_some(cell.as_str()), value, "{text}");
    }
    let comma = stated("x;y\n1,234;0.5\n1.234;1\n", Stated { decimal: Some(Mark::Comma), ..Stated::default() });
    assert_eq!(comma.array("x"), "1.234 1234");
    assert!(comma.number("y/1").ends_with("is not a number"));
}

#[test]
fn a_summary_row_is_told_without_a_known_word_at_the_end() {
    let subtotal = "g,n\na,1\nb,5\nSubtotal,6\n".to_owned() + &"c,1\n".repeat(9);
    for (text, sign) in [
        ("id,n\n1,0\n2,1\n3,1\nerror rate,0.67\n", "row 4 (line 5) of t.csv is not numbered as the others are"),
        ("k,n\n3,10\n4,10\n0.5,20\n\n7.5,40\n", "row 4 (line 6) of t.csv has the sum of each column"),
        (&subtotal, "row 3 (line 4) of t.csv says `Subtotal`"),
    ] {
        assert_eq!(table(text).count("n"), format!("{sign}, so it may sum up the others"));
    }
    assert_eq!(table("k,n\n1,10\n2,20\n3,30\n").array("n"), "10 20 30");
    assert_eq!(table("k,n\n3,10\n4,10\n1,20\n9,40\n").array("n"), "10 10 20 40");
    assert_eq!(table("n\n0.125\n0.125\n0.25\n0.5\n").count("n"), "4");
}

#[test]
fn a_summary_row_is_never_data() {
    for (text, rows) in [
        ("g,n\na,1\nb,5\nAll,6\n", 1..=2),
        ("g,n\na,1\nb,5\nMean,3\nStd,2\n", 1..=2),
        ("n,g\n1,a\n5,b\n6,Grand Total:\n", 1..=2),
        ("g,n\na,1\nb,5\nmacro avg,3\n", 1..=2),
        ("g,n\na,1\nb,5\n,6\n", 1..=2),
        ("seed,n\n1,1\n2,5\nmean,3\n", 1..=2),
        ("g,n\nOverall,6\na,1\nb,5\n", 2..=3),
    ] {
        let whole = table(text);
        for message in [whole.array("n"), whole.count("n"), whole.count(""), whole.column("n").concat()] {
            assert!(message.ends_with("so it may sum up the others"), "{text}: {message}");
        }
        assert!(
            whole.problem("n").help.unwrap().contains(&format!("rows = {}..{})", rows.start(), rows.end())),
            "{text}"
        );
        assert_eq!(stated(text, Stated { rows: Some(rows), ..Stated::default() }).array("n"), "1 5", "{text}");
    }
    assert_eq!(table("g,n\na,1\nb,5\nAll,6\n").number("n/3"), "6");
    assert_eq!(table("reduction,n\nsum,1\nmean,2\n").array("n"), "1 2");
    assert_eq!(table("pooling,n\ncls,1\nmean,2\ncls,3\nmean,4\n").array("n"), "1 2 3 4");
}

#[test]
fn a_note_among_the_rows_is_not_counted() {
    for rows in ["a,1\nb,5\nSource: our runs", "a,1\nb,5\nSource,our runs", ",-\na,1\nb,5", "a,1\nPart two,\nb,5"] {
        assert!(table(&format!("g,n\n{rows}\n")).count("").contains("so it may be a note"), "{rows}");
    }
}

#[test]
fn the_summary_counts_rows_whatever_parts_them() {
    let summary = |table: Saved| table.at("").unwrap().summary().unwrap();
    for text in ["a,b\n1,2\n,\n3,4\n", "a;b;c\r\n1;2;x\r\n\r\n;;\r\n3;4;y", "a\n1\n\n3\n\n"] {
        assert_eq!(summary(table(text)), "2 rows, 1 empty row skipped", "{text}");
    }
    assert_eq!(summary(stated("a\n1\n2\n3\n", Stated { rows: Some(2..=3), ..Stated::default() })), "rows 2 to 3 of 3");
}

#[test]
fn a_cell_has_one_address_under_any_rows() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("t.csv");
    std::fs::write(&path, "x\n1\n2\n3\n").unwrap();
    let column = |rows| {
        let format = Format::Table(Stated { rows: Some(rows), ..Stated::default() });
        crate::data::open(&path, "t.csv", Some(&format)).unwrap().child(&super::keys("x")[0]).unwrap().address()
    };
    assert!(column(1..=2).overlaps(&column(2..=3)) && !column(1..=1).overlaps(&column(2..=3)));
}
