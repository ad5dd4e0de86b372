//! The directed acyclic graph of all cheapest hoped routes, and the share of them that needs each doubtful move.

use std::{
    hint::select_unpredictable,
    num::NonZeroU32,
    task::{Poll, ready},
};

use super::{
    Knowledge, Proposal, SLICE,
    best_first::{BestFirst, SearchNode},
    graph::{Graph, GraphNode},
};
use crate::maze::{Cell, Cost, Heading};

/// The weight of a route falls by this much for each doubtful move on it.
const DOUBT_FACTOR: f64 = 0.3;
/// A share of the routes that is not worth a detour.
const NEGLIGIBLE: f64 = 1e-3;
/// Edges worked on in a slice: each is several times quicker than a node of a search.
const EDGES_PER_SLICE: usize = 8 * SLICE as usize;

/// An edge of some route, between two of the vertices.
#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    is_doubtful: bool,
    /// Whether it enters a cell that was taken to be plain ground.
    is_plain: bool,
}

impl Edge {
    /// The weight of the routes that come along this edge, which leaves `from`.
    #[inline]
    fn weight(self, from: &RoutesTo) -> f64 {
        // Past these bounds routes count as equally likely, which may cost steps but never the proof.
        (from.weight * [1.0, DOUBT_FACTOR][usize::from(self.is_doubtful)]).clamp(1e-300, 1e300)
    }
}

/// What is known of the routes from the start to one vertex.
#[derive(Clone, Copy, Debug)]
struct RoutesTo {
    /// The sum of their weights.
    weight: f64,
    /// The fewest doubtful edges on any of them, and the vertex before this one on that route.
    doubts: u32,
    before: u32,
}

impl RoutesTo {
    const CUT_OFF: u32 = u32::MAX;
    const NONE: Self = Self { weight: 0.0, doubts: Self::CUT_OFF, before: 0 };
}

/// How far the work on a proposal has got.
#[derive(Clone, Debug)]
enum Pass {
    /// The edges before `read` have been weighed, and the `kept` that are still usable have been moved to the front.
    Weighing { read: usize, kept: usize },
    /// The first `left` edges have yet to be given their share.
    Sharing { left: usize, proposal: Proposal },
}

impl Default for Pass {
    fn default() -> Self {
        Self::Weighing { read: 0, kept: 0 }
    }
}

/// The routes that tied for cheapest when they were gathered. Surprises only make routes costlier,
/// so while any of these is untouched, the untouched ones are still all the cheapest routes.
#[derive(Clone, Debug, Default)]
pub(super) struct ShortestPathDag {
    /// Each vertex's cell. A vertex is a node of some route, and the goals come first.
    cells: Vec<Cell>,
    routes: Vec<RoutesTo>,
    /// Whether the edges into each vertex may have changed since they were weighed.
    is_stale: Vec<bool>,
    /// The share of the weight of all routes to a goal that passes through each vertex.
    shares: Vec<f64>,
    goals: usize,
    start: usize,
    /// From the start onwards, with the edges into one vertex together.
    edges: Vec<Edge>,
    /// For each node that the search reached, one more than the number of its vertex.
    vertex_of: Vec<Option<NonZeroU32>>,
    /// How many of the visited cells have been taken into account.
    visits_read: usize,
    pass: Pass,
}

impl ShortestPathDag {
    /// The number of nodes that were gathered.
    pub fn node_count(&self) -> usize {
        self.cells.len()
    }

    /// The number of edges still on some route.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Starts again with the `goals` that a finished `search` has taken.
    pub fn reset(&mut self, known: &Knowledge, graph: Graph, search: &BestFirst, goals: &[SearchNode]) {
        self.cells.clear();
        self.routes.clear();
        self.is_stale.clear();
        self.edges.clear();
        self.vertex_of.clear();
        self.vertex_of.resize(search.reached().len(), None);
        (self.goals, self.visits_read) = (goals.len(), known.visited().len());
        for index in goals.iter().filter_map(|goal| search.index_of(goal.node)) {
            self.vertex_for(index, graph.cell(search.reached()[index].node));
        }
    }

