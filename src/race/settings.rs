//! One lane's search and settings, and which combinations make sense.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{
    maze::{Grid, Heading, Layout, Moves, Size, TurnPenalty},
    search::{Heuristic, Marking, Priority, QueueKind, Rules, Ties, Weight},
    walk::WalkRule,
};

/// A search or an explorer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// Depth-first search: always goes on from the newest cell
    Dfs,
    /// Breadth-first search: spreads out evenly, oldest cell first
    Bfs,
    /// A*: takes the cell with the least cost so far plus estimated cost to the goal
    #[default]
    Astar,
    /// Dijkstra's search: takes the cell with the least cost so far
    Dijkstra,
    /// Greedy search: takes the cell that looks nearest the goal
    Greedy,
    /// Searches from both ends until they meet
    Bidirectional,
    /// Jump point search: A* that skips along open ground
    Jps,
    /// Goes towards the goal as if unseen cells were free, and plans again at each wall
    Scout,
    /// Goes to the goal, then checks just enough to prove that its path is the cheapest
    Surveyor,
    /// Marks each passage, and crosses none more than twice
    Tremaux,
    /// Keeps its left hand on the wall
    WallLeft,
    /// Keeps its right hand on the wall
    WallRight,
    /// A student's own program. It comes from the user alone: no flag, menu or file can name it.
    #[value(skip)]
    #[serde(skip_deserializing)]
    Yours,
}

impl Algorithm {
    /// The name shown to people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Dfs => "DFS",
            Self::Bfs => "BFS",
            Self::Astar => "A*",
            Self::Dijkstra => "Dijkstra",
            Self::Greedy => "Greedy",
            Self::Bidirectional => "Bidirectional",
            Self::Jps => "JPS",
            Self::Scout => "Scout",
            Self::Surveyor => "Surveyor",
            Self::Tremaux => "Trémaux",
            Self::WallLeft => "Left hand",
            Self::WallRight => "Right hand",
            Self::Yours => "Yours",
        }
    }

    /// Whether it only knows what it has sensed, and chooses each move itself.
    pub const fn is_explorer(self) -> bool {
        matches!(self, Self::Scout | Self::Surveyor | Self::Tremaux | Self::WallLeft | Self::WallRight)
    }

    /// Whether it reads cells that no walker has seen, and so always runs without one.
    pub const fn always_teleports(self) -> bool {
        matches!(self, Self::Bidirectional | Self::Jps)
    }

    /// Whether [`LaneSettings::heuristic`] changes it.
    pub const fn has_heuristic(self) -> bool {
        matches!(self, Self::Astar | Self::Greedy | Self::Jps)
    }

    /// Whether [`LaneSettings::ties`] changes it.
    pub const fn has_ties(self) -> bool {
        matches!(self, Self::Astar | Self::Dijkstra | Self::Greedy)
    }

    /// Whether [`LaneSettings::mark`] and [`LaneSettings::walk`] change it.
    pub const fn is_textbook(self) -> bool {
        !self.is_explorer() && !self.always_teleports()
    }
}

/// With a turn penalty the surveyor plans over four nodes for each cell. On a larger area that can take over 4 GB.
const MAX_SURVEYED_SIDE: usize = 2048;

/// Why a lane cannot run as it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Unsuitable {
    #[error("{} senses only the four sides of its cell, so it cannot make eight moves", .0.title())]
    ExplorerWithDiagonals(Algorithm),
    #[error("JPS skips over cells because they all cost the same, so it cannot run on terrain")]
    JumpsOnTerrain,
    #[error("JPS jumps between the corners of obstacles, so it cannot run among thin walls")]
    JumpsAmongThinWalls,
    #[error("a walker can only face a corner when it has eight moves")]
    DiagonalHeading,
    #[error("{0} is past the limit of {max}x{max} cells for the surveyor with a turn penalty", max = MAX_SURVEYED_SIDE)]
    TooLargeToSurvey(Size),
}

/// A lane's search and all its settings. Settings that its search has no use for are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LaneSettings {
    /// The search.
    pub algo: Algorithm,
    /// When a cell is marked.
    pub mark: Marking,
    /// Which of equal entries comes first.
    pub ties: Ties,
    /// How the walker gets between stops.
    pub walk: WalkRule,
    /// The way the walker faces on the start.
    pub heading: Heading,
    /// What a quarter turn costs.
    pub turn_penalty: TurnPenalty,
    /// Four neighbours or eight.
    pub moves: Moves,
    /// The estimate; `None` for the best one for `moves`, to which A* adds the turns that it must still make.
    pub heuristic: Option<Heuristic>,
    /// What A* multiplies its estimate by.
    pub weight: Weight,
    /// How BFS's queue is built.
    pub queue: QueueKind,
}

