//! The built-in mouse: it explores until its fastest route is proved or more would not pay, returns, and sprints.

use std::task::{Poll, ready};

use super::{
    Attempt, Phase, PlanError, Profile, Route, Rules, attempt::Belief, fastest_planner::FastestPlanner, motion::Model,
    plans::model_for, route_planner::RoutePlanner, rules::SEARCH_PENALTY, search_space::SearchSpace,
    sure_route::SureRoute,
};
use crate::{
    explore::{Expedition, Explorer, Surveyor},
    maze::{Cell, Grid, Heading, Maze, Pos, TurnPenalty},
    search::{Directive, Driver, Pose},
};

/// The mouse asks whether to go on proving after so many moves, or after this share of all its moves if that is more.
const REVIEW_MOVES: usize = 4;
const REVIEW_SHARE: usize = 128;
/// The share of what the fog could hide that the mouse expects to find there.
const HOPE: f64 = 0.5;

/// A job for a [`Task`](crate::platform::Task), whose one report is the [`Attempt`].
pub struct Contest {
    grid: Grid,
    profile: Profile,
    expedition: Expedition<Surveyor<FastestPlanner>>,
    pose: Pose,
    walk: Vec<Pos>,
    beliefs: Vec<Belief>,
    stage: Stage,
    /// `None` for a mouse that proves its route whatever that costs.
    rules: Option<Rules>,
    next_review: usize,
    sure: SureRoute,
    /// The time of the best route that it is sure of, and its time in the maze when it found that.
    best_sure: (f64, f64),
    /// A place in the walk at which it stopped, and its time there.
    last_stop: (usize, f64),
}

enum Stage {
    Exploring,
    Timing(Box<RoutePlanner>),
    Done,
}

impl Contest {
    /// The most cells that the mouse explores: each wall that cuts its route means planning again.
    pub const MAX_CELLS: usize = super::plans::MAX_EXPLORED_CELLS;

    /// Puts a mouse on the start, facing north, that explores until its route is proved.
    pub fn new(maze: &Maze, profile: &Profile) -> Result<Self, PlanError> {
        let cells = maze.size().area();
        if cells > Self::MAX_CELLS {
            return Err(PlanError::TooLargeToExplore(cells));
        }
        let model = model_for(cells, profile)?;
        let (planner, sure) = (FastestPlanner::new(model.clone()), SureRoute::new(model));
        let (grid, penalty) = (Grid::new(maze), TurnPenalty::default());
        let mut expedition = Expedition::new(Surveyor::new(planner, penalty).returning(), Heading::North, penalty);
        expedition.begin(&grid, None);
        let pose = Pose { cell: grid.start(), heading: Heading::North };
        let (walk, beliefs) = (vec![maze.start()], Vec::new());
        let (stage, rules, next_review, best_sure) = (Stage::Exploring, None, 0, (f64::INFINITY, 0.0));
        Ok(Self {
            grid,
            profile: *profile,
            expedition,
            pose,
            walk,
            beliefs,
            stage,
            rules,
            next_review,
            sure,
            best_sure,
            last_stop: (0, 0.0),
        })
    }

