//! The route that the built-in mouse tries to prove.

use std::task::Poll;

use super::{
    Route,
    motion::Model,
    route_planner::RoutePlanner,
    search_space::{GoalDistances, SearchSpace},
};
use crate::{
    explore::{self, Knowledge, Proposal},
    maze::{Heading, Pos},
};

/// The fastest route in seconds through all that the mouse has not seen to be closed.
#[derive(Clone)]
pub(super) struct FastestPlanner {
    model: Model,
    search: Option<RoutePlanner>,
    is_searching: bool,
    route: Vec<Pos>,
    /// The time of that route.
    pub hoped_seconds: f64,
    /// Whether the mouse has given up on it, and taken one that it is sure of.
    pub has_settled: bool,
}

impl FastestPlanner {
    pub fn new(model: Model) -> Self {
        Self { model, search: None, is_searching: false, route: Vec::new(), hoped_seconds: 0.0, has_settled: false }
    }

    /// From now on, proposes this route.
    pub fn settle_for(&mut self, sure: &Route) {
        (self.route, self.has_settled) = (sure.cells().to_vec(), true);
    }
}

impl explore::Planner for FastestPlanner {
    fn begin(&mut self, _: &Knowledge) {
        (self.search, self.is_searching, self.route) = (None, false, Vec::new());
    }

    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>> {
        let size = known.size();
        let is_hoped = |pair: &[Pos]| {
            pair[0].heading_to(pair[1]).is_some_and(|side| known.hoped_exits(size.cell(pair[0])).has(side))
        };
        // A wall only makes other routes slower, so the last one stands until it is cut.
        if self.route.is_empty() || !self.route.windows(2).all(is_hoped) {
            self.route.clear();
            if !self.is_searching {
                let Some(maze) = GoalDistances::new(&known.hoped_maze()) else { return Poll::Ready(None) };
                match &mut self.search {
                    Some(search) => search.plan_with_more_walls(SearchSpace::Maze(maze)),
                    None => {
                        self.search =
                            Some(RoutePlanner::new(SearchSpace::Maze(maze), self.model.clone(), Heading::North))
                    }
                }
            }
            let route = self.search.as_mut().and_then(RoutePlanner::work);
            self.is_searching = route.is_none();
            let Some(route) = route else { return Poll::Pending };
            (self.route, self.hoped_seconds) = (route.cells().to_vec(), route.seconds());
        }
        Poll::Ready(Some(Proposal::new(known, self.route.iter().map(|&pos| size.cell(pos)).collect())))
    }
}
