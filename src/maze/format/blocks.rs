//! Block text and 0/1 grids: a character for each cell.

use super::{
    FormatError, ReadOptions,
    draft::{Custom, Draft, FoundMarks, Marks},
    rows::{self, Row},
    text::{Line, Lines},
};
use crate::maze::{Layout, Maze, Pos, Tile};

const CELLS: &str = "a cell: # for an obstacle, . for a free cell, 1-9 for a cost, S for the start or G for a goal";

pub(super) fn is_obstacle(symbol: u8) -> bool {
    matches!(symbol, b'#' | b'X' | b'x' | b'@')
}

/// Whether `symbol` is a cell in some kind of block grid.
pub(super) fn is_cell(symbol: u8) -> bool {
    is_obstacle(symbol) || matches!(symbol.to_ascii_uppercase(), b'.' | b' ' | b'0'..=b'9' | b'S' | b'G' | b'T' | b'E')
}

/// A quick test that spares nearly every row the closer look for words.
pub(super) fn is_plain_row(line: Line) -> bool {
    line.text.bytes().fold(true, |plain, byte| plain & ((byte <= b'@') | (byte == b'X')))
        && line.text.bytes().any(|byte| byte != b' ' && is_cell(byte))
}

/// An error for the first symbol of `row` that is never a cell.
pub(super) fn first_stranger(row: &Row) -> Option<FormatError> {
    let col = row.cells().iter().position(|&symbol| !is_cell(symbol))?;
    Some(row.line.unexpected(row.index(col), CELLS))
}

/// An error for a text that has no line of cells.
pub(super) fn none_found(mut lines: Lines) -> FormatError {
    let Some(line) = lines.find(|line| !line.is_only_separators()) else { return FormatError::new("it is empty") };
    let stranger = line.symbols().iter().position(|&symbol| !is_cell(symbol));
    stranger.map_or_else(|| line.error(0, "there are only words here, and no maze"), |at| line.unexpected(at, CELLS))
}

pub(super) fn read(lines: Lines, options: &ReadOptions) -> Result<Draft, FormatError> {
    let mut notes = Vec::new();
    let rows = rows::find(lines, options, &mut notes)?;
    Ok(Draft { notes, ..read_rows(&rows, options)? })
}

/// The maze in rows that are all of one width.
pub(super) fn read_rows(rows: &[Row], options: &ReadOptions) -> Result<Draft, FormatError> {
    let size = options.size(rows.len() as u64, rows.first().map_or(0, |row| row.cells().len()) as u64)?;
    let find = |wanted: u8| {
        let row = rows.iter().find(|row| row.cells().contains(&wanted))?;
        Some(row.line.place(row.index(row.cells().iter().position(|&symbol| symbol == wanted)?)))
    };
    let (zero, dot) = (find(b'0'), find(b'.'));
    let ground: [Option<Tile>; 256] = std::array::from_fn(|symbol| match symbol as u8 {
        b'0' => Some(Tile::FREE),
        b'1' if zero.is_some() => Some(Tile::OBSTACLE),
        _ if zero.is_some() => None,
        b'.' => Some(Tile::FREE),
        b' ' if dot.is_none() => Some(Tile::FREE),
        digit @ b'1'..=b'9' => Some(Tile::costing(digit - b'0')),
        symbol => is_obstacle(symbol).then_some(Tile::OBSTACLE),
    });

    let (mut tiles, mut found) = (vec![Tile::FREE; size.area()], FoundMarks::default());
    for ((row, tiles), at) in rows.iter().zip(tiles.chunks_mut(size.cols() as usize)).zip(0..) {
        for (col, (&symbol, tile)) in row.cells().iter().zip(tiles).enumerate() {
            if let Some(ground) = ground[usize::from(symbol)] {
                *tile = ground;
            } else if !found.take(symbol, Pos::new(at, col as u32), || row.line.place(row.index(col))) {
                return Err(match (zero, dot) {
                    (None, Some(dot)) if symbol == b' ' => row.line.error(
                        row.index(col),
                        format!(
                            "a space or empty cell is free only in a grid that has no '.', but there is one at {dot}"
                        ),
                    ),
                    (Some(zero), _) if is_cell(symbol) => row
                        .line
                        .unexpected(row.index(col), &format!("0 or 1, since the 0 at {zero} makes this a 0/1 grid")),
                    _ => row.line.unexpected(row.index(col), CELLS),
                });
            }
        }
    }
    Ok(Draft { found, ..Draft::unmarked(Layout::from_tiles(size, tiles), Custom::FirstToLast) })
}

/// The ends that can be marked without hiding a cost or the start.
pub(super) fn marks_with_room(maze: &Maze) -> Marks {
    let is_plain = |pos: &Pos| maze.layout().tile(*pos).entry_cost() == 1;
    Marks {
        start: Some(maze.start()).filter(is_plain),
        goals: maze.goals().iter().copied().filter(|goal| is_plain(goal) && *goal != maze.start()).collect(),
    }
}

/// A line for each row, with `symbol` for each tile between `before` and `after`.
fn draw(layout: &Layout, symbol: impl Fn(Tile) -> u8, before: &str, after: &str) -> Vec<u8> {
    let (rows, cols) = (layout.size().rows() as usize, layout.size().cols() as usize);
    let mut text = Vec::with_capacity(rows * (before.len() + cols + after.len()));
    for row in layout.tiles().chunks(cols) {
        text.extend(before.bytes());
        text.extend(row.iter().map(|&tile| symbol(tile)));
        text.extend(after.bytes());
    }
    text
}

/// Each row between `before` and `after`, in one symbol for free cells and one for obstacles.
pub(super) fn two_tone(layout: &Layout, [free, obstacle]: [u8; 2], before: &str, after: &str) -> Vec<u8> {
    draw(layout, |tile| if tile.is_free() { free } else { obstacle }, before, after)
}

pub(super) fn write(layout: &Layout, marks: &Marks) -> Vec<u8> {
    let symbol = |tile: Tile| match tile.entry_cost() {
        0 => b'#',
        1 => b'.',
        cost => b'0' + cost,
    };
    let mut text = draw(layout, symbol, "", "\n");
    let ends = marks.goals.iter().map(|goal| (goal, b'G')).chain(marks.start.iter().map(|start| (start, b'S')));
    for (&pos, mark) in ends {
        text[layout.size().cell(pos).index() + pos.row as usize] = mark;
    }
    text
}

/// Block text with a comma between each two cells.
pub(super) fn with_commas(text: &[u8]) -> Vec<u8> {
    let mut table = Vec::with_capacity(2 * text.len());
    for row in text.split(|&symbol| symbol == b'\n').filter(|row| !row.is_empty()) {
        table.extend(row.iter().flat_map(|&symbol| [symbol, b',']));
        table.pop();
        table.push(b'\n');
    }
    table
}
