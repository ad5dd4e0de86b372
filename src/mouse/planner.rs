//! The exact fastest route: A* over the corners of a route, with whole straights between them.
//!
//! Trying every straight from every corner would take work in proportion to the maze's side, for each cell. Two rules
//! drop a straight early, by comparing it with another that passes the same point in the same direction:
//!
//! - The other can stop at that point no later, and from a higher peak speed. So it is also no later anywhere beyond.
//! - This one has the higher peak, but is behind by more than that can win back.
//!
//! A straight goes back in the queue every few cells, so that the better of two reaches the point first.

use rustc_hash::FxHashMap;

use super::{
    Motion, Route,
    approach::{ApproachId, Approaches, SLACK},
    corners::{CornerKind, Crossing},
    curve::Curve,
    estimate::{Estimate, Passing},
    half_cell::{HalfCellPoint, half_step},
    labels::{Arrival, ArrivalId, Labels, NONE, TIE},
    motion::Model,
    route::Corner,
    search_space::SearchSpace,
    ties::OpenTies,
    work_queue::{Straight, Work, WorkQueue, priority},
};
use crate::maze::Heading;

/// How many cells of a straight are tried before it goes back in the queue.
const STRETCH: usize = 2;
/// A mouse is sluggish if it needs more cells than this to stop from a curve.
const SLUGGISH: f64 = 6.0;

#[derive(Clone)]
pub(super) struct RouteSearch {
    pub space: SearchSpace,
    pub facing: Heading,
    approaches: Approaches,
    estimate: Estimate,
    labels: Labels,
    /// For a stop whose label has a low peak speed: the earliest time of a mouse that came at top speed.
    at_top_speed: FxHashMap<ArrivalId, f64>,
    queue: WorkQueue,
    /// Kept only by a search that leaves corners out.
    ties: Option<OpenTies>,
    /// Whether a search that left none out might have chosen another route than the last, of the same time.
    pub has_open_tie: bool,
    /// The fewest moves from a goal that it has come.
    pub nearest: u32,
}

impl RouteSearch {
    /// A search from the start of `space`. A goal must be within reach.
    pub fn new(space: SearchSpace, model: Model, facing: Heading) -> Self {
        let (labels, approaches, estimate) = (Labels::new(model.motion), Approaches::new(model), Estimate::Moves);
        let (at_top_speed, queue, ties, has_open_tie, nearest) = Default::default();
        let mut search =
            Self { space, facing, approaches, estimate, labels, at_top_speed, queue, ties, has_open_tie, nearest };
        search.restart(Estimate::Moves);
        search
    }

    /// Begins again, and keeps its memory and the sums that it has done.
    pub fn restart(&mut self, estimate: Estimate) {
        self.labels.clear(self.space.nodes());
        self.at_top_speed.clear();
        self.queue.clear();
        let start = self.labels.first(self.space.start(), CornerKind::Stop, Crossing::straight(self.facing));
        self.labels.set(start, Arrival::at_stop(0.0, NONE, 0.0));
        self.queue.push_corner(0, start);
        self.ties = matches!(estimate, Estimate::MovesWithin(..)).then(OpenTies::default);
        (self.estimate, self.nearest) = (estimate, u32::MAX);
    }

    pub fn model(&self) -> &Model {
        &self.approaches.model
    }

    /// How much work it has ever done, in units of a few hundred nanoseconds.
    pub fn effort(&self) -> u64 {
        self.queue.taken + self.approaches.effort
    }

    pub fn places_reached(&self) -> usize {
        self.labels.places_reached()
    }

    pub fn bytes_for_curves(&self) -> usize {
        self.approaches.bytes + self.labels.bytes_for_rivals()
    }

    /// Works for about a millisecond, and gives the route if that found it.
    pub fn work(&mut self) -> Option<Route> {
        let until = self.effort() + 2048;
        while self.effort() < until {
            match self.queue.pop().expect("a goal is within reach") {
                Work::Resume(straight) => self.drive(straight),
                Work::Leave(label) => {
                    let ((node, kind, crossing), arrival) = (self.labels.corner(label), self.labels.get(label));
                    let (departs, is_stop) = (arrival.time, matches!(kind, CornerKind::Stop));
                    let approach = if is_stop { ApproachId::AT_REST } else { arrival.approach() };
                    let mouse = Passing { node, kind, crossing, time: departs, approach };
                    if departs.is_infinite() || self.queue.current > self.priority_of(mouse) {
                        continue; // It has been beaten since it was queued.
                    }
                    self.nearest = self.nearest.min(self.space.moves_left(node));
                    if is_stop && self.space.moves_left(node) == 0 {
                        return Some(self.route_to(label));
                    }
                    self.leave(kind, Straight { parent: label, departs, approach, node, crossing, length: 0.0 });
                }
            }
        }
        None
    }

