//! The fast priority queue, newest first among equals, for searches that nobody looks inside.

use std::{cmp::Reverse, collections::BinaryHeap, hint::select_unpredictable};

use super::{Entry, Frontier, Rank};

/// A bucket spans a 207th of a move, so different values of f seldom share one.
const BUCKET_BITS: u32 = 13;
/// The ring reaches about 20 moves above the f last taken.
const BUCKETS: usize = 64 * 64;
/// The item that ends every list. Its f is above any other.
const END: u32 = 0;

/// Fields in the order that they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    f: u64,
    /// Counts down as items arrive.
    age: u32,
    entry: u32,
}

/// A calendar queue: a ring of buckets by f, each a list that is only ever changed at its front,
/// with a bit for each bucket in use.
/// An item that is out of the ring's reach, or would not be first in its bucket, goes to a heap.
#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    /// The f last taken, and the entries added with it since, which come before all others.
    f: u64,
    now: Vec<Entry>,
    /// Each item with the next in its list. Vacant slots are a list too.
    slots: Vec<(Item, u32)>,
    vacant: u32,
    fronts: Box<[u32; BUCKETS]>,
    buckets_in_use: [u64; 64],
    words_in_use: u64,
    /// The word of buckets that the ring begins at, counted from an f of zero.
    first_word: u64,
    misfits: BinaryHeap<Reverse<Item>>,
    age: u32,
}

impl Default for Calendar {
    fn default() -> Self {
        Self {
            f: 0,
            now: Vec::new(),
            slots: vec![(Item { f: u64::MAX, age: 0, entry: 0 }, END)],
            vacant: END,
            fronts: Box::new([END; BUCKETS]),
            buckets_in_use: [0; 64],
            words_in_use: 0,
            first_word: 0,
            misfits: BinaryHeap::new(),
            age: u32::MAX,
        }
    }
}

const fn word_of(f: u64) -> u64 {
    f >> BUCKET_BITS >> 6
}

impl Calendar {
    #[inline(never)]
    fn add_misfit(&mut self, f: u64, entry: Entry) {
        self.age -= 1;
        self.misfits.push(Reverse(Item { f, age: self.age, entry: entry.0 }));
    }

    /// Makes `f` the present one, though it is lower, as it can be if a heuristic overestimates.
    #[inline(never)]
    fn fall_to(&mut self, f: u64) {
        for slot in 0..self.now.len() {
            self.add_misfit(self.f, self.now[slot]);
        }
        self.now.clear();
        self.f = f;
    }

    #[inline(never)]
    fn take_misfit(&mut self) -> Option<Entry> {
        let Reverse(item) = self.misfits.pop()?;
        (self.f, self.first_word) = (item.f, self.first_word.max(word_of(item.f)));
        Some(Entry(item.entry))
    }

    #[cold]
    fn grow(&mut self) {
        let (first, end) = (self.slots.len() as u32, self.slots[END as usize]);
        self.slots.extend((first + 1..first + 32).chain([END]).map(|next| (end.0, next)));
        self.vacant = first;
    }
}

impl Frontier for Calendar {
    const RANKED: bool = true;
    const UPDATES_IN_PLACE: bool = false;

    fn reset(&mut self, _: usize) {
        while self.words_in_use != 0 {
            let word = self.words_in_use.trailing_zeros() as usize;
            self.words_in_use &= self.words_in_use - 1;
            self.buckets_in_use[word] = 0;
            self.fronts[64 * word..][..64].fill(END);
        }
        self.slots.truncate(1);
        self.misfits.clear();
        self.now.clear();
        (self.vacant, self.first_word, self.age) = (END, 0, u32::MAX);
    }

    fn start_from(&mut self, rank: Rank) {
        (self.f, self.first_word) = (rank.f.0, word_of(rank.f.0));
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, rank: Rank) {
        let f = rank.f.0;
        if f <= self.f {
            if f < self.f {
                self.fall_to(f);
            }
            return self.now.push(entry);
        }
        let bucket = (f >> BUCKET_BITS) as usize % BUCKETS;
        let front = self.fronts[bucket];
        if word_of(f).wrapping_sub(self.first_word) >= 64 || self.slots[front as usize].0.f < f {
            return self.add_misfit(f, entry);
        }
        self.age -= 1;
        let item = Item { f, age: self.age, entry: entry.0 };
        if self.vacant == END {
            self.grow();
        }
        self.fronts[bucket] = self.vacant;
        self.vacant = std::mem::replace(&mut self.slots[self.vacant as usize], (item, front)).1;
        self.buckets_in_use[bucket / 64] |= 1 << (bucket % 64);
        self.words_in_use |= 1 << (bucket / 64);
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        if let Some(entry) = self.now.pop() {
            return Some(entry);
        }
        if self.words_in_use == 0 {
            return self.take_misfit();
        }
        let ahead = self.words_in_use.rotate_right(self.first_word as u32).trailing_zeros();
        let first_word = self.first_word + u64::from(ahead);
        let word = first_word as usize % 64;
        let bits = self.buckets_in_use[word];
        let bucket = 64 * word + bits.trailing_zeros() as usize % 64;
        let front = self.fronts[bucket];
        let (item, next) = self.slots[front as usize];
        if self.misfits.peek().is_some_and(|misfit| misfit.0 < item) {
            return self.take_misfit();
        }
        (self.f, self.first_word) = (item.f, first_word);
        self.fronts[bucket] = next;
        self.slots[front as usize].1 = std::mem::replace(&mut self.vacant, front);
        let bits = select_unpredictable(next == END, bits & bits.wrapping_sub(1), bits);
        self.buckets_in_use[word] = bits;
        self.words_in_use ^= u64::from(bits == 0) << word;
        Some(Entry(item.entry))
    }
}
