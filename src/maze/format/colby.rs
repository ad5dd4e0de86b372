//! The Colby lab's printout: a line of dashes above and below, and each row as `| `, its cells, `|`.

use super::{
    FormatError, ReadOptions, blocks,
    draft::Draft,
    rows::Row,
    text::{Line, Lines},
};
use crate::maze::Layout;

fn is_dashes(line: Line) -> bool {
    line.text.trim().bytes().all(|symbol| symbol == b'-')
}

pub(super) fn begins(lines: Lines) -> bool {
    let mut lines = lines.filled();
    lines.next().is_some_and(is_dashes) && lines.next().is_some_and(|row| row.text.trim_start().starts_with('|'))
}

pub(super) fn read(lines: Lines, options: &ReadOptions) -> Result<Draft, FormatError> {
    let mut rows: Vec<Row> = Vec::new();
    let mut lines = lines.filled().skip(1);
    while let Some(line) = lines.next() {
        if is_dashes(line) {
            return match lines.find(|line| line.text.trim_start().starts_with('|')) {
                Some(more) => Err(more.error(0, "a second maze begins here; keep one in each file")),
                None => blocks::read_rows(&rows, options),
            };
        }
        let symbols = line.symbols();
        let (indent, end) = (symbols.len() - symbols.trim_ascii_start().len(), symbols.trim_ascii_end().len());
        let width = match symbols.trim_ascii() {
            [b'|', b' ', cells @ .., b'|'] => cells.len(),
            [b'|', b' ', ..] => return Err(line.unexpected(end, "a | to end the row")),
            [b'|', ..] => return Err(line.unexpected(indent + 1, "a space after the | that begins a row")),
            _ => return Err(line.unexpected(indent, "a row that begins with |, or the closing line of dashes")),
        };
        line.check_size(rows.len() + 1, width, options)?;
        if let Some(first) = rows.first().map(|first| first.cells().len()).filter(|&first| first != width) {
            return Err(line.error(end - 1, format!("this row has {width} cells, but the first has {first}")));
        }
        rows.push(Row::part_of(line, indent + 2, width));
    }
    let cause = "the closing line of dashes is missing after this row, so the printout may be cut short";
    Err(rows.last().map_or_else(|| FormatError::new(cause), |last| last.line.error(0, cause)))
}

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let dashes = "-".repeat(layout.size().cols() as usize + 3) + "\n";
    [dashes.as_bytes(), &blocks::two_tone(layout, *b" X", "| ", "|\n"), dashes.as_bytes()].concat()
}
