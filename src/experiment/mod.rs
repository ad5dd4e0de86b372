//! Sweeps: the same searches on many random mazes, summed up with confidence intervals.
//!
//! A [`Sweep`] can be [run](Sweep::run) on all cores or as a resumable [job](Sweep::job). All its
//! sums are whole numbers, so both give the same [`Row`]s to the last bit.
//!
//! ```
//! use legwork::{experiment::{Measure, Sweep}, race::Course};
//!
//! let sweep = Sweep::new(Course::Colby.recipe(), &"0,1".parse()?, 20, Course::Colby.lanes())?;
//! let rows = sweep.run(|_| {});
//! let chance = |row: usize| rows[row].estimate(Measure::Solved).map(|chance| chance.value);
//! assert_eq!((rows.len(), chance(0), chance(5)), (6, Some(1.0), Some(0.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod densities;
mod job;
mod reachable;
mod row;
mod runner;
mod stats;
mod sweep;
mod worker;

pub use densities::{Densities, DensitiesError};
pub use job::{Progress, SweepJob};
pub use row::{Measure, Row};
pub(crate) use runner::Wanted;
pub use stats::Estimate;
pub use sweep::{Sweep, SweepError, TrialRun};

/// The density past which an endless grid of scattered obstacles has no way across: one minus the
/// site percolation threshold of the square lattice.
pub const THRESHOLD: f64 = 0.4073;
