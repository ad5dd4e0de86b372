//! A* for costs alone, with no ties to break and no path to keep. That makes it several times quicker than a leg's search.

use std::{hint::select_unpredictable, ops::Range, task::Poll};

use super::{query::LegQuery, ring_queue::RingQueue};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Headings, Moves, Turn},
    search::Pose,
};

/// No edge costs more: it is a quarter turn at the highest penalty.
const DEAREST_EDGE: Cost = Cost(1000 * Cost::MOVE.0);
/// The cost of a node that has not been reached. Any real cost can be added to it.
pub(super) const UNREACHED: Cost = Cost(u64::MAX / 2);

/// The number of a pose's node, where a cell has `N` of them.
///
/// - If turning is free, a cell is one node.
/// - With four moves it is two, one for each axis. That makes a U-turn free, but a cheapest way has none after its start.
/// - With eight moves it is a node for each heading.
#[inline(always)]
pub(super) const fn node<const N: usize>(Pose { cell, heading }: Pose) -> usize {
    cell.index() * N + if N == 2 { heading.index() >> 1 & 1 } else { heading.index() % N }
}

/// The numbers of all the nodes of `cell`.
pub(super) const fn nodes<const N: usize>(cell: Cell) -> Range<usize> {
    cell.index() * N..(cell.index() + 1) * N
}

/// A move, or a turn on the spot.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    /// What it adds to a node's number.
    offset: u32,
    /// The exit that a move needs.
    exit: Headings,
    /// Its cost on plain ground.
    length: Cost,
}

/// A search over `N` nodes for each cell, each with `E` edges. A `BACKWARD` one finds the costs of ways to its sources.
#[derive(Debug)]
pub(super) struct CostSearch<const N: usize, const E: usize, const BACKWARD: bool> {
    /// The edges of each of a cell's nodes, moves first.
    edges: [[Edge; E]; N],
    /// `base` plus each node's cost. A value below `base` is from an earlier search, or from none.
    labels: Vec<u64>,
    base: u64,
    /// The highest cost of any node that has been expanded.
    pub farthest: Cost,
    queue: RingQueue,
    /// Room for the nodes whose costs fall while a bucket is expanded.
    improved: Vec<u32>,
    /// How many nodes have been expanded.
    pub work: usize,
}

impl<const N: usize, const E: usize, const BACKWARD: bool> CostSearch<N, E, BACKWARD> {
    /// How many of a node's edges are moves.
    const MOVES: usize = match N {
        1 => E,
        2 => 2,
        _ => 1,
    };

    pub fn new(&LegQuery { grid, moves, penalty, .. }: &LegQuery) -> Self {
        let slot = |heading| node::<N>(Pose { cell: Cell(0), heading }) as u32;
        let turns = if moves == Moves::Four { [Turn::LEFT, Turn::RIGHT] } else { [Turn::HALF_LEFT, Turn::HALF_RIGHT] };
        let step = |heading: Heading| {
            let side = if BACKWARD { heading.opposite() } else { heading };
            let offset = grid.step(Cell(0), side).0.wrapping_mul(N as u32);
            Edge { offset, exit: Headings::only(side), length: Grid::length(side) }
        };
        let turn = |from: Heading, turn: Turn| {
            let offset = slot(from.turned(turn)).wrapping_sub(slot(from));
            Edge { offset, exit: Headings::NONE, length: penalty.cost(turn.amount()) }
        };
        let edges = std::array::from_fn(|own| {
            let facing = || moves.headings().filter(move |&heading| slot(heading) == own as u32);
            let mut edges = facing().map(step).chain(facing().flat_map(|from| turns.map(|by| turn(from, by))));
            std::array::from_fn(|_| edges.next().unwrap_or_default())
        });
        // Along an edge, the estimate can rise by as much as the cost does.
        let rise = (Cost::DIAGONAL * 9).max(penalty.cost(turns[0].amount())) * 2;
        let queue = RingQueue::new(if moves == Moves::Four { Cost::MOVE } else { Cost(Cost::MOVE.0 / 2) }, rise);
        Self { edges, labels: Vec::new(), base: 0, farthest: Cost::ZERO, queue, improved: Vec::new(), work: 0 }
    }

