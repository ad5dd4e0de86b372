//! The part of a lane that decides: it asks the driver where to go, and plans the leg there.

use super::LaneSettings;
use crate::{
    maze::Grid,
    search::{Directive, Driver, Ending, EventLog, Pose, Reached},
    walk::{Leg, LegLog, Navigator},
};

/// A driver with the navigator that turns its stops into legs.
#[derive(Clone)]
pub struct Guide {
    settings: LaneSettings,
    driver: Box<dyn Driver>,
    navigator: Navigator,
    pub(super) log: LegLog,
    /// The stop whose leg is still being planned.
    planning: Option<Reached>,
    ending: Option<Ending>,
}

impl Guide {
    /// Puts `driver` under the walk rule, moves, heading and turn penalty of `settings`.
    pub fn new(settings: LaneSettings, driver: Box<dyn Driver>) -> Self {
        let navigator = Navigator::new(settings.walk_rule(), settings.moves, settings.turn_penalty);
        Self { settings, driver, navigator, log: LegLog::default(), planning: None, ending: None }
    }

    /// Forgets any earlier run, and gives the pose that the walker begins in.
    pub fn begin(&mut self, grid: &Grid, events: EventLog) -> Pose {
        self.driver.begin(grid, events);
        self.navigator.begin(grid);
        (self.planning, self.ending) = (None, None);
        Pose { cell: grid.start(), heading: self.settings.heading }
    }

    /// If the walker has arrived, expands the cell that it stands on and writes its next leg. A long
    /// decision leaves the leg empty, and goes on at the next call.
    #[inline]
    pub fn direct(&mut self, grid: &Grid, pose: Pose, leg: &mut Leg, events: EventLog) {
        if !leg.is_walked() || self.ending.is_some() {
            return;
        }
        match self.planning.take().map_or_else(|| self.driver.advance(grid, pose, events), Directive::Visit) {
            Directive::Visit(stop) => {
                let is_planned = self.log.fill(leg, |leg| self.navigator.plan(grid, pose, stop, leg));
                self.planning = (!is_planned).then_some(stop);
            }
            Directive::Move(heading) => leg.set_move(heading),
            Directive::Think => {}
            Directive::Finish(ending) => self.ending = Some(ending),
        }
    }

    /// Expands up to `limit` cells of a lane that has no walker and no listener.
    pub(super) fn teleport(&mut self, grid: &Grid, limit: u32) {
        self.ending = self.ending.or_else(|| self.driver.teleport(grid, limit));
    }

    /// The lane's settings.
    #[inline]
    pub fn settings(&self) -> &LaneSettings {
        &self.settings
    }

    /// The driver, to look inside.
    pub fn driver(&self) -> &dyn Driver {
        self.driver.as_ref()
    }

    /// How the lane ended, once it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}
