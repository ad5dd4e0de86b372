//! The exact fastest route: A* over the corners of a route, with whole straights between them.
//!
//! Trying every straight from every corner would cost a maze's side for each cell. But a straight's
//! time is concave in its length, so once a mouse with a longer run-up can stop at some point no
//! later than this one, it is no later anywhere beyond, and this one is dropped. So is one that trails
//! by more than its longer run-up can win back. Straights go back in the queue every few cells, so
//! that the better of two gets there first.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{
    Motion, Route,
    ground::{Ground, Node},
    lattice::{Point, half_step},
    motion::{Curve, Drive, Model},
    route::Corner,
};
use crate::maze::{Heading, Turn};

/// Times closer than this are equal.
const TIE: f64 = 1e-11;
/// How many cells of a straight are tried before it waits its turn again.
const STRETCH: usize = 2;
const NONE: u32 = u32::MAX;

/// A line across a cell: straight on, or diagonally from one edge's middle to the next.
#[derive(Clone, Copy)]
struct Track {
    enters: Heading,
    leaves: Heading,
}

impl Track {
    const STRAIGHTS: u32 = 4;
    const ALL: u32 = 12;

    fn straight(side: Heading) -> Self {
        Self { enters: side, leaves: side }
    }

    fn is_diagonal(self) -> bool {
        self.enters != self.leaves
    }

    fn index(self) -> u32 {
        let (enters, leaves) = (self.enters.index() as u32, self.leaves.index() as u32);
        if self.is_diagonal() { Self::STRAIGHTS + 2 * enters + leaves % 2 } else { enters }
    }

    fn from_index(index: u32) -> Self {
        let side = |index: u32| Heading::from_index(index as usize);
        match index.checked_sub(Self::STRAIGHTS) {
            None => Self::straight(side(index)),
            Some(index) => {
                let first_across = if index < 4 { Heading::East } else { Heading::North };
                Self { enters: side(index / 2), leaves: side(first_across.index() as u32 + index % 2) }
            }
        }
    }
}

/// What happens at a corner. A gear is an index into [`Model::gears`].
#[derive(Clone, Copy)]
enum Kind {
    /// A stop in the cell's middle, having come along the track. There is no stopping on a
    /// diagonal, where this only serves to compare straights.
    Stop,
    /// A curve about the cell's middle, onto the track.
    Quarter(u32),
    /// A curve about the edge by which the track enters, onto the track.
    Bend(u32),
}

/// The earliest that a corner can be left behind.
#[derive(Clone, Copy)]
struct Label {
    time: f64,
    parent: u32,
    run_up: f32,
}

/// A straight that is being tried.
#[derive(Clone, Copy)]
struct Straight {
    parent: u32,
    departs: f64,
    speed: f64,
    node: Node,
    track: Track,
    /// To the node's middle or, on a diagonal, to the edge by which it is entered.
    length: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Leave(u32),
    Resume(u32),
}

#[derive(Clone)]
pub(super) struct Planner {
    ground: Ground,
    model: Model,
    facing: Heading,
    /// A node has a label for a stop on each track, and then these for each gear.
    tracks: u32,
    labels_per_gear: u32,
    labels_per_node: u32,
    /// Only nodes that have been reached have labels.
    first_label: Vec<u32>,
    reached: Vec<Node>,
    labels: Vec<Label>,
    /// The earliest stop with a full run-up, where a stop's label holds one with less.
    cruisers: FxHashMap<u32, f64>,
    waiting: Vec<Straight>,
    /// The places in `waiting` that can be used again.
    vacant: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, Work)>>,
}

