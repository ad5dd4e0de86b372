//! Landmarks (Goldberg and Harrelson, 2005): cells whose costs to all others give estimates by the triangle inequality.
//!
//! The costs are over the whole maze. Known moves are some of the maze's moves, so no known way is cheaper. That tells
//! the walker nothing, since a leg is the same with any estimate.

use std::{collections::VecDeque, ops::Range, task::Poll};

use super::{
    cost_search::{CostSearch, UNREACHED, node, nodes},
    query::LegQuery,
};
use crate::maze::{Cell, Cost, Pos};

/// Nodes expanded per call: well under a millisecond.
pub(super) const SLICE: usize = 20_000;
/// So many nodes can be stored in the time of one expansion.
const STORES_PER_EXPANSION: usize = 16;
/// A lane keeps no more landmarks than this, and builds none on a maze where one might not fit in the bytes.
const MOST: usize = 64;
const MOST_BYTES: usize = 64 << 20;
/// Legs waste this many times the work of a landmark before one is built.
const PATIENCE: usize = 4;
/// The first must wait for this many more, since on a small maze the walk would end before it paid.
const FIRST_WAIT: usize = 30_000;
/// A landmark measures no more than this many cells for each stop so far, since legs keep to known ground.
const CELLS_PER_STOP: usize = 8;

/// How near each node is to one cell.
#[derive(Debug, Default)]
pub(super) struct Landmark {
    /// The farthest cost that was measured, minus the cost of each node from `first` on. It is zero beyond that cost.
    nearness: Vec<u16>,
    first: usize,
    /// The low bits of a cost that are not stored.
    bits: u32,
}

impl Landmark {
    /// No way between two nodes costs less than the fall in this, less the [rounding](Self::rounding).
    #[inline(always)]
    pub fn nearness(&self, node: usize) -> Cost {
        Cost(self.nearness.get(node.wrapping_sub(self.first)).map_or(0, |&stored| u64::from(stored) << self.bits))
    }

    pub fn rounding(&self) -> Cost {
        Cost(1 << self.bits)
    }
}

#[derive(Debug)]
enum Building {
    Measuring,
    Storing { landmark: Landmark, radius: Cost },
}

/// The newest landmarks. The best place for one moves with the search's frontier, so they are built all through a walk,
/// each where a leg could have used it.
#[derive(Debug, Default)]
pub(super) struct Landmarks<const N: usize, const E: usize> {
    pub ready: VecDeque<Landmark>,
    building: Option<Building>,
    /// The range of nodes that the newest has reached. On a large maze it is a band of rows, and only that is stored.
    reached: Range<usize>,
    /// Expansions that better landmarks might have saved, and that have not yet paid for one.
    wasted: usize,
}

impl<const N: usize, const E: usize> Landmarks<N, E> {
    /// The index of the landmark with the highest estimate for a leg, and that estimate.
    pub fn best(&self, query: &LegQuery) -> Option<(usize, Cost)> {
        let estimate = |landmark: &Landmark| {
            let stop = nodes::<N>(query.to).map(|node| landmark.nearness(node)).max().unwrap_or_default();
            landmark.nearness(node::<N>(query.from)).saturating_sub(stop)
        };
        self.ready.iter().map(estimate).enumerate().max_by_key(|&(_, estimate)| estimate)
    }

    /// Notes the expansions that a leg `wasted`, and starts `search` on a landmark for that leg if one is due.
    pub fn note_waste(&mut self, query: &LegQuery, wasted: usize, search: &mut CostSearch<N, E, false>) {
        let cells = (CELLS_PER_STOP * query.stops).min(query.grid.free_cells() as usize);
        let price = cells * N + self.reached.len() / STORES_PER_EXPANSION;
        let wait = PATIENCE * price + if self.ready.is_empty() { FIRST_WAIT } else { 0 };
        self.wasted = self.wasted.saturating_add(wasted);
        if wasted > 0 && self.wasted > wait && query.known.len() * N * size_of::<u16>() <= MOST_BYTES {
            (self.reached, self.building) = (nodes::<N>(behind_the_walker(query)), Some(Building::Measuring));
            search.start(query.grid, self.reached.clone(), Cost::ZERO);
        }
    }

    /// Works for one slice on the landmark that is being built, if there is one.
    pub fn build(&mut self, query: &LegQuery, search: &mut CostSearch<N, E, false>) -> Poll<()> {
        let (grid, reached) = (query.grid, &mut self.reached);
        match &mut self.building {
            None => return Poll::Ready(()),
            Some(Building::Measuring) => {
                let left = (CELLS_PER_STOP * query.stops * N).saturating_sub(search.work);
                let no_estimate = |node: usize| {
                    *reached = reached.start.min(node)..reached.end.max(node + 1);
                    Cost::ZERO
                };
                let radius = match search.run((grid, grid.all_exits()), left.min(SLICE), no_estimate, |_| false) {
                    Poll::Pending if left > SLICE => return Poll::Pending,
                    Poll::Pending => search.floor(),
                    // It is walled off from the walker, so the next leg may try another place.
                    Poll::Ready(()) if search.cost(node::<N>(query.from)) == UNREACHED => {
                        (self.building, self.wasted) = (None, self.wasted.saturating_sub(PATIENCE * search.work));
                        return Poll::Ready(());
                    }
                    Poll::Ready(()) => search.farthest,
                };
                let bits = (u64::BITS - radius.0.leading_zeros()).saturating_sub(u16::BITS);
                let landmark = Landmark { nearness: Vec::with_capacity(reached.len()), first: reached.start, bits };
                let stored = |ready: &VecDeque<Landmark>| ready.iter().map(|old| old.nearness.len()).sum::<usize>();
                while self.ready.len() >= MOST || (stored(&self.ready) + reached.len()) * size_of::<u16>() > MOST_BYTES
                {
                    self.ready.pop_front();
                }
                self.building = Some(Building::Storing { landmark, radius });
            }
            Some(Building::Storing { landmark, radius }) => {
                let (next, bits, radius) = (landmark.first + landmark.nearness.len(), landmark.bits, *radius);
                let slice = next..reached.end.min(next + SLICE * STORES_PER_EXPANSION);
                landmark.nearness.extend(slice.map(|node| (radius.saturating_sub(search.cost(node)).0 >> bits) as u16));
                if landmark.nearness.len() == reached.len() {
                    self.ready.push_back(std::mem::take(landmark));
                    (self.building, self.wasted) = (None, 0);
                }
            }
        }
        Poll::Pending
    }
}

/// A free cell on the line from the stop through the walker, up to half as far again. A landmark gives the best
/// estimates for the legs that lead straight away from it.
fn behind_the_walker(&LegQuery { grid, from, to, .. }: &LegQuery) -> Cell {
    let (walker, stop, size) = (grid.pos(from.cell), grid.pos(to), grid.size());
    let beyond = |walker: u32, stop: u32, percent: i32, side: u32| {
        walker.saturating_add_signed((walker as i32 - stop as i32) * percent / 100).min(side - 1)
    };
    let place = |percent| {
        Pos::new(beyond(walker.row, stop.row, percent, size.rows()), beyond(walker.col, stop.col, percent, size.cols()))
    };
    (1..=50).rev().map(place).find(|&pos| grid.layout().is_free(pos)).map_or(from.cell, |pos| grid.cell(pos))
}
