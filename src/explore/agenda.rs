//! A priority queue for keys that mostly wait long: only the lowest are ever put in order.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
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
        match self.late.peek() {
            Some(&Reverse(key)) if self.sorted.last().is_none_or(|&other| key < other) => {
                (key <= limit).then(|| self.late.pop().map(|_| key))?
            }
            _ => self.sorted.pop_if(|key| *key <= limit),
        }
    }
}
