//! Every cheapest hoped route at once, and how much each doubt about them matters.

use std::task::{Poll, ready};

use super::{
    Knowledge, Proposal, SLICE,
    lattice::{Lattice, Node},
    wave::{Label, Wave},
};
use crate::maze::Cost;

/// The weight of a route falls by this much for each doubtful move on it.
const DOUBT_FACTOR: f64 = 0.3;
/// A share of the routes that is not worth a detour.
const NEGLIGIBLE: f64 = 1e-3;
/// Links worked on in a slice: each is several times quicker than a node of a search.
const LINKS_PER_SLICE: usize = 8 * SLICE as usize;

/// An edge of some route, between two places in [`Bundle::stops`].
#[derive(Clone, Copy, Debug)]
struct Link {
    from: u32,
    to: u32,
    is_doubtful: bool,
}

impl Link {
    /// The weight of the routes that come along this link, which leaves `from`.
    #[inline]
    fn weight(self, from: &Stop) -> f64 {
        // Past these bounds routes count as equally likely, which may cost steps but never the proof.
        (from.weight * if self.is_doubtful { DOUBT_FACTOR } else { 1.0 }).clamp(1e-300, 1e300)
    }
}

/// A node of some route, with what is known of the routes from the start to it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    node: Node,
    cost: Cost,
    /// The sum of the routes' weights.
    weight: f64,
    /// The fewest doubtful links on any of them, and the stop before this one on that route.
    doubts: u32,
    before: u32,
    /// The share of the weight of all routes to a goal that passes through here.
    share: f64,
}

impl Stop {
    const CUT_OFF: u32 = u32::MAX;

    fn new(node: Node, cost: Cost) -> Self {
        Self { node, cost, weight: 0.0, doubts: Self::CUT_OFF, before: 0, share: 0.0 }
    }
}

/// How far the work on a proposal has got.
#[derive(Clone, Debug)]
enum Pass {
    /// The links before `read` have been weighed, and those that survived moved up before `kept`.
    Weighing { read: usize, kept: usize },
    /// The first `left` links have yet to be given their share.
    Sharing { left: usize, proposal: Proposal },
}

impl Default for Pass {
    fn default() -> Self {
        Self::Weighing { read: 0, kept: 0 }
    }
}

/// The routes that tied for cheapest when they were gathered. Surprises only make routes dearer,
/// so while any of these is untouched, the untouched ones are still all the cheapest routes.
#[derive(Clone, Debug, Default)]
pub(super) struct Bundle {
    /// The goals come first.
    stops: Vec<Stop>,
    goals: usize,
    start: usize,
    /// From the start onwards, with the links into one stop together.
    links: Vec<Link>,
    /// While gathering, the stop for each of the wave's labels.
    stop_of_label: Vec<Option<u32>>,
    pass: Pass,
}

impl Bundle {
    /// The number of nodes that were gathered.
    pub fn node_count(&self) -> usize {
        self.stops.len()
    }

    /// The number of edges still on some route.
    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// Starts again with the `goals` that a finished `wave` has taken.
    pub fn reset(&mut self, wave: &Wave, goals: &[Label]) {
        self.stops.clear();
        self.links.clear();
        self.stop_of_label.clear();
        self.stop_of_label.resize(wave.labels().len(), None);
        self.goals = goals.len();
        for place in goals.iter().filter_map(|goal| wave.place(goal.node)) {
            self.stop_for(wave, place);
        }
    }

    fn stop_for(&mut self, wave: &Wave, place: usize) -> u32 {
        *self.stop_of_label[place].get_or_insert_with(|| {
            let Label { node, cost, .. } = wave.labels()[place];
            self.stops.push(Stop::new(node, cost));
            self.stops.len() as u32 - 1
        })
    }

    /// Goes back through the nodes that `wave` has `taken`, and keeps those on a cheapest route to the goals.
    pub fn gather(&mut self, known: &Knowledge, lattice: Lattice, wave: &Wave, taken: &mut Vec<Label>) -> Poll<()> {
        for _ in 0..SLICE {
            let Some(here) = taken.pop() else {
                self.links.reverse();
                return Poll::Ready(());
            };
            let Some(to) = wave.place(here.node).and_then(|place| self.stop_of_label[place]) else { continue };
            self.start = to as usize;
            lattice.predecessors(known, here.node, |before, edge| {
                if let Some(place) = wave.place(before).filter(|&place| wave.labels()[place].cost + edge == here.cost) {
                    let from = self.stop_for(wave, place);
                    self.links.push(Link { from, to, is_doubtful: true });
                }
            });
        }
        Poll::Pending
    }

