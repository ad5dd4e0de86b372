//! A priority queue for searches whose f never falls.

use super::{Entry, Frontier, Rank};
use crate::maze::Cost;

const DIGIT_BITS: u32 = 6;
const PLACES: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// A radix heap, newest first among equals. Nothing may be added below the f last taken.
///
/// An item waits in the bucket named by the highest digit in which its f differs from the present
/// one. Equal items always share a bucket and keep their order, so ties are exact.
#[derive(Clone, Debug)]
pub(crate) struct RadixHeap<T = Entry> {
    f: u64,
    now: Vec<T>,
    buckets: Vec<Vec<(u64, T)>>,
    /// For each place, a bit for each digit whose bucket is in use.
    digits_in_use: [u64; PLACES],
    places_in_use: u32,
}

impl<T: Copy> Default for RadixHeap<T> {
    fn default() -> Self {
        let buckets = vec![Vec::new(); PLACES << DIGIT_BITS];
        Self { f: 0, now: Vec::new(), buckets, digits_in_use: [0; PLACES], places_in_use: 0 }
    }
}

impl<T: Copy> RadixHeap<T> {
    pub fn clear(&mut self) {
        while let Some(bucket) = self.release_lowest() {
            self.buckets[bucket].clear();
        }
        self.now.clear();
        self.f = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, Cost(f): Cost, item: T) {
        debug_assert!(f >= self.f, "f must never fall");
        let Some(highest_bit) = (f ^ self.f).checked_ilog2() else { return self.now.push(item) };
        let place = highest_bit / DIGIT_BITS;
        let digit = (f >> (place * DIGIT_BITS)) as u32 % (1 << DIGIT_BITS);
        self.places_in_use |= 1 << place;
        self.digits_in_use[place as usize] |= 1 << digit;
        self.buckets[(place << DIGIT_BITS | digit) as usize].push((f, item));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.now.pop().or_else(|| self.rise())
    }

    /// Notes the lowest bucket in use as unused, and says which it is.
    #[inline(always)]
    fn release_lowest(&mut self) -> Option<usize> {
        let place = self.places_in_use.trailing_zeros();
        let digits = self.digits_in_use.get_mut(place as usize)?;
        let digit = digits.trailing_zeros();
        *digits &= *digits - 1;
        self.places_in_use ^= u32::from(*digits == 0) << place;
        Some((place << DIGIT_BITS | digit) as usize)
    }

    /// Moves on to the next f, which spreads its bucket over lower places, and takes its newest item.
    #[inline(never)]
    fn rise(&mut self) -> Option<T> {
        let lowest = self.release_lowest()?;
        if let [(f, item)] = self.buckets[lowest][..] {
            self.buckets[lowest].clear();
            self.f = f;
            return Some(item);
        }
        let mut bucket = std::mem::take(&mut self.buckets[lowest]);
        self.f = bucket.iter().map(|&(f, _)| f).min()?;
        for &(f, item) in &bucket {
            self.push(Cost(f), item);
        }
        bucket.clear();
        // A search passes through hundreds of buckets, and must not leave each as large as its frontier.
        bucket.shrink_to(4096);
        self.buckets[lowest] = bucket;
        self.now.pop()
    }
}

impl Frontier for RadixHeap {
    const RANKED: bool = true;

    fn reset(&mut self, _: usize) {
        self.clear();
    }

    fn start_from(&mut self, rank: Rank) {
        self.f = rank.f.0;
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, rank: Rank) {
        self.push(rank.f, entry);
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        self.pop()
    }
}