    fn leave(&mut self, kind: CornerKind, from: Straight) {
        let crossing = from.crossing;
        match kind {
            CornerKind::Stop => {
                let at_start = self.labels.get(from.parent).parent == NONE;
                for side in Heading::SIDES {
                    if at_start || self.may_turn(crossing.leaves, side) {
                        let departs = from.departs + self.model().spin_seconds(crossing.leaves.turn_to(side));
                        self.drive(Straight { departs, crossing: Crossing::straight(side), ..from });
                    }
                }
            }
            CornerKind::Quarter => self.drive(Straight { length: -Curve::Ss90.reach(), ..from }),
            CornerKind::Bend if crossing.is_diagonal() => self.drive(Straight { length: -Curve::Dd90.reach(), ..from }),
            CornerKind::Bend => {
                let straight = Straight { length: 0.5 - Curve::Ds45.reach(), ..from };
                if self.try_stop(&straight) {
                    self.drive(straight);
                }
            }
        }
    }

    /// Stopping only to go straight on never helps. Nor does turning back, unless a path does, or
    /// to get a run-up for a diagonal.
    fn may_turn(&self, from: Heading, to: Heading) -> bool {
        to != from
            && (to != from.opposite()
                || self.model().motion == Motion::Diagonal
                || matches!(self.space, SearchSpace::Path(_)))
    }

    /// Tries every corner on the next stretch of a straight.
    fn drive(&mut self, mut straight: Straight) {
        let motion = self.model().motion;
        for _ in 0..STRETCH {
            let Crossing { enters, leaves } = straight.crossing;
            let Some(next) = self.space.step(straight.node, leaves) else { return };
            straight.node = next;
            if straight.crossing.is_diagonal() {
                straight.length += half_step(Heading::NorthEast);
                self.try_curve(&straight, Curve::Ds45, Crossing::straight(leaves));
                let round_the_post = Crossing { enters: leaves, leaves: enters.opposite() };
                if self.space.step(next, round_the_post.leaves).is_some() {
                    self.try_curve(&straight, Curve::Dd90, round_the_post);
                }
                straight.crossing = straight.crossing.next();
            } else {
                straight.length += 1.0;
                for side in straight.crossing.sides() {
                    if motion > Motion::Spin && self.space.step(next, side).is_some() {
                        self.try_curve(&straight, Curve::Ss90, Crossing::straight(side));
                        if motion == Motion::Diagonal {
                            self.try_curve(&straight, Curve::Sd45, Crossing { enters, leaves: side });
                        }
                    }
                }
            }
            if !self.try_stop(&straight) {
                return;
            }
        }
        let (moves, speed) = (self.space.moves_left(straight.node), self.approaches.speed(straight.approach));
        let to_middle = if straight.crossing.is_diagonal() { 0.5 } else { 0.0 };
        let least = straight.departs + self.model().least_seconds(speed, straight.length, f64::from(moves) + to_middle);
        // The bounds know only corners, so a straight keeps the priority of the corner that it left.
        let floor = if matches!(self.estimate, Estimate::Bounds(_)) { self.queue.current } else { 0 };
        self.queue.push_straight(priority(least, moves).max(floor), straight);
    }

    /// Tries a curve in the cell at the straight's end.
    #[inline]
    fn try_curve(&mut self, straight: &Straight, curve: Curve, onto: Crossing) {
        let back = if curve == Curve::Sd45 { 0.5 } else { 0.0 };
        let length = straight.length - back - curve.reach();
        if length < -SLACK {
            return;
        }
        let (approach, seconds) = self.approaches.turn(straight.approach, length, curve);
        let kind = if curve == Curve::Ss90 { CornerKind::Quarter } else { CornerKind::Bend };
        let mouse = Passing { node: straight.node, kind, crossing: onto, time: straight.departs + seconds, approach };
        if self.estimate.rules_out(mouse, &self.approaches) {
            return;
        }
        let arrival = Arrival::past_curve(mouse.time, straight.parent, approach);
        let first = self.labels.first(straight.node, kind, onto);
        if let Some(ties) = &mut self.ties {
            ties.note(self.queue.current, straight.node, first, arrival);
        }
        let kept = match self.model().curve_braking > SLUGGISH && !matches!(self.estimate, Estimate::Moves) {
            true => self.labels.offer_to_envelope(first, arrival, &mut self.approaches),
            false => self.labels.offer(first, arrival, &mut self.approaches),
        };
        if let Some(label) = kept {
            self.queue.push_corner(self.priority_of(mouse), label);
        }
    }

