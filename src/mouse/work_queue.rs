//! The planner's priority queue, of corners to leave and of straights to go on with.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{approach::ApproachId, corners::Crossing, labels::ArrivalId, search_space::PlaceIndex};

/// A straight that is being tried.
#[derive(Clone, Copy)]
pub(super) struct Straight {
    pub parent: ArrivalId,
    pub departs: f64,
    pub approach: ApproachId,
    pub node: PlaceIndex,
    pub crossing: Crossing,
    /// To the node's middle or, on a diagonal, to the edge by which it is entered.
    pub length: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work<S> {
    Leave(ArrivalId),
    Resume(S),
}

#[derive(Clone, Default)]
pub(super) struct WorkQueue {
    /// A straight is named by its place in `waiting`, which keeps the heap small.
    heap: BinaryHeap<Reverse<(u64, Work<u32>)>>,
    waiting: Vec<Straight>,
    /// The places in `waiting` that can be used again.
    vacant: Vec<u32>,
    /// The priority of the work that was taken last.
    pub current: u64,
    /// How much work has ever been taken.
    pub taken: u64,
}

impl WorkQueue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.waiting.clear();
        self.vacant.clear();
    }

    #[inline]
    pub fn push_corner(&mut self, priority: u64, label: ArrivalId) {
        self.heap.push(Reverse((priority, Work::Leave(label))));
    }

    #[inline]
    pub fn push_straight(&mut self, priority: u64, straight: Straight) {
        let place = self.vacant.pop().unwrap_or(self.waiting.len() as u32);
        match self.waiting.get_mut(place as usize) {
            Some(vacant) => *vacant = straight,
            None => self.waiting.push(straight),
        }
        self.heap.push(Reverse((priority, Work::Resume(place))));
    }

    pub fn next_priority(&self) -> Option<u64> {
        self.heap.peek().map(|next| next.0.0)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Work<Straight>> {
        let Reverse((priority, work)) = self.heap.pop()?;
        (self.current, self.taken) = (priority, self.taken + 1);
        Some(match work {
            Work::Leave(label) => Work::Leave(label),
            Work::Resume(place) => {
                self.vacant.push(place);
                Work::Resume(self.waiting[place as usize])
            }
        })
    }
}

/// Least time first, to nine digits, and then nearest the goal. On open ground many routes differ only by
/// rounding, and this makes the search follow one of them to the end, not all at once.
#[inline]
pub(super) fn priority(seconds: f64, moves_left: u32) -> u64 {
    const LOW_BITS: u64 = (1 << 20) - 1;
    (seconds.max(0.0).to_bits() + LOW_BITS / 2) & !LOW_BITS | u64::from(moves_left).min(LOW_BITS)
}
