//! All that [`Contours`](super::Contours) needs to know of a cell, in one byte, and what to do about it.

use std::{array, iter::zip, ops::Range};

use crate::{
    maze::{Grid, Heading, Headings},
    search::Entry,
};

/// Two bits for each open side of a cell. The low one says that coming in by it is a move nearer the
/// goal, and the high one that the cell would be news. A closed cell has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doors(pub u8);

const UNSEEN: u32 = 4;
const NEARER: u8 = 15;

/// The low bit of the door that a move along `via` comes in by.
const fn door(via: Heading) -> u8 {
    Headings::only(via.opposite()).0
}

const fn both_bits(via: Heading) -> u8 {
    door(via) | door(via) << UNSEEN
}

impl Doors {
    /// The door of each of a cell's four neighbours that faces it.
    #[inline(always)]
    pub fn leading_into(beyond: [Self; 4]) -> Self {
        Self(Heading::SIDES.iter().fold(0, |doors, &via| doors | beyond[via.index()].0 & both_bits(via)))
    }

    #[inline(always)]
    pub fn takes_nearer(self, via: Heading) -> bool {
        self.0 & door(via) != 0
    }

    #[inline(always)]
    pub fn takes_unseen(self, via: Heading) -> bool {
        self.0 & door(via) << UNSEEN != 0
    }

    /// Without the doors that come after `last` in neighbour order.
    pub fn as_far_as(self, last: Heading) -> Self {
        Self(Heading::SIDES[..=last.index()].iter().fold(0, |doors, &via| doors | self.0 & both_bits(via)))
    }
}

/// How to expand a cell that faces some doors. A way is what a move adds to an entry's bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The ways onto the next contour, in neighbour order.
    pub further: [u32; 4],
    /// The first of the two ways that there can be along the present contour.
    pub first_nearer: u32,
    /// The bits that each neighbour keeps.
    pub kept: [u8; 4],
    pub nearer_count: u32,
    pub further_count: u32,
    pub discoveries: u32,
}

/// A [`Plan`] for every set of doors, on grids of one width.
#[derive(Clone, Debug)]
pub(super) struct Plans([Plan; 256]);

impl Plans {
    pub fn new(grid: &Grid) -> Self {
        let way = |via: Option<Heading>| via.map_or(0, |via| Entry::way(grid, via));
        Self(array::from_fn(|doors| {
            let sides = |takes: fn(Doors, Heading) -> bool| -> Headings {
                Heading::SIDES.into_iter().filter(|&via| takes(Doors(doors as u8), via)).collect()
            };
            let (mut nearer, unseen) = (sides(Doors::takes_nearer), sides(Doors::takes_unseen));
            let mut further = unseen & !nearer;
            Plan {
                // A waiting cell keeps a bit that nobody will read again, so that it does not look closed.
                kept: Heading::SIDES.map(|via| match (nearer.has(via), further.has(via)) {
                    (true, _) => 0,
                    (_, true) => NEARER | door(via) << UNSEEN,
                    _ => u8::MAX,
                }),
                nearer_count: nearer.0.count_ones(),
                further_count: further.0.count_ones(),
                discoveries: unseen.0.count_ones(),
                first_nearer: way(nearer.next()),
                further: [(); 4].map(|()| way(further.next())),
            }
        }))
    }

    #[inline(always)]
    pub fn of(&self, doors: Doors) -> &Plan {
        &self.0[usize::from(doors.0)]
    }
}

/// Writes fresh doors ahead of the search, so that a short one on a large grid stays cheap. Each
/// contour reaches one cell further than the last outside the box that holds the start and the goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    rows: Range<usize>,
    cols: Range<usize>,
    /// The contours begun, and how many those rows and columns hold.
    contours: usize,
    margin: usize,
    /// For each column, the sides that lie away from the goal's.
    outer_sides: Vec<u8>,
}

impl Survey {
    /// Pieces of a row begin and end on multiples of this, which suits the vector registers.
    const ALIGNMENT: usize = 32;

    pub fn begin(&mut self, grid: &Grid, doors: &mut [u8]) {
        let (start, goal) = (grid.pos(grid.start()), grid.goals()[0]);
        let [east, west] = [Heading::East, Heading::West].map(|side| Headings::only(side).0);
        self.outer_sides.clear();
        self.outer_sides.resize(goal.col as usize, west);
        self.outer_sides.push(east | west);
        self.outer_sides.resize(grid.size().cols() as usize, east);
        let between = |one: u32, other: u32| one.min(other) as usize..one.max(other) as usize + 1;
        (self.rows, self.cols) = (between(start.row, goal.row), between(start.col, goal.col));
        (self.contours, self.margin) = (1, 0);
        self.grow(grid);
        self.rows.clone().for_each(|row| self.write(grid, doors, row, self.cols.clone()));
    }

    /// Makes ready for one more contour.
    #[inline(never)]
    pub fn widen(&mut self, grid: &Grid, doors: &mut [u8]) {
        self.contours += 1;
        if self.contours <= self.margin {
            return;
        }
        let (old_rows, old_cols) = (self.rows.clone(), self.cols.clone());
        self.grow(grid);
        for row in self.rows.clone() {
            let done = if old_rows.contains(&row) { old_cols.clone() } else { self.cols.end..self.cols.end };
            self.write(grid, doors, row, self.cols.start..done.start);
            self.write(grid, doors, row, done.end..self.cols.end);
        }
    }

    fn grow(&mut self, grid: &Grid) {
        let (size, more) = (grid.size(), self.margin + 2);
        self.margin += more;
        self.rows = self.rows.start.saturating_sub(more)..(self.rows.end + more).min(size.rows() as usize);
        let (first, end) = (self.cols.start.saturating_sub(more), self.cols.end + more);
        self.cols = first - first % Self::ALIGNMENT..end.next_multiple_of(Self::ALIGNMENT).min(size.cols() as usize);
    }

    #[inline(always)]
    fn write(&self, grid: &Grid, doors: &mut [u8], row: usize, cols: Range<usize>) {
        let (first, goal_row) = (row * self.outer_sides.len(), grid.goals()[0].row as usize);
        let [north, south] = [Heading::North, Heading::South].map(|side| Headings::only(side).0);
        let outer = if row <= goal_row { north } else { 0 } | if row >= goal_row { south } else { 0 };
        let cells = first + cols.start..first + cols.end;
        let sides = zip(&grid.all_exits()[cells.clone()], &self.outer_sides[cols]);
        for (doors, (exits, beside)) in zip(&mut doors[cells], sides) {
            *doors = exits.0 << UNSEEN | exits.0 & (outer | beside);
        }
    }
}
