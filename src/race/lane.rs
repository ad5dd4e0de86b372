//! A guide and a walker run in a plain loop, for everything that is not the window's simulation.

use super::{Counters, Guide, Inspection, LaneSettings, Unsuitable};
use crate::{
    maze::{Cell, Cost, Grid},
    search::{Driver, EventLog, Pose},
    walk::{Leg, LegLog, Odometer, walk},
};

/// One search and its walker. A lane keeps its buffers, so running it on many mazes allocates little.
///
/// ```
/// use legwork::{maze::{Grid, Maze}, race::{Algorithm, Lane, LaneSettings}};
///
/// let maze: Maze = "S.#\n..G".parse()?;
/// let counters = Lane::new(LaneSettings::of(Algorithm::Bfs)).run(&Grid::new(&maze));
/// assert_eq!((counters.path_moves, counters.walk_steps), (Some(3), Some(5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Lane {
    guide: Guide,
    pose: Pose,
    leg: Leg,
    odometer: Odometer,
    /// Whether the driver is the one that the settings name, so that their limits apply to it.
    is_built_in: bool,
}

impl Lane {
    /// A lane for one of the built-in searches.
    pub fn new(settings: LaneSettings) -> Self {
        Self { is_built_in: true, ..Self::with_driver(settings, settings.driver(Inspection::Hidden)) }
    }

    /// A lane for any driver, under the walk rule, moves, heading and turn penalty of `settings`.
    pub fn with_driver(settings: LaneSettings, driver: Box<dyn Driver>) -> Self {
        let (pose, leg, odometer) = Default::default();
        Self { guide: Guide::new(settings, driver), pose, leg, odometer, is_built_in: false }
    }

    /// Runs on `grid` from start to end, or says why this search cannot run there.
    ///
    /// ```
    /// use legwork::{maze::Grid, race::{Algorithm, Lane, LaneSettings, Unsuitable}};
    ///
    /// let terrain = Grid::new(&"S9G".parse()?);
    /// assert_eq!(Lane::new(LaneSettings::of(Algorithm::Jps)).try_run(&terrain), Err(Unsuitable::JumpsOnTerrain));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_run(&mut self, grid: &Grid) -> Result<Counters, Unsuitable> {
        self.check(grid).map(|()| self.run(grid))
    }

    /// Runs on `grid` from start to end.
    ///
    /// # Panics
    /// Where [`Self::try_run`] gives an error, such as for JPS on terrain.
    pub fn run(&mut self, grid: &Grid) -> Counters {
        self.begin(grid, None);
        while !self.work(grid) {}
        self.counters(grid)
    }

    /// Forgets any earlier run and stands on the start of `grid`.
    ///
    /// # Panics
    /// Where [`Self::try_run`] gives an error.
    pub fn begin(&mut self, grid: &Grid, events: EventLog) {
        if let Err(reason) = self.check(grid) {
            panic!("{reason}");
        }
        self.pose = self.guide.begin(grid, events);
        self.leg = Leg::default();
        self.odometer = Odometer::default();
    }

    fn check(&self, grid: &Grid) -> Result<(), Unsuitable> {
        match self.guide.settings() {
            _ if !self.is_built_in => Ok(()),
            settings if grid.has_terrain() || grid.has_thin_walls() => settings.check_on(grid.layout()),
            // `check_on` reads every cell, which takes longer than a short search.
            settings => settings.check_for(grid.size()),
        }
    }

    /// Does a short slice of the run as fast as it can be done, and says whether the lane has ended.
    pub fn work(&mut self, grid: &Grid) -> bool {
        if self.guide.settings().walks() {
            for _ in 0..16 {
                self.step(grid, Cost::MAX, None, |_| {});
            }
        } else {
            self.guide.teleport(grid, 16_384);
        }
        self.guide.ending().is_some()
    }

    /// Expands one cell if the walker is on it, then walks on until the next stop or the clock time
    /// `until`. Says whether there is more to do by then.
    #[inline]
    pub fn step(&mut self, grid: &Grid, until: Cost, events: EventLog, on_step: impl FnMut(Cell)) -> bool {
        self.guide.direct(grid, self.pose, &mut self.leg, events);
        let walker = (&mut self.pose, &mut self.leg, &mut self.odometer);
        walk(grid, self.guide.settings().turn_penalty, walker, until, on_step);
        self.leg.is_walked() && self.guide.ending().is_none()
    }

    /// The counters now.
    pub fn counters(&self, grid: &Grid) -> Counters {
        self.guide.counters(grid, self.odometer)
    }

    /// The driver and how it ended.
    pub fn guide(&self) -> &Guide {
        &self.guide
    }

    /// Lets a second run take its legs from the first.
    pub(crate) fn leg_log(&mut self) -> &mut LegLog {
        &mut self.guide.log
    }

    /// Where the walker is.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The rest of the way to the next stop.
    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    /// What the walker has counted.
    pub fn odometer(&self) -> Odometer {
        self.odometer
    }
}
