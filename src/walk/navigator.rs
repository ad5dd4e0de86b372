//! Chooses the leg to each stop from what the search has shown so far.

use std::task::{Poll, ready};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{Leg, known::KnownMoves, query::LegQuery, uniform_legs::UniformLegs, weighted_legs::WeightedLegs};
use crate::{
    maze::{Cell, Grid, Heading, Moves, TurnPenalty},
    search::{Pose, Reached},
};

/// How the walker gets from one stop to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum WalkRule {
    /// The cheapest way over the moves that the search has seen
    #[default]
    Known,
    /// Back along parent links to the common ancestor, then down
    Tree,
    /// No walker: the textbook search, which teleports
    None,
}

/// Buffers and landmarks. They never change a leg, so a clone starts without them and a checkpoint stays small.
#[derive(Default)]
struct Scratch {
    uniform: UniformLegs,
    weighted: WeightedLegs,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Scratch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Scratch")
    }
}

/// A stop's place in the search tree: its depth, and the move from its parent in the low three bits.
#[derive(Clone, Copy, Debug, Default)]
struct TreeNode(u32);

impl TreeNode {
    fn child(self, via: Heading) -> Self {
        Self((self.depth() + 1) << 3 | via as u32)
    }

    fn depth(self) -> u32 {
        self.0 >> 3
    }

    fn via(self) -> Heading {
        Heading::from_index(self.0 as usize)
    }
}

/// Remembers the stops so far, and plans each leg by a [`WalkRule`].
#[derive(Clone, Debug)]
pub struct Navigator {
    rule: WalkRule,
    moves: Moves,
    penalty: TurnPenalty,
    known: KnownMoves,
    /// How many legs have been planned.
    stops: usize,
    /// Until the known moves close a loop there is only one way to anywhere, and the tree has it.
    tree: Vec<TreeNode>,
    climb: Vec<Heading>,
    scratch: Scratch,
}

impl Navigator {
    /// A navigator that is ready for [`Self::begin`].
    pub fn new(rule: WalkRule, moves: Moves, penalty: TurnPenalty) -> Self {
        let (known, stops, tree, climb) = Default::default();
        Self { rule, moves, penalty, known, stops, tree, climb, scratch: Scratch::default() }
    }

    /// Forgets any earlier maze.
    pub fn begin(&mut self, grid: &Grid) {
        self.scratch.weighted.begin();
        self.stops = 0;
        if self.rule == WalkRule::None {
            return;
        }
        self.tree.resize(grid.size().area(), TreeNode::default());
        self.tree[grid.start().index()] = TreeNode::default();
        self.known.reset(grid.size().area());
    }

    /// Plans the leg to `stop` from `from`, the cell just expanded, into `leg`, unless that has it already.
    /// A long plan returns `false` part way, so that a frame can end; the same call then goes on with it.
    #[inline]
    pub fn plan(&mut self, grid: &Grid, from: Pose, stop: Reached, leg: &mut Leg) -> bool {
        let (Some(via), WalkRule::Known | WalkRule::Tree) = (stop.via, self.rule) else {
            leg.set_jump(stop.cell);
            return true;
        };
        if self.rule == WalkRule::Known {
            self.known.learn(grid, from.cell, self.moves);
        }
        if !self.known.has_loop() {
            self.tree[stop.cell.index()] = self.tree[grid.step(stop.cell, via.opposite()).index()].child(via);
            if leg.is_walked() {
                self.along_tree(grid, from.cell, stop.cell, &mut leg.backwards);
            }
        } else if self.over_known_moves(grid, from, stop.cell, &mut leg.backwards).is_pending() {
            return false;
        }
        self.stops += 1;
        true
    }

    #[inline]
    fn over_known_moves(&mut self, grid: &Grid, from: Pose, to: Cell, backwards: &mut Vec<Heading>) -> Poll<()> {
        self.known.unprune(grid, to);
        if backwards.is_empty() {
            let (known, stops, moves, penalty) = (self.known.by_cell(), self.stops, self.moves, self.penalty);
            let leads_there = |&side: &Heading| (grid.step(from.cell, side) == to) & known[from.cell.index()].has(side);
            match Heading::SIDES.into_iter().find(leads_there) {
                // Any other way to the next cell pays for the same cell, and turns at least as far.
                Some(side) => backwards.push(side),
                None if moves == Moves::Four && !penalty.is_on() && !grid.has_terrain() => {
                    self.scratch.uniform.plan(grid, known, from, to, backwards)
                }
                None => ready!(
                    self.scratch.weighted.plan(&LegQuery { grid, known, stops, moves, penalty, from, to }, backwards)
                ),
            }
        }
        self.known.prune(grid, from.cell, to);
        Poll::Ready(())
    }

    #[inline]
    fn along_tree(&mut self, grid: &Grid, mut from: Cell, mut to: Cell, backwards: &mut Vec<Heading>) {
        while from != to {
            let (here, there) = (self.tree[from.index()], self.tree[to.index()]);
            if here.depth() >= there.depth() {
                self.climb.push(here.via().opposite());
                from = grid.step(from, here.via().opposite());
            }
            if there.depth() >= here.depth() {
                backwards.push(there.via());
                to = grid.step(to, there.via().opposite());
            }
        }
        backwards.extend(self.climb.drain(..).rev());
    }
}
