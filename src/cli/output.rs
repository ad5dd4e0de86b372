//! Results on standard output; notes and progress on standard error.
//!
//! A file's name or a program's words may hold escape codes. Nothing that is printed from here passes them on.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
};

use comfy_table::{CellAlignment, Table, presets};
use serde::{Serialize, Serializer};
use serde_json::Value;

pub(super) use super::progress::{progress, spinner};
use super::{
    progress::{Stdout, without_bar},
    usage,
};
use crate::{
    csv_rows,
    platform::files,
    text::{printable, printable_line},
};

/// How results are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum OutputFormat {
    /// Aligned columns, for people
    #[default]
    Table,
    /// A header and a line per row, for spreadsheets
    Csv,
    /// For scripts
    Json,
}

/// Prints rows that all have the same fields. CSV and JSON are written as the rows come.
pub(super) fn print_rows<R: Serialize>(format: OutputFormat, rows: impl IntoIterator<Item = R>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(Stdout);
    match format {
        OutputFormat::Table => writeln!(out, "{}", table(rows))?,
        OutputFormat::Csv => csv_rows::write_csv(&mut out, rows.into_iter().map(|row| harmless_fields(&row)))?,
        OutputFormat::Json => {
            serde_json::Serializer::with_formatter(&mut out, HarmlessJson).collect_seq(rows)?;
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}

/// Rows in aligned columns under their field names, with numbers to the right.
pub(super) fn table<R: Serialize>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    for row in rows {
        let fields = csv_rows::fields(&row);
        if table.header().is_none() {
            table.set_header(fields.iter().map(|(name, _)| name.replace('_', " ")));
            for (column, (_, value)) in table.column_iter_mut().zip(&fields) {
                column.set_padding((0, 2));
                column.set_cell_alignment(if value.is_string() { CellAlignment::Left } else { CellAlignment::Right });
            }
        }
        table.add_row(fields.into_iter().map(|(_, value)| table_cell(value)));
    }
    table.trim_fmt()
}

fn table_cell(value: Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::Bool(yes) => if yes { "yes" } else { "no" }.into(),
        Value::Number(number) if number.is_f64() => {
            crate::text::readable(number.as_f64().unwrap_or_default(), 3).replace(',', "")
        }
        Value::String(text) => printable_line(text),
        other => other.to_string(),
    }
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that has been closed.
pub(super) fn note(text: impl Display) {
    let _ = without_bar(|| writeln!(io::stderr(), "{}", printable(text)));
}

/// Lines on standard output.
pub(super) fn print(text: impl Display) -> io::Result<()> {
    Stdout.write_all((printable(text) + "\n").as_bytes())
}

/// One line of JSON.
pub(super) fn write_json(mut out: impl Write, value: &impl Serialize) -> anyhow::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, HarmlessJson))?;
    Ok(writeln!(out)?)
}

fn harmless_fields(row: &impl Serialize) -> Value {
    let fields = csv_rows::fields(row).into_iter();
    Value::from_iter(fields.map(|(name, value)| (name, value.as_str().map(printable).map_or(value, Value::String))))
}

/// JSON itself escapes only the first 32 control characters.
struct HarmlessJson;

impl serde_json::ser::Formatter for HarmlessJson {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.chars().try_for_each(|letter| match letter.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(letter)),
            false => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

/// Refuses to write `output` over any of a command's `inputs`.
pub(super) fn protect_inputs<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> anyhow::Result<()> {
    match output.filter(|output| inputs.into_iter().flatten().any(|input| files::is_same(input, output))) {
        Some(output) => {
            Err(usage(format!("{} is also the input, and would be lost; name another file", output.display())))
        }
        None => Ok(()),
    }
}
