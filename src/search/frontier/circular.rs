//! First in, first out, in an array that wraps round.

use super::{Entry, Frontier, Rank, Slot, Structure};

/// A queue in a circular array. It doubles only when every slot is full, and then moves its front
/// to slot 0.
///
/// ```
/// let mut queue = legwork::search::CircularQueue::default();
/// queue.add('a');
/// queue.add('b');
/// assert_eq!((queue.remove(), queue.peek(), queue.size()), (Some('a'), Some(&'b'), 1));
/// ```
#[derive(Clone, Debug)]
pub struct CircularQueue<T> {
    /// Always a power of two long, so that wrapping is a mask.
    slots: Vec<T>,
    front: usize,
    size: usize,
}

/// Few enough that a learner sees it wrap and double within the first steps.
const FIRST_SLOTS: usize = 4;

impl<T: Default> Default for CircularQueue<T> {
    fn default() -> Self {
        Self { slots: std::iter::repeat_with(T::default).take(FIRST_SLOTS).collect(), front: 0, size: 0 }
    }
}

impl<T: Default> CircularQueue<T> {
    /// Adds `item` at the back.
    #[inline]
    pub fn add(&mut self, item: T) {
        if self.size == self.slots.len() {
            self.double();
        }
        let back = self.wrap(self.front + self.size);
        self.slots[back] = item;
        self.size += 1;
    }

    /// Removes the front item, unless the queue is empty.
    #[inline]
    pub fn remove(&mut self) -> Option<T> {
        self.size = self.size.checked_sub(1)?;
        let item = std::mem::take(&mut self.slots[self.front]);
        self.front = self.wrap(self.front + 1);
        Some(item)
    }

    /// The front item, unless the queue is empty.
    pub fn peek(&self) -> Option<&T> {
        (self.size > 0).then(|| &self.slots[self.front])
    }

    /// How many items are waiting.
    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn wrap(&self, slot: usize) -> usize {
        slot & (self.slots.len() - 1)
    }

    #[cold]
    fn double(&mut self) {
        self.slots.rotate_left(std::mem::take(&mut self.front));
        self.slots.resize_with(2 * self.size, T::default);
    }
}

impl Frontier for CircularQueue<Entry> {
    fn reset(&mut self, _: usize) {
        self.slots.truncate(FIRST_SLOTS);
        (self.front, self.size) = (0, 0);
    }

    #[inline]
    fn add(&mut self, entry: Entry, _: Rank) {
        Self::add(self, entry);
    }

    #[inline]
    fn take(&mut self) -> Option<Entry> {
        self.remove()
    }

    fn structure(&self) -> Option<Structure> {
        Some(Structure::Circular { slots: self.slots.len(), front: self.front, size: self.size })
    }

    fn slot(&self, index: usize) -> Option<Slot> {
        let &entry = self.slots.get(index)?;
        (self.wrap(index.wrapping_sub(self.front)) < self.size).then(|| entry.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_wraps_before_it_doubles_and_doubling_moves_the_front_to_slot_zero() {
        let mut queue = CircularQueue::default();
        (1..=4).for_each(|item| queue.add(item));
        assert_eq!((queue.remove(), queue.remove()), (Some(1), Some(2)));
        (5..=6).for_each(|item| queue.add(item));
        assert_eq!((queue.slots.as_slice(), queue.front), ([5, 6, 3, 4].as_slice(), 2));
        queue.add(7);
        assert_eq!((queue.slots.as_slice(), queue.front), ([3, 4, 5, 6, 7, 0, 0, 0].as_slice(), 0));
    }
}
