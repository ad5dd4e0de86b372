//! Last in, first out: depth-first search.

use super::{Entry, Frontier, Rank, Slot, Structure};

/// The frontier of depth-first search.
#[derive(Clone, Debug, Default)]
pub struct Stack(Vec<Entry>);

impl Frontier for Stack {
    fn reset(&mut self, _: usize) {
        self.0.clear();
    }

    #[inline]
    fn add(&mut self, entry: Entry, _: Rank) {
        self.0.push(entry);
    }

    #[inline]
    fn take(&mut self) -> Option<Entry> {
        self.0.pop()
    }

    fn structure(&self) -> Option<Structure> {
        Some(Structure::Stack { size: self.0.len() })
    }

    fn slot(&self, index: usize) -> Option<Slot> {
        self.0.get(index).map(|&entry| entry.into())
    }
}
