//! The scout's estimate of the walk that is left, from a few moves of lookahead.

use super::{
    Knowledge,
    dstar_lite::DStarLite,
    graph::{Graph, GraphNode},
};
use crate::maze::{Cost, Pos};

/// Guesses what the rest of the walk will really cost, in moves.
pub(super) struct Lookahead<'a> {
    pub known: &'a Knowledge,
    pub graph: Graph,
    pub to_goal: &'a DStarLite,
    pub goal: Pos,
    /// The cost to use where D* Lite has not worked one out.
    pub ceiling: Cost,
}

impl Lookahead<'_> {
    /// How many edges it looks ahead.
    const DEPTH: u32 = 3;
    /// The chance that a doubtful move is open.
    const OPEN_CHANCE: f64 = 0.7;
    /// The moves that are wasted where no good way leads on.
    const DEAD_END_COST: f64 = 2.0;

    /// The expected moves to a goal from `node`, for a walker who is now on `here`.
    pub fn moves_left(&self, node: GraphNode, here: GraphNode) -> f64 {
        if self.known.is_goal(self.graph.cell(node)) { 0.0 } else { self.expected(node, here, Self::DEPTH) }
    }

    /// The hoped cost, plus an allowance for surprises. That follows the straight line more than the
    /// Manhattan distance: off the goal's row and column, a blocked move leaves another as good.
    fn guess(&self, node: GraphNode) -> f64 {
        let (rows, cols) = self.known.size().pos(self.graph.cell(node)).gap(self.goal);
        let (straight, manhattan) = (f64::from(rows * rows + cols * cols).sqrt(), f64::from(rows + cols));
        self.to_goal.cost(node).min(self.ceiling).moves() + 1.2 * straight - 0.5 * manhattan
    }

    /// The mean cost from `node`, which is no goal, of taking the best edge that proves open, `depth` edges ahead.
    fn expected(&self, node: GraphNode, came_from: GraphNode, depth: u32) -> f64 {
        let (known, cell) = (self.known, self.graph.cell(node));
        let dead_end = self.guess(node) + Self::DEAD_END_COST;
        // The costliest first.
        let (mut ways, mut count) = ([(0.0, 0.0); 4], 0);
        self.graph.successors(known, node, |next, edge| {
            let beyond = self.graph.cell(next);
            if next != came_from && !known.has_stood_on(beyond) {
                let chance = if beyond != cell && known.is_doubtful(cell, beyond) { Self::OPEN_CHANCE } else { 1.0 };
                let onward = match depth {
                    _ if known.is_goal(beyond) => 0.0,
                    1 => self.guess(next),
                    _ => self.expected(next, node, depth - 1),
                };
                let (cost, mut at) = (dead_end.min(edge.moves() + onward), count);
                while at > 0 && ways[at - 1].0 < cost {
                    (ways[at], at) = (ways[at - 1], at - 1);
                }
                (ways[at], count) = ((cost, chance), count + 1);
            }
        });
        ways[..count].iter().fold(dead_end, |otherwise, (cost, chance)| chance * cost + (1.0 - chance) * otherwise)
    }
}
