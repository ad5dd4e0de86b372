//! Explorers: walkers with no textbook search behind them, who know only what they have sensed.
#![allow(missing_docs)]

use crate::{
    maze::{Heading, TurnPenalty},
    search::Driver,
};

pub enum Hand {
    Left,
    Right,
}

pub fn scout(_: Heading, _: TurnPenalty) -> Box<dyn Driver> {
    unimplemented!()
}

pub fn surveyor(_: Heading, _: TurnPenalty) -> Box<dyn Driver> {
    unimplemented!()
}

pub fn tremaux(_: Heading, _: TurnPenalty) -> Box<dyn Driver> {
    unimplemented!()
}

pub fn wall_follower(_: Hand, _: Heading, _: TurnPenalty) -> Box<dyn Driver> {
    unimplemented!()
}
