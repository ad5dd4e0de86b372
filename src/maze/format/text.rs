//! Numbered lines, and telling a title from a row of cells.

use std::borrow::Cow;

use super::{FormatError, Place, ReadOptions, blocks};

/// A file's text: UTF-8, or UTF-16 if its byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// What a spreadsheet puts between cells.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The lines of a text, ended by LF, CRLF or CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    passed: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { rest: text, passed: 0 }
    }

    /// The lines that are not blank.
    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.is_blank())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        // Whole chunks are tested without a branch, which the compiler vectorises.
        let (bytes, is_end) = (self.rest.as_bytes(), |byte: &u8| (*byte == b'\n') | (*byte == b'\r'));
        let clear = |chunk: &&[u8; 32]| !chunk.iter().fold(false, |found, byte| found | is_end(byte));
        let skipped = 32 * bytes.as_chunks().0.iter().take_while(clear).count();
        let length = bytes[skipped..].iter().position(is_end).map_or(bytes.len(), |at| skipped + at);
        let (text, ending) = self.rest.split_at(length);
        self.rest = ending.strip_prefix("\r\n").or_else(|| ending.get(1..)).unwrap_or_default();
        self.passed += 1;
        Some(Line { number: self.passed, text })
    }
}

/// One line, without its ending.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Whether this is an empty row of a spreadsheet.
    pub fn is_only_separators(self) -> bool {
        self.text.chars().all(|symbol| symbol.is_whitespace() || SEPARATORS.contains(&symbol))
    }

    /// Whether this is a title, a comment or a rule, as opposed to a row of cells. A row with a typo
    /// in it must not pass, or it would vanish from the maze.
    pub fn is_prose(self) -> bool {
        let is_cell = |symbol: char| symbol != ' ' && blocks::is_cell(narrow(symbol));
        // DOS ends a file with the last of these.
        let is_rule =
            |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "-=_`\x1A".contains(symbol);
        if self.text.chars().all(is_rule) {
            return true;
        }
        let is_letter = |symbol: char| symbol.is_alphabetic() && !symbol.eq_ignore_ascii_case(&'x');
        // "Test" is all cells too, but no maze writes its goals in two ways.
        let is_word = |run: &&str| {
            let is_varied = run.chars().any(|letter| !run.starts_with(letter));
            run.len() >= 3
                && is_varied
                && (!run.chars().all(is_cell) || (run.contains(['t', 'T']) && run.contains(['e', 'E'])))
        };
        let in_words: usize = self.text.split(|symbol| !is_letter(symbol)).filter(is_word).map(str::len).sum();
        let ground = || self.text.chars().filter(|&symbol| is_cell(symbol) && !is_letter(symbol)).count();
        in_words > 0 && (self.text.trim().contains(' ') || in_words > ground())
    }

    /// One byte for each character, so that an index is a column.
    pub fn symbols(self) -> Cow<'a, [u8]> {
        if self.text.is_ascii() { self.text.as_bytes().into() } else { self.text.chars().map(narrow).collect() }
    }

    /// The place of the character at `index`.
    pub fn place(self, index: usize) -> Place {
        Place { line: self.number, column: index + 1 }
    }

    /// The index of the character at which `part`, a slice of this line, begins.
    pub fn index_of(self, part: &str) -> usize {
        self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()].chars().count()
    }

    pub fn error(self, index: usize, cause: impl ToString) -> FormatError {
        FormatError::new(cause).at(self.place(index))
    }

    /// An error for the character at `index`, where `expected` should have been.
    pub fn unexpected(self, index: usize, expected: &str) -> FormatError {
        let cause = match self.text.chars().nth(index) {
            Some('\0' | char::REPLACEMENT_CHARACTER) => {
                "this is not text in UTF-8, or in UTF-16 with a byte-order mark, nor a PNG or .maz file".into()
            }
            Some(found) => format!("found {found:?}, but expected {expected}"),
            None => format!("the line ends early; expected {expected}"),
        };
        self.error(index, cause)
    }

    /// Refuses a maze that by this line has grown past the limit.
    pub fn check_size(self, rows: usize, cols: usize, options: &ReadOptions) -> Result<(), FormatError> {
        let limit = options.max_side;
        let what = match limit as usize {
            limit if rows > limit => "rows",
            limit if cols > limit => "columns",
            _ => return Ok(()),
        };
        Err(self.error(0, format!("more than {limit} {what} is past the limit of {limit}x{limit}")))
    }
}

/// A character as one byte. Those outside ASCII that mean nothing in a maze all become the same one.
pub(super) fn narrow(symbol: char) -> u8 {
    match symbol {
        '█' => b'#',
        // Web pages and word processors keep spaces apart with this one.
        '\u{A0}' => b' ',
        _ if symbol.is_ascii() => symbol as u8,
        _ => 0x80,
    }
}