    /// The vertex of the node at `index` in the search, which is added if there is none.
    fn vertex_for(&mut self, index: usize, cell: Cell) -> u32 {
        let add = || {
            self.cells.push(cell);
            NonZeroU32::MIN.saturating_add(self.cells.len() as u32 - 1)
        };
        self.vertex_of[index].get_or_insert_with(add).get() - 1
    }

    fn vertex(&self, search: &BestFirst, node: GraphNode) -> Option<u32> {
        Some(self.vertex_of[search.index_of(node)?]?.get() - 1)
    }

    /// Goes back through the nodes that `search` has `taken`, and keeps those on a cheapest route to the goals.
    pub fn gather(
        &mut self,
        known: &Knowledge,
        graph: Graph,
        search: &BestFirst,
        taken: &mut Vec<GraphNode>,
    ) -> Poll<()> {
        let reached = |node| search.index_of(node).map(|index| (index, search.reached()[index].cost));
        for _ in 0..SLICE {
            let Some(here) = taken.pop() else {
                self.edges.reverse();
                self.routes.resize(self.cells.len(), RoutesTo::NONE);
                self.routes[self.start] = RoutesTo { weight: 1.0, doubts: 0, before: 0 };
                self.is_stale.resize(self.cells.len(), true);
                return Poll::Ready(());
            };
            let (Some(to), Some((_, cost))) = (self.vertex(search, here), reached(here)) else { continue };
            self.start = to as usize;
            graph.predecessors(known, here, |before, edge| {
                if let Some((index, _)) = reached(before).filter(|&(_, before)| before + edge == cost) {
                    let from = self.vertex_for(index, graph.cell(before));
                    let is_move = graph.cell(before) != graph.cell(here);
                    self.edges.push(Edge { from, to, is_doubtful: is_move, is_plain: edge == Cost::MOVE });
                }
            });
        }
        Poll::Pending
    }

    /// Proposes the untouched route with the fewest doubts, if any is left, with the doubts of them all. `search` is
    /// the one that they were gathered from.
    pub fn propose(&mut self, known: &Knowledge, graph: Graph, search: &BestFirst) -> Poll<Option<Proposal>> {
        if self.goals == 0 {
            return Poll::Ready(None);
        }
        if let Pass::Weighing { .. } = self.pass {
            self.mark_stale(known, graph, search);
            ready!(self.weigh(known));
            match self.surest_route(known) {
                Some(proposal) if !proposal.is_proved() => self.start_sharing(proposal),
                settled => return Poll::Ready(settled),
            }
        }
        self.share(known).map(Some)
    }

    /// Marks the vertices on and beside each new cell. An obstacle also spoils the edges out of it, but it is cut off.
    fn mark_stale(&mut self, known: &Knowledge, graph: Graph, search: &BestFirst) {
        let size = known.size();
        for &cell in &known.visited()[std::mem::replace(&mut self.visits_read, known.visited().len())..] {
            let beside = Heading::SIDES.into_iter().filter_map(|side| size.neighbour(size.pos(cell), side));
            for node in beside.map(|pos| size.cell(pos)).chain([cell]).flat_map(|cell| graph.nodes_of(cell)) {
                if let Some(vertex) = self.vertex(search, node) {
                    self.is_stale[vertex as usize] = true;
                }
            }
        }
    }

