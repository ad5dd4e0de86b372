//! The screen's maze, and the mouse's exploration and routes in it, which are worked out in the background.

use std::{
    iter,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::speed_line::SpeedLine;
use crate::{
    maze::{Maze, generate::GenerateError},
    mouse::{Attempt, Contest, Phase, Planning, Plans, Profile, Route, RuleSet},
    platform::Task,
    race::MazeSource,
    text::count,
};

/// The two routes of the sprint.
pub(super) struct SprintRoutes {
    fastest: SpeedLine,
    /// The quickest of those with the fewest moves.
    pub shortest: SpeedLine,
}

/// The built-in mouse's time in the maze before its sprint.
pub(super) struct Exploration {
    pub attempt: Attempt,
    pub route: Arc<Route>,
    /// What it sets about, and when.
    pub phases: Vec<(Phase, f64)>,
    /// Its own route. Another may be just as fast, and cross ground that it never saw.
    sprint: Option<SpeedLine>,
}

impl Exploration {
    /// What the mouse is about, so many seconds in.
    pub fn phase(&self, seconds: f64) -> Option<Phase> {
        self.phases.iter().rfind(|&&(_, begins)| begins <= seconds).map(|&(phase, _)| phase)
    }
}

/// Each result is kept with the profile that it is for, and stands in while the next is worked out.
pub(super) struct MousePlans {
    pub source: MazeSource,
    generating: Task<Result<Maze, GenerateError>>,
    /// An error says why there is none.
    maze: Option<Result<Arc<Maze>, String>>,
    /// What the newest jobs were started with.
    pub profile: Option<Profile>,
    pub proves: bool,
    planning: Task<(Profile, Result<SprintRoutes, String>)>,
    routes: Option<(Profile, Result<SprintRoutes, String>)>,
    exploring: Task<(Profile, Exploration)>,
    exploration: Option<(Profile, Exploration)>,
    /// How far the two jobs have come: the percentage that is planned, and the moves that are explored.
    progress: [Arc<AtomicUsize>; 2],
}

impl MousePlans {
    /// Generates the maze, unless it is given.
    pub fn new(source: MazeSource, maze: Option<Arc<Maze>>) -> Self {
        let generating = match (source.clone(), &maze) {
            (MazeSource::Generated(recipe), None) => Task::once(move || recipe.generate()),
            _ => Task::default(),
        };
        let (profile, proves, planning, routes, exploring, exploration, progress) = Default::default();
        Self {
            source,
            generating,
            maze: maze.map(Ok),
            profile,
            proves,
            planning,
            routes,
            exploring,
            exploration,
            progress,
        }
    }

    /// Takes in finished work, and plans for `profile` if it has not yet. Says whether any result is new.
    pub fn update(&mut self, profile: Profile, proves: bool) -> bool {
        if std::mem::replace(&mut self.proves, proves) != proves {
            (self.profile, self.exploration) = (None, None);
        }
        if let Some(generated) = self.generating.poll() {
            self.maze = Some(generated.map(Arc::new).map_err(|error| format!("There is no maze: {error}.")));
        }
        if let Some(maze) = self.maze().cloned().filter(|_| self.profile != Some(profile)) {
            self.progress = Default::default();
            let [percent, moves] = self.progress.clone();
            (self.planning, self.exploring) =
                (plan(maze.clone(), profile, percent), explore(maze, profile, proves, moves));
            self.profile = Some(profile);
        }
        let (routes, exploration) = (self.planning.poll(), self.exploring.poll());
        let is_new = routes.is_some() || exploration.is_some();
        // A job that has ended with no report has failed, and an older result must not pass for its own.
        self.routes = routes.or(self.routes.take().filter(|old| old.0 == profile || self.planning.is_running()));
        self.exploration =
            exploration.or(self.exploration.take().filter(|old| old.0 == profile || self.exploring.is_running()));
        is_new
    }

    pub fn maze(&self) -> Option<&Arc<Maze>> {
        self.maze.as_ref()?.as_ref().ok()
    }

    pub fn is_working(&self) -> bool {
        self.is_planning() || self.exploring.is_running()
    }

    pub fn is_planning(&self) -> bool {
        self.generating.is_running() || self.planning.is_running() || (self.maze().is_some() && self.profile.is_none())
    }

    /// What is being worked out, and how far that has come.
    pub fn progress(&self) -> String {
        let [percent, moves] = self.progress.each_ref().map(|figure| figure.load(Relaxed));
        match self.is_explorable() && self.routes().is_some() {
            true => {
                format!("Planning the exploration: {} so far. You can skip to the sprint.", count(moves as f64, "move"))
            }
            false => format!("Looking for the fastest route: {percent}% done."),
        }
    }

    /// Whether the maze is small enough for the mouse to explore. In a larger one it is given the map.
    pub fn is_explorable(&self) -> bool {
        self.maze().is_none_or(|maze| maze.size().area() <= Contest::MAX_CELLS)
    }

    /// Why there is no sprint, if there will be none.
    pub fn trouble(&self) -> Option<&str> {
        match (&self.maze, &self.routes) {
            (Some(Err(cause)), _) | (_, Some((_, Err(cause)))) => Some(cause),
            (_, None) if !self.is_planning() => Some("The routes could not be calculated."),
            _ => None,
        }
    }

    pub fn routes(&self) -> Option<&SprintRoutes> {
        self.routes.as_ref()?.1.as_ref().ok()
    }

    /// The newest exploration, which may be an earlier profile's.
    pub fn exploration(&self) -> Option<&Exploration> {
        self.exploration.as_ref().map(|(_, exploration)| exploration)
    }

    /// The exploration, if it is this profile's.
    pub fn current_exploration(&self) -> Option<&Exploration> {
        self.exploration.as_ref().filter(|(profile, _)| Some(*profile) == self.profile).map(|(_, current)| current)
    }

    /// The route that the mouse sprints along.
    pub fn sprint(&self) -> Option<&SpeedLine> {
        let own = self.current_exploration().and_then(|exploration| exploration.sprint.as_ref());
        self.routes().map(|routes| own.unwrap_or(&routes.fastest))
    }

    /// The fastest route, if the mouse has stopped exploring without it.
    pub fn missed(&self) -> Option<&SpeedLine> {
        let fastest = &self.routes()?.fastest;
        (self.sprint()?.route.seconds() > fastest.route.seconds() + 1e-7).then_some(fastest)
    }

    pub fn fastest(&self) -> Option<&SpeedLine> {
        self.missed().or(self.sprint())
    }

    /// The fastest route if the mouse has missed it, or else the shortest if that is slower.
    pub fn ghost(&self) -> Option<&SpeedLine> {
        let SprintRoutes { fastest, shortest } = self.routes()?;
        self.missed().or((shortest.route.seconds() > fastest.route.seconds()).then_some(shortest))
    }

    /// How long the ghost race lasts.
    pub fn race_seconds(&self) -> Option<f64> {
        [self.sprint(), self.ghost()].into_iter().flatten().map(|line| line.route.seconds()).reduce(f64::max)
    }

    /// The speed that has the last colour, in m/s.
    pub fn top_speed(&self) -> f64 {
        let exploring = self.profile.map_or(1.0, |profile| profile.explore_speed.min(profile.speed));
        self.sprint().map_or(exploring, |sprint| sprint.top_speed.max(exploring))
    }
}

fn plan(maze: Arc<Maze>, profile: Profile, percent: Arc<AtomicUsize>) -> Task<(Profile, Result<SprintRoutes, String>)> {
    let job = iter::once_with(move || {
        let refusal = |error| format!("No route can be planned: {error}.");
        let no_way = || "There is no way from the start to a goal in this maze.".to_owned();
        let mut planning = Some(Planning::new(&maze, &profile).map_err(refusal).and_then(|it| it.ok_or_else(no_way)));
        iter::from_fn(move || {
            let slice = planning.take()?.and_then(|mut job| {
                let plans = job.work().map_err(refusal)?;
                percent.store((100.0 * job.progress()) as usize, Relaxed);
                planning = plans.is_none().then_some(Ok(job));
                Ok(plans.map(|Plans { shortest, fastest }| SprintRoutes {
                    fastest: SpeedLine::new(fastest),
                    shortest: SpeedLine::new(shortest),
                }))
            });
            Some(slice.transpose().map(|routes| (profile, routes)))
        })
    });
    Task::spawn(job.flatten())
}

fn explore(maze: Arc<Maze>, profile: Profile, proves: bool, moves: Arc<AtomicUsize>) -> Task<(Profile, Exploration)> {
    let exploration = |attempt: Attempt| Exploration {
        route: Arc::new(attempt.exploration.clone()),
        phases: attempt.phases(),
        sprint: attempt.sprint.clone().map(SpeedLine::new),
        attempt,
    };
    let rules = RuleSet::default().rules(maze.size(), &profile);
    let contest =
        move || Contest::new(&maze, &profile).ok().map(|mouse| if proves { mouse } else { mouse.under(rules) });
    let job = iter::once_with(contest).flatten().flat_map(move |mut mouse| {
        let moves = moves.clone();
        iter::from_fn(move || mouse.next().inspect(|_| moves.store(mouse.moves(), Relaxed)))
    });
    Task::spawn(job.map(move |attempt| Some((profile, exploration(attempt?)))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mouse::Preset;

    #[test]
    fn it_says_how_far_its_jobs_have_come() {
        let maze = Arc::new("S.G".parse::<Maze>().unwrap());
        let mut plans = MousePlans::new(MazeSource::Drawn(maze.clone()), Some(maze));
        assert_eq!(plans.progress(), "Looking for the fastest route: 0% done.");
        while plans.is_working() {
            plans.update(Preset::Beginner.profile(), true);
        }
        assert_eq!(plans.progress.each_ref().map(|figure| figure.load(Relaxed)), [100, 4]);
    }

    #[test]
    fn a_failed_job_ends_the_wait_and_no_older_route_passes_for_its_own() {
        let maze = Arc::new("S.G".parse::<Maze>().unwrap());
        let mut plans = MousePlans::new(MazeSource::Drawn(maze.clone()), Some(maze));
        while plans.is_working() {
            plans.update(Preset::Beginner.profile(), true);
        }
        assert!(plans.sprint().is_some());
        // That is all that jobs which panic leave: they have ended, with no report.
        (plans.profile, plans.planning, plans.exploring) =
            (Some(Preset::Champion.profile()), Task::default(), Task::default());
        plans.update(Preset::Champion.profile(), true);
        assert!(!plans.is_working() && plans.sprint().is_none() && plans.exploration().is_none());
        assert_eq!(plans.trouble(), Some("The routes could not be calculated."));
    }
}
