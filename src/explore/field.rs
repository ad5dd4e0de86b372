//! The hoped cost from every node to a goal, repaired after each surprise by D* Lite.

use std::task::Poll;

use super::{
    Knowledge, SLICE,
    agenda::Agenda,
    knowledge::moves_between,
    lattice::{Key, Lattice, Node},
};
use crate::maze::{Cell, Cost, Heading, Pos};

/// The cost of a node with no way to a goal. A few of these can be added without overflow.
pub(super) const NO_WAY: Cost = Cost(u64::MAX / 8);

/// A node is *consistent* when its cost is what its successors make it. Every other node waits in a
/// queue, and only those that could lie on a best route from the focus are ever repaired.
#[derive(Clone, Debug)]
pub(super) struct Field {
    lattice: Lattice,
    /// The one cell that stands in for the goals, if any.
    target: Option<Cell>,
    /// Each cost's distance below [`NO_WAY`], so that untouched memory needs no filling.
    savings: Vec<u64>,
    /// Holds each inconsistent node at least once, under a key that is not too high.
    queue: Agenda,
    focus: Pos,
    /// How far the focus has moved. Adding it to new keys saves lowering the old ones.
    drift: Cost,
    /// How many of the visited cells have been taken into account.
    heard: usize,
}

impl Field {
    pub fn new(lattice: Lattice) -> Self {
        let (target, savings, queue, focus, drift, heard) = Default::default();
        Self { lattice, target, savings, queue, focus, drift, heard }
    }

    /// Forgets every cost, and leads to `target` from now on, or else to the maze's goals.
    pub fn begin(&mut self, known: &Knowledge, target: Option<Cell>) {
        self.target = target;
        self.savings = vec![0; self.lattice.node_count(known)];
        self.queue = Agenda::default();
        (self.focus, self.drift, self.heard) = (known.size().pos(known.start()), Cost::ZERO, known.visited().len());
        for end in known.goals().iter().map(|&goal| known.size().cell(goal)).chain(target) {
            self.review(known, end);
        }
    }

    /// A best route from `node`, as far as the costs agree. Of equal ways it takes the straightest.
    pub fn descent(&self, known: &Knowledge, node: Node) -> impl Iterator<Item = Node> {
        let pos = |cell| known.size().pos(cell);
        let end = self.target.map_or_else(|| known.nearest_goal(self.lattice.cell(node)), pos);
        std::iter::successors(Some(node), move |&node| {
            let mut best: Option<(u32, Node)> = None;
            self.lattice.successors(known, node, |next, edge| {
                let (rows, cols) = pos(self.lattice.cell(next)).gap(end);
                let rank = (rows * rows + cols * cols, next);
                if self.cost(next) + edge == self.cost(node) && best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                }
            });
            best.map(|(_, next)| next)
        })
    }

    /// The cost from `node` to a goal: exact where [`Self::settle`] or [`Self::flood`] says so.
    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        Cost(NO_WAY.0 - self.savings[node.index()])
    }

    /// Takes in what is new, and works towards the cost from `node`, and from every node on a route
    /// from it that is within `margin` of the best.
    pub fn settle(&mut self, known: &Knowledge, node: Node, margin: Cost) -> Poll<Cost> {
        let focus = known.size().pos(self.lattice.cell(node));
        self.drift += self.estimate(focus);
        self.focus = focus;
        for &cell in &known.visited()[std::mem::replace(&mut self.heard, known.visited().len())..] {
            self.review_around(known, cell);
        }
        for _ in 0..SLICE {
            let cost = self.cost(node);
            let Some(key) = self.queue.pop_up_to(Key::last(cost + margin + self.drift, cost)) else {
                return Poll::Ready(cost);
            };
            self.repair(known, key);
        }
        Poll::Pending
    }

    /// Works towards the cost of every node, from what was known at [`Self::begin`].
    pub fn flood(&mut self, known: &Knowledge) -> Poll<()> {
        for _ in 0..SLICE {
            let Some(key) = self.queue.pop_up_to(Key::last(Cost::MAX, Cost::MAX)) else { return Poll::Ready(()) };
            self.repair(known, key);
        }
        Poll::Pending
    }

    /// Reviews each cell with a move that standing on `cell` may have made dearer.
    fn review_around(&mut self, known: &Knowledge, cell: Cell) {
        let size = known.size();
        let around = |pos| Heading::SIDES.into_iter().filter_map(move |side| size.neighbour(pos, side));
        for beside in around(size.pos(cell)) {
            self.review(known, size.cell(beside));
            let is_obstacle = known.hoped_exits(size.cell(beside)).is_empty();
            if is_obstacle || known.entry_cost(size.cell(beside)) > Cost::MOVE {
                around(beside).for_each(|beyond| self.review(known, size.cell(beyond)));
            }
        }
        self.review(known, cell);
    }

    fn review(&mut self, known: &Knowledge, cell: Cell) {
        for node in self.lattice.nodes_of(cell) {
            let (cost, due) = (self.cost(node), self.due(known, node));
            if cost != due {
                self.enqueue(known, node, cost.min(due));
            }
        }
    }

    /// The cost that the successors of `node` give it.
    #[inline]
    fn due(&self, known: &Knowledge, node: Node) -> Cost {
        let cell = self.lattice.cell(node);
        let is_end = self.target.map_or_else(|| known.is_goal(cell), |target| target == cell);
        let mut least = if is_end { Cost::ZERO } else { NO_WAY };
        self.lattice.successors(known, node, |next, edge| least = least.min(self.cost(next) + edge));
        least
    }

    #[inline]
    fn estimate(&self, pos: Pos) -> Cost {
        Cost::MOVE * moves_between(self.focus, pos).into()
    }

    /// Ranks `node` by the least that a route from the focus through it could cost.
    #[inline]
    fn key(&self, known: &Knowledge, node: Node, cost: Cost) -> Key {
        Key::new(cost + self.estimate(known.size().pos(self.lattice.cell(node))) + self.drift, cost, node)
    }

    #[inline]
    fn enqueue(&mut self, known: &Knowledge, node: Node, cost: Cost) {
        self.queue.push(self.key(known, node, cost));
    }

    fn repair(&mut self, known: &Knowledge, key: Key) {
        let node = key.node();
        let (cost, due, lattice) = (self.cost(node), self.due(known, node), self.lattice);
        if cost == due {
            return;
        }
        if key < self.key(known, node, cost.min(due)) {
            self.enqueue(known, node, cost.min(due));
        } else if due < cost {
            self.savings[node.index()] = NO_WAY.0 - due.0;
            lattice.predecessors(known, node, |before, edge| {
                if due + edge < self.cost(before) {
                    self.enqueue(known, before, due + edge);
                }
            });
        } else {
            // Its successors may owe their costs to it, so it has none until they have been reviewed.
            self.savings[node.index()] = 0;
            if due < NO_WAY {
                self.enqueue(known, node, due);
            }
            lattice.predecessors(known, node, |before, edge| {
                if self.cost(before) == cost + edge {
                    self.enqueue(known, before, cost + edge);
                }
            });
        }
    }
}