impl Planner {
    /// Stands on the ground's start. A goal must be within reach.
    pub fn new(ground: Ground, model: Model, facing: Heading) -> Self {
        let (tracks, labels_per_gear) = match model.motion {
            Motion::Diagonal => (Track::ALL, Track::STRAIGHTS + Track::ALL),
            Motion::Spin | Motion::Smooth => (Track::STRAIGHTS, Track::STRAIGHTS),
        };
        let mut planner = Self {
            labels_per_node: tracks + labels_per_gear * model.gears.len() as u32,
            first_label: vec![NONE; ground.nodes()],
            reached: Vec::new(),
            labels: Vec::new(),
            cruisers: FxHashMap::default(),
            waiting: Vec::new(),
            vacant: Vec::new(),
            queue: BinaryHeap::new(),
            ground,
            model,
            facing,
            tracks,
            labels_per_gear,
        };
        let start = planner.label(planner.ground.start(), Kind::Stop, Track::straight(facing));
        planner.labels[start as usize].time = 0.0;
        planner.queue.push(Reverse((0, Work::Leave(start))));
        planner
    }

    /// Works for about a millisecond, and gives the route if that found it.
    pub fn work(&mut self) -> Option<Route> {
        for _ in 0..2048 {
            let Reverse((priority, work)) = self.queue.pop().expect("a goal is within reach");
            match work {
                Work::Resume(place) => {
                    self.vacant.push(place);
                    self.drive(self.waiting[place as usize]);
                }
                Work::Leave(label) => {
                    let (node, kind, track) = self.place(label);
                    let time = self.labels[label as usize].time;
                    if priority > self.priority_of_corner(node, kind, track, time) {
                        continue; // It was queued again with a better time.
                    }
                    if matches!(kind, Kind::Stop) && self.ground.moves_left(node) == 0 {
                        return Some(self.route_to(label));
                    }
                    let straight = Straight { parent: label, departs: time, speed: 0.0, node, track, length: 0.0 };
                    self.leave(kind, straight);
                }
            }
        }
        None
    }

    /// Works until the route is found.
    pub fn finish(mut self) -> Route {
        loop {
            if let Some(route) = self.work() {
                return route;
            }
        }
    }

    fn leave(&mut self, kind: Kind, from: Straight) {
        let (speed, track) = (self.speed(kind), from.track);
        match kind {
            Kind::Stop => {
                let at_start = self.labels[from.parent as usize].parent == NONE;
                for side in Heading::SIDES {
                    if at_start || self.may_turn(track.leaves, side) {
                        let departs = from.departs + self.model.spin_seconds(track.leaves.turn_to(side));
                        self.drive(Straight { departs, track: Track::straight(side), ..from });
                    }
                }
            }
            Kind::Quarter(_) => self.drive(Straight { speed, length: -Curve::QUARTER.reach, ..from }),
            Kind::Bend(_) if track.is_diagonal() => self.drive(Straight { speed, length: -Curve::VEE.reach, ..from }),
            Kind::Bend(_) => {
                let straight = Straight { speed, length: 0.5 - Curve::EIGHTH.reach, ..from };
                if self.try_stop(&straight) {
                    self.drive(straight);
                }
            }
        }
    }

    /// Stopping only to go straight on never helps. Nor does turning back, unless a trail does, or
    /// to get a run-up for a curve.
    fn may_turn(&self, from: Heading, to: Heading) -> bool {
        to != from
            && (to != from.opposite() || self.model.motion != Motion::Spin || matches!(self.ground, Ground::Trail(_)))
    }

