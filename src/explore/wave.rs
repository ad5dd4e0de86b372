//! The open and closed lists of a best-first search that is run thousands of times on one maze.

use std::{cmp::Reverse, collections::BinaryHeap, task::Poll};

use super::{
    Knowledge, SLICE,
    lattice::{Key, Lattice, Node},
};
use crate::maze::{Cell, Cost};

/// A node that the wave has reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub node: Node,
    pub cost: Cost,
    parent: Node,
    is_taken: bool,
}

/// Starting again costs nothing, however large the maze. Among equal estimates the lower cost comes
/// first, so a node is taken after every node on its cheapest ways.
#[derive(Clone, Debug, Default)]
pub(super) struct Wave {
    labels: Vec<Label>,
    /// Each node's place in `labels`, which counts only if that label names the node.
    places: Vec<u32>,
    open: BinaryHeap<Reverse<Key>>,
}

impl Wave {
    /// Starts again from `source`, in a graph of `nodes` nodes.
    pub fn start(&mut self, nodes: usize, source: Node) {
        if self.places.len() != nodes {
            self.places = vec![0; nodes];
        }
        self.labels.clear();
        self.open.clear();
        self.offer(source, source, Cost::ZERO, || Cost::ZERO);
    }

    /// Every node reached so far.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The place of `node` in [`Self::labels`].
    #[inline]
    pub fn place(&self, node: Node) -> Option<usize> {
        let place = self.places[node.index()] as usize;
        self.labels.get(place).is_some_and(|label| label.node == node).then_some(place)
    }

    /// Reaches `node` from `parent`, unless it has been reached as cheaply. `estimate` must be consistent.
    #[inline]
    pub fn offer(&mut self, parent: Node, node: Node, cost: Cost, estimate: impl FnOnce() -> Cost) {
        let label = Label { node, cost, parent, is_taken: false };
        match self.place(node) {
            Some(place) if self.labels[place].cost <= cost => return,
            Some(place) => self.labels[place] = label,
            None => {
                self.places[node.index()] = self.labels.len() as u32;
                self.labels.push(label);
            }
        }
        self.open.push(Reverse(Key::new(cost + estimate(), cost, node)));
    }

    /// Has `node` taken again if it has been, because it has new edges. For a wave with no estimate.
    pub fn reopen(&mut self, node: Node) {
        if let Some(label) = self.place(node).map(|place| &mut self.labels[place])
            && std::mem::take(&mut label.is_taken)
        {
            self.open.push(Reverse(Key::new(label.cost, label.cost, node)));
        }
    }

    /// Removes the next node, unless its cost plus estimate is above `limit`.
    #[inline]
    pub fn take(&mut self, limit: Cost) -> Option<Label> {
        while self.open.peek()?.0 <= Key::last(limit, Cost::MAX) {
            let label = &mut self.labels[self.places[self.open.pop()?.0.node().index()] as usize];
            if !std::mem::replace(&mut label.is_taken, true) {
                return Some(*label);
            }
        }
        None
    }

    /// Spreads over sure moves to the nearest cell that is `wanted`, if there is one.
    pub fn spread_surely(
        &mut self,
        known: &Knowledge,
        lattice: Lattice,
        wanted: impl Fn(Cell) -> bool,
    ) -> Poll<Option<Node>> {
        for _ in 0..SLICE {
            let Some(here) = self.take(Cost::MAX) else { return Poll::Ready(None) };
            if wanted(lattice.cell(here.node)) {
                return Poll::Ready(Some(here.node));
            }
            lattice.successors(known, here.node, |next, edge| {
                if lattice.is_sure(known, here.node, next) {
                    self.offer(here.node, next, here.cost + edge, || Cost::ZERO);
                }
            });
        }
        Poll::Pending
    }

    /// The way from `node`, which has been reached, back to the source.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = Node> {
        let parent = |node: Node| self.labels[self.places[node.index()] as usize].parent;
        std::iter::successors(Some(node), move |&node| Some(parent(node)).filter(|&parent| parent != node))
    }
}
