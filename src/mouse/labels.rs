//! The planner's labels: for each corner, the ways past it that no other way beats.

use rustc_hash::FxHashMap;

use super::{
    Motion,
    approach::{ApproachId, Approaches},
    corners::{CornerKind, Crossing},
    search_space::PlaceIndex,
};

/// Times closer than this are equal.
pub(super) const TIE: f64 = 1e-11;
pub(super) const NONE: ArrivalId = u32::MAX;
/// Labels from here on are not their corner's first.
const FIRST_RIVAL: ArrivalId = 1 << 31;

/// Names an [`Arrival`].
pub(super) type ArrivalId = u32;

/// One way past a corner. Its time is infinite while there is none, or once it has been beaten.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub time: f64,
    pub parent: ArrivalId,
    /// A stop's peak speed, or a curve's approach. They share their room, since labels fill most of the memory.
    detail: u32,
}

impl Arrival {
    const UNREACHED: Self = Self { time: f64::INFINITY, parent: NONE, detail: 0 };

    pub fn at_stop(time: f64, parent: ArrivalId, peak: f32) -> Self {
        Self { time, parent, detail: peak.to_bits() }
    }

    pub fn past_curve(time: f64, parent: ArrivalId, approach: ApproachId) -> Self {
        Self { time, parent, detail: approach.0 }
    }

    pub fn peak(self) -> f32 {
        f32::from_bits(self.detail)
    }

    pub fn approach(self) -> ApproachId {
        ApproachId(self.detail)
    }
}

/// A further way past a curve: later than another, say, but faster.
#[derive(Clone, Copy)]
struct Rival {
    arrival: Arrival,
    first: ArrivalId,
    next: ArrivalId,
}

#[derive(Clone)]
pub(super) struct Labels {
    /// A place has a label for a stop on each crossing, then for each quarter circle, then for each bend.
    crossings: u32,
    per_place: u32,
    /// Only places that have been reached have labels.
    first_of_place: Vec<ArrivalId>,
    reached: Vec<PlaceIndex>,
    firsts: Vec<Arrival>,
    rivals: Vec<Rival>,
    first_rival: FxHashMap<ArrivalId, ArrivalId>,
    /// A curve's labels, each with the ranges of [`Approaches::where_behind`] in which it may be the best.
    envelopes: FxHashMap<ArrivalId, Vec<(ArrivalId, u64)>>,
}

impl Labels {
    pub fn new(motion: Motion) -> Self {
        let (crossings, curves) = match motion {
            Motion::Spin => (Crossing::STRAIGHTS, 0),
            Motion::Smooth => (Crossing::STRAIGHTS, Crossing::STRAIGHTS),
            Motion::Diagonal => (Crossing::ALL, Crossing::STRAIGHTS + Crossing::ALL),
        };
        let (first_of_place, reached, firsts, rivals, first_rival, envelopes) = Default::default();
        Self {
            crossings,
            per_place: crossings + curves,
            first_of_place,
            reached,
            firsts,
            rivals,
            first_rival,
            envelopes,
        }
    }

    /// Drops every label, for a search of so many places.
    pub fn clear(&mut self, places: usize) {
        self.reached.drain(..).for_each(|place| self.first_of_place[place as usize] = NONE);
        self.first_of_place.resize(places, NONE);
        self.firsts.clear();
        self.rivals.clear();
        self.first_rival.clear();
        self.envelopes.clear();
    }

    pub fn places_reached(&self) -> usize {
        self.reached.len()
    }

    /// Roughly, with their places in the queue and in the envelopes.
    pub fn bytes_for_rivals(&self) -> usize {
        self.rivals.len() * 4 * size_of::<Rival>()
    }

    /// A corner's first label, which for a stop is its only one.
    #[inline]
    pub fn first(&mut self, place: PlaceIndex, kind: CornerKind, crossing: Crossing) -> ArrivalId {
        let first = &mut self.first_of_place[place as usize];
        if *first == NONE {
            *first = self.firsts.len() as u32;
            self.firsts.resize((*first + self.per_place) as usize, Arrival::UNREACHED);
            self.reached.push(place);
        }
        let group = match kind {
            CornerKind::Stop => 0,
            CornerKind::Quarter => self.crossings,
            CornerKind::Bend => self.crossings + Crossing::STRAIGHTS,
        };
        *first + group + crossing.index()
    }

