//! Which cell the surveyor heads for: the one that settles the most doubt for the least walking.

use std::task::Poll;

use super::{
    Knowledge, Proposal,
    best_first::{AfterVisit, BestFirst, SearchNode},
    graph::{Graph, GraphNode},
};
use crate::maze::{Cell, Cost};

/// How many moves past the best target so far the surveyor looks for a better one.
const REACH: f32 = 24.0;
/// The extra cost of a move that settles no doubt, so that of two equal paths it takes the one that shows more.
const IDLE_COST: f32 = Cost::MOVE.0 as f32 / 4.0;

/// A target that took more nodes than this to find is too far off to be chosen afresh at each new cell.
pub(super) const FAR: usize = 3_000;

/// A cell worth standing on, which the search has reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct SurveyTarget {
    pub node: GraphNode,
    /// The moves to get there, and one more.
    effort: f32,
    /// The doubt settled for each move of effort.
    rate: f32,
    /// No cell that could take its place is worth more than this.
    rival_worth: f32,
}

/// What each cell is worth, and the best target so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    /// The doubt that standing on each cell would settle.
    worth: Vec<f32>,
    top_worth: f32,
    pub best: Option<SurveyTarget>,
}

impl Targets {
    pub fn new(known: &Knowledge) -> Self {
        Self { worth: vec![0.0; known.size().area()], ..Self::default() }
    }

    /// Puts the targets of `new` in place of those of `old`.
    pub fn replace(&mut self, known: &Knowledge, old: &Proposal, new: &Proposal) {
        let (worth, mut top) = (&mut self.worth[..], 0.0);
        old.for_each_target(known, |cell, _| worth[cell.index()] = 0.0);
        new.for_each_target(known, |cell, share| {
            worth[cell.index()] += share;
            if worth[cell.index()] > top {
                top = worth[cell.index()];
            }
        });
        self.top_worth = top;
    }

    /// Searches over hoped moves from the `walker` for the best target, until a better one is unlikely further off.
    pub fn choose(&mut self, known: &Knowledge, graph: Graph, search: &mut BestFirst, walker: Cell) -> Poll<()> {
        let mut best = self.best;
        let edge_cost = |_, to, cost| {
            let idleness = 1.0 - self.worth[graph.cell(to).index()] / self.top_worth;
            Some(cost + Cost(((IDLE_COST * idleness) as u32).into()))
        };
        let visit = |SearchNode { node, cost, .. }, _| {
            let (cell, effort) = (graph.cell(node), cost.moves() as f32 + 1.0);
            if best.is_some_and(|best| best.rival_worth / effort <= best.rate || effort > best.effort + REACH) {
                return AfterVisit::Stop;
            }
            let rate = self.worth[cell.index()] / effort;
            if rate > best.map_or(0.0, |best| best.rate) && known.has_more_to_show(cell) {
                let target = SurveyTarget { node, effort, rate, rival_worth: self.top_worth };
                best = Some(SurveyTarget { rival_worth: self.rival_worth(known, graph, walker, target), ..target });
            }
            AfterVisit::Expand
        };
        let progress = search.run(known, edge_cost, |_| Cost::ZERO, visit).map(drop);
        self.best = best;
        progress
    }

    /// The most that a cell is worth if, with nothing in the way, it would beat `target`. Reading the cells round the
    /// walker is much quicker than searching them, and lets the search stop early with the same result.
    fn rival_worth(&self, known: &Knowledge, graph: Graph, walker: Cell, target: SurveyTarget) -> f32 {
        let (size, reach) = (known.size(), (target.effort + REACH).min(self.top_worth / target.rate + 1.0) as u32);
        // The size of a search says whether its target is far, so one that could be that large must run in full.
        let cells = (2 * u64::from(reach) * u64::from(reach + 1) + 1).min(size.area() as u64);
        if cells * graph.nodes_of(walker).count() as u64 > FAR as u64 {
            return self.top_worth;
        }
        let (walker, mut most) = (size.pos(walker), 0.0);
        for row in walker.row.saturating_sub(reach)..size.rows().min(walker.row + reach + 1) {
            let (down, first) = (row.abs_diff(walker.row), row * size.cols());
            for col in walker.col.saturating_sub(reach - down)..size.cols().min(walker.col + reach - down + 1) {
                let (cell, least_effort) = (Cell(first + col), (down + col.abs_diff(walker.col) + 1) as f32);
                let worth = self.worth[cell.index()];
                let could_win = worth > most && worth / least_effort > target.rate;
                if could_win && cell != graph.cell(target.node) && known.has_more_to_show(cell) {
                    most = worth;
                }
            }
        }
        most
    }
}
