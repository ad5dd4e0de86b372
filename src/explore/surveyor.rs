//! Scouting to the goal, then checking just enough to prove a route the best.

use std::task::Poll;

use rustc_hash::FxHashMap;

use super::{
    Decision, Explorer, Knowledge, SLICE, Scout,
    lattice::{Lattice, Node},
    wave::Wave,
};
use crate::{
    maze::{Cell, Cost, Heading, TurnPenalty},
    search::{Ending, Pose},
};

/// Finds the best route from the start to a goal, by any measure that a wall can only make worse.
pub trait Planner: Clone + Send + Sync {
    /// Forgets any earlier maze.
    fn begin(&mut self, _known: &Knowledge) {}

    /// The best route if everything unsensed is open, as in [`Knowledge::hoped_maze`], or `None` if
    /// there is none. After [`Poll::Pending`] it is asked again with the same knowledge.
    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>>;
}

/// A route that nothing can beat, and what must be sensed before it can be trusted.
#[derive(Clone, Debug, Default)]
pub struct Proposal {
    route: Vec<Cell>,
    /// What standing on each cell would settle. It is only ever looked up, so its order plays no part.
    leads: FxHashMap<Cell, f32>,
}

impl Proposal {
    /// Proposes `route`, a list of neighbouring cells from the start to a goal, which needs each of
    /// its moves to be open.
    pub fn new(known: &Knowledge, route: Vec<Cell>) -> Self {
        let mut proposal = Self::default();
        for pair in route.windows(2) {
            proposal.doubt(known, pair[0], pair[1], 1.0);
        }
        Self { route, ..proposal }
    }

    /// Proposes `route` with no doubts yet.
    pub(super) fn along(route: Vec<Cell>) -> Self {
        Self { route, ..Self::default() }
    }

    /// Says that a `share` of the likely routes need the hoped move between the neighbours `from`
    /// and `to`. Nothing is proved while a move given here is unsure.
    pub fn doubt(&mut self, known: &Knowledge, from: Cell, to: Cell, share: f32) {
        let mut lead = |cell| *self.leads.entry(cell).or_default() += share;
        if known.has_thin_walls() {
            if !known.is_sure(from, to) {
                [from, to].into_iter().for_each(lead);
            }
        } else if !known.has_sensed(to) {
            known.hoped_exits(to).for_each(|side| lead(known.step(to, side)));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Scouting,
    Planning,
    /// Searching for the cell to go to next.
    Choosing,
    Walking,
}

/// Scouts to a goal. Then, until its [`Planner`]'s best route has no unsure move, it goes to the
/// cell that settles the most for the least walking.
#[derive(Clone, Debug)]
pub struct Surveyor<P> {
    planner: P,
    scout: Scout,
    lattice: Lattice,
    returns: bool,
    stage: Stage,
    proposal: Proposal,
    wave: Wave,
    /// The best place to go that the wave has found, and its worth for each move of walking.
    choice: Option<(Node, f32)>,
    top_worth: f32,
    /// The cells still to walk, the last first.
    leg: Vec<Cell>,
}

impl<P: Planner> Surveyor<P> {
    /// A surveyor that proves the route of `planner`, and pays `penalty` for its own turns meanwhile.
    pub fn new(planner: P, penalty: TurnPenalty) -> Self {
        let (scout, lattice) = (Scout::new(penalty), Lattice::new(penalty));
        let (proposal, wave, choice, top_worth, leg) = Default::default();
        Self { planner, scout, lattice, returns: false, stage: Stage::Scouting, proposal, wave, choice, top_worth, leg }
    }

    /// The same surveyor, which walks back to the start over sure moves before it finishes.
    pub fn returning(self) -> Self {
        Self { returns: true, ..self }
    }

    /// Whether [`Explorer::path`] has been proved the best.
    pub fn has_proof(&self) -> bool {
        !self.proposal.route.is_empty() && self.proposal.leads.is_empty()
    }

    fn worth(&self, known: &Knowledge, cell: Cell) -> Option<f32> {
        if self.has_proof() { (cell == known.start()).then_some(1.0) } else { self.proposal.leads.get(&cell).copied() }
    }

    fn start_choosing(&mut self, known: &Knowledge, pose: Pose) {
        self.wave.start(self.lattice.node_count(known), self.lattice.node(pose));
        self.top_worth = self.proposal.leads.values().copied().reduce(f32::max).unwrap_or(1.0);
        (self.choice, self.stage) = (None, Stage::Choosing);
    }

    /// Spreads out over sure moves until nothing further off could be a better choice.
    fn choose(&mut self, known: &Knowledge) -> Poll<Option<Node>> {
        let lattice = self.lattice;
        for _ in 0..SLICE {
            let Some(here) = self.wave.take(Cost::MAX) else { return Poll::Ready(self.choice.map(|(node, _)| node)) };
            let effort = here.cost.moves() as f32 + 1.0;
            if let Some((node, rate)) = self.choice
                && self.top_worth / effort <= rate
            {
                return Poll::Ready(Some(node));
            }
            if let Some(worth) = self.worth(known, lattice.cell(here.node))
                && self.choice.is_none_or(|(_, rate)| worth / effort > rate)
            {
                self.choice = Some((here.node, worth / effort));
            }
            lattice.successors(known, here.node, |next, edge| {
                if lattice.is_sure(known, here.node, next) {
                    self.wave.offer(here.node, next, here.cost + edge, || Cost::ZERO);
                }
            });
        }
        Poll::Pending
    }
}

impl<P: Planner> Explorer for Surveyor<P> {
    const STOPS_AT_GOAL: bool = false;

    fn begin(&mut self, known: &Knowledge) {
        self.planner.begin(known);
        self.scout.begin(known);
        (self.stage, self.proposal) = (Stage::Scouting, Proposal::default());
        self.leg.clear();
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        loop {
            match self.stage {
                Stage::Scouting if known.is_goal(pose.cell) => self.stage = Stage::Planning,
                Stage::Scouting => return self.scout.decide(known, pose),
                Stage::Planning => {
                    let Poll::Ready(proposal) = self.planner.plan(known) else { return Decision::Think };
                    let Some(proposal) = proposal else { return Decision::Finish(Ending::Unreachable) };
                    self.proposal = proposal;
                    if self.has_proof() && !self.returns {
                        return Decision::Finish(Ending::Found);
                    }
                    self.start_choosing(known, pose);
                }
                Stage::Choosing => {
                    let Poll::Ready(choice) = self.choose(known) else { return Decision::Think };
                    let choice = choice.expect("a route's first doubt is beside sure ground");
                    self.leg = self.lattice.cells(self.wave.way_back(choice));
                    self.leg.pop();
                    self.stage = Stage::Walking;
                }
                Stage::Walking => {
                    let Some(next) = self.leg.pop() else { return Decision::Finish(Ending::Found) };
                    if !known.has_stood_on(next) && !self.has_proof() {
                        self.stage = Stage::Planning;
                    }
                    return Decision::Move(side_between(known, pose.cell, next));
                }
            }
        }
    }

    fn believed_route(&self, known: &Knowledge, pose: Pose) -> Vec<Cell> {
        if self.stage == Stage::Scouting { self.scout.believed_route(known, pose) } else { self.proposal.route.clone() }
    }

    fn path(&self) -> Option<Vec<Cell>> {
        self.has_proof().then(|| self.proposal.route.clone())
    }
}

fn side_between(known: &Knowledge, from: Cell, to: Cell) -> Heading {
    known.size().pos(from).heading_to(known.size().pos(to)).expect("a leg joins neighbours")
}