    /// Tries stopping at the straight's end, and says whether the straight is worth going on with.
    fn try_stop(&mut self, straight: &Straight) -> bool {
        let &Straight { parent, departs, approach, node, crossing, length } = straight;
        let (drive, speed) = (self.model().drive(crossing.is_diagonal()), self.approaches.speed(approach));
        // A mouse that must brake before the straight begins has no peak on it, and cannot be compared.
        let is_short = length < drive.braking_length(speed);
        let (seconds, peak) = match is_short {
            true if crossing.is_diagonal() => return true,
            true => (self.approaches.seconds_to_stop_within(approach, length), 0.0),
            false => (drive.seconds(speed, 0.0, length), drive.peak(speed, 0.0, length) as f32),
        };
        let label = self.labels.first(node, CornerKind::Stop, crossing);
        let (new, earlier) = (Arrival::at_stop(departs + seconds, parent, peak), self.labels.get(label));
        if let Some(ties) = &mut self.ties {
            ties.note(self.queue.current, node, label, new);
            // Two straights at top speed take turns to lead, and any third can change where they are compared.
            ties.compare(node, earlier, new);
        }
        if new.time >= earlier.time - TIE {
            return is_short || (peak > earlier.peak() && self.may_overtake(label, new, drive.speed));
        }
        self.labels.set(label, new);
        let leads_on = |side| self.may_turn(crossing.leaves, side) && self.space.step(node, side).is_some();
        let mouse = Passing { node, kind: CornerKind::Stop, crossing, time: new.time, approach: ApproachId::AT_REST };
        if !crossing.is_diagonal()
            && (self.space.moves_left(node) == 0 || Heading::SIDES.into_iter().any(leads_on))
            && !self.estimate.rules_out(mouse, &self.approaches)
        {
            self.queue.push_corner(self.priority_of(mouse), label);
        }
        true
    }

    /// Whether a mouse that stops later than a label's, but from a higher speed, can be first further on.
    fn may_overtake(&mut self, label: ArrivalId, new: Arrival, top_speed: f64) -> bool {
        let (earlier, model) = (self.labels.get(label), self.model());
        // The margin covers the rounding of a stored peak.
        let margin = 1e-6 * top_speed / model.diagonal.rate;
        if new.time - earlier.time > model.lag(earlier.peak().into(), new.peak().into()) + margin {
            return false;
        }
        if new.peak() < top_speed as f32 {
            return true;
        }
        let best = self.at_top_speed.entry(label).or_insert(f64::INFINITY);
        let is_best = new.time < *best - TIE;
        *best = best.min(new.time);
        is_best
    }

    fn priority_of(&self, mouse: Passing) -> u64 {
        let moves = self.space.moves_left(mouse.node);
        priority(self.estimate.least_seconds(mouse, moves, &self.approaches), moves)
    }

    fn route_to(&mut self, goal: ArrivalId) -> Route {
        let parent = |&label: &ArrivalId| Some(self.labels.get(label).parent).filter(|&parent| parent != NONE);
        let corner = |label| {
            let (node, kind, crossing) = self.labels.corner(label);
            let back = i32::from(matches!(kind, CornerKind::Bend));
            let point = HalfCellPoint::middle_of(self.space.pos(node)).along(crossing.enters, -back);
            Corner { point, is_stop: matches!(kind, CornerKind::Stop) }
        };
        let labels: Vec<ArrivalId> = std::iter::successors(Some(goal), parent).collect();
        let corners: Vec<Corner> = labels.iter().rev().copied().map(corner).collect();
        let route = Route::through(&corners, self.facing, self.model());
        let is_on_route = |&(place, from): &_| labels.contains(&from) && route.cells().contains(&self.space.pos(place));
        // Work of equal priority that is still waiting might have led to the goal first.
        let is_waiting = |ties: &OpenTies| self.queue.next_priority().is_some_and(|next| next <= ties.priority);
        self.has_open_tie =
            self.ties.as_ref().is_some_and(|ties| is_waiting(ties) || ties.found.iter().any(is_on_route));
        route
    }
}
