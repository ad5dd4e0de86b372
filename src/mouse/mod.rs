//! Micromouse in seconds: a motion model, the exact fastest route under it, and a host for solvers
//! written for the mms simulator.
//!
//! ```
//! use legwork::mouse::{Plans, Preset};
//!
//! let plans = Plans::new(&"SG".parse()?, &Preset::Beginner.profile())?.expect("the goal can be reached");
//! assert!((plans.fastest.seconds() - 0.8399).abs() < 1e-4);
//! assert_eq!(plans.fastest.at(0.0).speed, 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod approach;
mod attempt;
mod contest;
mod corners;
mod curve;
mod estimate;
mod fastest_planner;
mod half_cell;
mod labels;
mod manoeuvre;
pub mod mms;
mod motion;
mod notation;
mod planner;
mod plans;
mod profile;
mod relaxed;
mod route;
mod route_planner;
mod rules;
mod search_space;
mod sure_route;
mod ties;
mod time_bounds;
mod work_queue;

pub use attempt::{Attempt, Phase};
pub use contest::Contest;
pub use manoeuvre::Moment;
pub use notation::{Move, moves_as_text};
pub use plans::{PlanError, Planning, Plans};
pub use profile::{Motion, Preset, Profile, ProfileError};
pub use route::Route;
pub use rules::{RuleSet, Rules};
