//! Maze files.

use super::{Layout, Maze, Pos, Size, Tile};

/// Why a file is not a maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(String);

impl std::str::FromStr for Maze {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let lines: Vec<&str> = text.split_whitespace().collect();
        let fail = |error: super::MazeError| FormatError(error.to_string());
        let size = Size::new(lines.len() as u64, lines.first().map_or(0, |line| line.len()) as u64).map_err(fail)?;
        let (mut layout, mut start, mut goals) = (Layout::filled(size, Tile::FREE), Pos::default(), Vec::new());
        for (pos, symbol) in size.positions().zip(lines.concat().chars()) {
            match symbol {
                '#' => layout.set_ground(pos, Tile::OBSTACLE),
                'S' => start = pos,
                'G' => goals.push(pos),
                '1'..='9' => layout.set_ground(pos, Tile::costing(symbol as u8 - b'0')),
                _ => {}
            }
        }
        Self::new(layout, start, goals).map_err(fail)
    }
}
