//! One steppable search loop, the frontiers that drive it, and its heuristics.

mod bidirectional;
mod driver;
mod engine;
mod frontier;
mod jump_point;
mod marks;
mod rules;
mod store;
mod totals;
mod tuned;

pub(crate) use bidirectional::Bidirectional;
pub use driver::{Directive, Driver, Ending, Event, EventLog, Observer, Pose, Reached, Silent, Tally, Waiting};
pub use engine::{Engine, Search};
pub(crate) use frontier::Calendar;
pub use frontier::{CircularQueue, Entry, Frontier, Heap, LinkedQueue, QueueKind, Slot, Stack, Structure};
pub(crate) use jump_point::JumpPointSearch;
pub use rules::{Heuristic, Marking, Priority, Rank, Rules, Ties, Weight};
pub use totals::PathTotals;
pub(crate) use tuned::{Order, Tuned};
