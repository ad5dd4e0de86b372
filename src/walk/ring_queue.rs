//! Dial's queue: a ring of buckets by f.

use crate::maze::Cost;

const BUCKETS: usize = 128;

/// Gives nodes a bucket at a time. So the order is only roughly by f, and a search
/// must expand a node again if its cost falls. That is rare, and much cheaper than sorting.
#[derive(Debug)]
pub(super) struct RingQueue {
    buckets: Box<[Vec<u32>; BUCKETS]>,
    /// The values of f in a bucket differ only in this many low bits.
    bits: u32,
    /// The number of the bucket that is being emptied.
    present: u64,
}

impl RingQueue {
    /// A queue with buckets no wider than `width`, unless the ring must be wider to hold an f that rises by `rise`.
    pub fn new(width: Cost, rise: Cost) -> Self {
        let bits = width.0.max(2 * rise.0 / BUCKETS as u64).ilog2();
        Self { buckets: Box::new([const { Vec::new() }; BUCKETS]), bits, present: 0 }
    }

    /// Empties it for a search whose start has this `f`.
    pub fn restart(&mut self, f: Cost) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.present = f.0 >> self.bits;
    }

    /// Every node with an f below this has been taken.
    pub fn floor(&self) -> Cost {
        Cost(self.present << self.bits)
    }

    /// A node that is beyond the ring comes early, which costs time but never the answer.
    #[inline(always)]
    pub fn add(&mut self, node: u32, f: Cost) {
        self.buckets[(f.0 >> self.bits).max(self.present) as usize % BUCKETS].push(node);
    }

    /// The nodes of the present bucket, for the search to remove.
    #[inline(always)]
    pub fn lowest(&mut self) -> &mut Vec<u32> {
        &mut self.buckets[self.present as usize % BUCKETS]
    }

    /// Goes on to the next bucket that has a node, and says whether there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let next =
            (self.present..self.present + BUCKETS as u64).find(|&at| !self.buckets[at as usize % BUCKETS].is_empty());
        next.inspect(|&next| self.present = next).is_some()
    }
}
