//! The motion model: how long straights and curves take. Lengths are in cells, times in seconds.

use std::f64::consts::SQRT_2;

use super::{Motion, Profile, curve::Curve};
use crate::maze::Turn;

/// The limits along a straight or a curve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub speed: f64,
    pub accel: f64,
    pub brake: f64,
    /// How much the square of the peak speed grows when a run from rest to rest gets one cell longer.
    pub rate: f64,
    /// Reciprocals, which spare the planner's innermost loop its divisions.
    per_accel: f64,
    per_brake: f64,
}

impl Drive {
    fn new(speed: f64, accel: f64, brake: f64) -> Self {
        Self {
            speed,
            accel,
            brake,
            rate: 2.0 * accel * brake / (accel + brake),
            per_accel: 1.0 / accel,
            per_brake: 1.0 / brake,
        }
    }

    /// How far it takes to stop.
    #[inline]
    pub fn braking_length(self, speed: f64) -> f64 {
        0.5 * speed * speed * self.per_brake
    }

    /// The run from rest to rest of which this stretch would be the middle part.
    #[inline]
    fn whole_length(self, from: f64, to: f64, length: f64) -> f64 {
        length.max(0.0) + 0.5 * from * from * self.per_accel + self.braking_length(to)
    }

    /// The highest speed on a stretch that is driven flat out.
    #[inline]
    pub fn peak(self, from: f64, to: f64, length: f64) -> f64 {
        (self.rate * self.whole_length(from, to, length)).sqrt().min(self.speed)
    }

    /// The least time over `length`, entered and left at these speeds.
    #[inline]
    pub fn seconds(self, from: f64, to: f64, length: f64) -> f64 {
        let whole = self.whole_length(from, to, length);
        let (peak, ramps) = ((self.rate * whole).sqrt(), self.per_accel + self.per_brake);
        let rest_to_rest = if peak < self.speed { peak * ramps } else { whole / self.speed + 0.5 * self.speed * ramps };
        rest_to_rest - from * self.per_accel - to * self.per_brake
    }

    /// The length driven and the speed, `time` into a stretch that is driven flat out.
    pub fn progress(self, from: f64, to: f64, length: f64, time: f64) -> (f64, f64) {
        let (peak, left) = (self.peak(from, to, length), (self.seconds(from, to, length) - time).max(0.0));
        let (rising, falling) = (from + self.accel * time, to + self.brake * left);
        if falling <= peak {
            return (length - left * (falling + to) / 2.0, falling);
        }
        let speed = rising.min(peak);
        (speed * time - (speed - from).powi(2) / (2.0 * self.accel), speed)
    }
}

/// A [`Profile`] in cells.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub motion: Motion,
    /// Metres to a cell.
    pub cell: f64,
    pub straight: Drive,
    pub diagonal: Drive,
    /// In the order of [`Curve::ALL`].
    curve_speeds: [f64; 4],
    /// How far it takes to stop from the fastest curve.
    pub curve_braking: f64,
    turn_time: f64,
    /// No move is shorter than this, nor quicker than `least_move_seconds`.
    least_move_length: f64,
    least_move_seconds: f64,
}

impl Model {
    pub fn new(profile: &Profile) -> Self {
        let Profile { motion, cell, speed, accel, turn_time, .. } = *profile;
        let lowered = |most: f64, to: Option<f64>| to.map_or(most, |to| to.min(most)) / cell;
        let straight = Drive::new(speed / cell, accel / cell, profile.brake.unwrap_or(accel) / cell);
        let diagonal_speed = lowered(speed, profile.diagonal_speed);
        let diagonal = match motion {
            Motion::Diagonal => Drive::new(diagonal_speed, lowered(accel, profile.diagonal_accel), straight.brake),
            Motion::Spin | Motion::Smooth => straight,
        };
        let curve_speeds = profile.curve_speeds().map(|speed| speed / cell);

        let [ss90, bends @ ..] = curve_speeds;
        let ways_across_a_cell = [
            (Motion::Spin, 1.0, straight.speed),
            (Motion::Smooth, Curve::Ss90.length(), ss90),
            (Motion::Diagonal, SQRT_2 / 2.0, diagonal.speed),
            (Motion::Diagonal, Curve::Sd45.length(), bends[0].max(bends[1])),
            (Motion::Diagonal, Curve::Dd90.length(), bends[2]),
        ];
        let ways = ways_across_a_cell.into_iter().filter(|&(needs, ..)| needs <= motion);
        let (least_move_length, least_move_seconds) = ways
            .fold((f64::MAX, f64::MAX), |least, (_, length, speed)| (least.0.min(length), least.1.min(length / speed)));
        let curve_braking = straight.braking_length(curve_speeds.into_iter().fold(0.0, f64::max));
        Self {
            motion,
            cell,
            straight,
            diagonal,
            curve_speeds,
            curve_braking,
            turn_time,
            least_move_length,
            least_move_seconds,
        }
    }

    #[inline]
    pub fn drive(&self, diagonal: bool) -> Drive {
        if diagonal { self.diagonal } else { self.straight }
    }

    pub fn drive_in(&self, curve: Curve) -> Drive {
        Drive { speed: self.curve_speeds[curve as usize], ..self.straight }
    }

    /// How long a turn on the spot takes.
    #[inline]
    pub fn spin_seconds(&self, turn: Turn) -> f64 {
        turn.amount().quarters() * self.turn_time
    }

    /// Two mice can stop at the same point at the same time, and would brake for it from the speeds `slow` and
    /// `fast`. This is the most time that the first loses to the second, wherever they go instead.
    #[inline]
    pub fn lag(&self, slow: f64, fast: f64) -> f64 {
        let top = self.straight.speed;
        ((top - slow).powi(2) / self.diagonal.rate - (top - fast).powi(2) / self.straight.rate) / top
    }

    /// A bound on the time in which a mouse at `speed` drives `length`, makes `moves` more and stops.
    #[inline]
    pub fn least_seconds(&self, speed: f64, length: f64, moves: f64) -> f64 {
        let in_one_run = self.straight.seconds(speed, 0.0, length + moves * self.least_move_length);
        in_one_run.max(length / self.straight.speed + moves * self.least_move_seconds)
    }
}
