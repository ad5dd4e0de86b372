//! One image of the visible part of a board, repainted only where cells have changed.

use super::{
    look::{CellLook, Cells, Style},
    tiles::Tiles,
};
use crate::maze::{Pos, Size};

/// Below this many pixels a cell is one flat colour.
const SMALLEST_TILE: u32 = 3;

/// A rectangle of cells and the resolution that it is painted at. It is painted in patches: a cell
/// of several pixels or, when cells are smaller than pixels, a pixel of several cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    first: Pos,
    patch_rows: u32,
    patch_cols: u32,
    patch_cells: u32,
    patch_pixels: u32,
}

impl Region {
    /// The cells from `first` to `last`, for showing at `scale` pixels a cell.
    pub fn new(first: Pos, last: Pos, scale: f32) -> Self {
        let patch_cells = ((1.0 / scale) as u32).max(1);
        // Aligned, so that panning does not regroup the cells and make the picture shimmer.
        let first = Pos::new(first.row - first.row % patch_cells, first.col - first.col % patch_cells);
        Self {
            first,
            patch_rows: (last.row - first.row) / patch_cells + 1,
            patch_cols: (last.col - first.col) / patch_cells + 1,
            patch_cells,
            patch_pixels: ((scale - 0.01).ceil() as u32).max(1),
        }
    }

    /// The top left cell.
    pub fn first(&self) -> Pos {
        self.first
    }

    /// The columns and rows covered, which may run a little past the maze.
    pub fn cells(&self) -> [u32; 2] {
        [self.patch_cols, self.patch_rows].map(|patches| patches * self.patch_cells)
    }

    /// The image's width and height.
    pub fn pixels(&self) -> [usize; 2] {
        [self.patch_cols, self.patch_rows].map(|patches| (patches * self.patch_pixels) as usize)
    }
}

/// The pixels of a [`Region`].
pub struct Canvas {
    region: Region,
    style: Style,
    pixels: Vec<[u8; 4]>,
    tiles: Tiles,
    /// The patches to repaint, a bit each.
    stale: Vec<u64>,
    /// Where the next repaint goes on, so that every patch gets its turn under a tight budget.
    cursor: usize,
}

impl Canvas {
    /// A canvas on which everything has yet to be painted.
    pub fn new(region: Region, style: Style) -> Self {
        let mut canvas = Self {
            region,
            style,
            pixels: Vec::new(),
            tiles: Tiles::new(region.patch_pixels, style.inks),
            stale: Vec::new(),
            cursor: 0,
        };
        canvas.reset(region, style);
        canvas
    }

    /// Starts again on another region or style, keeping the tiles that still fit.
    pub fn reset(&mut self, region: Region, style: Style) {
        if (region.patch_pixels, style.inks) != (self.region.patch_pixels, self.style.inks) {
            self.tiles = Tiles::new(region.patch_pixels, style.inks);
        }
        (self.region, self.style, self.cursor) = (region, style, 0);
        self.pixels.resize(region.pixels()[0] * region.pixels()[1], [0; 4]);
        self.touch_all();
    }

    /// The region and the style that it shows.
    pub fn view(&self) -> (Region, Style) {
        (self.region, self.style)
    }

    /// Opaque pixels in reading order.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Notes that any cell may have changed.
    pub fn touch_all(&mut self) {
        let patches = (self.region.patch_rows * self.region.patch_cols) as usize;
        self.stale.clear();
        self.stale.resize(patches / 64, u64::MAX);
        self.stale.push((1 << (patches % 64)) - 1);
    }

    /// Notes that the cell at `pos` has changed, which also changes how its neighbours look.
    pub fn touch(&mut self, pos: Pos) {
        let Region { first, patch_rows, patch_cols, patch_cells, patch_pixels } = self.region;
        let reach = u32::from(patch_pixels >= SMALLEST_TILE || self.style.layers.fog);
        let patches = |at: u32, first: u32, count: u32| {
            let end = (at + reach + 1).saturating_sub(first).div_ceil(patch_cells).min(count);
            at.saturating_sub(reach + first) / patch_cells..end
        };
        for row in patches(pos.row, first.row, patch_rows) {
            for col in patches(pos.col, first.col, patch_cols) {
                let patch = (row * patch_cols + col) as usize;
                self.stale[patch / 64] |= 1 << (patch % 64);
            }
        }
    }

    /// Whether any patch is waiting to be repainted.
    pub fn is_stale(&self) -> bool {
        self.stale.iter().any(|&patches| patches != 0)
    }

