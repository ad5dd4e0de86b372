//! One steppable search loop, the frontiers that drive it, and its heuristics.

mod driver;
mod engine;
mod frontier;
mod marks;
mod rules;

pub use driver::{Directive, Driver, Ending, Event, EventLog, Observer, Pose, Reached, Silent, Tally, Waiting};
pub use engine::Search;
pub use frontier::{CircularQueue, Entry, Frontier, Heap, LinkedQueue, QueueKind, Slot, Stack, Structure};
pub use rules::{Heuristic, Marking, Priority, Rank, Rules, Ties, Weight};
