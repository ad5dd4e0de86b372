//! The hoped cost from every node to a goal, repaired after each surprise by D* Lite.

use std::task::Poll;

use super::{
    Knowledge, SLICE,
    graph::{Graph, GraphNode, Key},
    knowledge::moves_between,
    lazy_bucket_queue::LazyBucketQueue,
};
use crate::maze::{Cell, Cost, Heading, Pos};

/// The cost of a node with no way to a goal. A few of these can be added without overflow.
pub(super) const NO_WAY: Cost = Cost(u64::MAX / 8);

/// D* Lite (Koenig and Likhachev, 2002). A node is *consistent* when its cost g equals its rhs, the best that its
/// successors offer. Every other node waits in a queue, and is repaired only if it could lie on a best route
/// from the walker.
#[derive(Clone, Debug)]
pub(super) struct DStarLite {
    graph: Graph,
    /// The cell that costs are measured to; `None` for the maze's goals.
    target: Option<Cell>,
    /// [`NO_WAY`] minus each node's g. Zeroed memory then means "no way", and needs no filling.
    below_no_way: Vec<u64>,
    /// Holds each inconsistent node at least once, with a key no higher than its true one.
    queue: LazyBucketQueue,
    walker: Pos,
    /// How far the walker has moved (the paper's k_m). Adding it to new keys saves lowering the old ones.
    key_modifier: Cost,
    /// How many of the visited cells have been taken into account.
    visits_read: usize,
}

impl DStarLite {
    pub fn new(graph: Graph) -> Self {
        let (target, below_no_way, queue, walker, key_modifier, visits_read) = Default::default();
        Self { graph, target, below_no_way, queue, walker, key_modifier, visits_read }
    }

    /// Forgets every cost, and leads to `target` from now on, or else to the maze's goals.
    pub fn begin(&mut self, known: &Knowledge, target: Option<Cell>) {
        self.target = target;
        // The old costs go first, so that the two are never held at once.
        self.below_no_way = Vec::new();
        self.below_no_way = vec![0; self.graph.node_count(known)];
        self.queue.clear();
        (self.walker, self.key_modifier, self.visits_read) =
            (known.size().pos(known.start()), Cost::ZERO, known.visited().len());
        for end in known.goals().iter().map(|&goal| known.size().cell(goal)).chain(target) {
            self.update_cell(known, end);
        }
    }

