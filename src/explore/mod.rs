//! Explorers: walkers with no textbook search behind them, who know only what they have sensed.
//!
//! An [`Explorer`] is handed [`Knowledge`] and its pose, and answers with a [`Decision`]. It never
//! sees the maze: an [`Expedition`] does the sensing, and makes it a [`Driver`] for any lane.

mod best_first;
mod cheapest_planner;
mod dstar_lite;
mod expedition;
mod graph;
mod knowledge;
mod lazy_bucket_queue;
mod lookahead;
mod planned_path;
mod proposal;
mod scout;
mod shortest_path_dag;
mod sure_costs;
mod surveyor;
mod targets;
mod tremaux;
mod wall_follower;

pub use expedition::{Decision, Expedition, Explorer};
pub use knowledge::Knowledge;
pub use proposal::{Planner, Proposal};
pub use surveyor::Surveyor;
pub use wall_follower::Hand;

use crate::{
    maze::{Heading, TurnPenalty},
    search::Driver,
};

/// Nodes that a search works on before it lets a frame end: a millisecond or two.
const SLICE: u32 = 8_000;

/// An explorer that takes the unknown to be open, for a walker that begins facing `heading`.
pub fn scout(heading: Heading, penalty: TurnPenalty) -> Box<dyn Driver> {
    Box::new(Expedition::new(scout::Scout::new(penalty), heading, penalty))
}

/// A [`Surveyor`] that proves the cheapest path.
pub fn surveyor(heading: Heading, penalty: TurnPenalty) -> Box<dyn Driver> {
    Box::new(Expedition::new(
        Surveyor::new(cheapest_planner::CheapestPlanner::new(heading, penalty), penalty),
        heading,
        penalty,
    ))
}

/// Trémaux's rule, which crosses no passage more than twice.
pub fn tremaux(heading: Heading, penalty: TurnPenalty) -> Box<dyn Driver> {
    Box::new(Expedition::new(tremaux::Tremaux::default(), heading, penalty))
}

/// An explorer that keeps `hand` on the wall.
pub fn wall_follower(hand: Hand, heading: Heading, penalty: TurnPenalty) -> Box<dyn Driver> {
    Box::new(Expedition::new(wall_follower::WallFollower::new(hand), heading, penalty))
}
