//! Where a plan may go: anywhere in a maze, along its shortest routes only, or along one path.

use std::{collections::VecDeque, sync::Arc};

use crate::maze::{Cell, Grid, Heading, Maze, Moves, Pos};

/// A maze's cell, or a place in a path, which may pass a cell more than once.
pub(super) type PlaceIndex = u32;

/// A maze, with the fewest moves from each cell to a goal.
pub(super) struct GoalDistances {
    grid: Grid,
    to_goal: Vec<u32>,
}

impl GoalDistances {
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
pub(super) enum SearchSpace {
    Maze(Arc<GoalDistances>),
    FewestMoves(Arc<GoalDistances>),
    /// Neighbouring cells, at least one.
    Path(Vec<Pos>),
}

impl SearchSpace {
    pub fn nodes(&self) -> usize {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.to_goal.len(),
            Self::Path(cells) => cells.len(),
        }
    }

    pub fn start(&self) -> PlaceIndex {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.grid.start().0,
            Self::Path(_) => 0,
        }
    }

    pub fn pos(&self, node: PlaceIndex) -> Pos {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.grid.pos(Cell(node)),
            Self::Path(cells) => cells[node as usize],
        }
    }

    /// The fewest moves to a goal.
    #[inline]
    pub fn moves_left(&self, node: PlaceIndex) -> u32 {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.to_goal[node as usize],
            Self::Path(cells) => cells.len() as u32 - 1 - node,
        }
    }

    /// The place from which a step along `side` leads here. There must be one.
    #[inline]
    pub fn step_back(&self, node: PlaceIndex, side: Heading) -> PlaceIndex {
        match self {
            Self::Maze(maze) | Self::FewestMoves(maze) => maze.grid.step(Cell(node), side.opposite()).0,
            Self::Path(_) => node - 1,
        }
    }

    /// Where leaving by `side` leads, if that is allowed.
    #[inline]
    pub fn step(&self, node: PlaceIndex, side: Heading) -> Option<PlaceIndex> {
        let across = |grid: &Grid| grid.exits(Cell(node), Moves::Four).has(side).then(|| grid.step(Cell(node), side).0);
        match self {
            Self::Maze(maze) => across(&maze.grid),
            Self::FewestMoves(maze) => across(&maze.grid).filter(|&next| self.moves_left(next) < self.moves_left(node)),
            Self::Path(cells) => {
                let next = *cells.get(node as usize + 1)?;
                (cells[node as usize].heading_to(next) == Some(side)).then_some(node + 1)
            }
        }
    }
}