    /// The same mouse in a contest. It stops proving when that no longer pays at APEC, or when its time runs short.
    pub fn under(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// How many moves it has made.
    pub fn moves(&self) -> usize {
        self.walk.len() - 1
    }

    /// Runs it to the end.
    pub fn finish(self) -> Attempt {
        self.flatten().next().expect("a contest reports before it ends")
    }

    fn exploring_model(&self) -> Model {
        Model::new(&self.profile.exploring())
    }

    /// The time for its walk, if it stopped now.
    fn seconds_so_far(&mut self) -> f64 {
        let walk = &self.walk;
        let time = |from: usize, to: usize| {
            let facing =
                from.checked_sub(1).and_then(|last| walk[last].heading_to(walk[from])).unwrap_or(Heading::North);
            RoutePlanner::new(SearchSpace::Path(walk[from..=to].to_vec()), self.exploring_model(), facing)
                .finish()
                .seconds()
        };
        // It stops to turn back, so what came before that need not be timed again.
        let (mut stop, mut seconds) = self.last_stop;
        if let Some(later) = (stop + 1..walk.len() - 1).rfind(|&index| walk[index - 1] == walk[index + 1]) {
            (stop, seconds) = (later, seconds + time(stop, later));
        }
        let now = seconds + time(stop, walk.len() - 1);
        self.last_stop = (stop, seconds);
        now
    }

    /// Settles for the best sure route if looking for a better one has already cost what that is likely to gain.
    fn review(&mut self) -> Poll<()> {
        let is_proving = self.beliefs.last().is_some_and(|belief| belief.phase == Phase::Proving);
        let planner = self.expedition.explorer_mut().planner_mut();
        let (hoped, is_due) = (planner.hoped_seconds, !planner.has_settled && self.walk.len() >= self.next_review);
        let Some(rules) = self.rules.filter(|_| is_proving && is_due) else { return Poll::Ready(()) };
        if let Some(sure) = ready!(self.sure.poll(self.expedition.knowledge(), false)) {
            let (seconds, moves, now) = (sure.seconds(), sure.moves(), self.seconds_so_far());
            if seconds < self.best_sure.0 - 1e-9 {
                self.best_sure = (seconds, now);
            }
            let has_cost_enough = (now - self.best_sure.1) * SEARCH_PENALTY >= HOPE * (seconds - hoped);
            // The way home may be longer than the route, since the mouse is not on it.
            let to_finish = 1.5 * moves as f64 * now / self.walk.len() as f64 + seconds;
            if (has_cost_enough || rules.seconds.is_some_and(|most| now + to_finish > most))
                && let Some(sure) = ready!(self.sure.poll(self.expedition.knowledge(), true))
            {
                self.expedition.explorer_mut().planner_mut().settle_for(sure);
            }
        }
        self.next_review = self.walk.len() + REVIEW_MOVES.max(self.walk.len() / REVIEW_SHARE);
        Poll::Ready(())
    }

    fn explore(&mut self) {
        match self.expedition.advance(&self.grid, self.pose, None) {
            Directive::Move(heading) => {
                self.note_belief();
                self.pose = Pose { cell: self.grid.step(self.pose.cell, heading), heading };
                self.walk.push(self.grid.pos(self.pose.cell));
            }
            Directive::Finish(_) => {
                let walk = SearchSpace::Path(self.walk.clone());
                self.stage = Stage::Timing(Box::new(RoutePlanner::new(walk, self.exploring_model(), Heading::North)));
            }
            Directive::Think | Directive::Visit(_) => {}
        }
    }

    fn note_belief(&mut self) {
        let (last, route) = (self.beliefs.last(), self.expedition.believed_route());
        let phase = match last {
            _ if self.expedition.explorer_mut().path().is_some() => Phase::Returning,
            _ if self.grid.is_goal(self.pose.cell) => Phase::Proving,
            last => last.map_or(Phase::Scouting, |last| last.phase),
        };
        if last.is_none_or(|last| last.phase != phase || !last.route.ends_with(&route)) {
            self.beliefs.push(Belief { entered: self.walk.len(), phase, route });
        }
    }

    fn sprint(&self, path: Vec<Cell>) -> Route {
        let path = SearchSpace::Path(path.into_iter().map(|cell| self.grid.pos(cell)).collect());
        RoutePlanner::new(path, Model::new(&self.profile), Heading::North).finish()
    }
}

impl Iterator for Contest {
    type Item = Option<Attempt>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.stage {
            Stage::Exploring => {
                if self.review().is_ready() {
                    self.explore();
                }
            }
            Stage::Timing(planner) => {
                if let Some(mut exploration) = planner.work() {
                    self.stage = Stage::Done;
                    exploration.spin_to(Heading::North, &self.exploring_model());
                    let sprint = self.expedition.path(&self.grid).map(|path| self.sprint(path));
                    let hoped = self.expedition.explorer_mut().planner_mut().hoped_seconds;
                    let is_proved = sprint.as_ref().is_some_and(|sprint| sprint.seconds() <= hoped + 1e-9);
                    let beliefs = std::mem::take(&mut self.beliefs);
                    return Some(Some(Attempt { exploration, sprint, is_proved, beliefs }));
                }
            }
            Stage::Done => return None,
        }
        Some(None)
    }
}
