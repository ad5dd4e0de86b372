//! Maze files: one reader that recognises every format by its content, and a writer for each.
//!
//! ```
//! use legwork::maze::{Maze, format::{self, Format}};
//!
//! let maze: Maze = "S.#\n..G".parse()?;
//! assert_eq!(format::write(&maze, Format::Csv)?.bytes, b"S,.,#\n.,.,G\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod colby;
mod draft;
mod drawing;
mod movingai;
mod picture;
mod rows;
mod sides;
mod text;
mod wall_text;

use std::fmt;

use clap::ValueEnum;

use self::draft::{Draft, Marks};
pub use self::text::decode;
use super::{Maze, MazeError, Pos, Size};

/// A format that a maze can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Block text, or wall text with o for a post if the maze has thin walls
    Text,
    /// Block text with commas between the cells, for a spreadsheet
    Csv,
    /// A grid of 0 for a free cell and 1 for an obstacle
    #[value(alias = "01")]
    ZeroOne,
    /// The Colby lab's printout
    Colby,
    /// Wall text with + for a post
    #[value(alias = "maze")]
    Walls,
    /// A line of wall flags for each cell, for the mms simulator
    Num,
    /// The 256 bytes of a classic 16x16 micromouse maze
    Maz,
    /// A Moving AI map
    Map,
    /// A pixel for each cell, black for an obstacle
    Png,
}

impl Format {
    /// What messages and menus call it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Text => "plain text",
            Self::Csv => "a CSV grid",
            Self::ZeroOne => "a 0/1 grid",
            Self::Colby => "the Colby printout",
            Self::Walls => "wall text",
            Self::Num => "a .num file",
            Self::Maz => "a .maz file",
            Self::Map => "a Moving AI map",
            Self::Png => "a PNG",
        }
    }

    /// The usual file extension, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::ZeroOne | Self::Colby => "txt",
            Self::Csv => "csv",
            Self::Walls => "maze",
            Self::Num => "num",
            Self::Maz => "maz",
            Self::Map => "map",
            Self::Png => "png",
        }
    }

    /// Refuses a maze that would lose a wall, an obstacle or a cost.
    pub fn check(self, maze: &Maze) -> Result<(), WouldLose> {
        let layout = maze.layout();
        let thin = layout.has_thin_walls();
        let of_walls = matches!(self, Self::Walls | Self::Num | Self::Maz) || (self == Self::Text && thin);
        let holds_costs = !of_walls && matches!(self, Self::Text | Self::Csv);
        let what = match self {
            _ if thin && !of_walls => "thin walls",
            Self::Text if of_walls && layout.has_obstacles() => "both thin walls and obstacles",
            Self::Text if of_walls && layout.has_terrain() => "both thin walls and entry costs",
            _ if of_walls && layout.has_obstacles() => "obstacles",
            _ if !holds_costs && layout.has_terrain() => "entry costs",
            Self::Maz if maze.size() != sides::maz_size() => "any size but 16x16",
            _ => return Ok(()),
        };
        Err(WouldLose { format: self, what })
    }
}

/// Why a maze cannot be written in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot hold {what}; a .legwork file holds any maze", format.title())]
pub struct WouldLose {
    format: Format,
    what: &'static str,
}

impl WouldLose {
    /// What the maze has that the format cannot hold.
    pub fn what(self) -> &'static str {
        self.what
    }
}

/// A place in a text, counted from 1 as an editor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a file is not a maze, and where if it is text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct FormatError {
    place: Option<Place>,
    cause: String,
}

impl FormatError {
    /// An error about the whole file.
    pub(crate) fn new(cause: impl ToString) -> Self {
        // A cause may quote the file, which must not reach a terminal as escape codes.
        Self { place: None, cause: cause.to_string().replace(char::is_control, " ") }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }
}

impl From<MazeError> for FormatError {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}

/// What the reader is asked for, besides the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// A maze with more rows or columns than this is refused.
    pub max_side: u32,
    /// A start to use in place of the file's own, which then need not be usable.
    pub start: Option<Pos>,
    /// Goals to use in place of the file's own, which then need not be usable.
    pub goals: Vec<Pos>,
}

