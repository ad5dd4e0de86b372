//! One lane in a picture: its run, its board and its counters.

use resvg::tiny_skia::{Pixmap, PixmapRef, Transform};

use super::{
    canvas::{Canvas, Region},
    figures::{LaneScene, Polyline},
    look::{CellArrays, Style},
    numbers::Numbers,
    palette::{Colour, Theme},
    raster::{Sprites, draw_figure, draw_part, write},
    tiles::{fill, rounded},
};
use crate::{
    maze::{Cost, Grid, Pos, Size},
    race::{Lane, RecordedLane},
    search::Ending,
    text::count,
};

pub(super) const GAP: f32 = 12.0;
const HEADER: f32 = 40.0;
const FOOTER: f32 = 62.0;
const NARROWEST_CARD: f32 = 250.0;

/// Widths and heights in pixels.
#[derive(Clone, Copy)]
pub(super) struct CardSize {
    pub card: [f32; 2],
    board: [f32; 2],
    /// Pixels a cell.
    scale: f32,
}

impl CardSize {
    pub fn new(maze: Size, scale: f32) -> Self {
        let board = [maze.cols(), maze.rows()].map(|cells| (cells as f32 * scale).ceil());
        Self { card: [(board[0] + 2.0 * GAP).max(NARROWEST_CARD), board[1] + HEADER + FOOTER], board, scale }
    }
}

/// A lane, and its board as last painted.
pub(super) struct LaneCard {
    name: String,
    colour: Colour,
    size: CardSize,
    /// The card's top left.
    corner: [f32; 2],
    run: RecordedLane,
    canvas: Canvas,
    clock: Cost,
    /// Whether it has caught up with the clock.
    pub is_settled: bool,
    /// The pixels of the canvas that have changed since it was last drawn.
    changed: Option<[u32; 4]>,
    /// Whether it has been drawn as it ended, and so will not change again.
    pub is_in_ground: bool,
}

impl LaneCard {
    pub fn new(
        grid: &Grid,
        lane: Lane,
        title: (String, Colour),
        style: Style,
        size: CardSize,
        corner: [f32; 2],
    ) -> Self {
        let last = Pos::new(grid.size().rows() - 1, grid.size().cols() - 1);
        let canvas = Canvas::new(Region::new(Pos::default(), last, size.scale), style);
        let ((name, colour), run) = (title, RecordedLane::of(lane, grid));
        Self {
            name,
            colour,
            size,
            corner,
            run,
            canvas,
            clock: Cost::ZERO,
            is_settled: false,
            changed: None,
            is_in_ground: false,
        }
    }

    pub fn lane(&self) -> &Lane {
        &self.run.lane
    }

    /// Puts a lane that has ended back on the start line.
    pub fn rewind(&mut self, grid: &Grid) {
        self.run.lane.leg_log().replay();
        self.run = RecordedLane::of(self.run.lane.clone(), grid);
        self.canvas.touch_all();
        self.is_in_ground = false;
        self.set_clock(Cost::ZERO);
    }

    pub fn set_clock(&mut self, clock: Cost) {
        (self.clock, self.is_settled) = (clock, self.is_in_ground);
    }

    /// Runs a little further, and says whether it has caught up with the clock.
    pub fn work(&mut self, grid: &Grid) -> bool {
        if self.run.work(grid, self.clock, |cell| self.canvas.touch(grid.pos(cell))) {
            (self.is_settled, self.changed) = (true, self.canvas.stale_pixels());
            self.canvas.repaint(&CellArrays { layout: grid.layout(), records: &self.run.records }, || true);
        }
        self.is_settled
    }

    /// Left, top, right and bottom.
    fn edges(&self) -> [f32; 4] {
        let ([left, top], [width, height]) = (self.corner, self.size.card);
        [left, top, left + width, top + height]
    }

    fn board_corner(&self) -> [f32; 2] {
        [self.corner[0] + ((self.size.card[0] - self.size.board[0]) / 2.0).round(), self.corner[1] + HEADER]
    }

    pub fn draw_blank(&self, image: &mut Pixmap, theme: Theme) {
        fill(image, rounded(self.edges(), [12.0; 4]), theme.card);
    }

    /// Draws the cells that have changed.
    pub fn draw_cells(&self, image: &mut Pixmap) {
        let Some([left, top, right, bottom]) = self.changed else { return };
        let (region, [x, y]) = (self.canvas.view().0, self.board_corner());
        let [width, height] = region.pixels().map(|side| side as u32);
        let stretch = region.cells()[0] as f32 * self.size.scale / width as f32;
        let cells = PixmapRef::from_bytes(self.canvas.pixels().as_flattened(), width, height).expect("the sizes agree");
        // Stretching blends each pixel with its neighbours.
        let part = [left.saturating_sub(2), top.saturating_sub(2), (right + 2).min(width), (bottom + 2).min(height)];
        draw_part(image, cells, part, Transform::from_scale(stretch, stretch).post_translate(x, y));
    }

    /// Draws the routes, the walker and the counters.
    pub fn draw_over(
        &self,
        image: &mut Pixmap,
        sprites: &mut Sprites,
        grid: &Grid,
        theme: Theme,
        numbers: Option<Numbers>,
    ) {
        let (lane, corner, scale) = (self.lane(), self.board_corner(), self.size.scale);
        let (guide, pose, leg, odometer) = (lane.guide(), lane.pose(), lane.leg(), lane.odometer());
        let path = &Polyline::along(grid, &guide.path(grid).unwrap_or_default());
        let scene = LaneScene { grid, guide, pose, leg, odometer, path, clock: self.clock };
        for figure in scene.figures(&self.canvas.view().1, scale) {
            draw_figure(image, sprites, figure, corner, scale);
        }
        if let Some(numbers) = numbers {
            numbers.draw(image, (grid, &self.run, &self.canvas.view().1), corner, scale);
        }
        self.draw_counters(image, grid, theme);
    }

    fn draw_counters(&self, image: &mut Pixmap, grid: &Grid, theme: Theme) {
        let (counters, [left, top, right, bottom]) = (self.lane().counters(grid), self.edges());
        let (bold, plain, left, right) = (notosans::BOLD_TTF, notosans::REGULAR_TTF, left + GAP, right - GAP);
        let status = match (counters.ended, counters.path_moves) {
            (_, Some(moves)) => format!("path: {}", count(moves as f64, "move")),
            (Some(Ending::Circling), _) => "going in circles".into(),
            (Some(_), _) => "no path".into(),
            (None, _) => String::new(),
        };
        let expanded = format!("{} expanded", count(counters.expanded as f64, "cell"));
        let (headline, detail) = match (counters.walk_steps, counters.walk_turns) {
            (Some(steps), Some(turns)) => {
                (count(steps as f64, "step"), format!("{} · {expanded}", count(turns.quarters(), "turn")))
            }
            _ => ("no walker".into(), expanded),
        };
        write(image, &self.name, (bold, 24.0), theme.legible(self.colour), [left, top + 28.0], 0.0);
        write(image, &status, (plain, 18.0), theme.text, [right, top + 27.0], 1.0);
        write(image, &headline, (bold, 32.0), theme.text, [left, bottom - 32.0], 0.0);
        write(image, &detail, (plain, 18.0), theme.muted, [left, bottom - 12.0], 0.0);
    }
}
