//! Levels, medals and the rules of the play modes, with no window.
//!
//! A [`Level`] is a [`Scenario`](crate::race::Scenario) with a [`LevelInfo`]. Scores come from the same
//! lanes and motion model as everything else; this module only says what is asked and what it earns.

mod architect;
mod campaign;
mod level;
mod medal;
mod mode;
mod player;
mod sprint;
mod walls;

pub use architect::{Optimiser, Par, ParProgress};
pub use campaign::{Date, campaign, daily, daily_name, endless, mode_of_saved_name, saved_name};
pub use level::{Level, LevelError, LevelInfo};
pub use medal::{Medal, MedalScores, as_shown};
pub use mode::PlayMode;
pub use player::{KnownMap, PlayerInput, PlayerMove};
pub use sprint::{RoutePlan, SprintEntry};
pub use walls::{WallError, WallPlacement};
