//! Plans a route with the cheap estimate, or with [`TimeBounds`] once those would pay for themselves.

use std::sync::Arc;

use super::{
    Motion, Route, estimate::Estimate, motion::Model, planner::RouteSearch, relaxed::RelaxedModel,
    search_space::SearchSpace, time_bounds::TimeBounds,
};
use crate::maze::Heading;

/// Bounds cost about this much of a search's effort for each place.
const EFFORT_PER_PLACE: u64 = 4;
/// Any search may take this much effort before it gets bounds, and a larger one a little more.
const PATIENCE: u64 = 20_000;
/// After a search of more effort than this, the first of several equal routes will do.
const MOST_TO_REPEAT: u64 = 50_000;
/// In a maze of up to this many places, a tie that the bounds could sway is settled without them.
const MOST_TO_SEARCH_WHOLE: u64 = 65 * 65;
/// The share of a plan's time that its bounds take, roughly.
const BOUNDING_SHARE: f64 = 0.9;

#[derive(Clone)]
enum Stage {
    Bounding(Box<TimeBounds>),
    Searching,
    /// Searching again in the order of the cheap estimate, among the corners that can be on a fastest route. So the
    /// choice between equal routes does not depend on when the bounds were made.
    Choosing,
}

/// Bounds, and how well they have served.
#[derive(Clone)]
struct BoundsInUse {
    bounds: Arc<TimeBounds>,
    /// The search's effort when they were made.
    made_at: u64,
    /// How many plans have been finished with them.
    plans: u64,
}

#[derive(Clone)]
pub(super) struct RoutePlanner {
    search: RouteSearch,
    stage: Stage,
    relaxed: Option<Arc<RelaxedModel>>,
    in_use: Option<BoundsInUse>,
    /// The search's effort when it began on this plan.
    began_at: u64,
}

impl RoutePlanner {
    /// A plan from the start of `space`. A goal must be within reach.
    pub fn new(space: SearchSpace, model: Model, facing: Heading) -> Self {
        let search = RouteSearch::new(space, model, facing);
        Self { search, stage: Stage::Searching, relaxed: None, in_use: None, began_at: 0 }
    }

    /// Begins a new plan for the same mouse.
    pub fn plan_in(&mut self, space: SearchSpace) {
        (self.search.space, self.in_use) = (space, None);
        self.begin_search();
    }

    /// Begins a new plan in a space that has only lost moves since the last. The bounds still hold, but each wall makes
    /// them looser. They are made again when a plan costs more than the average, their own cost included.
    pub fn plan_with_more_walls(&mut self, space: SearchSpace) {
        let (effort, cost) = (self.search.effort(), EFFORT_PER_PLACE * space.nodes() as u64);
        let (since, plans) = self.in_use.as_ref().map_or((0, 0), |used| (effort - used.made_at, used.plans));
        self.search.space = space;
        match 2 * (effort - self.began_at) * plans.max(1) > cost + since && self.can_gain_from_bounds() {
            true => self.begin_bounds(),
            false => self.begin_search(),
        }
    }

    /// A mouse that only spins has so few corners that its search is no slower than the bounds'.
    fn can_gain_from_bounds(&self) -> bool {
        self.search.model().motion > Motion::Spin
    }

    fn begin_bounds(&mut self) {
        let model = self.relaxed.get_or_insert_with(|| Arc::new(RelaxedModel::new(self.search.model())));
        self.stage = Stage::Bounding(Box::new(TimeBounds::new(model.clone(), self.search.space.clone())));
        self.in_use = None;
        self.search.restart(Estimate::Moves);
    }

    fn begin_search(&mut self) {
        self.search.restart(self.in_use.as_ref().map_or(Estimate::Moves, |used| Estimate::Bounds(used.bounds.clone())));
        (self.stage, self.began_at) = (Stage::Searching, self.search.effort());
    }

    /// Works for about a millisecond, and gives the route if that found it.
    pub fn work(&mut self) -> Option<Route> {
        if let Stage::Bounding(bounds) = &mut self.stage {
            if bounds.work(self.search.facing)
                && let Stage::Bounding(bounds) = std::mem::replace(&mut self.stage, Stage::Searching)
            {
                self.in_use = Some(BoundsInUse { bounds: bounds.into(), made_at: self.search.effort(), plans: 0 });
                self.begin_search();
            }
            return None;
        }
        let route = self.search.work();
        let (spent, places) = (self.search.effort() - self.began_at, self.search.space.nodes() as u64);
        let has_waited = match (&self.stage, route, &mut self.in_use) {
            (Stage::Searching, Some(route), Some(used)) => {
                used.plans += 1;
                if spent > MOST_TO_REPEAT {
                    return Some(route);
                }
                // The margin covers rounding.
                self.search.restart(Estimate::MovesWithin(used.bounds.clone(), route.seconds() * (1.0 + 1e-9) + 1e-7));
                self.stage = Stage::Choosing;
                false
            }
            (Stage::Choosing, Some(_), _) if self.search.has_open_tie && places <= MOST_TO_SEARCH_WHOLE => {
                self.search.restart(Estimate::Moves);
                false
            }
            (_, Some(route), _) => return Some(route),
            (Stage::Searching, None, None) => {
                // The effort so far grows with the square of the way that it has come.
                let is_far_from_done = spent as f64 > self.share_searched().powi(2) * places as f64;
                let is_crowded = spent > EFFORT_PER_PLACE * self.search.places_reached() as u64;
                spent > PATIENCE + places / 8 && is_far_from_done && is_crowded
            }
            (Stage::Searching, None, Some(used)) => used.plans > 0 && spent > EFFORT_PER_PLACE * places / 2,
            _ => false,
        };
        if has_waited && self.can_gain_from_bounds() {
            self.begin_bounds();
        }
        None
    }