impl ReadOptions {
    /// The file's own ends, in a maze of at most `max_side` rows and columns.
    pub fn within(max_side: u32) -> Self {
        Self { max_side, start: None, goals: Vec::new() }
    }

    /// The size, if it is within the limit.
    pub fn size(&self, rows: u64, cols: u64) -> Result<Size, MazeError> {
        if rows.max(cols) > self.max_side.into() {
            return Err(MazeError::TooLarge { rows, cols, limit: self.max_side });
        }
        Size::new(rows, cols)
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::within(Size::MAX_SIDE)
    }
}

/// A maze that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    /// The maze.
    pub maze: Maze,
    /// Whatever had to be assumed, for the user to see.
    pub notes: Vec<String>,
}

/// A file's content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The file.
    pub bytes: Vec<u8>,
    /// Whatever was left out, for the user to see.
    pub notes: Vec<String>,
}

/// Reads a maze in any [`Format`].
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Read, FormatError> {
    let draft = if picture::is_png(bytes) {
        picture::read(bytes, options)?
    } else if sides::is_maz(bytes) {
        sides::read_maz(bytes, options)?
    } else {
        read_text(&decode(bytes), options)?
    };
    draft.finish(options)
}

/// The first line that is not part of a title says which format this is.
fn read_text(text: &str, options: &ReadOptions) -> Result<Draft, FormatError> {
    let all = text::Lines::of(text);
    if text.contains('\0') {
        let nul =
            |line: text::Line| Some(line.unexpected(line.text.chars().position(|symbol| symbol == '\0')?, "text"));
        return Err(all.clone().find_map(nul).expect("some line has it"));
    }
    let (mut rest, mut titled) = (all.clone(), false);
    loop {
        let here = rest.clone();
        let Some(line) = rest.next() else { return Err(blocks::none_found(all)) };
        if line.is_only_separators() {
            continue;
        } else if movingai::begins(here.clone()) {
            return movingai::read(here, options);
        } else if wall_text::begins(line) {
            return wall_text::read(here, options);
        } else if colby::begins(here.clone()) {
            return colby::read(here, options);
        } else if line.is_prose() {
            titled = true;
        } else if sides::is_num(here.clone()) {
            return sides::read_num(here, options);
        } else {
            // A grid whose free cells are empty may begin with a row that looks blank.
            return blocks::read(if titled { here } else { all }, options);
        }
    }
}

/// Writes `maze`. It refuses to drop a wall, an obstacle or a cost, and notes any ends that it drops.
pub fn write(maze: &Maze, format: Format) -> Result<Written, WouldLose> {
    format.check(maze)?;
    let (layout, none) = (maze.layout(), Marks::default());
    let (bytes, marked) = match format {
        Format::Text if layout.has_thin_walls() => {
            let marks = Marks::of(maze);
            (wall_text::write(layout, &marks, wall_text::ROUND_POSTS), marks)
        }
        Format::Walls => {
            let marks = Marks::of(maze);
            (wall_text::write(layout, &marks, wall_text::CROSS_POSTS), marks)
        }
        Format::Text | Format::Csv => {
            let marks = blocks::marks_with_room(maze);
            let text = blocks::write(layout, &marks);
            (if format == Format::Csv { blocks::with_commas(&text) } else { text }, marks)
        }
        Format::ZeroOne => (blocks::two_tone(layout, *b"01", "", "\n"), none),
        Format::Colby => (colby::write(layout), none),
        Format::Num => (sides::write_num(layout), none),
        Format::Maz => (sides::write_maz(layout), none),
        Format::Map => (movingai::write(layout), none),
        Format::Png => (picture::write(layout), none),
    };
    let dropped = Marks::of(maze).without(&marked).describe();
    let note = dropped.map(|dropped| match format {
        Format::Text | Format::Csv => {
            format!("dropped {dropped}: a cell has one character, and its cost or the start comes first")
        }
        _ => format!("dropped {dropped}: {} marks no start or goal", format.title()),
    });
    Ok(Written { bytes, notes: note.into_iter().collect() })
}

impl std::str::FromStr for Maze {
    type Err = FormatError;

    /// Reads any text format.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        read(text.as_bytes(), &ReadOptions::default()).map(|read| read.maze)
    }
}