    /// Forgets the last search, and opens the `sources`, whose least estimate is `f`.
    pub fn start(&mut self, grid: &Grid, sources: Range<usize>, f: Cost) {
        if self.labels.is_empty() || self.base > UNREACHED.0 / 2 {
            // Zeroed pages cost nothing until they are used.
            (self.labels, self.base) = (vec![0; grid.size().area() * N], 0);
        }
        self.base += (std::mem::take(&mut self.farthest) + DEAREST_EDGE).0 + 1;
        self.work = 0;
        self.queue.restart(f);
        self.labels[sources.clone()].fill(self.base);
        sources.for_each(|source| self.queue.add(source as u32, f));
    }

    /// Keeps the search out of `cell`, by giving it a cost that no way can beat.
    pub fn block(&mut self, cell: Cell) {
        self.labels[nodes::<N>(cell)].fill(self.base);
    }

    /// The cost of the cheapest way so far to `node`, or [`UNREACHED`].
    #[inline(always)]
    pub fn cost(&self, node: usize) -> Cost {
        Cost(self.labels[node].wrapping_sub(self.base)).min(UNREACHED)
    }

    /// No node that is waiting has a lower f.
    #[inline(always)]
    pub fn floor(&self) -> Cost {
        self.queue.floor()
    }

    /// Expands about `limit` nodes over the moves in `exits`. It is ready once no node is waiting, or `is_done`
    /// agrees when the [floor](Self::floor) rises. The estimate need not be consistent.
    #[inline(always)]
    pub fn run(
        &mut self,
        (grid, exits): (&Grid, &[Headings]),
        limit: usize,
        mut estimate: impl FnMut(usize) -> Cost,
        is_done: impl Fn(&Self) -> bool,
    ) -> Poll<()> {
        let end = self.work + limit;
        while self.work < end {
            if self.queue.lowest().is_empty() && (!self.queue.advance() || is_done(self)) {
                return Poll::Ready(());
            }
            let count = self.expand_lowest(grid, exits);
            for &node in &self.improved[..count] {
                self.queue.add(node, Cost(self.labels[node as usize] - self.base) + estimate(node as usize));
            }
        }
        Poll::Pending
    }

    /// Empties the lowest bucket, and says how many nodes it has put in `improved`. What an edge finds is
    /// unpredictable, so there is no branch on it.
    #[inline(always)]
    fn expand_lowest(&mut self, grid: &Grid, exits: &[Headings]) -> usize {
        let (lowest, tiles) = (self.queue.lowest(), &grid.layout().tiles()[..exits.len()]);
        if self.improved.len() < lowest.len() * E {
            self.improved.resize(2 * lowest.len() * E, 0);
        }
        let (labels, improved) = (&mut self.labels[..exits.len() * N], &mut self.improved[..]);
        let (base, mut farthest, mut count) = (self.base, self.farthest, 0);
        self.work += lowest.len();
        for here in lowest.drain(..) {
            let (cell, cost) = (here as usize / N, Cost(labels[here as usize] - base));
            farthest = farthest.max(cost);
            for (index, edge) in self.edges[here as usize % N].iter().enumerate() {
                let (mut next, mut length) = (here.wrapping_add(edge.offset) as usize, edge.length);
                if index < Self::MOVES {
                    // A closed move leads back to `here`, which it cannot improve.
                    next = select_unpredictable((exits[cell] & edge.exit).is_empty(), here as usize, next);
                    length = length * tiles[if BACKWARD { cell } else { next / N }].entry_cost().into();
                }
                let (offer, label) = (cost + length, &mut labels[next]);
                let is_better = offer.0 < label.wrapping_sub(base);
                *label = select_unpredictable(is_better, base + offer.0, *label);
                improved[count] = next as u32;
                count += usize::from(is_better);
            }
        }
        self.farthest = farthest;
        count
    }
}
