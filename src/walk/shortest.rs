//! Known legs where every move costs the same and turns are free: the common case, made fast.
//!
//! Turns only break ties here, so no search over (cell, heading) is needed. One pass measures the
//! distance to the stop, and a second counts turns along the shortest ways alone.

use crate::{
    maze::{Cell, Grid, Heading, Headings},
    search::Pose,
};

#[derive(Clone, Copy, Debug, Default)]
struct Distance {
    /// The leg that this was measured for.
    stamp: u32,
    moves: u32,
}

/// The least turning that reaches a cell, and the headings that arrive with it. Any other heading
/// is no better than one of these and a quarter turn, since a shortest way never doubles back.
#[derive(Clone, Copy, Debug, Default)]
struct Arrival {
    stamp: u32,
    eighths: u32,
    headings: Headings,
}

#[derive(Debug, Default)]
pub(super) struct ShortestLegs {
    stamp: u32,
    distances: Vec<Distance>,
    arrivals: Vec<Arrival>,
    now: Vec<(Cell, u32)>,
    later: Vec<(Cell, u32)>,
    on_the_way: Vec<Cell>,
}

impl ShortestLegs {
    /// Writes the leg, last move first. The `known` moves must join the two cells.
    pub fn plan(&mut self, grid: &Grid, known: &[Headings], from: Pose, to: Cell, backwards: &mut Vec<Heading>) {
        if let Some(heading) = { known[from.cell.index()] }.find(|&heading| grid.step(from.cell, heading) == to) {
            return backwards.push(heading);
        }
        if self.distances.len() != known.len() || self.stamp == u32::MAX {
            self.distances = vec![Distance::default(); known.len()];
            self.arrivals = vec![Arrival::default(); known.len()];
            self.stamp = 0;
        }
        self.stamp += 1;
        self.measure(grid, known, from.cell, to);
        self.count_turns(grid, known, from);

        let mut cell = to;
        while cell != from.cell {
            let headings = self.arrivals[cell.index()].headings;
            let turn_after = |heading: &Heading| backwards.last().map(|&next| heading.turn_to(next).amount());
            let heading = headings.min_by_key(turn_after).expect("every cell on the way was entered");
            backwards.push(heading);
            cell = grid.step(cell, heading.opposite());
        }
    }

    /// A* from the stop to the walker. Its f rises by 0 or 2, so two stacks are its priority queue.
    /// The last f is searched to its end, which measures every cell on any shortest way.
    fn measure(&mut self, grid: &Grid, known: &[Headings], walker: Cell, stop: Cell) {
        let (stamp, target) = (self.stamp, grid.pos(walker));
        self.distances[stop.index()] = Distance { stamp, moves: 0 };
        self.later.clear();
        self.later.push((stop, 0));
        let mut arrived = false;
        while !arrived && !self.later.is_empty() {
            std::mem::swap(&mut self.now, &mut self.later);
            while let Some((cell, moves)) = self.now.pop() {
                if self.distances[cell.index()].moves < moves {
                    continue;
                }
                arrived |= cell == walker;
                let pos = grid.pos(cell);
                let nearer = Headings(
                    u8::from(pos.row > target.row)
                        | u8::from(pos.row < target.row) << 1
                        | u8::from(pos.col < target.col) << 2
                        | u8::from(pos.col > target.col) << 3,
                );
                for heading in known[cell.index()] {
                    let next = grid.step(cell, heading);
                    let distance = &mut self.distances[next.index()];
                    if distance.stamp != stamp || distance.moves > moves + 1 {
                        *distance = Distance { stamp, moves: moves + 1 };
                        if nearer.has(heading) { &mut self.now } else { &mut self.later }.push((next, moves + 1));
                    }
                }
            }
        }
    }

    /// Goes down the distances from the walker a layer at a time, so that every way into a cell is
    /// counted before any way out of it.
    fn count_turns(&mut self, grid: &Grid, known: &[Headings], from: Pose) {
        let stamp = self.stamp;
        self.arrivals[from.cell.index()] = Arrival { stamp, eighths: 0, headings: Headings::only(from.heading) };
        self.on_the_way.clear();
        self.on_the_way.push(from.cell);
        let mut done = 0;
        while let Some(&cell) = self.on_the_way.get(done) {
            done += 1;
            let (here, moves) = (self.arrivals[cell.index()], self.distances[cell.index()].moves);
            for heading in known[cell.index()] {
                let next = grid.step(cell, heading);
                let distance = self.distances[next.index()];
                if distance.stamp != stamp || distance.moves + 1 != moves {
                    continue;
                }
                let turn = here.headings.map(|facing| facing.turn_to(heading).amount()).min().unwrap_or_default();
                let eighths = here.eighths + turn.eighths() as u32;
                let arrival = &mut self.arrivals[next.index()];
                if arrival.stamp != stamp {
                    self.on_the_way.push(next);
                }
                if arrival.stamp != stamp || eighths < arrival.eighths {
                    *arrival = Arrival { stamp, eighths, headings: Headings::only(heading) };
                } else if eighths == arrival.eighths {
                    arrival.headings.insert(heading);
                }
            }
        }
    }
}
