//! Heading for the goal as if the unknown were open.

use std::task::{Poll, ready};

use super::{
    Decision, Explorer, Knowledge,
    best_first::{AfterVisit, BestFirst, SearchNode},
    dstar_lite::{DStarLite, NO_WAY},
    graph::{Graph, GraphNode},
    lookahead::Lookahead,
    planned_path::PlannedPath,
    sure_costs::SureCosts,
};
use crate::{
    maze::{Cell, Cost, TurnPenalty},
    search::{Ending, Pose},
};

/// How much more than the best hoped route a route through a candidate may cost.
const SLACK: Cost = Cost(4 * Cost::MOVE.0);
/// The same for the surveyor's scout, which goes back further for a better route.
const WIDE_SLACK: Cost = Cost(12 * Cost::MOVE.0);
/// The surveyor's scout walks this share of its distance to the goal to make the route from the start one move
/// shorter. The further the goal is, the longer the walk back to try that short cut later.
const THOROUGHNESS: f64 = 0.05;
/// The most distance that counts for [`THOROUGHNESS`].
const THOROUGH_DISTANCE: u32 = 80;
/// How much further from the walker than the nearest candidate another may be.
const REACH: Cost = Cost(12 * Cost::MOVE.0);
/// How far past the slack D* Lite keeps costs exact, for the [`Lookahead`] to read.
const MARGIN: Cost = Cost(2 * Cost::MOVE.0);

/// Takes the unknown to be open, and replans at each surprise.
///
/// Its *candidates* are the new cells on or near a best hoped route. It goes to the one with the least expected cost.
#[derive(Clone, Debug)]
pub(super) struct Scout {
    graph: Graph,
    to_goal: DStarLite,
    /// Kept only for the surveyor, which wants a good route from the start as well as a short walk.
    from_start: Option<SureCosts>,
    search: BestFirst,
    /// The hoped cost to a goal, while `search` is looking for `candidates`.
    hoped_cost: Option<Cost>,
    candidates: Vec<SearchNode>,
    path: PlannedPath,
    path_end: Option<GraphNode>,
}

impl Scout {
    /// A scout that pays `penalty` for turning.
    pub fn new(penalty: TurnPenalty) -> Self {
        let graph = Graph::new(penalty);
        let (to_goal, search) = (DStarLite::new(graph), BestFirst::new(graph));
        let (from_start, hoped_cost, candidates, path, path_end) = Default::default();
        Self { graph, to_goal, from_start, search, hoped_cost, candidates, path, path_end }
    }

    /// Begins a walk that also prefers new cells on a cheap route from the start. That walk is
    /// longer, but it leaves a better route, and has tried the short cuts while they were near.
    pub fn begin_thoroughly(&mut self, known: &Knowledge) {
        self.begin(known);
        self.from_start = Some(SureCosts::new(known));
    }

    /// Gives back what it holds for each cell, until it begins again.
    pub fn free_memory(&mut self) {
        (self.to_goal, self.search, self.from_start) = (DStarLite::new(self.graph), BestFirst::new(self.graph), None);
    }

    fn slack(&self) -> Cost {
        match self.from_start {
            // Keeping several routes open means zigzags, which cost more when turns do.
            _ if self.graph.counts_turns() => Cost::ZERO,
            Some(_) => WIDE_SLACK,
            None => SLACK,
        }
    }

    /// Works for one slice on choosing the next new cell to stand on; `None` if no goal can be reached.
    fn choose(&mut self, known: &Knowledge, pose: Pose) -> Poll<Option<GraphNode>> {
        let (here, slack) = (self.graph.node(pose), self.slack());
        if let Some(from_start) = &mut self.from_start {
            ready!(from_start.update(known));
        }
        let hoped_cost = match self.hoped_cost {
            Some(hoped_cost) => hoped_cost,
            None => {
                let hoped_cost = ready!(self.to_goal.replan(known, here, slack + MARGIN));
                if hoped_cost == NO_WAY {
                    return Poll::Ready(None);
                }
                self.search.start(known, here);
                self.candidates.clear();
                *self.hoped_cost.insert(hoped_cost)
            }
        };
        ready!(self.find_candidates(known, hoped_cost + slack));
        self.hoped_cost = None;
        if let [only] = self.candidates[..] {
            return Poll::Ready(Some(only.node));
        }
        let (goal, ceiling) = (known.nearest_goal(pose.cell), hoped_cost + slack + MARGIN * 4);
        let lookahead = Lookahead { known, graph: self.graph, to_goal: &self.to_goal, goal, ceiling };
        let thoroughness = THOROUGHNESS * f64::from(known.moves_to_goal(pose.cell).min(THOROUGH_DISTANCE));
        let total = |new: &SearchNode| {
            let walk = new.cost.moves() + lookahead.moves_left(new.node, here);
            (walk + thoroughness * self.route_through(new.node).moves(), new.node)
        };
        Poll::Ready(self.candidates.iter().map(total).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node))
    }

    /// The cost of the route that is sure as far as `node` and hoped beyond it. It is zero for a plain scout.
    fn route_through(&self, node: GraphNode) -> Cost {
        let so_far = self.from_start.as_ref().and_then(|from_start| from_start.cost(self.graph.cell(node)));
        so_far.map_or(Cost::ZERO, |so_far| so_far + self.to_goal.cost(node))
    }

    /// Searches over the cells stood on, for the first new cell of each route that costs `limit` at most.
    fn find_candidates(&mut self, known: &Knowledge, limit: Cost) -> Poll<()> {
        let visit = |here: SearchNode, f| {
            if f > limit {
                AfterVisit::Stop
            } else if !known.has_stood_on(self.graph.cell(here.node)) {
                self.candidates.push(here);
                AfterVisit::Skip
            } else if self.candidates.first().is_some_and(|nearest| here.cost >= nearest.cost + REACH) {
                AfterVisit::Skip
            } else {
                AfterVisit::Expand
            }
        };
        self.search.run(known, |_, _, cost| Some(cost), |node| self.to_goal.cost(node), visit).map(drop)
    }
}

impl Explorer for Scout {
    fn begin(&mut self, known: &Knowledge) {
        self.to_goal.begin(known, None);
        (self.from_start, self.hoped_cost, self.path, self.path_end) = (None, None, PlannedPath::default(), None);
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        loop {
            if let Some(side) = self.path.next_move(known, pose) {
                return Decision::Move(side);
            }
            let Poll::Ready(choice) = self.choose(known, pose) else { return Decision::Think };
            let Some(end) = choice else { return Decision::Finish(Ending::Unreachable) };
            (self.path, self.path_end) = (PlannedPath::to(&self.search, end), choice);
        }
    }

    fn believed_route(&self, known: &Knowledge, pose: Pose) -> Vec<Cell> {
        let beyond = self.path_end.into_iter().flat_map(|end| self.to_goal.best_route(known, end));
        let beyond = beyond.map(|node| self.graph.cell(node));
        let mut route: Vec<Cell> = [pose.cell].into_iter().chain(self.path.cells()).chain(beyond).collect();
        route.dedup();
        route
    }
}