    /// Tries every corner on the next stretch of a straight.
    fn drive(&mut self, mut straight: Straight) {
        for _ in 0..STRETCH {
            let Track { enters, leaves } = straight.track;
            let Some(next) = self.ground.step(straight.node, leaves) else { return };
            straight.node = next;
            if straight.track.is_diagonal() {
                straight.length += half_step(Heading::NorthEast);
                self.try_curve(&straight, 0.0, Kind::Bend, Track::straight(leaves), Curve::EIGHTH);
                let round_the_post = Track { enters: leaves, leaves: enters.opposite() };
                if self.ground.step(next, round_the_post.leaves).is_some() {
                    self.try_curve(&straight, 0.0, Kind::Bend, round_the_post, Curve::VEE);
                }
                straight.track = Track { enters: leaves, leaves: enters };
            } else {
                straight.length += 1.0;
                for side in [leaves.turned(Turn::LEFT), leaves.turned(Turn::RIGHT)] {
                    if self.model.motion > Motion::Spin && self.ground.step(next, side).is_some() {
                        self.try_curve(&straight, 0.0, Kind::Quarter, Track::straight(side), Curve::QUARTER);
                        if self.model.motion == Motion::Diagonal {
                            self.try_curve(&straight, 0.5, Kind::Bend, Track { enters, leaves: side }, Curve::EIGHTH);
                        }
                    }
                }
            }
            if !self.try_stop(&straight) {
                return;
            }
        }
        let moves = self.ground.moves_left(straight.node);
        let to_middle = if straight.track.is_diagonal() { 0.5 } else { 0.0 };
        let least =
            straight.departs + self.model.least_seconds(straight.speed, straight.length, f64::from(moves) + to_middle);
        let place = self.vacant.pop().unwrap_or(self.waiting.len() as u32);
        match self.waiting.get_mut(place as usize) {
            Some(vacant) => *vacant = straight,
            None => self.waiting.push(straight),
        }
        self.queue.push(Reverse((priority(least, moves), Work::Resume(place))));
    }

    /// Tries a curve about a corner that lies `back` cells before the straight's end, in each gear.
    fn try_curve(&mut self, straight: &Straight, back: f64, kind: fn(u32) -> Kind, onto: Track, curve: Curve) {
        let (drive, length) = (self.model.drive(straight.track.is_diagonal()), straight.length - back - curve.reach);
        for gear in 0..self.model.gears.len() {
            let (speed, kind) = (self.model.gears[gear], kind(gear as u32));
            if drive.fits(straight.speed, speed, length) {
                let time = straight.departs + drive.seconds(straight.speed, speed, length) + curve.length / speed;
                let label = self.label(straight.node, kind, onto);
                if time < self.labels[label as usize].time - TIE {
                    self.labels[label as usize] = Label { time, parent: straight.parent, run_up: 0.0 };
                    self.queue
                        .push(Reverse((self.priority_of_corner(straight.node, kind, onto, time), Work::Leave(label))));
                }
            }
        }
    }

    /// Tries stopping at the straight's end, and says whether the straight is worth going on with.
    fn try_stop(&mut self, straight: &Straight) -> bool {
        let &Straight { parent, speed, node, track, length, .. } = straight;
        let drive = self.model.drive(track.is_diagonal());
        if !drive.fits(speed, 0.0, length) {
            return true;
        }
        let (time, run_up) = (straight.departs + drive.seconds(speed, 0.0, length), drive.run_up(speed, length) as f32);
        let label = self.label(node, Kind::Stop, track);
        let rival = self.labels[label as usize];
        if time >= rival.time - TIE {
            return run_up > rival.run_up && self.may_overtake(label, drive, time, run_up);
        }
        self.labels[label as usize] = Label { time, parent, run_up };
        let leads_on = |side| self.may_turn(track.leaves, side) && self.ground.step(node, side).is_some();
        if !track.is_diagonal() && (self.ground.moves_left(node) == 0 || Heading::SIDES.into_iter().any(leads_on)) {
            self.queue.push(Reverse((self.priority_of_corner(node, Kind::Stop, track, time), Work::Leave(label))));
        }
        true
    }

    /// Whether a mouse that stops later than a label's, but has more run-up, can be first further on.
    fn may_overtake(&mut self, label: u32, drive: Drive, time: f64, run_up: f32) -> bool {
        let rival = self.labels[label as usize];
        let turn_speed = self.model.gears.last().copied().unwrap_or(0.0);
        let rival_can_curve = f64::from(rival.run_up) >= drive.run_up(turn_speed, 0.0);
        // The margin covers the rounding of a stored run-up.
        let most_gained = drive.lag(rival.run_up.into()) - drive.lag(run_up.into()) + 1e-6 * drive.lag(0.0);
        if rival_can_curve && time - rival.time > most_gained {
            return false;
        }
        if run_up < 1.0 {
            return true;
        }
        let best = self.cruisers.entry(label).or_insert(f64::INFINITY);
        let is_best = time < *best - TIE;
        *best = best.min(time);
        is_best
    }

