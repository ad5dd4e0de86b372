//! What an explorer has been told, what it has sensed, and what follows from the two.

use crate::maze::{Cell, Cost, Heading, Headings, Layout, Maze, Moves, Pos, Size, Tile};

/// What is known of one cell. The default is that nothing is known.
#[derive(Clone, Copy, Debug, Default)]
struct CellInfo {
    /// The sides known to be closed.
    closed: Headings,
    /// What entering costs, or 0 until the cell is sensed to be free.
    entry_cost: u8,
    stood_on: bool,
    is_goal: bool,
}

/// Everything that an explorer knows. It holds no reference to the maze, so an explorer cannot cheat.
///
/// A move is *sure* if it is known to be open and its cost is known, and *hoped* unless it is known
/// to be closed. In a maze without thin walls a closed side means an obstacle, which is closed all
/// round, and two free neighbours are surely joined.
#[derive(Clone, Debug)]
pub struct Knowledge {
    size: Size,
    start: Pos,
    goals: Vec<Pos>,
    has_thin_walls: bool,
    cells: Vec<CellInfo>,
    visited: Vec<Cell>,
}

impl Knowledge {
    /// What an explorer is told before it senses anything.
    pub(super) fn new(size: Size, start: Pos, goals: &[Pos], has_thin_walls: bool) -> Self {
        let mut cells = vec![CellInfo::default(); size.area()];
        let mut close = |row, col, side| cells[size.cell(Pos::new(row, col)).index()].closed.insert(side);
        for col in 0..size.cols() {
            close(0, col, Heading::North);
            close(size.rows() - 1, col, Heading::South);
        }
        for row in 0..size.rows() {
            close(row, 0, Heading::West);
            close(row, size.cols() - 1, Heading::East);
        }
        for &goal in goals {
            cells[size.cell(goal).index()].is_goal = true;
        }
        Self { size, start, goals: goals.to_vec(), has_thin_walls, cells, visited: Vec::new() }
    }

    /// Notes that `cell` is free and costs `entry_cost`, and says whether that was unknown.
    pub(super) fn see(&mut self, cell: Cell, entry_cost: u8) -> bool {
        std::mem::replace(&mut self.cells[cell.index()].entry_cost, entry_cost) == 0
    }

    /// Notes the first visit to `cell`, whose `open` sides are the only ones.
    pub(super) fn stand_on(&mut self, cell: Cell, open: Headings) {
        self.cells[cell.index()].stood_on = true;
        self.visited.push(cell);
        for side in self.hoped_exits(cell) & !open {
            let beyond = self.step(cell, side);
            let shut = if self.has_thin_walls { Headings::only(side.opposite()) } else { self.hoped_exits(beyond) };
            for side in shut {
                let facing = self.step(beyond, side);
                self.cells[beyond.index()].closed.insert(side);
                self.cells[facing.index()].closed.insert(side.opposite());
            }
        }
    }

    /// Rows and columns. [`Size::pos`] and [`Size::cell`] convert between a cell and its place.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the walk began.
    pub fn start(&self) -> Cell {
        self.size.cell(self.start)
    }

    #[inline]
    pub(super) fn start_pos(&self) -> Pos {
        self.start
    }

