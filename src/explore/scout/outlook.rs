//! A rule of thumb for the rest of the walk.

use crate::{
    explore::{
        Knowledge,
        field::Field,
        knowledge::{moves_between, straight_line},
        lattice::{Lattice, Node},
    },
    maze::{Cost, Pos},
};

/// The constants of an [`Outlook`].
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// How many edges it looks ahead.
    depth: u32,
    /// The moves that finding no good way on is taken to waste.
    setback: f64,
    /// What a guess counts for each move of the hoped cost, and of two distances to the goal.
    hoped: f64,
    straight: f64,
    manhattan: f64,
    /// The same for the root of the straight distance: near the goal, fewer ways round are free.
    root: f64,
}

impl Temper {
    /// Fair in every kind of maze.
    pub const ANYWHERE: Self = Self { depth: 3, setback: 2.0, hoped: 1.0, straight: 1.2, manhattan: -0.5, root: 0.0 };
    /// Fitted to scattered obstacles. A judge corrects it, so it need not look as far.
    pub const RUBBLE: Self = Self { depth: 2, setback: 2.5, hoped: 1.3, straight: 1.5, manhattan: -0.95, root: 1.5 };
}

/// Guesses what the rest of the walk will really cost, in moves.
pub(super) struct Outlook<'a> {
    pub known: &'a Knowledge,
    pub lattice: Lattice,
    pub field: &'a Field,
    pub goal: Pos,
    /// Stands in for costs that the field has had no need to work out.
    pub ceiling: Cost,
    pub temper: Temper,
}

impl Outlook<'_> {
    /// The chance that a doubtful move is taken to have of being open.
    const OPEN_CHANCE: f64 = 0.7;

    /// The moves left from `node`, for a walker who is now on `here`.
    pub fn moves_left(&self, node: Node, here: Node) -> f64 {
        self.expected(node, here, self.temper.depth)
    }

    /// The hoped cost, plus an allowance for surprises. That follows the straight line more than the
    /// Manhattan distance: off the goal's row and column, a blocked move leaves another as good.
    pub fn guess(&self, node: Node) -> f64 {
        let pos = self.known.size().pos(self.lattice.cell(node));
        let (straight, manhattan) = (straight_line(pos, self.goal), f64::from(moves_between(pos, self.goal)));
        let (hoped, each) = (self.field.cost(node).min(self.ceiling).moves(), &self.temper);
        each.hoped * hoped + each.straight * straight + each.manhattan * manhattan + each.root * straight.sqrt()
    }

    /// The mean cost from `node` of taking the best edge that proves open, `depth` edges ahead.
    fn expected(&self, node: Node, came_from: Node, depth: u32) -> f64 {
        let (known, cell) = (self.known, self.lattice.cell(node));
        if known.is_goal(cell) {
            return 0.0;
        }
        if depth == 0 {
            return self.guess(node);
        }
        let setback = self.guess(node) + self.temper.setback;
        let (mut ways, mut count) = ([(setback, 0.0); 4], 0);
        self.lattice.successors(known, node, |next, edge| {
            let beyond = self.lattice.cell(next);
            if next != came_from && !known.has_stood_on(beyond) {
                let chance = if beyond != cell && known.is_doubtful(cell, beyond) { Self::OPEN_CHANCE } else { 1.0 };
                ways[count] = (setback.min(edge.moves() + self.expected(next, node, depth - 1)), chance);
                count += 1;
            }
        });
        ways.sort_by(|a, b| b.0.total_cmp(&a.0));
        ways.iter().fold(setback, |otherwise, (cost, chance)| chance * cost + (1.0 - chance) * otherwise)
    }
}
