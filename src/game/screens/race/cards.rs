//! How the lanes' cards share their space, and where the parts of each go.

use bevy_egui::egui::{Rect, Vec2, vec2};

use crate::{
    game::widgets::{
        board::Lens,
        room::{self, Form},
        theme,
    },
    maze::Size,
    picture::tiling,
};

/// On a narrower card, the name and the counters do not both fit in one row.
const LEAST_SHARED_ROW: f32 = 196.0;

/// Where a card has its counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CounterPlace {
    Below,
    Beside,
    /// In the row of the lane's name.
    Above,
}

/// The parts of one card.
pub(super) struct Card {
    pub whole: Rect,
    pub header: Rect,
    pub board: Rect,
    pub counters: Rect,
}

/// Rows and columns of equal cards.
#[derive(Clone, Copy)]
pub(super) struct Cards {
    pub counters: CounterPlace,
    /// Points a cell.
    scale: f32,
    columns: usize,
    size: Vec2,
    /// What all the rows need at that scale.
    pub height: f32,
}

fn gap() -> f32 {
    if room::is_wide() { theme::GAP } else { 4.0 }
}

impl CounterPlace {
    /// What a card has round its board: at the left and top, and at the right and foot.
    fn trim(self) -> (Vec2, Vec2) {
        match (self, room::is_wide()) {
            (Self::Below, false) => (vec2(4.0, room::LEAST_TARGET), vec2(4.0, 28.0)),
            (Self::Below, true) => (vec2(7.0, 32.0), vec2(7.0, 54.0)),
            (Self::Beside, true) => (vec2(8.0, 32.0), vec2(132.0, 8.0)),
            (Self::Above, true) => (vec2(8.0, 32.0), vec2(8.0, 8.0)),
            (Self::Beside, false) => (vec2(4.0, 4.0), vec2(156.0, 4.0)),
            (Self::Above, false) => (vec2(4.0, room::LEAST_TARGET), vec2(4.0, 4.0)),
        }
    }
}

impl Cards {
    /// The way to lay out `lanes` cards in `space` that makes their boards large. `axis` is kept for row and column
    /// numbers. If the counters `are_brief`, they take no room of their own.
    pub fn new(lanes: usize, maze: Size, space: Vec2, axis: f32, are_brief: bool) -> Self {
        let (cells, gap) = (vec2(maze.cols() as f32, maze.rows() as f32), Vec2::splat(gap()));
        let arrange = |counters: CounterPlace, columns: Option<usize>| {
            let trim = counters.trim().0 + counters.trim().1 + Vec2::splat(axis + 2.0 * Lens::BORDER);
            let columns = columns.unwrap_or_else(|| tiling(lanes, maze, (space + gap).into(), (trim + gap).into()));
            let rows = lanes.div_ceil(columns) as f32;
            let size = ((space + gap) / vec2(columns as f32, rows) - gap).max(Vec2::ZERO);
            let scale = ((size - trim) / cells).min_elem().max(0.0);
            Self { counters, scale, columns, size, height: rows * (cells.y * scale + trim.y + gap.y) - gap.y }
        };
        let usual =
            arrange(if are_brief || !room::is_wide() { CounterPlace::Above } else { CounterPlace::Below }, None);
        let usual = if usual.size.x < LEAST_SHARED_ROW && !room::is_wide() {
            arrange(CounterPlace::Below, None)
        } else {
            usual
        };
        // A phone's lanes are stacked, and have all their counters, unless that costs the boards much.
        let (beside, bias) = match room::form() {
            Form::Wide => (arrange(CounterPlace::Beside, None), 0.95),
            Form::Upright if lanes > 1 && space.x < 500.0 => (arrange(CounterPlace::Beside, Some(1)), 1.3),
            Form::Upright | Form::Sideways => (arrange(CounterPlace::Beside, None), 1.05),
        };
        if !are_brief && beside.scale * bias > usual.scale { beside } else { usual }
    }

    /// The part of the last row that `lanes` cards leave empty, if any.
    pub fn empty_place(&self, space: Rect, lanes: usize) -> Option<Rect> {
        (!lanes.is_multiple_of(self.columns)).then(|| self.card(space, lanes, 1.0).whole.with_max_x(space.right()))
    }

    /// The card at `place` in `space`. `shape` is the maze's width over its height.
    pub fn card(&self, space: Rect, place: usize, shape: f32) -> Card {
        let (row, column) = (place / self.columns, place % self.columns);
        let corner = space.min + (self.size + Vec2::splat(gap())) * vec2(column as f32, row as f32);
        let (whole, (before, after)) = (Rect::from_min_size(corner, self.size), self.counters.trim());
        let board = Rect::from_min_max(whole.min + before, whole.max - after);
        let header = Rect::from_x_y_ranges(whole.shrink(before.x).x_range(), whole.top()..=board.top());
        let (header, board, counters) = match self.counters {
            CounterPlace::Below => (header, board, board.with_min_y(board.bottom() - 3.0).with_max_y(whole.bottom())),
            CounterPlace::Above => (header, board, header),
            CounterPlace::Beside if room::is_wide() => {
                (header, board, board.with_min_x(board.right()).with_max_x(header.right()))
            }
            CounterPlace::Beside => {
                // The column has all the width that the maze does not use.
                let board = board.with_max_x(board.right().min(board.left() + board.height() * shape));
                let column = whole.with_min_x(board.right() + 4.0).with_max_x(header.right());
                let (header, counters) = column.split_top_bottom_at_y(whole.top() + room::LEAST_TARGET);
                (header, board, counters.translate(vec2(0.0, -4.0)))
            }
        };
        Card { whole, header, board, counters }
    }
}
