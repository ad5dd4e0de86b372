//! Lanes, each a driver and a walker, and the scenario that sets them on one maze.

mod counters;
pub mod file;
mod guide;
mod lane;
mod roster;
mod scenario;
mod settings;

pub use counters::Counters;
pub use guide::Guide;
pub use lane::Lane;
pub use roster::Insides;
pub use scenario::{Course, MazeSource, Scenario};
pub use settings::{Algorithm, LaneSettings, Unsuitable};
