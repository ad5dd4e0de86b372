//! A priority queue for keys that mostly wait long: only the lowest are ever put in order.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, binary_heap::PeekMut},
};

use super::lattice::Key;

/// Gives the lowest key first, as a heap would.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// The keys up to this band are in `sorted`, lowest last, or else arrived since and are in `late`.
    band: u64,
    sorted: Vec<Key>,
    late: BinaryHeap<Reverse<Key>>,
    /// The keys of each higher band, in no order.
    higher: BTreeMap<u64, Vec<Key>>,
}

impl Agenda {
    #[inline]
    pub fn push(&mut self, key: Key) {
        if key.band() <= self.band {
            self.late.push(Reverse(key))
        } else {
            self.higher.entry(key.band()).or_default().push(key)
        }
    }

    /// Removes the lowest key, unless it is above `limit`.
    #[inline]
    pub fn pop_up_to(&mut self, limit: Key) -> Option<Key> {
        if self.sorted.is_empty() && self.late.is_empty() {
            let next = self.higher.first_entry().filter(|next| *next.key() <= limit.band())?;
            (self.band, self.sorted) = next.remove_entry();
            self.sorted.sort_unstable_by_key(|&key| Reverse(key));
        }
        match self.late.peek_mut() {
            Some(late) if self.sorted.last().is_none_or(|&other| late.0 < other) => {
                (late.0 <= limit).then(|| PeekMut::pop(late).0)
            }
            _ => self.sorted.pop_if(|key| *key <= limit),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::maze::Cost;

    #[test]
    fn it_gives_what_a_heap_would() {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut key = |above: u64| {
            let [total, cost] = [(); 2].map(|()| Cost(Cost::MOVE.0 / 3 * (above + dice.random_range(0..30))));
            Key::last(total, cost)
        };
        let (mut agenda, mut heap) = (Agenda::default(), BinaryHeap::new());
        for round in 0..3000 {
            let (added, limit) = (key(round / 50), key(round / 50 - round / 400));
            agenda.push(added);
            heap.push(Reverse(added));
            for _ in 0..round % 4 {
                let first = heap.peek().map(|first| first.0).filter(|&first| first <= limit);
                assert_eq!(agenda.pop_up_to(limit), first.inspect(|_| _ = heap.pop()));
            }
        }
    }
}