    /// Drops the edges that have been closed, made costlier or cut off, and weighs the routes over the rest.
    fn weigh(&mut self, known: &Knowledge) -> Poll<()> {
        let Pass::Weighing { mut read, mut kept } = std::mem::take(&mut self.pass) else { return Poll::Ready(()) };
        let (cells, routes, edges) = (&self.cells[..], &mut self.routes[..], &mut self.edges[..]);
        let is_stale = &self.is_stale[..routes.len()];
        if read == 0 {
            // Nothing changes before the first stale vertex.
            read = edges.iter().take_while(|edge| !is_stale[edge.to as usize]).count();
            kept = read;
        }
        // A slice ends between two vertices.
        let mut end = edges.len().min(read + EDGES_PER_SLICE);
        end += edges[end..].iter().take_while(|edge| edge.to == edges[end - 1].to).count();
        let (mut last_vertex, mut sum) = (u32::MAX, RoutesTo::NONE);
        for at in read..end {
            let mut edge = edges[at];
            let (from, to) = (routes[edge.from as usize], edge.to as usize);
            sum = select_unpredictable(std::mem::replace(&mut last_vertex, edge.to) == edge.to, sum, RoutesTo::NONE);
            let mut is_usable = from.doubts != RoutesTo::CUT_OFF;
            if is_stale[to] && edge.is_doubtful {
                let (leaves, enters) = (cells[edge.from as usize], cells[to]);
                is_usable &=
                    known.is_hoped(leaves, enters) && edge.is_plain == (known.entry_cost(enters) == Cost::MOVE);
                edge.is_doubtful = known.is_doubtful(leaves, enters);
            }
            if is_usable {
                let doubts = from.doubts + u32::from(edge.is_doubtful);
                sum.weight += edge.weight(&from);
                sum.before = select_unpredictable(doubts < sum.doubts, edge.from, sum.before);
                sum.doubts = sum.doubts.min(doubts);
                edges[kept] = edge;
                kept += 1;
            }
            routes[to] = sum;
        }
        if end < edges.len() {
            self.pass = Pass::Weighing { read: end, kept };
            return Poll::Pending;
        }
        self.edges.truncate(kept);
        self.is_stale.fill(false);
        Poll::Ready(())
    }

    fn surest_route(&self, known: &Knowledge) -> Option<Proposal> {
        let doubts = |&vertex: &usize| self.routes[vertex].doubts;
        let end = (0..self.goals).min_by_key(doubts).filter(|end| doubts(end) != RoutesTo::CUT_OFF)?;
        let back = |&vertex: &usize| (vertex != self.start).then(|| self.routes[vertex].before as usize);
        let mut route: Vec<Cell> = std::iter::successors(Some(end), back).map(|vertex| self.cells[vertex]).collect();
        route.dedup();
        route.reverse();
        Some(Proposal::with_share(known, route, NEGLIGIBLE as f32))
    }

    fn start_sharing(&mut self, proposal: Proposal) {
        let weights = self.routes[..self.goals].iter().map(|goal| goal.weight);
        let total: f64 = weights.clone().sum();
        self.shares.clear();
        self.shares.extend(weights.map(|weight| weight / total));
        self.shares.resize(self.cells.len(), 0.0);
        self.pass = Pass::Sharing { left: self.edges.len(), proposal };
    }

    /// Passes the goals' shares back to the start. A vertex divides its share among its incoming edges by their weights.
    fn share(&mut self, known: &Knowledge) -> Poll<Proposal> {
        let Pass::Sharing { left, mut proposal } = std::mem::take(&mut self.pass) else { return Poll::Pending };
        let rest = left.saturating_sub(EDGES_PER_SLICE);
        let (routes, shares) = (&self.routes[..], &mut self.shares[..self.routes.len()]);
        for edge in self.edges[rest..left].iter().rev() {
            let (from, to) = (edge.from as usize, edge.to as usize);
            let share = shares[to] * (edge.weight(&routes[from]) / routes[to].weight);
            shares[from] += share;
            if share > NEGLIGIBLE && edge.is_doubtful {
                proposal.doubt(known, self.cells[from], self.cells[to], share as f32);
            }
        }
        if rest == 0 {
            return Poll::Ready(proposal);
        }
        self.pass = Pass::Sharing { left: rest, proposal };
        Poll::Pending
    }
}