    fn speed(&self, kind: Kind) -> f64 {
        match kind {
            Kind::Stop => 0.0,
            Kind::Quarter(gear) | Kind::Bend(gear) => self.model.gears[gear as usize],
        }
    }

    fn priority_of_corner(&self, node: Node, kind: Kind, track: Track, time: f64) -> u64 {
        let moves = self.ground.moves_left(node);
        // Moves count from the middle of a cell. A looser bound would still give the right route, but
        // priorities could then fall along a route, and corners would be left many times over.
        let (spin, to_middle) = match kind {
            Kind::Stop if moves > 0 => (self.model.spin_seconds(Turn::RIGHT), 0.0),
            Kind::Quarter(_) => (0.0, -Curve::QUARTER.reach),
            Kind::Bend(_) if !track.is_diagonal() => (0.0, 0.5 - Curve::EIGHTH.reach),
            Kind::Stop | Kind::Bend(_) => (0.0, 0.0),
        };
        let least_left = self.model.least_seconds(self.speed(kind), 0.0, (f64::from(moves) + to_middle).max(0.0));
        priority(time + spin + least_left, moves)
    }

    /// The index of a corner's label.
    #[inline]
    fn label(&mut self, node: Node, kind: Kind, track: Track) -> u32 {
        let first = &mut self.first_label[node as usize];
        if *first == NONE {
            *first = self.labels.len() as u32;
            let unreached = Label { time: f64::INFINITY, parent: NONE, run_up: 0.0 };
            self.labels.resize((*first + self.labels_per_node) as usize, unreached);
            self.reached.push(node);
        }
        let group = match kind {
            Kind::Stop => 0,
            Kind::Quarter(gear) => self.tracks + gear * self.labels_per_gear,
            Kind::Bend(gear) => self.tracks + gear * self.labels_per_gear + Track::STRAIGHTS,
        };
        *first + group + track.index()
    }

    /// The corner that a label belongs to.
    fn place(&self, label: u32) -> (Node, Kind, Track) {
        let (node, index) = (self.reached[(label / self.labels_per_node) as usize], label % self.labels_per_node);
        let Some(index) = index.checked_sub(self.tracks) else { return (node, Kind::Stop, Track::from_index(index)) };
        let (gear, index) = (index / self.labels_per_gear, index % self.labels_per_gear);
        match index.checked_sub(Track::STRAIGHTS) {
            None => (node, Kind::Quarter(gear), Track::from_index(index)),
            Some(index) => (node, Kind::Bend(gear), Track::from_index(index)),
        }
    }

    fn route_to(&self, goal: u32) -> Route {
        let parent = |&label: &u32| Some(self.labels[label as usize].parent).filter(|&parent| parent != NONE);
        let corner = |label| {
            let (node, kind, track) = self.place(label);
            let back = i32::from(matches!(kind, Kind::Bend(_)));
            Corner {
                point: Point::middle_of(self.ground.pos(node)).along(track.enters, -back),
                speed: self.speed(kind),
            }
        };
        let mut corners: Vec<Corner> = std::iter::successors(Some(goal), parent).map(corner).collect();
        corners.reverse();
        Route::through(&corners, self.facing, &self.model)
    }
}

/// Least time first, to nine digits, and then nearest the goal. Open ground is full of routes that
/// tie but for rounding, and this follows one of them to the end instead of all at once.
fn priority(seconds: f64, moves_left: u32) -> u64 {
    const LOW_BITS: u64 = (1 << 20) - 1;
    (seconds.max(0.0).to_bits() + LOW_BITS / 2) & !LOW_BITS | u64::from(moves_left).min(LOW_BITS)
}
