//! Heading for the goal as if the unknown were open.

mod hunch;
mod outlook;
mod prospects;
mod signs;

use std::task::{Poll, ready};

pub use hunch::{Hunch, Readout, Units};
use outlook::{Outlook, Temper};
pub use prospects::{Judge, Prospect, Prospects};
pub use signs::Signs;

use super::{
    Decision, Explorer, Knowledge, SLICE,
    errand::Errand,
    field::{Field, NO_WAY},
    lattice::{Lattice, Node},
    trail::Trail,
    wave::{Label, Wave},
};
use crate::{
    maze::{Cell, Cost, TurnPenalty},
    search::{Ending, Pose},
};

/// To shorten the route from the start by one move, a scout that keeps a [`Trail`] will walk this share of
/// its distance from the goal: the further it has to go, the longer the walk back to try it later.
const THOROUGHNESS: f64 = 0.05;
/// The distance past which that share grows no more.
const LONG_WAY: u32 = 80;

/// How widely the scout looks for its next cell.
#[derive(Clone, Copy)]
struct Scope {
    /// How far a new cell may be off the best hoped route and still be considered.
    slack: Cost,
    /// How much further away than the nearest such cell it may be.
    reach: Cost,
    /// How far past the slack the field is kept exact, to be looked at.
    margin: Cost,
}

/// Takes the unknown to be open, and replans at each surprise.
///
/// Of the new cells on or near a best hoped route, it goes to the one with the best prospects. Among
/// scattered obstacles a [`Judge`] says which that is.
#[derive(Clone, Debug)]
pub struct Scout<J = &'static Hunch> {
    judge: J,
    lattice: Lattice,
    field: Field,
    /// Kept if the route that it leaves behind matters as well as the walk.
    trail: Option<Trail>,
    wave: Wave,
    /// The hoped cost to a goal, while the wave is looking for `candidates`.
    hope: Option<Cost>,
    candidates: Vec<Label>,
    errand: Errand,
    errand_end: Option<Node>,
}

impl Scout {
    /// A scout that pays `penalty` for turning.
    pub fn new(penalty: TurnPenalty) -> Self {
        Self::with_judge(Hunch::built_in(), penalty)
    }
}

impl<J: Judge> Scout<J> {
    /// The same scout with another judge.
    pub fn with_judge(judge: J, penalty: TurnPenalty) -> Self {
        let lattice = Lattice::new(penalty);
        let (trail, wave, hope, candidates, errand, errand_end) = Default::default();
        Self { judge, lattice, field: Field::new(lattice), trail, wave, hope, candidates, errand, errand_end }
    }

    /// The judge, to read what it has noted.
    pub fn judge_mut(&mut self) -> &mut J {
        &mut self.judge
    }

    /// Begins a walk that also prefers new cells on a cheap route from the start. That walk is
    /// longer, but it leaves a better route, and has tried the short cuts while they were near.
    pub(super) fn begin_thoroughly(&mut self, known: &Knowledge) {
        self.begin(known);
        self.trail = Some(Trail::new(known));
    }

    /// Whether the choice is the judge's, who knows only plain steps among scattered obstacles.
    fn is_judged(&self, known: &Knowledge) -> bool {
        self.trail.is_none() && !self.lattice.counts_turns() && known.looks_like_rubble()
    }

    fn scope(&self, known: &Knowledge) -> Scope {
        let moves = |count| Cost::MOVE * count;
        let usual = Scope { slack: moves(4), reach: moves(12), margin: moves(2) };
        match self.trail {
            // Hedging means zigzags.
            _ if self.lattice.counts_turns() => Scope { slack: Cost::ZERO, ..usual },
            // It goes back further for a better way.
            Some(_) => Scope { slack: moves(12), ..usual },
            None if self.is_judged(known) => Scope { slack: moves(10), reach: moves(40), margin: moves(6) },
            None => usual,
        }
    }

