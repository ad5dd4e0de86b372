//! Per-node search state that resets in constant time.

use crate::maze::Heading;

/// How far a search has got with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Unseen,
    Waiting,
    Closed,
}

/// A status and a link to the parent for each node, in two bytes. The high bits are a stamp that
/// each search raises, so whatever an earlier search wrote reads as unseen.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    marks: Vec<u16>,
    /// The lowest mark that the present search writes.
    floor: u16,
}

const CLOSED: u16 = 8;
const STAMP: u16 = 16;

impl Marks {
    /// Makes all of `nodes` nodes unseen.
    pub fn reset(&mut self, nodes: usize) {
        match self.floor.checked_add(STAMP) {
            Some(floor) if self.marks.len() == nodes => self.floor = floor,
            _ => *self = Self { marks: vec![0; nodes], floor: STAMP },
        }
    }

    #[inline]
    pub fn status(&self, node: usize) -> Status {
        match self.marks[node] {
            mark if mark < self.floor => Status::Unseen,
            mark if mark & CLOSED == 0 => Status::Waiting,
            _ => Status::Closed,
        }
    }

    #[inline]
    pub fn link(&self, node: usize) -> Heading {
        Heading::from_index(self.marks[node].into())
    }

    #[inline]
    pub fn set_waiting(&mut self, node: usize, link: Heading) {
        self.marks[node] = self.floor | link as u16;
    }

    #[inline]
    pub fn set_closed(&mut self, node: usize, link: Heading) {
        self.marks[node] = self.floor | CLOSED | link as u16;
    }
}