    /// Works until the route is found.
    pub fn finish(&mut self) -> Route {
        loop {
            if let Some(route) = self.work() {
                return route;
            }
        }
    }

    /// So many moves, as a share of the way from the start to a goal.
    fn share(&self, moves: u32) -> f64 {
        let space = &self.search.space;
        (f64::from(moves) / f64::from(space.moves_left(space.start()).max(1))).min(1.0)
    }

    fn share_searched(&self) -> f64 {
        1.0 - self.share(self.search.nearest)
    }

    /// How much of the plan is done, from 0 to 1, judged by how far across the maze it has come. It falls when the
    /// planner turns to bounds.
    pub fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Bounding(bounds) => BOUNDING_SHARE * self.share(bounds.reach),
            Stage::Searching if self.in_use.is_some() => {
                BOUNDING_SHARE + (1.0 - BOUNDING_SHARE) * self.share_searched()
            }
            Stage::Searching => self.share_searched(),
            Stage::Choosing => 1.0,
        }
    }

    /// About how much memory has gone on the ways past curves, of which a sluggish mouse has very many.
    pub fn bytes_for_curves(&self) -> usize {
        self.search.bytes_for_curves()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{
        maze::{
            Size,
            generate::{Kind, Recipe, Share},
        },
        mouse::{Preset, Profile, search_space::GoalDistances},
    };

    /// The suite holds the search without bounds against brute force, in mazes too small to need them.
    #[test]
    fn bounds_change_neither_the_time_nor_the_choice_of_route() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for seed in 0..300 {
            let mut figure = |least: f64, most: f64| rng.random_range(least.ln()..most.ln()).exp();
            let odd = Profile {
                motion: [Motion::Smooth, Motion::Diagonal, Motion::Diagonal][seed as usize % 3],
                speed: figure(0.3, 8.0),
                accel: figure(0.2, 50.0),
                brake: Some(figure(0.2, 50.0)),
                turn_time: if seed % 7 == 0 { 0.0 } else { figure(0.01, 1.0) },
                ss90_speed: Some(figure(0.1, 4.0)),
                sd45_speed: Some(figure(0.1, 4.0)),
                ds45_speed: Some(figure(0.1, 4.0)),
                dd90_speed: Some(figure(0.1, 4.0)),
                diagonal_speed: Some(figure(0.5, 8.0)),
                diagonal_accel: Some(figure(0.5, 50.0)),
                ..Preset::Beginner.profile()
            };
            let (champion, half_size) = (Preset::Champion.profile(), Preset::HalfSize.profile());
            let profile =
                [odd, odd, Profile { accel: odd.accel / 4.0, ..champion }, champion, half_size][seed as usize % 5];
            let size = Size::clamped(rng.random_range(2..9), rng.random_range(2..20));
            let kind = if seed % 4 == 0 { Kind::Backtracker } else { Kind::Scatter };
            let (density, braid) = (Share::clamped(rng.random_range(0.0..0.25)), Share::clamped(0.7));
            let (_, maze) = Recipe { kind, size, density, braid, seed, ..Recipe::default() }.first_solvable().unwrap();
            let (maze, model) = (GoalDistances::new(&maze).unwrap(), Model::new(&profile));
            let check = |space: SearchSpace| {
                let mut search = RouteSearch::new(space.clone(), model.clone(), Heading::North);
                let plain = std::iter::repeat_with(|| search.work()).flatten().next().unwrap();
                let mut planner = RoutePlanner::new(space, model.clone(), Heading::North);
                planner.begin_bounds();
                let bounded = planner.finish();
                assert!((bounded.seconds() - plain.seconds()).abs() < 1e-8, "{seed}: {profile:?}");
                assert!(seed % 5 < 3 || bounded.cells() == plain.cells(), "{seed}");
                plain
            };
            let fastest = check(SearchSpace::Maze(maze.clone()));
            check(SearchSpace::FewestMoves(maze));
            let there_and_back = fastest.cells().iter().chain(fastest.cells().iter().rev().skip(1));
            check(SearchSpace::Path(there_and_back.copied().collect()));
        }
    }
}
