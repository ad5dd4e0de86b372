//! The least time from each corner to a goal in the [relaxed model](super::relaxed): Dijkstra's search backwards from
//! the goals, with a bucket queue. It is the planner's estimate wherever the count of moves is too loose.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Motion,
    corners::Crossing,
    curve::Curve,
    relaxed::{Joint, QUICKEST, RelaxedModel},
    search_space::{PlaceIndex, SearchSpace},
};
use crate::maze::{Heading, Headings};

/// A joint, and the line on which a mouse leaves it.
#[derive(Clone, Copy)]
struct State {
    place: PlaceIndex,
    crossing: Crossing,
    joint: u8,
}

#[derive(Clone)]
pub(super) struct TimeBounds {
    model: Arc<RelaxedModel>,
    space: SearchSpace,
    /// The headings on which a route from the start can enter each place, and the places still to be left.
    entries: Vec<Headings>,
    flooding: Vec<PlaceIndex>,
    crossings: usize,
    /// The ticks from each joint of each crossing. The bits are flipped, so that untouched memory means "not reached".
    flipped: Vec<[u32; 4]>,
    /// The first bucket begins at `floor`, and all that is less is final.
    buckets: VecDeque<Vec<State>>,
    floor: u32,
    /// The most moves from a goal that it has come.
    pub reach: u32,
}

impl TimeBounds {
    pub fn new(model: Arc<RelaxedModel>, space: SearchSpace) -> Self {
        let crossings = if model.motion == Motion::Diagonal { Crossing::ALL } else { Crossing::STRAIGHTS } as usize;
        Self {
            entries: vec![Headings::default(); space.nodes()],
            flooding: vec![space.start()],
            flipped: vec![[0; 4]; space.nodes() * crossings],
            buckets: VecDeque::from([Vec::new()]),
            floor: 0,
            reach: 0,
            crossings,
            model,
            space,
        }
    }

    #[inline]
    fn index(&self, place: PlaceIndex, crossing: Crossing) -> usize {
        place as usize * self.crossings + crossing.index() as usize
    }

    #[inline]
    fn ticks(&self, place: PlaceIndex, crossing: Crossing, joint: Joint) -> u32 {
        !self.flipped[self.index(place, crossing)][joint.index()]
    }

    /// A bound on the time to a goal from a joint that leads onto `crossing`.
    #[inline]
    pub fn seconds(&self, place: PlaceIndex, crossing: Crossing, joint: Joint) -> f64 {
        f64::from(self.ticks(place, crossing, joint).min(self.floor)) * self.model.tick
    }

    /// Works for about a millisecond, and says whether it has reached the start, facing that way.
    pub fn work(&mut self, facing: Heading) -> bool {
        let model = self.model.clone();
        let mut steps = 0;
        while steps < 32_768 {
            steps += 2;
            if let Some(place) = self.flooding.pop() {
                self.flood(place);
            } else if let Some(state) = self.buckets[0].pop() {
                steps += self.leave(&model, state);
            } else if self.ticks(self.space.start(), Crossing::straight(facing), Joint::Stop) <= self.floor
                || self.floor >= u32::MAX - QUICKEST
            {
                return true;
            } else {
                self.buckets.rotate_left(1);
                self.floor += QUICKEST;
            }
        }
        false
    }

    fn flood(&mut self, place: PlaceIndex) {
        for side in Heading::SIDES {
            if self.space.moves_left(place) == 0 {
                self.offer_stop(place, side, 0);
            }
            if let Some(next) = self.space.step(place, side) {
                let entries = &mut self.entries[next as usize];
                if *entries == Headings::default() {
                    self.flooding.push(next);
                }
                entries.insert(side);
            }
        }
    }

    fn offer_stop(&mut self, place: PlaceIndex, facing: Heading, ticks: u32) {
        self.offer(place, Crossing::straight(facing), [u32::MAX, ticks, u32::MAX, u32::MAX]);
    }

