//! How far jump point search can skip from each cell in each direction.
//!
//! Of all the equally short paths, the search follows only those that make their *sweeping* moves
//! first: diagonals or, with four moves, north and south. Such a path turns only where it leaves a
//! sweep or rounds the corner of an obstacle, so those cells, the jump points, are all it needs.

use super::{Cell, Grid, Heading, Headings, Moves, Turn};

/// The way from a cell to the next jump point or, if there is none, to the last free cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump(u16);

impl Jump {
    #[inline(always)]
    pub fn moves(self) -> u32 {
        (self.0 >> 1).into()
    }

    #[inline(always)]
    pub fn ends_on_jump_point(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Every jump on a layout of blocks. It does not depend on the start or the goals.
#[derive(Debug)]
pub(crate) struct Jumps {
    by_heading: [Vec<u16>; 8],
    /// For each heading of arrival and set of exits, the headings worth leaving on.
    onward: [[Headings; 256]; 8],
}

impl Jumps {
    /// One pass over the grid for each heading.
    pub(super) fn new(grid: &Grid, moves: Moves) -> Self {
        let onward = Heading::ALL.map(|via| std::array::from_fn(|exits| onward(via, Headings(exits as u8), moves)));
        let mut jumps = Self { by_heading: Default::default(), onward };
        let (sweeps, straights): (Vec<_>, Vec<_>) = moves.headings().partition(|&heading| sweeps(heading, moves));
        for heading in straights {
            jumps.by_heading[heading.index()] = scan(grid, heading, |_, exits| {
                jumps.onward(heading, exits) & !Headings::only(heading) != Headings::NONE
            });
        }
        for heading in sweeps {
            let [left, right] = branches(heading, moves).map(|branch| &jumps.by_heading[branch.index()]);
            jumps.by_heading[heading.index()] =
                scan(grid, heading, |cell, _| Jump(left[cell] | right[cell]).ends_on_jump_point());
        }
        jumps
    }

    #[inline(always)]
    pub fn from(&self, cell: Cell, heading: Heading) -> Jump {
        Jump(self.by_heading[heading.index()][cell.index()])
    }

    /// The headings worth leaving a cell on, given all eight of its `exits` and the way in.
    #[inline(always)]
    pub fn onward(&self, via: Heading, exits: Headings) -> Headings {
        self.onward[via.index()][usize::from(exits.0)]
    }
}

/// Whether a path may turn off `heading` anywhere, and not only at the corner of an obstacle.
#[inline(always)]
pub(crate) fn sweeps(heading: Heading, moves: Moves) -> bool {
    match moves {
        Moves::Four => matches!(heading, Heading::North | Heading::South),
        Moves::Eight => heading.is_diagonal(),
    }
}

/// The two headings that lead off a sweep.
fn branches(sweep: Heading, moves: Moves) -> [Heading; 2] {
    let turns = if moves == Moves::Four { [Turn::LEFT, Turn::RIGHT] } else { [Turn::HALF_LEFT, Turn::HALF_RIGHT] };
    turns.map(|turn| sweep.turned(turn))
}

fn onward(via: Heading, exits: Headings, moves: Moves) -> Headings {
    let mut onward = Headings::only(via);
    if sweeps(via, moves) {
        onward = onward | Headings::from_iter(branches(via, moves));
    } else {
        for half in [Turn::HALF_LEFT, Turn::HALF_RIGHT] {
            let ahead = via.turned(half);
            let (side, behind) = (ahead.turned(half), ahead.turned(half).turned(half));
            if exits.has(side) && !exits.has(behind) {
                onward = onward | Headings::only(side) | Headings::only(ahead);
            }
        }
    }
    onward & exits & moves.headings()
}

/// Every cell's jump along `heading`, worked out from that of the cell ahead of it.
fn scan(grid: &Grid, heading: Heading, is_jump_point: impl Fn(usize, Headings) -> bool) -> Vec<u16> {
    const ONE_MOVE: u16 = 2;
    let exits = |cell: usize| grid.exits(Cell(cell as u32), Moves::Eight);
    let offset = grid.step(Cell(0), heading).0 as i32 as isize;
    let mut jumps = vec![0; grid.size().area()];
    let (area, gap) = (jumps.len(), offset.unsigned_abs());
    let mut fill = |cell: usize, ahead: usize| {
        let further = std::hint::select_unpredictable(is_jump_point(ahead, exits(ahead)), 1, jumps[ahead]);
        jumps[cell] = (further + ONE_MOVE) * u16::from(exits(cell).has(heading));
    };
    if offset < 0 {
        (gap..area).for_each(|cell| fill(cell, cell - gap));
    } else {
        (gap..area).rev().for_each(|ahead| fill(ahead - gap, ahead));
    }
    jumps
}
