//! A relaxed motion model, in which a mouse is slowed only by the corner behind it and the corner ahead.
//!
//! No route is slower in it than it really is, and most are hardly quicker. Its times depend on so little that they fit
//! in a small table.

use super::{
    Motion,
    approach::SLACK,
    curve::Curve,
    half_cell::half_step,
    manoeuvre::{Line, Manoeuvre, set_speeds},
    motion::Model,
};
use crate::maze::{Heading, Turn};

/// The most steps that are allowed for reaching top speed. A mouse that needs more gets a looser bound.
const LONGEST_RUN_UP: usize = 512;
/// The quickest link takes about this many ticks.
pub(super) const QUICKEST: u32 = 1024;
/// A slower link counts as this slow, which keeps the queue short.
const SLOWEST: f64 = 4096.0 * QUICKEST as f64;

/// Where a link begins or ends: at rest, halfway round a curve, or on a long straight at any speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Cruise,
    Stop,
    Curve(Curve),
}

impl Joint {
    /// The joints from which a row or a diagonal can begin.
    pub const BEFORE: [&[Self]; 2] = [
        &[Self::Cruise, Self::Stop, Self::Curve(Curve::Ss90), Self::Curve(Curve::Ds45)],
        &[Self::Cruise, Self::Curve(Curve::Sd45), Self::Curve(Curve::Dd90)],
    ];
    /// Those at which they can end.
    const AFTER: [&[Self]; 2] = [
        &[Self::Cruise, Self::Stop, Self::Curve(Curve::Ss90), Self::Curve(Curve::Sd45)],
        &[Self::Cruise, Self::Curve(Curve::Ds45), Self::Curve(Curve::Dd90)],
    ];

    /// Its place in [`Self::BEFORE`].
    pub fn index(self) -> usize {
        match self {
            Self::Cruise => 0,
            Self::Stop | Self::Curve(Curve::Sd45) => 1,
            Self::Curve(Curve::Ss90 | Curve::Dd90) => 2,
            Self::Curve(Curve::Ds45) => 3,
        }
    }

    fn table(self, is_diagonal: bool) -> usize {
        match self {
            Self::Curve(curve) => curve as usize,
            Self::Stop => 4,
            Self::Cruise => 5 + usize::from(is_diagonal),
        }
    }
}

/// The ways to a joint from each of [`Joint::BEFORE`], so many steps back along a line.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// Rounded down, and `u32::MAX` where there is no such link.
    pub ticks: [u32; 4],
    lengths: [f64; 4],
}

pub(super) struct RelaxedModel {
    pub motion: Motion,
    /// In seconds.
    pub tick: f64,
    pub quarter_turn: u32,
    /// With fewer ticks than this to go, a mouse may already be braking for the goal.
    pub braking: u32,
    brake: f64,
    links: [Vec<Links>; 7],
}

impl RelaxedModel {
    pub fn new(model: &Model) -> Self {
        let mut times: [Vec<[(f64, f64); 4]>; 7] = Default::default();
        for (line, is_diagonal) in [false, true].into_iter().enumerate() {
            let (drive, step) = (model.drive(is_diagonal), step_length(is_diagonal));
            let run_up = drive.speed.powi(2) / (2.0 * drive.accel.min(drive.brake) * step);
            let run_up = (run_up.ceil() as usize).clamp(1, LONGEST_RUN_UP);
            // A longer straight is cut into links with room to reach top speed at each end.
            let link = |from: Joint, steps: usize, to: Joint| match (from, to) {
                (Joint::Curve(curve), _) if curve != Curve::Ss90 && model.motion < Motion::Diagonal => None,
                (Joint::Cruise, _) if steps != run_up => None,
                (Joint::Curve(_) | Joint::Stop, Joint::Cruise) if steps <= run_up => None,
                (Joint::Curve(Curve::Ds45), Joint::Stop) => link(model, from, is_diagonal, steps, to),
                _ => link(model, from, is_diagonal, steps, to).filter(|_| steps > 0),
            };
            for &to in Joint::AFTER[line] {
                let from = |index: usize, steps| link(*Joint::BEFORE[line].get(index)?, steps, to);
                let all = |steps| [0, 1, 2, 3].map(|index| from(index, steps).unwrap_or((f64::INFINITY, 0.0)));
                times[to.table(is_diagonal)] = (0..=2 * run_up).map(all).collect();
            }
        }
        let quickest = times.iter().flatten().flatten().fold(f64::INFINITY, |least, link| least.min(link.0));
        let (tick, &Model { motion, straight, .. }) = (quickest / f64::from(QUICKEST), model);
        let ticks = |seconds: f64| if seconds.is_finite() { (seconds / tick).min(SLOWEST) as u32 } else { u32::MAX };
        let links = |row: [(f64, f64); 4]| Links { ticks: row.map(|it| ticks(it.0)), lengths: row.map(|it| it.1) };
        Self {
            motion,
            tick,
            quarter_turn: ticks(model.spin_seconds(Turn::RIGHT)),
            braking: (straight.speed / straight.brake / tick) as u32,
            brake: straight.brake,
            links: times.map(|table| table.into_iter().map(links).collect()),
        }
    }

    /// The links that end at `joint`, from no steps back to the most.
    #[inline]
    pub fn links_to(&self, joint: Joint, is_diagonal: bool) -> &[Links] {
        &self.links[joint.table(is_diagonal)]
    }

    /// The same links for a mouse that must be at rest `left` ticks after them. It is never faster than its brakes allow.
    pub fn near_goal(&self, links: &Links, left: u32) -> [u32; 4] {
        let left = f64::from(left) * self.tick;
        let braking = |length: f64| ((left * left + 2.0 * length / self.brake).sqrt() - left) / self.tick;
        std::array::from_fn(|index| links.ticks[index].max(braking(links.lengths[index]).min(SLOWEST) as u32))
    }
}

fn step_length(is_diagonal: bool) -> f64 {
    if is_diagonal { half_step(Heading::NorthEast) } else { 1.0 }
}

/// The least time from one joint to the next, and the length driven. `None` if their curves would overlap.
fn link(model: &Model, from: Joint, is_diagonal: bool, steps: usize, to: Joint) -> Option<(f64, f64)> {
    let taken = |joint| match joint {
        Joint::Curve(Curve::Ds45) if !is_diagonal => Curve::Ds45.reach() - 0.5,
        Joint::Curve(Curve::Sd45) if !is_diagonal => Curve::Sd45.reach() + 0.5,
        Joint::Curve(curve) => curve.reach(),
        Joint::Stop | Joint::Cruise => 0.0,
    };
    let straight = steps as f64 * step_length(is_diagonal) - taken(from) - taken(to);
    let line = if is_diagonal { Line::Diagonal(0) } else { Line::Straight(0) };
    // Beyond each end the joint goes on without end, so that the mouse passes there as fast as it may.
    let parts = |joint| match joint {
        Joint::Stop => [(line, 0.0), (line, 0.0)],
        Joint::Cruise => [(line, 1e18), (line, 0.0)],
        Joint::Curve(curve) => [1e18, curve.length() / 2.0].map(|length| (Line::Curve(curve, Turn::RIGHT), length)),
    };
    let ([before, first], [after, last]) = (parts(from), parts(to));
    let mut all = [before, first, (line, straight), last, after].map(|it| (Manoeuvre::along(it.0, it.1, model), 0));
    set_speeds(&mut all);
    (straight > -SLACK).then(|| (all[1..4].iter().map(|part| part.0.seconds()).sum(), first.1 + straight + last.1))
}
