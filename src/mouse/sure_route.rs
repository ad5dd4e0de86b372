//! The fastest route over the moves that the built-in mouse knows to be open.

use std::task::Poll;

use super::{
    Route,
    motion::Model,
    route_planner::RoutePlanner,
    search_space::{GoalDistances, SearchSpace},
};
use crate::{
    explore::Knowledge,
    maze::{Cell, Heading, Headings, Layout, Maze, Tile},
};

/// How much the mouse knew when it planned.
#[derive(Clone, Copy, Default)]
struct Known {
    loops: usize,
    cells: usize,
}

pub(super) struct SureRoute {
    model: Model,
    planner: Option<RoutePlanner>,
    is_planning: bool,
    last: Option<Route>,
    planned_for: Known,
}

impl SureRoute {
    pub fn new(model: Model) -> Self {
        Self { model, planner: None, is_planning: false, last: None, planned_for: Known::default() }
    }

    /// Plans again only if a loop has closed or another goal has been found. All else that is new is a dead end, which
    /// can give no more than a run-up, and counts only `with_dead_ends`.
    pub fn poll(&mut self, known: &Knowledge, with_dead_ends: bool) -> Poll<Option<&Route>> {
        if !self.is_planning {
            let (now, then) = (Known { loops: loops(known), cells: known.visited().len() }, self.planned_for);
            if self.last.is_some() && now.loops == then.loops && (now.cells == then.cells || !with_dead_ends) {
                return Poll::Ready(self.last.as_ref());
            }
            let Some(space) = sure_space(known) else { return Poll::Ready(None) };
            match &mut self.planner {
                Some(planner) => planner.plan_in(space),
                None => self.planner = Some(RoutePlanner::new(space, self.model.clone(), Heading::North)),
            }
            self.planned_for = now;
        }
        self.last = self.planner.as_mut().and_then(RoutePlanner::work);
        self.is_planning = self.last.is_none();
        if self.is_planning { Poll::Pending } else { Poll::Ready(self.last.as_ref()) }
    }
}

fn sure_space(known: &Knowledge) -> Option<SearchSpace> {
    let size = known.size();
    let exits = (0..size.area() as u32).map(|cell| sure_exits(known, Cell(cell)));
    let tiles = exits.map(|open| Tile::FREE.with_walls(!open.has(Heading::South), !open.has(Heading::East)));
    let layout = Layout::from_tiles(size, tiles.collect());
    let maze = Maze::new(layout, size.pos(known.start()), known.goals().to_vec()).ok()?;
    GoalDistances::new(&maze).map(SearchSpace::Maze)
}

fn sure_exits(known: &Knowledge, cell: Cell) -> Headings {
    let sure = known.hoped_exits(cell).filter(|&side| known.is_sure(cell, known.step(cell, side)));
    sure.fold(Headings::default(), |all, side| all | Headings::only(side))
}

/// The sure moves are all joined, so each one more than a tree would have closes a loop. So does each further goal.
fn loops(known: &Knowledge) -> usize {
    let (mut ends, mut cells) = (0, 0);
    for cell in (0..known.size().area() as u32).map(Cell).filter(|&cell| known.has_sensed(cell)) {
        ends += sure_exits(known, cell).count() + if known.is_goal(cell) { 2 } else { 0 };
        cells += 1;
    }
    (ends / 2 + 1).saturating_sub(cells)
}
