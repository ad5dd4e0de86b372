//! The numbers that a picture can have in its cells.

use clap::ValueEnum;
use resvg::tiny_skia::Pixmap;

use super::{look::Style, raster::write};
use crate::{
    maze::Grid,
    race::{Mark, RecordedLane},
    text::readable,
};

/// What is written in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Numbers {
    /// The order in which the cells were expanded
    Order,
    /// g, h and f; only g for a search that has no heap
    Ghf,
}

impl Numbers {
    /// The most rows or columns of a maze whose picture has numbers.
    pub const MAX_SIDE: u32 = 40;

    /// The pixels that a cell needs.
    pub(super) const fn room(self) -> f32 {
        match self {
            Self::Order => 40.0,
            Self::Ghf => 64.0,
        }
    }

    pub(super) const fn legend(self) -> &'static str {
        match self {
            Self::Order => "Numbers: the order of expansion.",
            Self::Ghf => "Top left: g. Top right: h. Bottom: f.",
        }
    }

    /// Writes on a board that has this top left corner, and `scale` pixels a cell. The corners of a cell are used,
    /// because the path runs through its middle.
    pub(super) fn draw(
        self,
        image: &mut Pixmap,
        (grid, run, style): (&Grid, &RecordedLane, &Style),
        [left, top]: [f32; 2],
        scale: f32,
    ) {
        let (settings, size) = (run.lane.guide().settings(), (scale * 0.27).max(16.0));
        let (bold, plain) = (notosans::BOLD_TTF, notosans::REGULAR_TTF);
        for (pos, &record) in grid.size().positions().zip(&run.records) {
            let ink = style.ground(grid.layout().tile(pos), record).ink();
            let mut put = |value: f64, font, across: f32, down: f32| {
                let x = left + scale * (pos.col as f32 + 0.13 + 0.74 * across);
                let y = top + scale * (pos.row as f32 + 0.08) + 0.56 * size + down * (0.84 * scale - 0.56 * size);
                let text = readable(value, usize::from(value < 100.0)).replace(',', "");
                write(image, &text, (font, size), ink, [x, y], across);
            };
            match self {
                Self::Order if record.expansion > 0 => put(record.expansion.into(), bold, 0.0, 0.0),
                Self::Ghf if record.mark != Mark::Unseen && !settings.algo.is_explorer() => {
                    put(record.g.into(), plain, 0.0, 0.0);
                    if let Some(rank) = record.rank(settings, grid, pos) {
                        put(rank.h.moves(), plain, 1.0, 0.0);
                        put(rank.f.moves(), bold, 1.0, 1.0);
                    }
                }
                _ => {}
            }
        }
    }
}
