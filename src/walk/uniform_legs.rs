//! Known legs where every move costs the same and turns are free: the common case, made fast.
//!
//! Turns only break ties here, so no search over (cell, heading) is needed. One pass measures the
//! distance to the stop, and a second counts turns along the shortest ways alone. Legs are short and
//! irregular, so both avoid branching on what they find.

use std::hint::select_unpredictable;

use crate::{
    maze::{Cell, Grid, Heading, Headings},
    search::Pose,
};

/// The index of a cell's distance: `base` plus its moves to the stop. A value below `base` is from an earlier leg.
const DISTANCE: usize = 0;
/// The index of a cell's arrival: the fewest turns that reach it, and in the low four bits the headings that do so.
/// No other heading need be kept. A shortest way never turns back, so one of these and a quarter turn is as good.
const ARRIVAL: usize = 1;
const NOT_YET: u32 = u32::MAX;

/// What depends only on a set of sides.
#[derive(Clone, Copy, Debug, Default)]
struct Sides {
    /// What each side adds to a cell's index; nothing for one that is not in the set.
    offsets: [u32; 4],
    /// For each heading, the first side in the set from which it takes the least turning, and how much.
    nearest: [(Heading, u8); 4],
}

impl Sides {
    fn new(grid: &Grid, set: Headings) -> Self {
        let turn = |from: Heading, to| (from, from.turn_to(to).amount().eighths() as u8 / 2);
        Self {
            offsets: Heading::SIDES.map(|side| if set.has(side) { grid.step(Cell(0), side).0 } else { 0 }),
            nearest: Heading::SIDES
                .map(|to| set.map(|from| turn(from, to)).min_by_key(|way| way.1).unwrap_or_default()),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct UniformLegs {
    /// Integers and not structs, so that they are allocated as zeroed pages, which cost nothing until used.
    cells: Vec<[u32; 2]>,
    base: u32,
    sides: [Sides; 16],
    cols: u32,
    /// Queues in which every neighbour is written just past the end, and is kept by moving the end.
    queues: [Vec<u32>; 2],
}

impl UniformLegs {
    /// Writes the leg, last move first. The `known` moves must join the two cells.
    pub fn plan(&mut self, grid: &Grid, known: &[Headings], from: Pose, to: Cell, backwards: &mut Vec<Heading>) {
        if self.cells.len() != known.len() || self.cols != grid.size().cols() || self.base > u32::MAX / 2 {
            *self = Self {
                cells: vec![[0; 2]; known.len()],
                base: 1,
                sides: std::array::from_fn(|set| Sides::new(grid, Headings(set as u8))),
                cols: grid.size().cols(),
                queues: [(); 2].map(|()| vec![0; 2 * known.len() + 4]),
            };
        }
        let moves = self.measure(grid, known, from.cell, to);
        self.count_turns(known, from);
        // No distance above `moves + 1` was written, so this makes them all out of date.
        self.base += moves + 2;

        let arrivals = |cell: Cell| self.cells[cell.index()][ARRIVAL] as usize & 15;
        let (mut cell, mut heading) = (to, Heading::from_index(arrivals(to).trailing_zeros() as usize));
        for _ in 0..moves {
            heading = self.sides[arrivals(cell)].nearest[heading.index() & 3].0;
            cell = grid.step(cell, heading.opposite());
            backwards.push(heading);
        }
    }

    /// A* from the stop to the walker, which gives the moves between them. Its f rises by 0 or 2, so
    /// two queues are its priority queue. Every cell with the last f is expanded, which
    /// measures every cell on any shortest way.
    fn measure(&mut self, grid: &Grid, known: &[Headings], walker: Cell, stop: Cell) -> u32 {
        let (cells, base, target) = (&mut self.cells[..known.len()], self.base, grid.pos(walker));
        let [mut now, mut later] = self.queues.each_mut().map(Vec::as_mut_slice);
        let (rows, cols) = grid.pos(stop).gap(target);
        let (mut f, mut now_len) = (rows + cols, 1);
        (cells[stop.index()][DISTANCE], now[0]) = (base, stop.0);
        loop {
            let (mut done, mut later_len) = (0, 0);
            while done < now_len {
                let cell = Cell(now[done]);
                done += 1;
                cells[cell.index()][ARRIVAL] = NOT_YET;
                let (onward, pos) = (cells[cell.index()][DISTANCE] - base + 1, grid.pos(cell));
                let offsets = &self.sides[usize::from(known[cell.index()].0 & 15)].offsets;
                let nearer = [pos.row > target.row, pos.row < target.row, pos.col < target.col, pos.col > target.col];
                for side in 0..4 {
                    let next = cell.0.wrapping_add(offsets[side]);
                    let distance = &mut cells[next as usize][DISTANCE];
                    let is_better = onward < distance.wrapping_sub(base);
                    *distance = select_unpredictable(is_better, base + onward, *distance);
                    (now[now_len], later[later_len]) = (next, next);
                    now_len += usize::from(is_better & nearer[side]);
                    later_len += usize::from(is_better & !nearer[side]);
                }
            }
            if cells[walker.index()][DISTANCE].wrapping_sub(base) <= f {
                return f;
            }
            assert!(later_len > 0, "known moves join every two stops");
            (now, later, now_len, f) = (later, now, later_len, f + 2);
        }
    }

    /// Goes down the distances from the walker a layer at a time, so that every way into a cell is
    /// counted before any way out of it.
    fn count_turns(&mut self, known: &[Headings], from: Pose) {
        let (cells, queue) = (&mut self.cells[..known.len()], self.queues[0].as_mut_slice());
        (cells[from.cell.index()][ARRIVAL], queue[0]) = (Headings::only(from.heading).0.into(), from.cell.0);
        let (mut done, mut len) = (0, 1);
        loop {
            let cell = queue[done];
            done += 1;
            let [distance, arrival] = cells[cell as usize];
            if distance == self.base {
                return;
            }
            let offsets = &self.sides[usize::from(known[cell as usize].0 & 15)].offsets;
            let mut down = 0;
            for (side, &offset) in offsets.iter().enumerate() {
                down |= u8::from(cells[cell.wrapping_add(offset) as usize][DISTANCE] == distance - 1) << side;
            }
            for heading in Headings(down) {
                let (side, next) = (heading.index() & 3, cell.wrapping_add(offsets[heading.index() & 3]));
                let turns = (arrival >> 4) + u32::from(self.sides[arrival as usize & 15].nearest[side].1);
                let (new, old) = (turns << 4 | 1 << side, cells[next as usize][ARRIVAL]);
                cells[next as usize][ARRIVAL] = select_unpredictable(turns == old >> 4, old | new, old.min(new));
                queue[len] = next;
                len += usize::from(old == NOT_YET);
            }
        }
    }
}
