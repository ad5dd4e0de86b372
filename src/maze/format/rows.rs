//! Finding the rectangle of cells in block text, whatever stands between and around them.

use std::borrow::Cow;

use super::{
    FormatError, ReadOptions, blocks,
    text::{Line, Lines, SEPARATORS, narrow},
};

/// One row of a block grid: a symbol for each cell, and a space for an empty one.
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    symbols: Cow<'a, [u8]>,
    /// How many of `symbols` come before the first cell.
    margin: usize,
    width: usize,
    separator: Option<char>,
}

impl<'a> Row<'a> {
    /// The `width` characters of `line` that follow its first `margin`.
    pub fn part_of(line: Line<'a>, margin: usize, width: usize) -> Self {
        Self { line, symbols: line.symbols(), margin, width, separator: None }
    }

    fn split(line: Line<'a>, separator: Option<char>) -> Result<Self, FormatError> {
        let symbols = match separator {
            None => line.symbols(),
            Some(separator) => {
                let too_long =
                    |field: &str| line.error(line.index_of(field), "a cell is one character, but this one has several");
                let symbols = fields(line.text, separator).map(|field| symbol_in(field).ok_or_else(|| too_long(field)));
                symbols.collect::<Result<Vec<u8>, _>>()?.into()
            }
        };
        Ok(Self { line, margin: 0, width: symbols.len(), symbols, separator })
    }

    pub fn cells(&self) -> &[u8] {
        &self.symbols[self.margin..][..self.width]
    }

    /// The index in the line of the character for the cell in column `col`.
    pub fn index(&self, col: usize) -> usize {
        let Some(separator) = self.separator else { return self.margin + col };
        let field = fields(self.line.text, separator).nth(self.margin + col);
        field.map_or(self.line.text.chars().count(), |field| self.line.index_of(field))
    }

    /// The cells up to the last that is not empty.
    fn filled_width(&self) -> usize {
        self.cells().trim_ascii_end().len()
    }

    fn ragged(&self, usual: usize) -> FormatError {
        let cause = format!("this row has {} cells, but the grid is {usual} wide", self.width);
        self.line.error(self.index(self.width.min(usual)), cause)
    }
}

fn fields(text: &str, separator: char) -> impl Iterator<Item = &str> {
    // An array is matched character by character, which beats a search when fields are this short.
    let fields = text.split([separator]);
    let bare = fields.map(|field| match field.as_bytes() {
        [only] if only.is_ascii_graphic() => field,
        _ => field.trim().trim_matches('"').trim(),
    });
    bare.filter(move |field| separator != ' ' || !field.is_empty())
}

fn symbol_in(field: &str) -> Option<u8> {
    match field.as_bytes() {
        [] => Some(b' '),
        // A table of numbers is often saved with decimals.
        [only] | [only @ b'0'..=b'9', b'.', b'0'] => Some(*only),
        _ => field.parse().ok().map(narrow),
    }
}

/// The rows of the grid that `lines` begins with, all of one width.
pub(super) fn find<'a>(
    lines: Lines<'a>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<Row<'a>>, FormatError> {
    let lines = grid_lines(lines, options)?;
    let any_has = |symbol: char| lines.iter().any(|line| line.text.trim().contains(symbol));
    let free_is_written = any_has('.') || any_has('0');
    let is_spaced = || {
        let mut words = lines.iter().find(|line| !line.is_blank()).map_or("", |line| line.text).split_whitespace();
        free_is_written && words.clone().count() > 1 && words.all(|word| symbol_in(word).is_some())
    };
    // The first row decides, so that a stray comma further down is reported as one.
    let telling = lines.iter().map(|line| line.text.trim()).find(|text| text.chars().nth(1).is_some());
    let separator = match telling {
        Some(text) => SEPARATORS.into_iter().find(|&separator| text.contains(separator)),
        // No row has two filled cells, so any tabs stand between empty ones.
        None => lines.iter().all(|line| line.text.contains('\t')).then_some('\t'),
    };
    let separator = separator.or_else(|| is_spaced().then_some(' '));

    let mut rows = Vec::with_capacity(lines.len());
    for &line in &lines {
        let row = Row::split(line, separator)?;
        line.check_size(0, row.cells().trim_ascii().len(), options)?;
        rows.push(row);
    }
    let has_empty_cells = |row: &Row| row.cells().trim_ascii_end().contains(&b' ');
    if !free_is_written && separator.is_some() {
        rows.retain(|row| row.width > 1 || row.filled_width() > 0);
    } else if !free_is_written && is_exact(&rows) {
        // Nothing has been added or stripped, so every space is a cell.
    } else if !free_is_written && (rows.iter().any(has_empty_cells) || ends_in_spaces(&rows)) {
        pad(&mut rows, notes)?;
    } else {
        rows.retain(|row| row.filled_width() > 0);
        for row in &mut rows {
            (row.margin, row.width) =
                (row.width - row.cells().trim_ascii_start().len(), row.cells().trim_ascii().len());
        }
    }

    // The width of most rows, so that the odd one out is blamed even when it comes first.
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    let first = widths.first().copied().unwrap_or_default();
    widths.sort_unstable();
    let most = widths.chunk_by(usize::eq).max_by_key(|alike| (alike.len(), alike[0] == first));
    let usual = most.map_or(0, |alike| alike[0]);
    match rows.iter().find(|row| row.width != usual) {
        Some(odd) => Err(blocks::first_stranger(odd).unwrap_or_else(|| odd.ragged(usual))),
        None => Ok(rows),
    }
}

