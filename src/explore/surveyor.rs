//! Scouting to the goal, then checking just enough to prove a route the best.

use std::task::Poll;

use super::{
    Decision, Explorer, Knowledge, Planner, Proposal,
    best_first::BestFirst,
    dstar_lite::DStarLite,
    graph::Graph,
    planned_path::PlannedPath,
    scout::Scout,
    targets::{FAR, Targets},
};
use crate::{
    maze::{Cell, Cost, TurnPenalty},
    search::{Ending, Pose},
};

/// A [`FAR`] target is kept for one new cell for each so many nodes that its search reached.
const NODES_PER_CELL: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SurveyStage {
    Scouting,
    Planning,
    /// Searching for the target to follow next.
    Choosing,
    Checking,
    /// Heading for a far target as the scout would, until this many cells have been stood on.
    Travelling {
        until: usize,
    },
    /// Searching for the way back to the start.
    PlanningReturn,
    Returning,
}

/// Scouts to a goal. Then, until its [`Planner`]'s best route has no unsure move, it heads for the
/// cell that settles the most doubt for the least walking, across unknown ground if that is shorter.
#[derive(Clone, Debug)]
pub struct Surveyor<P> {
    planner: P,
    scout: Scout,
    graph: Graph,
    returns: bool,
    stage: SurveyStage,
    proposal: Proposal,
    targets: Targets,
    search: BestFirst,
    path: PlannedPath,
    /// The costs to a far target.
    to_target: DStarLite,
}

impl<P: Planner> Surveyor<P> {
    /// A surveyor that proves the route of `planner`, and pays `penalty` for its own turns meanwhile.
    pub fn new(planner: P, penalty: TurnPenalty) -> Self {
        let (scout, graph, stage) = (Scout::new(penalty), Graph::new(penalty), SurveyStage::Scouting);
        let (to_target, search) = (DStarLite::new(graph), BestFirst::new(graph));
        let (proposal, targets, path) = Default::default();
        Self { planner, scout, graph, returns: false, stage, proposal, targets, search, path, to_target }
    }

    /// The same surveyor, which walks back to the start over sure moves before it finishes.
    pub fn returning(self) -> Self {
        Self { returns: true, ..self }
    }

    /// Its planner.
    pub fn planner_mut(&mut self) -> &mut P {
        &mut self.planner
    }

    fn start_search(&mut self, known: &Knowledge, pose: Pose, stage: SurveyStage) {
        self.search.start(known, self.graph.node(pose));
        (self.targets.best, self.stage) = (None, stage);
    }
}

impl<P: Planner> Explorer for Surveyor<P> {
    const STOPS_AT_GOAL: bool = false;

    fn begin(&mut self, known: &Knowledge) {
        self.planner.begin(known);
        // Among thin walls nearly every hoped short cut is closed, and trying them early saves nothing.
        if known.has_thin_walls() {
            self.scout.begin(known);
        } else {
            self.scout.begin_thoroughly(known);
        }
        (self.stage, self.proposal, self.targets) = (SurveyStage::Scouting, Proposal::default(), Targets::new(known));
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        loop {
            match self.stage {
                SurveyStage::Scouting if known.is_goal(pose.cell) => {
                    self.scout.free_memory();
                    self.stage = SurveyStage::Planning;
                }
                SurveyStage::Scouting => return self.scout.decide(known, pose),
                SurveyStage::Planning => {
                    let Poll::Ready(proposal) = self.planner.plan(known) else { return Decision::Think };
                    let Some(proposal) = proposal else { return Decision::Finish(Ending::Unreachable) };
                    self.targets.replace(known, &self.proposal, &proposal);
                    self.proposal = proposal;
                    match (self.proposal.is_proved(), self.returns) {
                        (false, _) => self.start_search(known, pose, SurveyStage::Choosing),
                        (true, true) => self.start_search(known, pose, SurveyStage::PlanningReturn),
                        (true, false) => return Decision::Finish(Ending::Found),
                    }
                }
                SurveyStage::Choosing => {
                    match (self.targets.choose(known, self.graph, &mut self.search, pose.cell), self.targets.best) {
                        (Poll::Pending, _) => return Decision::Think,
                        // The targets of an old proposal may all have been visited or walled off.
                        (Poll::Ready(()), None) => {
                            self.stage = SurveyStage::Planning;
                            return Decision::Think;
                        }
                        (Poll::Ready(()), Some(target)) if self.search.reached().len() > FAR => {
                            self.to_target.begin(known, Some(self.graph.cell(target.node)));
                            let until = known.visited().len() + self.search.reached().len() / NODES_PER_CELL;
                            self.stage = SurveyStage::Travelling { until };
                        }
                        (Poll::Ready(()), Some(target)) => {
                            self.path = PlannedPath::to(&self.search, target.node).until_new_cell(known);
                            self.stage = SurveyStage::Checking;
                        }
                    }
                }
                SurveyStage::Checking => match self.path.next_move(known, pose) {
                    Some(side) => return Decision::Move(side),
                    None if self.proposal.valid_for == 0 => self.stage = SurveyStage::Planning,
                    None => {
                        self.proposal.valid_for -= 1;
                        self.start_search(known, pose, SurveyStage::Choosing);
                    }
                },
                SurveyStage::Travelling { until } => {
                    let here = self.graph.node(pose);
                    if self.to_target.replan(known, here, Cost::ZERO).is_pending() {
                        return Decision::Think;
                    }
                    let next = self
                        .to_target
                        .best_route(known, here)
                        .map(|node| self.graph.cell(node))
                        .find(|&cell| cell != pose.cell);
                    match next.and_then(|next| known.side_to(pose.cell, next)) {
                        Some(side) if known.visited().len() < until => return Decision::Move(side),
                        _ => self.stage = SurveyStage::Planning,
                    }
                }
                SurveyStage::PlanningReturn => {
                    let is_start = |cell| cell == known.start();
                    let Poll::Ready(home) = self.search.run_over_sure_moves(known, is_start) else {
                        return Decision::Think;
                    };
                    self.path = PlannedPath::to(&self.search, home.expect("it walked here from the start"));
                    self.stage = SurveyStage::Returning;
                }
                SurveyStage::Returning => {
                    return self.path.next_move(known, pose).map_or(Decision::Finish(Ending::Found), Decision::Move);
                }
            }
        }
    }

    /// Once it has been to a goal, this is the route from the start that it is trying to prove.
    fn believed_route(&self, known: &Knowledge, pose: Pose) -> Vec<Cell> {
        if self.stage == SurveyStage::Scouting {
            self.scout.believed_route(known, pose)
        } else {
            self.proposal.route.clone()
        }
    }

    fn path(&self) -> Option<Vec<Cell>> {
        self.proposal.is_proved().then(|| self.proposal.route.clone())
    }
}