    /// The left, top, right and bottom of the pixels that are waiting to be repainted, if any are.
    pub(super) fn stale_pixels(&self) -> Option<[u32; 4]> {
        let Region { patch_cols, patch_pixels, .. } = self.region;
        let words = (0..).step_by(64).zip(&self.stale).filter(|&(_, &patches)| patches != 0);
        let spans = words.map(|(at, patches): (u32, _)| {
            let (first, last) = (at + patches.trailing_zeros(), at + patches.ilog2());
            let (top, bottom) = (first / patch_cols, last / patch_cols);
            let (left, right) =
                if top == bottom { (first % patch_cols, last % patch_cols) } else { (0, patch_cols - 1) };
            [left, top, right + 1, bottom + 1]
        });
        let all = spans.reduce(|all, span| [all[0].min(span[0]), all[1], all[2].max(span[2]), span[3]]);
        all.map(|edges| edges.map(|edge| edge * patch_pixels))
    }

    /// Repaints stale patches while `has_time` allows. Says whether it got to the last patch.
    pub fn repaint(&mut self, cells: &impl Cells, mut has_time: impl FnMut() -> bool) -> bool {
        let mut has_begun = false;
        while let Some(patches) = self.stale.get_mut(self.cursor) {
            if *patches != 0 && std::mem::replace(&mut has_begun, true) && !has_time() {
                return false;
            }
            let (mut patches, first) = (std::mem::take(patches), self.cursor * 64);
            self.cursor += 1;
            while patches != 0 {
                self.paint(cells, first as u32 + patches.trailing_zeros());
                patches &= patches - 1;
            }
        }
        self.cursor = 0;
        true
    }

    fn paint(&mut self, cells: &impl Cells, patch: u32) {
        let Region { first, patch_cols, patch_cells, patch_pixels, .. } = self.region;
        let (row, col) = (patch / patch_cols, patch % patch_cols);
        let pos = Pos::new(first.row + row * patch_cells, first.col + col * patch_cells);
        if !cells.size().contains(pos) {
            return;
        }
        let (side, width) = (patch_pixels as usize, self.region.pixels()[0]);
        let lines = self.pixels[(row as usize * width + col as usize) * side..].chunks_mut(width).take(side);
        if patch_pixels >= SMALLEST_TILE {
            let tile = self.tiles.get(CellLook::of(cells, pos, &self.style));
            lines.zip(tile.chunks(side)).for_each(|(line, from)| line[..side].copy_from_slice(from));
        } else {
            let colour = average(cells, &self.style, pos, patch_cells);
            lines.for_each(|line| line[..side].fill(colour));
        }
    }
}

fn average(cells: &impl Cells, style: &Style, first: Pos, side: u32) -> [u8; 4] {
    let size: Size = cells.size();
    let (rows, cols) = (first.row..(first.row + side).min(size.rows()), first.col..(first.col + side).min(size.cols()));
    let count = (rows.len() * cols.len()) as u32;
    let mut sum = [0u32; 4];
    for pos in rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col))) {
        sum.iter_mut().zip(style.flat_colour(cells, pos).0).for_each(|(sum, channel)| *sum += u32::from(channel));
    }
    sum.map(|sum| (sum / count) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        maze::{Heading, generate::Recipe},
        picture::{CellArrays, Layers, palette},
        race::{Mark, Record},
    };

    #[test]
    fn repainting_what_was_touched_with_no_time_to_spare_ends_in_the_whole_picture() {
        let style = Style::new(Layers { tree: true, ..Layers::default() }, palette::YOU, false);
        for (side, scale) in [(16, 9.0), (30, 1.5), (32, 0.5), (31, 0.3)] {
            let maze = Recipe { size: Size::clamped(side, side), ..Recipe::default() }.generate().unwrap();
            let region = Region::new(Pos::new(1, 1), Pos::new(side - 1, side - 1), scale);
            let mut records = vec![Record::default(); maze.size().area()];
            let mut canvas = Canvas::new(region, style);
            for round in 0..3 {
                while !canvas.repaint(&CellArrays { layout: maze.layout(), records: &records }, || false) {
                    assert!(canvas.is_stale(), "an unfinished repaint has something left to do");
                }
                let mut fresh = Canvas::new(region, style);
                fresh.repaint(&CellArrays { layout: maze.layout(), records: &records }, || true);
                assert!(canvas.pixels() == fresh.pixels(), "{side} cells at {scale}");

                for pos in maze.layout().free_positions().skip(round).step_by(17) {
                    records[maze.size().cell(pos).index()] =
                        Record { mark: Mark::Expanded, parent: Some(Heading::East), ..Record::default() };
                    canvas.touch(pos);
                }
            }
        }
    }
}