    /// The goals in reading order; never empty.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// Whether `cell` is a goal.
    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.cells[cell.index()].is_goal
    }

    /// The goal that would be the fewest moves from `cell` if nothing were in the way.
    #[inline]
    pub fn nearest_goal(&self, cell: Cell) -> Pos {
        let pos = self.size.pos(cell);
        self.goals.iter().copied().min_by_key(|&goal| moves_between(pos, goal)).unwrap_or(pos)
    }

    /// The moves from `cell` to [`Self::nearest_goal`] if nothing were in the way.
    #[inline]
    pub fn moves_to_goal(&self, cell: Cell) -> u32 {
        let pos = self.size.pos(cell);
        self.goals.iter().map(|&goal| moves_between(pos, goal)).min().unwrap_or(0)
    }

    /// Whether the maze has thin walls. Without them it is built of blocks.
    #[inline]
    pub fn has_thin_walls(&self) -> bool {
        self.has_thin_walls
    }

    /// Every cell stood on, in order of first visit. Knowledge changes only when this grows, and
    /// only within two moves of the new cell.
    #[inline]
    pub fn visited(&self) -> &[Cell] {
        &self.visited
    }

    /// Whether the explorer has been on `cell`.
    #[inline]
    pub fn has_stood_on(&self, cell: Cell) -> bool {
        self.cells[cell.index()].stood_on
    }

    /// Whether `cell` has been sensed to be free.
    #[inline]
    pub fn has_sensed(&self, cell: Cell) -> bool {
        self.cells[cell.index()].entry_cost > 0
    }

    /// What entering `cell` costs: one move, the least it could, until it is sensed.
    #[inline]
    pub fn entry_cost(&self, cell: Cell) -> Cost {
        Cost::MOVE * self.cells[cell.index()].entry_cost.max(1).into()
    }

    /// The sides of `cell` that are not known to be closed. On a cell stood on, these are the open ones.
    #[inline]
    pub fn hoped_exits(&self, cell: Cell) -> Headings {
        Moves::Four.headings() & !self.cells[cell.index()].closed
    }

    /// Whether the move between the neighbours `from` and `to` is hoped.
    #[inline]
    pub(super) fn is_hoped(&self, from: Cell, to: Cell) -> bool {
        let is_vertical = from.0.abs_diff(to.0) == self.size.cols();
        !self.cells[from.min(to).index()].closed.has(if is_vertical { Heading::South } else { Heading::East })
    }

    /// Whether a hoped move could yet prove closed or costlier, for a walker that has got to `from`.
    #[inline]
    pub(super) fn is_doubtful(&self, from: Cell, to: Cell) -> bool {
        if self.has_thin_walls { !self.is_sure(from, to) } else { !self.has_sensed(to) }
    }

    /// Whether standing on `cell` would settle any doubt.
    #[inline]
    pub(super) fn has_more_to_show(&self, cell: Cell) -> bool {
        self.hoped_exits(cell).any(|side| self.is_doubtful(cell, self.step(cell, side)))
    }

    /// Whether the hoped move between the neighbours `from` and `to` is sure.
    #[inline]
    pub fn is_sure(&self, from: Cell, to: Cell) -> bool {
        if self.has_thin_walls {
            self.has_stood_on(from) || self.has_stood_on(to)
        } else {
            self.has_sensed(from) && self.has_sensed(to)
        }
    }

    /// The cell that a hoped exit of `cell` leads to.
    #[inline]
    pub fn step(&self, cell: Cell, side: Heading) -> Cell {
        let (down, right) = side.delta();
        Cell(cell.0.wrapping_add_signed(down * self.size.cols() as i32 + right))
    }

    /// The side of `cell` that its neighbour `next` is on.
    #[inline]
    pub(super) fn side_to(&self, cell: Cell, next: Cell) -> Option<Heading> {
        self.size.pos(cell).heading_to(self.size.pos(next))
    }

    /// The best that the maze could be: a thin wall on each side known to be closed, and plain open
    /// ground wherever nothing has been sensed.
    pub fn hoped_maze(&self) -> Maze {
        let tile = |info: &CellInfo| {
            Tile::costing(info.entry_cost).with_walls(info.closed.has(Heading::South), info.closed.has(Heading::East))
        };
        let layout = Layout::from_tiles(self.size, self.cells.iter().map(tile).collect());
        Maze::new(layout, self.start, self.goals.clone()).expect("the ends came from a maze, and every cell is free")
    }
}

/// The Manhattan distance.
#[inline]
pub(super) fn moves_between(from: Pos, to: Pos) -> u32 {
    let (rows, cols) = from.gap(to);
    rows + cols
}
