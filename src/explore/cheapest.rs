//! The surveyor's usual planner: every cheapest hoped route at once, weighed by its chance of being open.

use std::task::{Poll, ready};

use super::{
    Knowledge, Planner, Proposal, SLICE,
    field::Field,
    lattice::{Lattice, Node},
    wave::{Label, Wave},
};
use crate::{
    maze::{Cell, Cost, Heading, TurnPenalty},
    search::Pose,
};

/// The chance that an unsure move is taken to have of being open.
const OPEN_CHANCE: f64 = 0.5;

/// The cheapest routes from the start to one node.
#[derive(Clone, Copy, Debug, Default)]
struct Routes {
    /// How many of them can be expected to be open.
    expected: f64,
    /// The fewest unsure moves on any of them, and the node before this one on that route.
    doubts: u32,
    before: Option<Node>,
    /// The share of the likely routes to a goal that pass through the node.
    share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Idle,
    Flooding,
    Searching,
}

/// Plans the route of least cost, terrain and turns included.
///
/// Each plan is an A* search whose estimate is an earlier flood of the maze. Surprises only make
/// routes dearer, so that stays a lower bound, and the search keeps close to the routes that it is
/// after. The flood is made again once searches have strayed for as long as a flood takes.
#[derive(Clone, Debug)]
pub struct Cheapest {
    heading: Heading,
    lattice: Lattice,
    stage: Stage,
    flood: Option<Field>,
    /// Nodes searched since the last flood that were on no cheapest route.
    strayed: usize,
    wave: Wave,
    /// In the order of the wave's labels.
    routes: Vec<Routes>,
    taken: Vec<Label>,
    /// The goal nodes reached at the least cost.
    arrivals: Vec<Label>,
}

impl Cheapest {
    /// A planner for a walker that begins facing `heading` and pays `penalty` for turning.
    pub fn new(heading: Heading, penalty: TurnPenalty) -> Self {
        let (flood, strayed, wave, routes, taken, arrivals) = Default::default();
        let lattice = Lattice::new(penalty);
        Self { heading, lattice, stage: Stage::Idle, flood, strayed, wave, routes, taken, arrivals }
    }

    fn routes(&self, node: Node) -> Routes {
        self.wave.place(node).map_or_else(Routes::default, |place| self.routes[place])
    }

    /// Calls `edge` with each last step of a cheapest route to `here`: the place of the node that it
    /// comes from, and whether it is sure.
    #[inline]
    fn last_steps(wave: &Wave, lattice: Lattice, known: &Knowledge, here: Label, mut edge: impl FnMut(usize, bool)) {
        lattice.predecessors(known, here.node, |before, cost| {
            if let Some(place) = wave.place(before)
                && wave.labels()[place].cost + cost == here.cost
            {
                let (from, to) = (lattice.cell(before), lattice.cell(here.node));
                edge(
                    place,
                    if known.has_thin_walls() {
                        lattice.is_sure(known, before, here.node)
                    } else {
                        from == to || known.has_sensed(to)
                    },
                );
            }
        });
    }

    /// Takes every node that could be on a cheapest route, and counts the routes to it.
    fn search(&mut self, known: &Knowledge) -> Poll<()> {
        let lattice = self.lattice;
        for _ in 0..SLICE {
            let Some(here) = self.wave.take(self.arrivals.first().map_or(Cost::MAX, |goal| goal.cost)) else {
                return Poll::Ready(());
            };
            let mut routes = Routes { expected: if self.taken.is_empty() { 1.0 } else { 0.0 }, ..Routes::default() };
            Self::last_steps(&self.wave, lattice, known, here, |place, is_sure| {
                let earlier = self.routes[place];
                routes.expected += earlier.expected * chance(is_sure);
                let doubts = earlier.doubts + u32::from(!is_sure);
                if routes.before.is_none() || doubts < routes.doubts {
                    (routes.doubts, routes.before) = (doubts, Some(self.wave.labels()[place].node));
                }
            });
            // Past these bounds routes count as equally likely, which costs steps but not the proof.
            routes.expected = routes.expected.clamp(1e-300, 1e300);
            self.taken.push(here);
            if known.is_goal(lattice.cell(here.node)) {
                self.arrivals.push(here);
            } else {
                lattice.successors(known, here.node, |next, edge| {
                    self.wave.offer(here.node, next, here.cost + edge, || match &self.flood {
                        Some(flood) => flood.cost(next),
                        None => Cost::MOVE * known.moves_to_goal(lattice.cell(next)).into(),
                    });
                });
            }
            self.routes.resize(self.wave.labels().len(), Routes::default());
            self.routes[self.wave.place(here.node).expect("it was just taken")] = routes;
        }
        Poll::Pending
    }

    /// Proposes the cheapest route with the fewest doubts, and shares the doubts of them all.
    fn propose(&mut self, known: &Knowledge) -> Option<Proposal> {
        let lattice = self.lattice;
        let end = self.arrivals.iter().map(|goal| goal.node).min_by_key(|&node| self.routes(node).doubts)?;
        let mut route: Vec<Cell> = lattice.cells(std::iter::successors(Some(end), |&node| self.routes(node).before));
        route.reverse();
        if self.routes(end).doubts == 0 {
            return Some(Proposal::new(known, route));
        }

        let mut proposal = Proposal::along(route);
        let total: f64 = self.arrivals.iter().map(|goal| self.routes(goal.node).expected).sum();
        for goal in &self.arrivals {
            let routes = &mut self.routes[self.wave.place(goal.node)?];
            routes.share = routes.expected / total;
        }
        for &here in self.taken.iter().rev() {
            let Routes { expected, share, .. } = self.routes(here.node);
            if share == 0.0 {
                self.strayed += 1;
                continue;
            }
            Self::last_steps(&self.wave, lattice, known, here, |place, is_sure| {
                let earlier = &mut self.routes[place];
                let part = share * (earlier.expected * chance(is_sure) / expected);
                earlier.share += part;
                if !is_sure {
                    let from = lattice.cell(self.wave.labels()[place].node);
                    proposal.doubt(known, from, lattice.cell(here.node), part as f32);
                }
            });
        }
        Some(proposal)
    }
}

fn chance(is_sure: bool) -> f64 {
    if is_sure { 1.0 } else { OPEN_CHANCE }
}

impl Planner for Cheapest {
    fn begin(&mut self, _: &Knowledge) {
        (self.stage, self.flood, self.strayed) = (Stage::Idle, None, 0);
    }

    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>> {
        let nodes = self.lattice.node_count(known);
        if self.stage == Stage::Idle && self.strayed > nodes {
            self.flood.get_or_insert_with(|| Field::new(self.lattice)).begin(known);
            (self.stage, self.strayed) = (Stage::Flooding, 0);
        }
        if self.stage != Stage::Searching {
            if let Some(flood) = &mut self.flood {
                ready!(flood.flood(known));
            }
            self.wave.start(nodes, self.lattice.node(Pose { cell: known.start(), heading: self.heading }));
            self.taken.clear();
            self.arrivals.clear();
            self.stage = Stage::Searching;
        }
        ready!(self.search(known));
        self.stage = Stage::Idle;
        Poll::Ready(self.propose(known))
    }
}
