//! The planner's estimates: bounds on the time of any route past a corner.

use std::sync::Arc;

use super::{
    approach::{ApproachId, Approaches},
    corners::{CornerKind, Crossing},
    curve::Curve,
    motion::Drive,
    relaxed::Joint,
    search_space::PlaceIndex,
    time_bounds::TimeBounds,
};
use crate::maze::Turn;

/// What orders a search.
#[derive(Clone)]
pub(super) enum Estimate {
    /// The fewest moves to a goal, each as quick as a move can be.
    Moves,
    /// The greater of that and these bounds.
    Bounds(Arc<TimeBounds>),
    /// The moves, without the corners that the bounds put beyond so many seconds.
    MovesWithin(Arc<TimeBounds>, f64),
}

/// A mouse at a stop, or at the end of a curve.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub node: PlaceIndex,
    pub kind: CornerKind,
    pub crossing: Crossing,
    pub time: f64,
    pub approach: ApproachId,
}

impl Estimate {
    /// The least time in which this mouse can end its route, if that takes at least so many more moves.
    #[inline]
    pub fn least_seconds(&self, mouse: Passing, moves: u32, approaches: &Approaches) -> f64 {
        let model = &approaches.model;
        // Moves count from the middle of a cell. A looser bound would still give the right route, but
        // priorities could then fall along a route, and corners would be left many times over.
        let (spin, to_middle) = match mouse.kind {
            CornerKind::Stop if moves > 0 => (model.spin_seconds(Turn::RIGHT), 0.0),
            CornerKind::Quarter => (0.0, -Curve::Ss90.reach()),
            CornerKind::Bend if !mouse.crossing.is_diagonal() => (0.0, 0.5 - Curve::Ds45.reach()),
            CornerKind::Stop | CornerKind::Bend => (0.0, 0.0),
        };
        let left = model.least_seconds(approaches.speed(mouse.approach), 0.0, (f64::from(moves) + to_middle).max(0.0));
        match self {
            Self::Bounds(bounds) => (mouse.time + spin + left).max(bounded(bounds, mouse, approaches)),
            Self::Moves | Self::MovesWithin(..) => mouse.time + spin + left,
        }
    }

    #[inline]
    pub fn rules_out(&self, mouse: Passing, approaches: &Approaches) -> bool {
        matches!(self, Self::MovesWithin(bounds, most) if bounded(bounds, mouse, approaches) > *most)
    }
}

fn bounded(bounds: &TimeBounds, mouse: Passing, approaches: &Approaches) -> f64 {
    let Passing { node, kind, crossing, time, approach } = mouse;
    let (speed, Drive { accel, brake, .. }) = (approaches.speed(approach), approaches.model.straight);
    // The bounds count from halfway round a curve, and `time` from its end.
    let past = |curve: Curve| {
        let (left, half) = (bounds.seconds(node, crossing, Joint::Curve(curve)), curve.length() / 2.0);
        let least_halfway = (speed * speed - 2.0 * accel * half).max(0.0).sqrt();
        match least_halfway > brake * left {
            // It cannot stop in that time unless it has braked already.
            true => approaches.seconds_to_stop_within(approach, brake * left * left / 2.0 - half),
            false => left - 2.0 * half / (least_halfway + speed),
        }
    };
    time + match kind {
        CornerKind::Stop => bounds.seconds(node, crossing, Joint::Stop),
        CornerKind::Quarter => past(Curve::Ss90),
        CornerKind::Bend if crossing.is_diagonal() => past(Curve::Sd45).min(past(Curve::Dd90)),
        CornerKind::Bend => past(Curve::Ds45),
    }
}
