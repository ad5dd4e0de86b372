//! Known legs with terrain, diagonals or a turn penalty.
//!
//! [`LegSearch`] alone can plan any leg, but on a long one it searches much of the known ground. So once that has wasted
//! enough work, there are [`Landmarks`], and a leg takes three searches:
//!
//! 1. A short search from the walker corrects a landmark's estimate where it is worst (perimeter search).
//! 2. A search back from the stop uses that estimate to find the exact cost that is left, on every cheapest way.
//! 3. [`LegSearch`] keeps to those ways, and picks the leg that it would have picked alone.

use std::task::{Poll, ready};

use super::{
    cost_search::{CostSearch, node, nodes},
    landmarks::{Landmarks, SLICE},
    leg_search::LegSearch,
    query::LegQuery,
};
use crate::{
    maze::{Cost, Heading, Moves},
    search::{Heuristic, Pose, TurnsAhead},
};

/// A leg that spans no more rows and columns than this is searched without a landmark.
const SHORT: usize = 6;
/// How many expansions of a [`CostSearch`] take as long as one of the [`LegSearch`].
const LEG_SEARCH_WORK: usize = 4;
/// A search's expansions for each move of its leg that no landmark could save.
const NEEDED_PER_MOVE: usize = 2;

#[derive(Default)]
pub(super) struct WeightedLegs {
    search: LegSearch,
    /// Made for one maze, and for the number of nodes and edges that its moves and penalty need.
    planner: Option<Box<dyn Planner>>,
}

impl WeightedLegs {
    /// Forgets any earlier maze.
    pub fn begin(&mut self) {
        self.search.abandon();
        self.planner = None;
    }

    /// Works for one slice on a leg, and writes it last move first.
    pub fn plan(&mut self, query: &LegQuery, backwards: &mut Vec<Heading>) -> Poll<()> {
        let planner = self.planner.get_or_insert_with(|| match (query.moves, query.penalty.is_on()) {
            (Moves::Four, false) => Box::new(LandmarkPlanner::<1, 4>::new(query)),
            (Moves::Eight, false) => Box::new(LandmarkPlanner::<1, 8>::new(query)),
            (Moves::Four, true) => Box::new(LandmarkPlanner::<2, 3>::new(query)),
            (Moves::Eight, true) => Box::new(LandmarkPlanner::<8, 3>::new(query)),
        });
        planner.plan(query, &mut self.search, backwards)
    }
}

trait Planner: Send + Sync {
    fn plan(&mut self, query: &LegQuery, search: &mut LegSearch, backwards: &mut Vec<Heading>) -> Poll<()>;
}

#[derive(Clone, Copy)]
enum LegStage {
    Starting,
    SearchingAlone,
    /// Searching back from the stop, with the landmark at this index.
    Measuring(usize),
    /// Searching the ways that cost this much.
    Choosing(Cost),
}

struct LandmarkPlanner<const N: usize, const E: usize> {
    stage: LegStage,
    landmarks: Landmarks<N, E>,
    /// Between legs it measures a new landmark.
    from_walker: CostSearch<N, E, false>,
    to_stop: CostSearch<N, E, true>,
}

impl<const N: usize, const E: usize> LandmarkPlanner<N, E> {
    fn new(query: &LegQuery) -> Self {
        let (from_walker, to_stop) = (CostSearch::new(query), CostSearch::new(query));
        Self { stage: LegStage::Starting, landmarks: Landmarks::default(), from_walker, to_stop }
    }

    fn start(&mut self, query: &LegQuery) -> LegStage {
        let LegQuery { grid, known, moves, penalty, from, to, .. } = *query;
        let (walker, stop) = (grid.pos(from.cell), grid.pos(to));
        let (rows, cols) = walker.gap(stop);
        let span = (rows + cols) as usize;
        let Some((index, estimate)) = (span > SHORT).then(|| self.landmarks.best(query)).flatten() else {
            return LegStage::SearchingAlone;
        };
        // On open ground no landmark beats the leg search's own estimate, and that search also avoids ties.
        let turns = TurnsAhead::with(moves).between(walker, from.heading, stop);
        let own_estimate = Heuristic::best_for(moves).between(walker, stop) + penalty.cost(turns);
        let landmark = &self.landmarks.ready[index];
        if estimate <= own_estimate + landmark.rounding() {
            return LegStage::SearchingAlone;
        }
        let source = node::<N>(from);
        self.from_walker.start(grid, source..source + 1, landmark.nearness(source));
        _ = self.from_walker.run((grid, known), span + span / 2, |node| landmark.nearness(node), |_| false);
        self.to_stop.start(grid, nodes::<N>(to), estimate.saturating_sub(landmark.rounding()));
        // A way back through the walker's cell could have a free U-turn.
        self.to_stop.block(from.cell);
        LegStage::Measuring(index)
    }

    /// Works for one slice on the search back from the stop, and gives the cost of the leg.
    fn measure(&mut self, query: &LegQuery, landmark: usize) -> Poll<Cost> {
        let LegQuery { grid, known, penalty, from, .. } = *query;
        let least = |to_stop: &CostSearch<N, E, true>| {
            let by_way_of = |heading| {
                let next = Pose { cell: grid.step(from.cell, heading), heading };
                let turning = penalty.cost(from.heading.turning_to(heading));
                turning + grid.move_cost(next.cell, heading) + to_stop.cost(node::<N>(next))
            };
            known[from.cell.index()].map(by_way_of).min().unwrap_or_default()
        };
        // The search from the walker has a node's exact cost, or else that cost plus its nearness is at least the floor.
        let landmark = &self.landmarks.ready[landmark];
        let floor = self.from_walker.floor().saturating_sub(landmark.rounding());
        let estimate = |node| self.from_walker.cost(node).min(floor.saturating_sub(landmark.nearness(node)));
        ready!(self.to_stop.run((grid, known), SLICE, estimate, |to_stop| to_stop.floor() > least(to_stop)));
        Poll::Ready(least(&self.to_stop))
    }
}

impl<const N: usize, const E: usize> Planner for LandmarkPlanner<N, E> {
    fn plan(&mut self, query: &LegQuery, search: &mut LegSearch, backwards: &mut Vec<Heading>) -> Poll<()> {
        let wasted = loop {
            match self.stage {
                LegStage::Starting => {
                    ready!(self.landmarks.build(query, &mut self.from_walker));
                    self.stage = self.start(query);
                }
                LegStage::SearchingAlone => {
                    ready!(search.plan(query, |_, _| true, backwards));
                    break LEG_SEARCH_WORK * search.work.saturating_sub(NEEDED_PER_MOVE * backwards.len());
                }
                LegStage::Measuring(landmark) => self.stage = LegStage::Choosing(ready!(self.measure(query, landmark))),
                LegStage::Choosing(cost) => {
                    let is_on_the_way = |pose, so_far| so_far + self.to_stop.cost(node::<N>(pose)) <= cost;
                    ready!(search.plan(query, is_on_the_way, backwards));
                    break (self.from_walker.work + self.to_stop.work)
                        .saturating_sub(NEEDED_PER_MOVE * backwards.len());
                }
            }
        };
        self.stage = LegStage::Starting;
        self.landmarks.note_waste(query, wasted, &mut self.from_walker);
        Poll::Ready(())
    }
}