    /// Proposes the untouched route with the fewest doubts, if any is left, with the doubts of them all.
    pub fn propose(&mut self, known: &Knowledge, lattice: Lattice) -> Poll<Option<Proposal>> {
        if self.goals == 0 {
            return Poll::Ready(None);
        }
        if let Pass::Weighing { .. } = self.pass {
            ready!(self.weigh(known, lattice));
            match self.surest_route(known, lattice) {
                Some(proposal) if !proposal.is_proved() => self.start_sharing(proposal),
                settled => return Poll::Ready(settled),
            }
        }
        self.share(known, lattice).map(Some)
    }

    /// Drops the links that have been closed, made dearer or cut off, and weighs the routes over the rest.
    fn weigh(&mut self, known: &Knowledge, lattice: Lattice) -> Poll<()> {
        let Pass::Weighing { read, mut kept } = std::mem::take(&mut self.pass) else { return Poll::Ready(()) };
        let Self { stops, links, .. } = self;
        (stops[self.start].weight, stops[self.start].doubts) = (1.0, 0);
        let mut last_stop = None;
        for at in read..links.len() {
            let mut link = links[at];
            let (from, to) = (stops[link.from as usize], &mut stops[link.to as usize]);
            if last_stop.replace(link.to) != Some(link.to) {
                if at - read >= LINKS_PER_SLICE {
                    self.pass = Pass::Weighing { read: at, kept };
                    return Poll::Pending;
                }
                *to = Stop::new(to.node, to.cost);
            }
            let (leaves, enters) = (lattice.cell(from.node), lattice.cell(to.node));
            let may_have_changed = link.is_doubtful && leaves != enters;
            let is_spoilt = || !known.is_hoped(leaves, enters) || from.cost + known.entry_cost(enters) != to.cost;
            if from.doubts == Stop::CUT_OFF || (may_have_changed && is_spoilt()) {
                continue;
            }
            link.is_doubtful = may_have_changed && known.is_doubtful(leaves, enters);
            to.weight += link.weight(&from);
            let doubts = from.doubts + u32::from(link.is_doubtful);
            if doubts < to.doubts {
                (to.doubts, to.before) = (doubts, link.from);
            }
            links[kept] = link;
            kept += 1;
        }
        links.truncate(kept);
        Poll::Ready(())
    }

    fn surest_route(&self, known: &Knowledge, lattice: Lattice) -> Option<Proposal> {
        let doubts = |&stop: &usize| self.stops[stop].doubts;
        let end = (0..self.goals).min_by_key(doubts).filter(|end| doubts(end) != Stop::CUT_OFF)?;
        let back = |&stop: &usize| (stop != self.start).then(|| self.stops[stop].before as usize);
        let mut route = lattice.cells(std::iter::successors(Some(end), back).map(|stop| self.stops[stop].node));
        route.reverse();
        Some(Proposal::with_share(known, route, NEGLIGIBLE as f32))
    }

    fn start_sharing(&mut self, proposal: Proposal) {
        let goals = &mut self.stops[..self.goals];
        let total: f64 = goals.iter().map(|goal| goal.weight).sum();
        goals.iter_mut().for_each(|goal| goal.share = goal.weight / total);
        self.pass = Pass::Sharing { left: self.links.len(), proposal };
    }

    /// Pours the goals' shares back towards the start, split at each stop by the weight that each link brings.
    fn share(&mut self, known: &Knowledge, lattice: Lattice) -> Poll<Proposal> {
        let Pass::Sharing { left, mut proposal } = std::mem::take(&mut self.pass) else { return Poll::Pending };
        let rest = left.saturating_sub(LINKS_PER_SLICE);
        for link in self.links[rest..left].iter().rev() {
            let (to, from) = (self.stops[link.to as usize], &mut self.stops[link.from as usize]);
            let share = to.share * (link.weight(from) / to.weight);
            from.share += share;
            if link.is_doubtful && share > NEGLIGIBLE {
                proposal.doubt(known, lattice.cell(from.node), lattice.cell(to.node), share as f32);
            }
        }
        if rest == 0 {
            return Poll::Ready(proposal);
        }
        self.pass = Pass::Sharing { left: rest, proposal };
        Poll::Pending
    }
}