    /// Lowers the ticks of a crossing's four joints at once, and queues those that change bucket.
    #[inline(always)]
    fn offer(&mut self, place: PlaceIndex, crossing: Crossing, ticks: [u32; 4]) {
        let index = self.index(place, crossing);
        let before = self.flipped[index].map(|ticks| !ticks);
        self.flipped[index] = std::array::from_fn(|joint| !ticks[joint].min(before[joint]));
        let is_queued = |joint: usize| ticks[joint] < before[joint];
        let mut queued = (0..4).fold(0u8, |bits, joint| bits | u8::from(is_queued(joint)) << joint);
        while queued != 0 {
            let joint = queued.trailing_zeros() as usize & 3;
            queued &= queued - 1;
            let bucket = ((ticks[joint] - self.floor) / QUICKEST) as usize;
            if bucket == 0 || ticks[joint] / QUICKEST != before[joint] / QUICKEST {
                if bucket >= self.buckets.len() {
                    self.buckets.resize(bucket + 1, Vec::new());
                }
                self.buckets[bucket].push(State { place, crossing, joint: joint as u8 });
            }
        }
    }

    /// Follows back each line that can lead to a state, and counts the steps.
    fn leave(&mut self, model: &RelaxedModel, State { place, crossing, joint }: State) -> usize {
        let ticks = !self.flipped[self.index(place, crossing)][usize::from(joint)];
        if ticks < self.floor {
            return 0; // It has been improved since it was queued.
        }
        let joint = Joint::BEFORE[usize::from(crossing.is_diagonal())][usize::from(joint)];
        let (Crossing { enters, leaves }, sides) = (crossing, crossing.sides());
        // A curve to the left and one to the right share the line before them, and only the better matters.
        let is_beaten = |mirror: Crossing| self.ticks(place, mirror, joint) < ticks;
        let lines: &[Crossing] = match joint {
            Joint::Cruise => &[crossing],
            Joint::Stop => {
                self.reach = self.reach.max(self.space.moves_left(place));
                sides
                    .into_iter()
                    .for_each(|side| self.offer_stop(place, side, ticks.saturating_add(model.quarter_turn)));
                &[crossing]
            }
            Joint::Curve(Curve::Ss90) if is_beaten(Crossing::straight(leaves.opposite())) => &[],
            Joint::Curve(Curve::Ss90) => &sides.map(Crossing::straight),
            Joint::Curve(Curve::Sd45) if is_beaten(Crossing { enters, leaves: leaves.opposite() }) => &[],
            Joint::Curve(Curve::Sd45) => &[Crossing::straight(enters)],
            Joint::Curve(Curve::Ds45) => &sides.map(|leaves| Crossing { enters, leaves }),
            Joint::Curve(Curve::Dd90) => &[Crossing { enters, leaves: leaves.opposite() }],
        };
        lines.iter().map(|&line| self.follow_back(model, place, line, joint, ticks)).sum()
    }

    /// Offers each link to `joint` along the line that would cross `place` like this.
    #[inline]
    fn follow_back(
        &mut self,
        model: &RelaxedModel,
        mut place: PlaceIndex,
        mut crossing: Crossing,
        joint: Joint,
        ticks: u32,
    ) -> usize {
        let is_diagonal = crossing.is_diagonal();
        let sideways = crossing.sides().into_iter().fold(Headings::default(), |all, side| all | Headings::only(side));
        for (steps, links) in model.links_to(joint, is_diagonal).iter().enumerate() {
            let entries = self.entries[place as usize];
            let goes_on = entries.has(crossing.enters);
            if steps > 0 || joint == Joint::Stop {
                let costs = if ticks < model.braking { model.near_goal(links, ticks) } else { links.ticks };
                // A joint that no route can reach is not worth queueing.
                let is_possible = match is_diagonal {
                    true => [goes_on; 4],
                    false => [goes_on, true, entries & sideways != Headings::default(), goes_on],
                };
                let total =
                    |joint: usize| if is_possible[joint] { ticks.saturating_add(costs[joint]) } else { u32::MAX };
                self.offer(place, crossing, std::array::from_fn(total));
            }
            if !goes_on {
                return steps;
            }
            place = self.space.step_back(place, crossing.enters);
            crossing = crossing.next();
        }
        model.links_to(joint, is_diagonal).len()
    }
}