    /// A best route from `node`, which ends early where costs are not yet repaired. Of equal moves it takes the
    /// one that ends nearest the goal in a straight line.
    pub fn best_route(&self, known: &Knowledge, node: GraphNode) -> impl Iterator<Item = GraphNode> {
        let pos = |cell| known.size().pos(cell);
        let end = self.target.map_or_else(|| known.nearest_goal(self.graph.cell(node)), pos);
        std::iter::successors(Some(node), move |&node| {
            let mut best: Option<(u32, GraphNode)> = None;
            self.graph.successors(known, node, |next, edge| {
                let (rows, cols) = pos(self.graph.cell(next)).gap(end);
                let rank = (rows * rows + cols * cols, next);
                if self.cost(next) + edge == self.cost(node) && best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                }
            });
            best.map(|(_, next)| next)
        })
    }

    /// The cost from `node` to a goal: exact where [`Self::replan`] or [`Self::compute_all`] says so.
    #[inline]
    pub fn cost(&self, node: GraphNode) -> Cost {
        Cost(NO_WAY.0 - self.below_no_way[node.index()])
    }

    /// Takes in what has been sensed since the last call, and works for one slice. Once it is ready, the costs are
    /// exact for `node`, and on every route from it that is within `margin` of the best.
    pub fn replan(&mut self, known: &Knowledge, node: GraphNode, margin: Cost) -> Poll<Cost> {
        let walker = known.size().pos(self.graph.cell(node));
        self.key_modifier += self.estimate(walker);
        self.walker = walker;
        for &cell in &known.visited()[std::mem::replace(&mut self.visits_read, known.visited().len())..] {
            self.update_around(known, cell);
        }
        for _ in 0..SLICE {
            let cost = self.cost(node);
            let Some(key) = self.queue.pop_up_to(Key::last(cost + margin + self.key_modifier, cost)) else {
                return Poll::Ready(cost);
            };
            self.repair(known, key);
        }
        Poll::Pending
    }

    /// Works for one slice on the cost of every node, from what was known at [`Self::begin`].
    pub fn compute_all(&mut self, known: &Knowledge) -> Poll<()> {
        for _ in 0..SLICE {
            let Some(key) = self.queue.pop_up_to(Key::MAX) else { return Poll::Ready(()) };
            self.repair(known, key);
        }
        Poll::Pending
    }

    /// Updates each cell with a move that standing on `cell` may have made costlier.
    fn update_around(&mut self, known: &Knowledge, cell: Cell) {
        let size = known.size();
        let around = |pos| Heading::SIDES.into_iter().filter_map(move |side| size.neighbour(pos, side));
        for beside in around(size.pos(cell)) {
            self.update_cell(known, size.cell(beside));
            let is_obstacle = known.hoped_exits(size.cell(beside)).is_empty();
            if is_obstacle || known.entry_cost(size.cell(beside)) > Cost::MOVE {
                around(beside).for_each(|beyond| self.update_cell(known, size.cell(beyond)));
            }
        }
        self.update_cell(known, cell);
    }

    fn update_cell(&mut self, known: &Knowledge, cell: Cell) {
        for node in self.graph.nodes_of(cell) {
            let (cost, rhs) = (self.cost(node), self.rhs(known, node));
            if cost != rhs {
                self.enqueue(known, node, cost.min(rhs));
            }
        }
    }

    /// The least cost to a goal by way of a successor of `node`.
    #[inline]
    fn rhs(&self, known: &Knowledge, node: GraphNode) -> Cost {
        let cell = self.graph.cell(node);
        let is_end = self.target.map_or_else(|| known.is_goal(cell), |target| target == cell);
        let mut least = if is_end { Cost::ZERO } else { NO_WAY };
        self.graph.successors(known, node, |next, edge| least = least.min(self.cost(next) + edge));
        least
    }

    #[inline]
    fn estimate(&self, pos: Pos) -> Cost {
        Cost::MOVE * moves_between(self.walker, pos).into()
    }

    /// The priority of `node`: the least that a route from the walker through it could cost.
    #[inline]
    fn key(&self, known: &Knowledge, node: GraphNode, cost: Cost) -> Key {
        Key::new(cost + self.estimate(known.size().pos(self.graph.cell(node))) + self.key_modifier, cost, node)
    }

    #[inline]
    fn enqueue(&mut self, known: &Knowledge, node: GraphNode, cost: Cost) {
        self.queue.push(self.key(known, node, cost));
    }

    fn repair(&mut self, known: &Knowledge, key: Key) {
        let node = key.node();
        let (cost, rhs, graph) = (self.cost(node), self.rhs(known, node), self.graph);
        if cost == rhs {
            return;
        }
        if key < self.key(known, node, cost.min(rhs)) {
            self.enqueue(known, node, cost.min(rhs));
        } else if rhs < cost {
            self.below_no_way[node.index()] = NO_WAY.0 - rhs.0;
            graph.predecessors(known, node, |before, edge| {
                if rhs + edge < self.cost(before) {
                    self.enqueue(known, before, rhs + edge);
                }
            });
        } else {
            // Its cost has risen. Its successors' costs may depend on the old one, so it has none until they are repaired.
            self.below_no_way[node.index()] = 0;
            if rhs < NO_WAY {
                self.enqueue(known, node, rhs);
            }
            graph.predecessors(known, node, |before, edge| {
                if self.cost(before) == cost + edge {
                    self.enqueue(known, before, cost + edge);
                }
            });
        }
    }
}
