//! What `as table(...)` and its like state of a file.

use super::Elaborated;
use super::scope::Elaborator;
use crate::data::{Delimiter, Format, Mark, Stated};
use crate::diagnostic::Code;
use crate::syntax::{self, Name, OptionValue};

/// The arguments of `table`, and what each may be.
const OPTIONS: [(&str, &str); 5] = [
    ("delimiter", r#"one of ",", ";", "|", "tab", "space" and "none""#),
    ("decimal", r#""." or ",""#),
    ("header", "a number of lines"),
    ("row_names", "a number of cells"),
    ("rows", "a range, such as 1..40"),
];

impl Elaborator<'_> {
    pub fn format(&self, written: &syntax::Format) -> Elaborated<Format> {
        let Name { text, span } = &written.name;
        let format = match text.as_str() {
            "table" => return self.table_options(&written.options).map(Format::Table),
            "json" => Format::Json,
            "jsonl" => Format::JsonLines,
            "parquet" => Format::Parquet,
            _ => {
                let error = self.error(Code::Data, *span, format!("`{text}` is not a format"));
                return Err(error.help("the formats are `table`, `json`, `jsonl` and `parquet`"));
            }
        };
        match written.options.first() {
            Some((name, _)) => Err(self.error(Code::Data, name.span, "only `table` takes arguments")),
            None => Ok(format),
        }
    }

    fn table_options(&self, options: &[(Name, OptionValue)]) -> Elaborated<Stated> {
        let mut stated = Stated::default();
        for (position, (Name { text, span }, value)) in options.iter().enumerate() {
            let Some((_, wanted)) = OPTIONS.iter().find(|(known, _)| known == text) else {
                let error = self.error(Code::Data, *span, format!("`table` has no argument `{text}`"));
                return Err(error.help("it has `delimiter`, `decimal`, `header`, `row_names` and `rows`"));
            };
            if options[..position].iter().any(|(earlier, _)| earlier.text == *text) {
                return Err(self.error(Code::Data, *span, format!("`{text}` is given twice")));
            }
            let misfit = || self.error(Code::Data, *span, format!("`{text}` is {wanted}"));
            match (text.as_str(), value) {
                ("delimiter", OptionValue::Text(name)) => {
                    let delimiter = Delimiter::ALL.into_iter().find(|delimiter| delimiter.name() == name);
                    stated.delimiter = Some(delimiter.ok_or_else(misfit)?);
                }
                ("decimal", OptionValue::Text(mark)) if mark == "." => stated.decimal = Some(Mark::Point),
                ("decimal", OptionValue::Text(mark)) if mark == "," => stated.decimal = Some(Mark::Comma),
                ("header", OptionValue::Count(lines)) => stated.header = Some(*lines),
                ("row_names", OptionValue::Count(cells)) => stated.row_names = Some(*cells),
                ("rows", OptionValue::Range(first, last)) => stated.rows = Some(*first..=*last),
                _ => return Err(misfit()),
            }
        }
        Ok(stated)
    }
}