    /// Works towards the next new cell to stand on; `None` if no goal can be reached.
    fn choose(&mut self, known: &Knowledge, pose: Pose) -> Poll<Option<Node>> {
        let (here, Scope { slack, reach, margin }) = (self.lattice.node(pose), self.scope(known));
        if let Some(trail) = &mut self.trail {
            ready!(trail.settle(known));
        }
        let hope = match self.hope {
            Some(hope) => hope,
            None => {
                let hope = ready!(self.field.settle(known, here, slack + margin));
                if hope == NO_WAY {
                    return Poll::Ready(None);
                }
                self.wave.start(self.lattice.node_count(known), here);
                self.candidates.clear();
                *self.hope.insert(hope)
            }
        };
        ready!(self.find_candidates(known, hope + slack, reach));
        self.hope = None;
        let (goal, ceiling) = (known.nearest_goal(pose.cell), hope + slack + margin * 4);
        let outlook = |temper| Outlook { known, lattice: self.lattice, field: &self.field, goal, ceiling, temper };
        Poll::Ready(if !self.is_judged(known) {
            self.best_by_rule(&outlook(Temper::ANYWHERE), here)
        } else if let Some(last) = self.candidates.iter().find(|new| known.is_goal(self.lattice.cell(new.node))) {
            Some(last.node)
        } else {
            let prospects = Prospects::new(outlook(Temper::RUBBLE), &self.candidates, here, hope + slack + margin);
            Some(prospects.all()[self.judge.choose(&prospects)].node)
        })
    }

    /// The candidate that `outlook` favours.
    fn best_by_rule(&self, outlook: &Outlook, here: Node) -> Option<Node> {
        if let [only] = self.candidates[..] {
            return Some(only.node);
        }
        let to_go = outlook.known.moves_to_goal(self.lattice.cell(here));
        let thoroughness = THOROUGHNESS * f64::from(to_go.min(LONG_WAY));
        let total = |new: &Label| {
            let walk = new.cost.moves() + outlook.moves_left(new.node, here);
            (walk + thoroughness * self.route_through(new.node).moves(), new.node)
        };
        self.candidates.iter().map(total).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }

    /// The cost of the route that is sure as far as `node` and hoped beyond it. Without a trail it counts for nothing.
    fn route_through(&self, node: Node) -> Cost {
        let so_far = self.trail.as_ref().and_then(|trail| trail.cost(self.lattice.cell(node)));
        so_far.map_or(Cost::ZERO, |so_far| so_far + self.field.cost(node))
    }

    /// Spreads over ground already stood on, to the first new cell of each route that costs `limit` at most.
    fn find_candidates(&mut self, known: &Knowledge, limit: Cost, reach: Cost) -> Poll<()> {
        // A judge weighs what a cell may show, so for it a cell that can show nothing is only a way through.
        let is_judged = self.is_judged(known);
        let is_new = |cell| {
            if is_judged { known.has_more_to_show(cell) || known.is_goal(cell) } else { !known.has_stood_on(cell) }
        };
        for _ in 0..SLICE {
            let Some(here) = self.wave.take(limit) else { return Poll::Ready(()) };
            if is_new(self.lattice.cell(here.node)) {
                self.candidates.push(here);
            } else if self.candidates.first().is_none_or(|nearest| here.cost < nearest.cost + reach) {
                self.lattice.successors(known, here.node, |next, edge| {
                    self.wave.offer(here.node, next, here.cost + edge, || self.field.cost(next));
                });
            }
        }
        Poll::Pending
    }
}

impl<J: Judge> Explorer for Scout<J> {
    fn begin(&mut self, known: &Knowledge) {
        self.field.begin(known, None);
        (self.trail, self.hope, self.errand, self.errand_end) = (None, None, Errand::default(), None);
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        loop {
            if let Some(side) = self.errand.next_move(known, pose) {
                return Decision::Move(side);
            }
            let Poll::Ready(choice) = self.choose(known, pose) else { return Decision::Think };
            let Some(end) = choice else { return Decision::Finish(Ending::Unreachable) };
            (self.errand, self.errand_end) = (Errand::to(self.lattice, &self.wave, end), choice);
        }
    }

    fn believed_route(&self, known: &Knowledge, pose: Pose) -> Vec<Cell> {
        let beyond = self.errand_end.into_iter().flat_map(|end| self.field.descent(known, end));
        let beyond = beyond.map(|node| self.lattice.cell(node));
        let mut route: Vec<Cell> = [pose.cell].into_iter().chain(self.errand.cells()).chain(beyond).collect();
        route.dedup();
        route
    }
}