    /// The corner that a label belongs to.
    pub fn corner(&self, label: ArrivalId) -> (PlaceIndex, CornerKind, Crossing) {
        let label = label.checked_sub(FIRST_RIVAL).map_or(label, |rival| self.rivals[rival as usize].first);
        let (place, index) = (self.reached[(label / self.per_place) as usize], label % self.per_place);
        let (kind, index) = match index.checked_sub(self.crossings) {
            None => (CornerKind::Stop, index),
            Some(index @ ..Crossing::STRAIGHTS) => (CornerKind::Quarter, index),
            Some(index) => (CornerKind::Bend, index - Crossing::STRAIGHTS),
        };
        (place, kind, Crossing::from_index(index))
    }

    #[inline]
    pub fn get(&self, label: ArrivalId) -> Arrival {
        match label.checked_sub(FIRST_RIVAL) {
            None => self.firsts[label as usize],
            Some(rival) => self.rivals[rival as usize].arrival,
        }
    }

    #[inline]
    pub fn set(&mut self, label: ArrivalId, arrival: Arrival) {
        match label.checked_sub(FIRST_RIVAL) {
            None => self.firsts[label as usize] = arrival,
            Some(rival) => self.rivals[rival as usize].arrival = arrival,
        }
    }

    /// Keeps a way past the curve whose first label is given, unless another is as good whatever comes next.
    #[inline]
    pub fn offer(&mut self, first: ArrivalId, new: Arrival, approaches: &mut Approaches) -> Option<ArrivalId> {
        let mut beats = |one: Arrival, other: Arrival| {
            one.time <= other.time + TIE
                && one.time + approaches.lag(one.approach(), other.approach()) <= other.time + TIE
        };
        let held = self.get(first);
        if held.time.is_infinite() {
            self.set(first, new);
            return Some(first);
        }
        if beats(held, new) {
            return None;
        }
        let head = self.first_rival.get(&first).copied().unwrap_or(NONE);
        let after = |rivals: &[Rival], label: ArrivalId| rivals[(label - FIRST_RIVAL) as usize].next;
        // A route through a label that is replaced can still be driven, and is no slower.
        let mut kept = beats(new, held).then_some(first);
        let mut label = head;
        while label != NONE {
            let rival = self.get(label);
            if kept.is_none() && beats(rival, new) {
                return None;
            }
            if rival.time.is_finite() && beats(new, rival) && *kept.get_or_insert(label) != label {
                self.set(label, Arrival { time: f64::INFINITY, ..rival });
            }
            label = after(&self.rivals, label);
        }
        let kept = kept.unwrap_or_else(|| self.add_rival(first, new));
        self.set(kept, new);
        Some(kept)
    }

    fn add_rival(&mut self, first: ArrivalId, arrival: Arrival) -> ArrivalId {
        let label = FIRST_RIVAL + self.rivals.len() as u32;
        self.rivals.push(Rival { arrival, first, next: self.first_rival.insert(first, label).unwrap_or(NONE) });
        label
    }

    /// As [`Self::offer`], but it also drops a way that one other beats for some of what can come next, and more beat for
    /// the rest. A mouse that brakes slowly has thousands of ways that no single other beats.
    pub fn offer_to_envelope(
        &mut self,
        first: ArrivalId,
        new: Arrival,
        approaches: &mut Approaches,
    ) -> Option<ArrivalId> {
        if self.get(first).time.is_infinite() {
            self.set(first, new);
            return Some(first);
        }
        let mut where_better = |one: Arrival, other: Arrival| {
            approaches.where_behind(other.approach(), one.approach(), one.time - other.time + TIE)
        };
        let mut envelope = self.envelopes.remove(&first).unwrap_or_else(|| vec![(first, u64::MAX)]);
        let best = envelope.iter().try_fold(u64::MAX, |best, &(label, _)| {
            Some(best & where_better(new, self.get(label))).filter(|&best| best != 0)
        });
        let kept = best.map(|best| {
            envelope.retain_mut(|(label, ranges)| {
                let held = self.get(*label);
                if *ranges & best != 0 {
                    *ranges &= where_better(held, new) | !best;
                }
                // Routes still lead through it, so its place is not used again.
                if *ranges == 0 && *label != first {
                    self.set(*label, Arrival { time: f64::INFINITY, ..held });
                }
                *ranges != 0
            });
            let label = self.add_rival(first, new);
            envelope.push((label, best));
            label
        });
        self.envelopes.insert(first, envelope);
        kept
    }
}
