//! How far jump point search can skip from each cell in each direction.
//!
//! Of all the equally short paths, the search follows only those that make their *sweeping* moves
//! first: diagonals or, with four moves, north and south. Such a path turns only where it leaves a
//! sweep or rounds the corner of an obstacle, so those cells, the jump points, are all it needs.

use super::{Cell, Grid, Heading, Headings, Moves, Turn};

/// The most moves that one byte of the table holds. A longer jump reads on from there.
const FAR: u8 = 127;
const ONE_MOVE: u8 = 2;

/// A cell's jumps, a byte for each heading: twice the moves to the next jump point, plus one; or,
/// if there is none, twice the moves to the last free cell.
type Row = [u8; 8];

/// Every jump on a layout of blocks. It does not depend on the start or the goals.
#[derive(Debug)]
pub(crate) struct Jumps {
    rows: Vec<Row>,
    /// For each heading of arrival and set of exits, the headings worth leaving on.
    onward: [[Headings; 256]; 8],
}

impl Jumps {
    /// One pass over the grid for each heading.
    pub(super) fn new(grid: &Grid, moves: Moves) -> Self {
        let onward = Heading::ALL.map(|via| std::array::from_fn(|exits| onward(via, Headings(exits as u8), moves)));
        let mut rows = vec![Row::default(); grid.size().area()];
        for heading in moves.headings().filter(|&heading| !sweeps(heading, moves)) {
            let turns = |exits: Headings| onward[heading.index()][usize::from(exits.0)] & !Headings::only(heading);
            scan(grid, &mut rows, heading, |_, exits| !turns(exits).is_empty());
        }
        for heading in moves.headings().filter(|&heading| sweeps(heading, moves)) {
            let [left, right] = branches(heading, moves);
            scan(grid, &mut rows, heading, |row, _| (row[left.index()] | row[right.index()]) & 1 != 0);
        }
        Self { rows, onward }
    }

    /// The headings along which there is a jump point.
    #[inline(always)]
    pub fn with_jump_points(&self, cell: Cell) -> Headings {
        // The multiplication gathers the low bit of each byte into the top byte.
        let flags = u64::from_le_bytes(self.rows[cell.index()]) & 0x0101_0101_0101_0101;
        Headings((flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
    }

    /// The moves along `heading` to the next jump point or, if there is none, to the last free cell.
    #[inline(always)]
    pub fn length(&self, grid: &Grid, cell: Cell, heading: Heading) -> u32 {
        let mut length = 0;
        loop {
            match self.rows[grid.leap(cell, heading, length).index()][heading.index()] / ONE_MOVE {
                FAR => length += u32::from(FAR - 1),
                rest => return length + u32::from(rest),
            }
        }
    }

    /// The headings worth leaving a cell on, given all eight of its `exits` and the way in.
    #[inline(always)]
    pub fn onward(&self, via: Heading, exits: Headings) -> Headings {
        self.onward[via.index()][usize::from(exits.0)]
    }
}

/// Whether a path may turn off `heading` anywhere, and not only at the corner of an obstacle.
fn sweeps(heading: Heading, moves: Moves) -> bool {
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

/// Works out every cell's jump along `heading` from that of the cell ahead of it.
fn scan(grid: &Grid, rows: &mut [Row], heading: Heading, is_jump_point: impl Fn(&Row, Headings) -> bool) {
    let exits = |cell: usize| grid.exits(Cell(cell as u32), Moves::Eight);
    let offset = grid.step(Cell(0), heading).0 as i32 as isize;
    let (area, gap) = (rows.len(), offset.unsigned_abs());
    let mut fill = |cell: usize, ahead: usize| {
        let row = &rows[ahead];
        let further = std::hint::select_unpredictable(is_jump_point(row, exits(ahead)), 1, row[heading.index()]);
        let jump = further.checked_add(ONE_MOVE).unwrap_or(further);
        rows[cell][heading.index()] = jump * u8::from(exits(cell).has(heading));
    };
    if offset < 0 {
        (gap..area).for_each(|cell| fill(cell, cell - gap));
    } else {
        (gap..area).rev().for_each(|ahead| fill(ahead - gap, ahead));
    }
}
