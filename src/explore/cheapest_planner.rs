//! The surveyor's usual planner: the route of least cost, terrain and turns included.

use std::task::{Poll, ready};

use super::{
    Knowledge, Planner, Proposal,
    best_first::{AfterVisit, BestFirst, SearchNode},
    dstar_lite::DStarLite,
    graph::{Graph, GraphNode},
    shortest_path_dag::ShortestPathDag,
};
use crate::{
    maze::{Cost, Heading, TurnPenalty},
    search::Pose,
};

/// A plan is kept for one new cell for each so many nodes that it searched, so slow plans are made less often.
const WORK_PER_CELL: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlanStage {
    /// Dropping the routes that surprises have spoilt.
    Reviewing,
    ComputingHeuristic,
    Searching,
    Gathering,
}

/// Plans the route of least cost.
///
/// It keeps every route that ties for cheapest, and searches again only when surprises have spoilt
/// them all. The search is A*, whose heuristic is each node's cost to a goal at some earlier time.
/// Surprises only make routes costlier, so that never overestimates. The heuristic is computed again
/// once searches have wasted as much work as computing it takes.
#[derive(Clone, Debug)]
pub(super) struct CheapestPlanner {
    heading: Heading,
    graph: Graph,
    stage: PlanStage,
    routes: ShortestPathDag,
    heuristic: Option<DStarLite>,
    /// Nodes searched since the heuristic was computed that were on no cheapest route.
    wasted: usize,
    /// Nodes searched for the plan under way.
    searched: usize,
    search: BestFirst,
    taken: Vec<GraphNode>,
    /// The goal nodes reached at the least cost.
    arrivals: Vec<SearchNode>,
}

impl CheapestPlanner {
    /// A planner for a walker that begins facing `heading` and pays `penalty` for turning.
    pub fn new(heading: Heading, penalty: TurnPenalty) -> Self {
        let (routes, heuristic, wasted, searched, taken, arrivals) = Default::default();
        let graph = Graph::new(penalty);
        let search = BestFirst::new(graph);
        Self {
            heading,
            graph,
            stage: PlanStage::Reviewing,
            routes,
            heuristic,
            wasted,
            searched,
            search,
            taken,
            arrivals,
        }
    }

    /// Takes every node that could be on a cheapest route.
    fn take_nodes(&mut self, known: &Knowledge) -> Poll<()> {
        let estimate = |node| match &self.heuristic {
            Some(heuristic) => heuristic.cost(node),
            None => Cost::MOVE * known.moves_to_goal(self.graph.cell(node)).into(),
        };
        let visit = |here: SearchNode, f| {
            if self.arrivals.first().is_some_and(|goal| f > goal.cost) {
                return AfterVisit::Stop;
            }
            self.taken.push(here.node);
            if !known.is_goal(self.graph.cell(here.node)) {
                return AfterVisit::Expand;
            }
            self.arrivals.push(here);
            AfterVisit::Skip
        };
        self.search.run(known, |_, _, cost| Some(cost), estimate, visit).map(drop)
    }
}

impl Planner for CheapestPlanner {
    fn begin(&mut self, _: &Knowledge) {
        (self.stage, self.routes, self.heuristic, self.wasted) =
            (PlanStage::Reviewing, ShortestPathDag::default(), None, 0);
    }

    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>> {
        loop {
            self.stage = match self.stage {
                PlanStage::Reviewing => {
                    if let Some(mut proposal) = ready!(self.routes.propose(known, self.graph, &self.search)) {
                        // Weighing an edge takes about a quarter as long as searching a node.
                        let work = std::mem::take(&mut self.searched) + self.routes.edge_count() / 4;
                        proposal.valid_for = work / WORK_PER_CELL;
                        return Poll::Ready(Some(proposal));
                    }
                    if self.wasted > self.graph.node_count(known) {
                        self.heuristic.get_or_insert_with(|| DStarLite::new(self.graph)).begin(known, None);
                        self.wasted = 0;
                    }
                    PlanStage::ComputingHeuristic
                }
                PlanStage::ComputingHeuristic => {
                    if let Some(heuristic) = &mut self.heuristic {
                        ready!(heuristic.compute_all(known));
                    }
                    self.search.start(known, self.graph.node(Pose { cell: known.start(), heading: self.heading }));
                    self.taken.clear();
                    self.arrivals.clear();
                    PlanStage::Searching
                }
                PlanStage::Searching => {
                    ready!(self.take_nodes(known));
                    if self.arrivals.is_empty() {
                        return Poll::Ready(None);
                    }
                    self.searched = self.taken.len();
                    self.routes.reset(known, self.graph, &self.search, &self.arrivals);
                    PlanStage::Gathering
                }
                PlanStage::Gathering => {
                    ready!(self.routes.gather(known, self.graph, &self.search, &mut self.taken));
                    self.wasted += self.searched - self.routes.node_count();
                    PlanStage::Reviewing
                }
            };
        }
    }
}