impl LaneSettings {
    /// `algo` with every setting at its default.
    pub fn of(algo: Algorithm) -> Self {
        Self { algo, ..Self::default() }
    }

    /// The lane of a student's program, whose walker keeps the same rules as this lane's. Programs make four moves.
    pub fn yours(self) -> Self {
        let heading = if self.heading.is_diagonal() { Heading::default() } else { self.heading };
        let Self { mark, walk, turn_penalty, .. } = self;
        Self { mark, walk, heading, turn_penalty, ..Self::of(Algorithm::Yours) }
    }

    /// The walk rule in force. An explorer always walks, and some searches never can.
    pub fn walk_rule(&self) -> WalkRule {
        match self.algo {
            algo if algo.always_teleports() => WalkRule::None,
            algo if algo.is_explorer() => WalkRule::Known,
            _ => self.walk,
        }
    }

    /// Whether the lane has a walker.
    pub fn walks(&self) -> bool {
        self.walk_rule() != WalkRule::None
    }

    /// The rules of the search loop for these settings.
    pub fn rules(&self) -> Rules {
        Rules {
            marking: self.mark,
            moves: self.moves,
            heuristic: match self.algo {
                algo if algo.has_heuristic() => self.heuristic.unwrap_or(Heuristic::best_for(self.moves)),
                _ => Heuristic::Zero,
            },
            estimates_turns: self.algo == Algorithm::Astar && self.heuristic.is_none(),
            priority: match self.algo {
                Algorithm::Greedy => Priority::Estimate,
                Algorithm::Astar => Priority::Total(self.weight),
                _ => Priority::Total(Weight::default()),
            },
            turn_penalty: self.turn_penalty,
            heading: self.heading,
        }
    }

    /// Whether a textbook search ends as soon as it sees a goal, which then never waits in its frontier.
    pub fn stops_on_sight(&self, grid: &Grid) -> bool {
        self.algo.is_textbook() && self.rules().stops_on_sight(self.algo.has_ties(), grid)
    }

    /// Refuses settings that make no sense on any maze.
    pub fn check(&self) -> Result<(), Unsuitable> {
        match self.moves {
            Moves::Eight if self.algo.is_explorer() => Err(Unsuitable::ExplorerWithDiagonals(self.algo)),
            Moves::Four if self.heading.is_diagonal() => Err(Unsuitable::DiagonalHeading),
            _ => Ok(()),
        }
    }

    /// Refuses settings that make no sense on `layout`.
    pub fn check_on(&self, layout: &Layout) -> Result<(), Unsuitable> {
        match self.algo {
            Algorithm::Jps if layout.has_terrain() => Err(Unsuitable::JumpsOnTerrain),
            Algorithm::Jps if layout.has_thin_walls() => Err(Unsuitable::JumpsAmongThinWalls),
            _ => self.check_for(layout.size()),
        }
    }

    /// Refuses settings that make no sense on any maze of this `size`.
    pub fn check_for(&self, size: Size) -> Result<(), Unsuitable> {
        if self.algo == Algorithm::Surveyor && self.turn_penalty.is_on() && size.area() > MAX_SURVEYED_SIDE.pow(2) {
            return Err(Unsuitable::TooLargeToSurvey(size));
        }
        self.check()
    }

    /// Why the path may not be the cheapest, or `None` if it is promised to be.
    pub fn doubt(&self, has_terrain: bool) -> Option<&'static str> {
        let turns = self.turn_penalty.is_on();
        match self.algo {
            Algorithm::Dfs | Algorithm::Greedy | Algorithm::Tremaux | Algorithm::WallLeft | Algorithm::WallRight => {
                Some("it takes the first path it finds")
            }
            Algorithm::Yours => Some("that depends on your program"),
            Algorithm::Scout => Some("it stops at the goal, and some cells are still unseen"),
            Algorithm::Bfs | Algorithm::Bidirectional | Algorithm::Jps if turns => Some("it does not count turns"),
            Algorithm::Bfs if has_terrain => Some("it does not count terrain"),
            Algorithm::Bfs if self.moves == Moves::Eight => Some("it counts a diagonal as one move"),
            Algorithm::Astar if self.weight != Weight::default() => Some("its weight makes the estimate too high"),
            _ if !self.rules().heuristic.is_admissible(self.moves) => {
                Some("Manhattan distance is too high with diagonal moves")
            }
            _ => None,
        }
    }
}