/// The lines up to any words that follow the grid, without the empty ones.
fn grid_lines<'a>(lines: Lines<'a>, options: &ReadOptions) -> Result<Vec<Line<'a>>, FormatError> {
    let (mut grid, mut blanks, mut words) = (Vec::new(), 0, None::<Line>);
    for line in lines.filter(|line| !line.text.is_empty()) {
        if line.is_only_separators() {
            if words.is_none() && blanks < options.max_side as usize {
                blanks += 1;
                grid.push(line);
            }
        } else if !blocks::is_plain_row(line) && line.is_prose() {
            words = words.or(Some(line));
        } else if let Some(words) = words {
            let stranger = blocks::first_stranger(&Row::split(words, None)?);
            return Err(stranger.unwrap_or_else(|| words.error(0, "there are words in the middle of the grid")));
        } else {
            grid.push(line);
            line.check_size(grid.len() - blanks, 0, options)?;
        }
    }
    Ok(grid)
}

/// Whether there are rows of spaces alone, and all rows are exactly as wide as they are.
fn is_exact(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.filled_width() == 0) && rows.iter().all(|row| row.width == rows[0].width)
}

/// Whether some rows reach the width of the others only with their trailing spaces.
fn ends_in_spaces(rows: &[Row]) -> bool {
    let filled = || rows.iter().filter(|row| row.filled_width() > 0);
    let width = filled().map(Row::filled_width).max().unwrap_or_default();
    filled().all(|row| row.width >= width) && filled().any(|row| row.filled_width() < width)
}

/// Squares up a grid whose free cells are spaces, which editors add and strip at the ends of lines.
fn pad(rows: &mut Vec<Row>, notes: &mut Vec<String>) -> Result<(), FormatError> {
    let width = rows.iter().map(Row::filled_width).max().unwrap_or_default();
    while rows.pop_if(|row| row.filled_width() == 0).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.filled_width() == 0).count());
    rows.retain(|row| row.filled_width() > 0 || row.width >= width);
    if let Some(short) = rows.iter().find(|row| row.width < width) {
        if let Some([above, _]) = rows.array_windows().find(|[above, below]| above.line.number + 1 < below.line.number)
        {
            let cause = "this blank line may be a row of free cells or nothing; remove it, or write free cells as .";
            return Err(Line { number: above.line.number + 1, text: "" }.error(0, cause));
        }
        notes.push(format!("{}: short rows were filled up with free cells", short.line.place(short.width)));
    }
    let is_walled = |row: &Row| row.cells().get(width - 1).is_some_and(|&last| blocks::is_obstacle(last));
    if rows.iter().all(|row| row.width > width) && !rows.iter().all(is_walled) {
        notes.push(format!("{}: the spaces that end every row were not taken as cells", rows[0].line.place(width)));
    }
    for row in rows {
        if row.filled_width() < width {
            let filled = row.filled_width();
            row.symbols.to_mut().truncate(filled);
            row.symbols.to_mut().resize(width, b' ');
        }
        row.width = width;
    }
    Ok(())
}
