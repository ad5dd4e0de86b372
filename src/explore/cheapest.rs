//! The surveyor's usual planner: the route of least cost, terrain and turns included.

use std::task::{Poll, ready};

use super::{
    Knowledge, Planner, Proposal, SLICE,
    bundle::Bundle,
    field::Field,
    lattice::Lattice,
    wave::{Label, Wave},
};
use crate::{
    maze::{Cost, Heading, TurnPenalty},
    search::Pose,
};

/// The planning, in nodes searched, that each new cell pays for. A slower plan is kept for longer.
const WORK_PER_CELL: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Seeing what is left of the bundle.
    Reviewing,
    Flooding,
    Searching,
    Gathering,
}

/// Plans the route of least cost.
///
/// It keeps every route that ties for cheapest, and searches again only when surprises have spoilt
/// them all. The search is A* with an earlier flood of the maze as its estimate. Surprises only make
/// routes dearer, so that stays a lower bound, and the search keeps close to the routes that it is
/// after. The flood is made again once searches have strayed for as long as a flood takes.
#[derive(Clone, Debug)]
pub(super) struct Cheapest {
    heading: Heading,
    lattice: Lattice,
    stage: Stage,
    bundle: Bundle,
    flood: Option<Field>,
    /// Nodes searched since the last flood that were on no cheapest route.
    strayed: usize,
    /// Nodes searched for the plan under way.
    searched: usize,
    wave: Wave,
    taken: Vec<Label>,
    /// The goal nodes reached at the least cost.
    arrivals: Vec<Label>,
}

impl Cheapest {
    /// A planner for a walker that begins facing `heading` and pays `penalty` for turning.
    pub fn new(heading: Heading, penalty: TurnPenalty) -> Self {
        let (bundle, flood, strayed, searched, wave, taken, arrivals) = Default::default();
        let lattice = Lattice::new(penalty);
        Self { heading, lattice, stage: Stage::Reviewing, bundle, flood, strayed, searched, wave, taken, arrivals }
    }

    /// Takes every node that could be on a cheapest route.
    fn search(&mut self, known: &Knowledge) -> Poll<()> {
        let lattice = self.lattice;
        for _ in 0..SLICE {
            let Some(here) = self.wave.take(self.arrivals.first().map_or(Cost::MAX, |goal| goal.cost)) else {
                return Poll::Ready(());
            };
            self.taken.push(here);
            if known.is_goal(lattice.cell(here.node)) {
                self.arrivals.push(here);
                continue;
            }
            lattice.successors(known, here.node, |next, edge| {
                self.wave.offer(here.node, next, here.cost + edge, || match &self.flood {
                    Some(flood) => flood.cost(next),
                    None => Cost::MOVE * known.moves_to_goal(lattice.cell(next)).into(),
                });
            });
        }
        Poll::Pending
    }
}

impl Planner for Cheapest {
    fn begin(&mut self, _: &Knowledge) {
        (self.stage, self.bundle, self.flood, self.strayed) = (Stage::Reviewing, Bundle::default(), None, 0);
    }

    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>> {
        let nodes = self.lattice.node_count(known);
        loop {
            self.stage = match self.stage {
                Stage::Reviewing => {
                    if let Some(mut proposal) = ready!(self.bundle.propose(known, self.lattice)) {
                        // Weighing a link takes about a quarter as long as searching a node.
                        let work = std::mem::take(&mut self.searched) + self.bundle.link_count() / 4;
                        proposal.shelf_life = work / WORK_PER_CELL;
                        return Poll::Ready(Some(proposal));
                    }
                    if self.strayed > nodes {
                        self.flood.get_or_insert_with(|| Field::new(self.lattice)).begin(known, None);
                        self.strayed = 0;
                    }
                    Stage::Flooding
                }
                Stage::Flooding => {
                    if let Some(flood) = &mut self.flood {
                        ready!(flood.flood(known));
                    }
                    self.wave.start(nodes, self.lattice.node(Pose { cell: known.start(), heading: self.heading }));
                    self.taken.clear();
                    self.arrivals.clear();
                    Stage::Searching
                }
                Stage::Searching => {
                    ready!(self.search(known));
                    if self.arrivals.is_empty() {
                        return Poll::Ready(None);
                    }
                    self.searched = self.taken.len();
                    self.bundle.reset(&self.wave, &self.arrivals);
                    Stage::Gathering
                }
                Stage::Gathering => {
                    ready!(self.bundle.gather(known, self.lattice, &self.wave, &mut self.taken));
                    self.strayed += self.searched - self.bundle.node_count();
                    Stage::Reviewing
                }
            };
        }
    }
}
