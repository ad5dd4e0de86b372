//! The one best-first search that explorers plan with: A*, or Dijkstra's search when the estimate is zero.

use std::task::Poll;

use super::{
    Knowledge, SLICE,
    graph::{Graph, GraphNode, Key},
    lazy_bucket_queue::LazyBucketQueue,
};
use crate::maze::{Cell, Cost};

/// A node that the search has reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchNode {
    pub node: GraphNode,
    /// The cost from the source.
    pub cost: Cost,
    /// The parent's number, plus [`CLOSED`]. In one field they keep this to 16 bytes.
    parent: u32,
}

const CLOSED: u32 = 1 << 31;

/// What to do with the node that has been taken from the open list.
pub(super) enum AfterVisit {
    Expand,
    /// Go on, but not through this node.
    Skip,
    /// End the search at this node.
    Stop,
}

/// The open and closed lists. An explorer searches thousands of times on one maze, so starting again
/// clears nothing that is as large as the maze.
///
/// Among equal f the lower cost comes first, so a node is taken after every node on its cheapest paths.
#[derive(Clone, Debug)]
pub(super) struct BestFirst {
    graph: Graph,
    reached: Vec<SearchNode>,
    /// A sparse set: each node's index in `reached`, which is valid only if the entry there names that node.
    indices: Vec<u32>,
    open: LazyBucketQueue,
}

impl BestFirst {
    pub fn new(graph: Graph) -> Self {
        Self { graph, reached: Vec::new(), indices: Vec::new(), open: LazyBucketQueue::default() }
    }

    /// Forgets the last search, and opens `source`.
    pub fn start(&mut self, known: &Knowledge, source: GraphNode) {
        if self.indices.len() != self.graph.node_count(known) {
            self.indices = vec![0; self.graph.node_count(known)];
        }
        self.reached.clear();
        self.open.clear();
        self.relax(source, source, Cost::ZERO, |_| Cost::ZERO);
    }

    /// Searches for one slice of work. It gives the node at which `visit` stopped it, or `None` if no node is left.
    ///
    /// - `edge_cost` turns the usual cost of the edge between two nodes into the one to use, or leaves the edge out.
    /// - `estimate` is the heuristic, which must be consistent.
    /// - `visit` is given each node that is taken, with its f: its cost plus its estimate.
    #[inline]
    pub fn run(
        &mut self,
        known: &Knowledge,
        edge_cost: impl Fn(GraphNode, GraphNode, Cost) -> Option<Cost>,
        estimate: impl Fn(GraphNode) -> Cost,
        mut visit: impl FnMut(SearchNode, Cost) -> AfterVisit,
    ) -> Poll<Option<GraphNode>> {
        for _ in 0..SLICE {
            let Some((here, f)) = self.close_next() else { return Poll::Ready(None) };
            match visit(here, f) {
                AfterVisit::Stop => return Poll::Ready(Some(here.node)),
                AfterVisit::Skip => {}
                AfterVisit::Expand => self.graph.successors(known, here.node, |next, usual| {
                    if let Some(edge) = edge_cost(here.node, next, usual) {
                        self.relax(here.node, next, here.cost + edge, &estimate);
                    }
                }),
            }
        }
        Poll::Pending
    }

    /// Runs Dijkstra's search over sure moves, as far as the nearest cell that is `wanted`.
    pub fn run_over_sure_moves(&mut self, known: &Knowledge, wanted: impl Fn(Cell) -> bool) -> Poll<Option<GraphNode>> {
        let graph = self.graph;
        self.run(
            known,
            |from, to, cost| graph.is_sure(known, from, to).then_some(cost),
            |_| Cost::ZERO,
            |here, _| if wanted(graph.cell(here.node)) { AfterVisit::Stop } else { AfterVisit::Expand },
        )
    }

    /// Every node reached so far.
    pub fn reached(&self) -> &[SearchNode] {
        &self.reached
    }

    /// The index of `node` in [`Self::reached`].
    #[inline]
    pub fn index_of(&self, node: GraphNode) -> Option<usize> {
        let index = self.indices[node.index()] as usize;
        self.reached.get(index).is_some_and(|reached| reached.node == node).then_some(index)
    }

    /// Opens a closed `node` again, because it has new edges. Only for a search with no estimate.
    pub fn reopen(&mut self, node: GraphNode) {
        if let Some(reached) = self.index_of(node).map(|index| &mut self.reached[index])
            && reached.parent >= CLOSED
        {
            reached.parent -= CLOSED;
            self.open.push(Key::new(reached.cost, reached.cost, node));
        }
    }

    /// The cells from `end`, which has been reached, back to the source.
    pub fn path_back(&self, end: GraphNode) -> Vec<Cell> {
        let parent =
            |node: GraphNode| GraphNode::from_index(self.reached[self.indices[node.index()] as usize].parent & !CLOSED);
        self.graph.cells(std::iter::successors(Some(end), |&node| Some(parent(node)).filter(|&parent| parent != node)))
    }

    /// Opens `node` as a child of `parent`, unless it has been reached as cheaply before.
    #[inline]
    fn relax(&mut self, parent: GraphNode, node: GraphNode, cost: Cost, estimate: impl Fn(GraphNode) -> Cost) {
        let reached = SearchNode { node, cost, parent: parent.index() as u32 };
        match self.index_of(node) {
            Some(index) if self.reached[index].cost <= cost => return,
            Some(index) => self.reached[index] = reached,
            None => {
                self.indices[node.index()] = self.reached.len() as u32;
                self.reached.push(reached);
            }
        }
        self.open.push(Key::new(cost + estimate(node), cost, node));
    }

    /// Closes the open node with the least f. Keys that a cheaper path has replaced are dropped here.
    #[inline]
    fn close_next(&mut self) -> Option<(SearchNode, Cost)> {
        loop {
            let key = self.open.pop_up_to(Key::MAX)?;
            let reached = &mut self.reached[self.indices[key.node().index()] as usize];
            if reached.parent < CLOSED {
                reached.parent += CLOSED;
                return Some((*reached, key.f()));
            }
        }
    }
}
