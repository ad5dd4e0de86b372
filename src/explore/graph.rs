//! The graph that explorers plan on: hoped moves between cells or, where turning costs, between poses.

use super::Knowledge;
use crate::{
    maze::{Cell, Cost, Heading, Headings, Turn, TurnPenalty},
    search::Pose,
};

/// A cell, with a heading in the low two bits if turning costs anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GraphNode(u32);

impl GraphNode {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// A node's priority: its f, then its cost, then its number, packed so that one comparison orders two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u128);

impl Key {
    /// No route in the largest maze costs this much.
    const MAX_COST: u64 = (1 << 56) - 1;
    const NODE_BITS: u32 = 26;
    const LAST_NODE: u32 = (1 << Self::NODE_BITS) - 1;

    /// The cost loses its low ten bits, which is less than any edge costs.
    #[inline]
    pub fn new(f: Cost, cost: Cost, node: GraphNode) -> Self {
        let [f, cost] = [f, cost].map(|part| u128::from(part.0.min(Self::MAX_COST)));
        Self(f << 72 | cost >> 10 << Self::NODE_BITS | u128::from(node.0))
    }

    pub const MAX: Self = Self(u128::MAX);

    /// The highest key with this f and cost.
    #[inline]
    pub fn last(f: Cost, cost: Cost) -> Self {
        Self::new(f, cost, GraphNode(Self::LAST_NODE))
    }

    #[inline]
    pub fn f(self) -> Cost {
        Cost((self.0 >> 72) as u64)
    }

    #[inline]
    pub fn node(self) -> GraphNode {
        GraphNode(self.0 as u32 & Self::LAST_NODE)
    }
}

/// Numbers the nodes and lists their edges. An edge is a move, or a quarter turn on the spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Graph {
    heading_bits: u32,
    quarter_turn: Cost,
}

impl Graph {
    pub fn new(penalty: TurnPenalty) -> Self {
        Self { heading_bits: if penalty.is_on() { 2 } else { 0 }, quarter_turn: penalty.cost(Turn::RIGHT.amount()) }
    }

    pub fn counts_turns(self) -> bool {
        self.heading_bits > 0
    }

    pub fn node_count(self, known: &Knowledge) -> usize {
        known.size().area() << self.heading_bits
    }

    #[inline]
    pub fn node(self, Pose { cell, heading }: Pose) -> GraphNode {
        GraphNode(if self.heading_bits == 0 { cell.0 } else { cell.0 << 2 | heading as u32 })
    }

    /// The nodes of `cell`: one, or one for each heading.
    #[inline]
    pub fn nodes_of(self, cell: Cell) -> impl Iterator<Item = GraphNode> {
        (cell.0 << self.heading_bits..(cell.0 + 1) << self.heading_bits).map(GraphNode)
    }

    #[inline]
    pub fn cell(self, node: GraphNode) -> Cell {
        Cell(node.0 >> self.heading_bits)
    }

    #[inline]
    fn facing(self, node: GraphNode) -> Option<Heading> {
        (self.heading_bits > 0).then(|| Heading::from_index(node.index() & 3))
    }

    /// Calls `edge` with each node that `node` leads to, and the cost of getting there.
    #[inline(always)]
    pub fn successors(self, known: &Knowledge, node: GraphNode, mut edge: impl FnMut(GraphNode, Cost)) {
        let cell = self.cell(node);
        let exits = known.hoped_exits(cell) & self.facing(node).map_or(!Headings::NONE, Headings::only);
        for heading in Heading::SIDES {
            if exits.has(heading) {
                let next = known.step(cell, heading);
                edge(self.node(Pose { cell: next, heading }), known.entry_cost(next));
            }
        }
        self.turns(node, edge);
    }

    /// Calls `edge` with each node that leads to `node`, and the cost of coming from there.
    #[inline(always)]
    pub fn predecessors(self, known: &Knowledge, node: GraphNode, mut edge: impl FnMut(GraphNode, Cost)) {
        let cell = self.cell(node);
        let behind = self.facing(node).map_or(!Headings::NONE, |facing| Headings::only(facing.opposite()));
        for side in known.hoped_exits(cell) & behind {
            edge(self.node(Pose { cell: known.step(cell, side), heading: side.opposite() }), known.entry_cost(cell));
        }
        self.turns(node, edge);
    }

    #[inline(always)]
    fn turns(self, node: GraphNode, mut edge: impl FnMut(GraphNode, Cost)) {
        if self.heading_bits > 0 {
            // Flipping bit 1 of a heading swaps north and south with east and west.
            edge(GraphNode(node.0 ^ 2), self.quarter_turn);
            edge(GraphNode(node.0 ^ 3), self.quarter_turn);
        }
    }

    /// Whether the edge between two nodes is a turn or a sure move.
    #[inline]
    pub fn is_sure(self, known: &Knowledge, from: GraphNode, to: GraphNode) -> bool {
        self.cell(from) == self.cell(to) || known.is_sure(self.cell(from), self.cell(to))
    }

    /// The cells that `nodes` pass through.
    pub fn cells(self, nodes: impl Iterator<Item = GraphNode>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = nodes.map(|node| self.cell(node)).collect();
        cells.dedup();
        cells
    }
}
