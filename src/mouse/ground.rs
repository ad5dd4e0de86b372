//! Where a plan may go: anywhere in a maze, along its shortest routes only, or along one trail.

use std::{collections::VecDeque, sync::Arc};

use crate::maze::{Cell, Grid, Heading, Maze, Moves, Pos};

/// A maze's cell, or a place in a trail, which may pass a cell more than once.
pub(super) type Node = u32;

/// A maze, with the fewest moves from each cell to a goal.
pub(super) struct Flooded {
    grid: Grid,
    to_goal: Vec<u32>,
}

impl Flooded {
    /// `None` if no goal can be reached.
    pub fn new(maze: &Maze) -> Option<Arc<Self>> {
        let grid = Grid::new(maze);
        let mut to_goal = vec![u32::MAX; grid.size().area()];
        let mut waiting: VecDeque<Cell> = grid.goals().iter().map(|&goal| grid.cell(goal)).collect();
        waiting.iter().for_each(|goal| to_goal[goal.index()] = 0);
        while let Some(cell) = waiting.pop_front() {
            for next in grid.exits(cell, Moves::Four).map(|side| grid.step(cell, side)) {
                if to_goal[next.index()] == u32::MAX {
                    to_goal[next.index()] = to_goal[cell.index()] + 1;
                    waiting.push_back(next);
                }
            }
        }
        (to_goal[grid.start().index()] != u32::MAX).then(|| Arc::new(Self { grid, to_goal }))
    }
}

#[derive(Clone)]
pub(super) enum Ground {
    Maze(Arc<Flooded>),
    FewestMoves(Arc<Flooded>),
    /// Neighbouring cells, at least one.
    Trail(Vec<Pos>),
}

impl Ground {
    pub fn nodes(&self) -> usize {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.to_goal.len(),
            Self::Trail(cells) => cells.len(),
        }
    }

    pub fn start(&self) -> Node {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.grid.start().0,
            Self::Trail(_) => 0,
        }
    }

    pub fn pos(&self, node: Node) -> Pos {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.grid.pos(Cell(node)),
            Self::Trail(cells) => cells[node as usize],
        }
    }

    /// The fewest moves to a goal.
    #[inline]
    pub fn moves_left(&self, node: Node) -> u32 {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.to_goal[node as usize],
            Self::Trail(cells) => cells.len() as u32 - 1 - node,
        }
    }

    /// Where leaving by `side` leads, if that is allowed.
    #[inline]
    pub fn step(&self, node: Node, side: Heading) -> Option<Node> {
        let across = |grid: &Grid| grid.exits(Cell(node), Moves::Four).has(side).then(|| grid.step(Cell(node), side).0);
        match self {
            Self::Maze(maze) => across(&maze.grid),
            Self::FewestMoves(maze) => across(&maze.grid).filter(|&next| self.moves_left(next) < self.moves_left(node)),
            Self::Trail(cells) => {
                let next = *cells.get(node as usize + 1)?;
                (cells[node as usize].heading_to(next) == Some(side)).then_some(node + 1)
            }
        }
    }
}
