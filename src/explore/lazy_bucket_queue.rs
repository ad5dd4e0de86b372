//! The explorers' priority queue. Many of its keys are never taken, so it sorts only the lowest bucket.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque, binary_heap::PeekMut},
};

use super::graph::Key;
use crate::maze::Cost;

/// A bucket holds the keys whose f lie within a range of about one move.
#[inline]
fn bucket_of(key: Key) -> u64 {
    key.f().0 >> Cost::MOVE.0.ilog2()
}

/// How far from the back of the sorted keys one may be inserted.
const NEAR_THE_BACK: usize = 4;
/// The buckets that one move or turn usually leads to.
const NEAR_BUCKETS: u64 = 8;

/// Gives the lowest key first, as a heap would.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyBucketQueue {
    /// The keys up to this bucket are in `sorted`, lowest last, or else arrived since.
    bucket: u64,
    sorted: Vec<Key>,
    /// A search adds keys in nearly rising order, and those are kept here, lowest first. The others are in `late`.
    rising: VecDeque<Key>,
    late: BinaryHeap<Reverse<Key>>,
    /// The keys of each higher bucket, in no order.
    higher: BTreeMap<u64, Vec<Key>>,
    /// The last bucket that was emptied, kept for its memory.
    spare: Vec<Key>,
}

impl LazyBucketQueue {
    pub fn clear(&mut self) {
        self.higher.clear();
        self.sorted.clear();
        self.rising.clear();
        self.late.clear();
        self.bucket = 0;
    }

    #[inline]
    pub fn push(&mut self, key: Key) {
        if bucket_of(key) > self.bucket {
            // A far bucket may wait for long with few keys, so it does not get the spare's memory.
            let is_near = bucket_of(key) < self.bucket + NEAR_BUCKETS;
            let empty = || if is_near { std::mem::take(&mut self.spare) } else { Vec::new() };
            return self.higher.entry(bucket_of(key)).or_insert_with(empty).push(key);
        }
        match self.rising.iter().rev().take(NEAR_THE_BACK).take_while(|&&other| other > key).count() {
            0 => self.rising.push_back(key),
            NEAR_THE_BACK => self.late.push(Reverse(key)),
            above => self.rising.insert(self.rising.len() - above, key),
        }
    }

    /// Removes the lowest key, unless it is above `limit`.
    #[inline]
    pub fn pop_up_to(&mut self, limit: Key) -> Option<Key> {
        if self.sorted.is_empty() && self.rising.is_empty() && self.late.is_empty() {
            let next = self.higher.first_entry().filter(|next| *next.key() <= bucket_of(limit))?;
            self.bucket = *next.key();
            self.spare = std::mem::replace(&mut self.sorted, next.remove());
            self.sorted.sort_unstable_by_key(|&key| Reverse(key));
        }
        let [sorted, rising] = [self.sorted.last(), self.rising.front()].map(|key| key.copied().unwrap_or(Key::MAX));
        match self.late.peek_mut() {
            Some(late) if late.0 < sorted.min(rising) => (late.0 <= limit).then(|| PeekMut::pop(late).0),
            _ if sorted.min(rising) > limit => None,
            _ if sorted < rising => self.sorted.pop(),
            _ => self.rising.pop_front(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_gives_what_a_heap_would() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut key = |above: u64| {
            let [total, cost] = [(); 2].map(|()| Cost(Cost::MOVE.0 / 3 * (above + rng.random_range(0..30))));
            Key::last(total, cost)
        };
        let (mut queue, mut heap) = (LazyBucketQueue::default(), BinaryHeap::new());
        for round in 0..3000 {
            let (added, limit) = (key(round / 50), key(round / 50 - round / 400));
            queue.push(added);
            heap.push(Reverse(added));
            for _ in 0..round % 4 {
                let first = heap.peek().map(|first| first.0).filter(|&first| first <= limit);
                assert_eq!(queue.pop_up_to(limit), first.inspect(|_| _ = heap.pop()));
            }
        }
    }
}
