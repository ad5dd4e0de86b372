//! What the planner must remember about how a mouse came out of a curve.
//!
//! A time and a speed are not enough: what comes next may make the mouse brake in the curve, or before it. So an
//! *approach* answers, for each point within braking distance ahead: if the mouse had to stop there, from what speed
//! would it brake? Stopping one cell further on takes one over that speed longer, which gives every time that is needed.
//!
//! Few approaches differ, however large the maze. Each is stored once, and each sum about them is done once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    curve::Curve,
    motion::{Drive, Model},
};

/// Lengths below this, in cells, are rounding.
pub(super) const SLACK: f64 = 1e-9;
/// The tables of sums start afresh at this size, which only a very sluggish mouse reaches.
const MAX_REMEMBERED: usize = 1 << 20;

/// A range of stopping points, over which the square of the speed to brake from changes evenly.
#[derive(Clone, Copy, Debug)]
struct Span {
    length: f64,
    from: f64,
    to: f64,
}

impl Span {
    fn seconds(self) -> f64 {
        2.0 * self.length / (self.from + self.to)
    }

    /// Its first `length`, and the rest.
    fn split(self, length: f64) -> (Self, Self) {
        let share = (length / self.length).min(1.0);
        let speed = (self.from.powi(2) * (1.0 - share) + self.to.powi(2) * share).sqrt();
        (Self { length, to: speed, ..self }, Self { length: self.length - length, from: speed, ..self })
    }
}

/// The spans up to `length`, and those after it.
fn split(spans: &[Span], mut length: f64) -> (Vec<Span>, Vec<Span>) {
    let mut parts = (Vec::new(), Vec::new());
    for &span in spans {
        if length < SLACK {
            parts.1.push(span);
        } else if span.length < length + SLACK {
            parts.0.push(span);
        } else {
            let (near, far) = span.split(length);
            parts.0.push(near);
            parts.1.push(far);
        }
        length -= span.length;
    }
    parts
}

/// Adds a span, as part of the last one if it only continues that.
fn push(spans: &mut Vec<Span>, span: Span) {
    let slope = |span: &Span| (span.to.powi(2) - span.from.powi(2)) / span.length;
    let is_near = |one: f64, other: f64| (one - other).abs() <= 1e-12 * one.abs();
    match spans.last_mut() {
        _ if span.length < SLACK => {}
        Some(last) if is_near(last.to, span.from) && is_near(slope(last), slope(&span)) => {
            (last.length, last.to) = (last.length + span.length, span.to);
        }
        _ => spans.push(span),
    }
}

fn seconds(spans: &[Span]) -> f64 {
    spans.iter().map(|span| span.seconds()).sum()
}

/// A mouse's speed, and the spans from where it is to where it would stop if it braked now.
#[derive(Clone, Debug, Default)]
struct Approach {
    speed: f64,
    spans: Vec<Span>,
}

impl Approach {
    /// The time that it would lose if it had to stop where it is.
    fn seconds_to_stop_here(&self, brake: f64) -> f64 {
        self.speed / brake - seconds(&self.spans)
    }

    /// Drives `length` flat out, and gives how much later than before it can now stop where it is.
    fn drive(&mut self, drive: Drive, length: f64) -> f64 {
        if self.speed > drive.speed {
            *self = Self { speed: drive.speed, spans: split(&self.spans, drive.braking_length(drive.speed)).0 };
        }
        let (from, to) = (self.speed, (self.speed.powi(2) + 2.0 * drive.accel * length).sqrt().min(drive.speed));
        let gained = to * to - from * from;
        push(&mut self.spans, Span { length: gained / drive.rate, from, to });
        push(&mut self.spans, Span { length: length - gained / (2.0 * drive.accel), from: to, to });
        let (passed, spans) = split(&self.spans, length);
        *self = Self { speed: to, spans };
        seconds(&passed)
    }

    /// Its spans, and then those of speeding up without end.
    fn on_open_ground(&self, rate: f64, top: f64) -> impl Iterator<Item = Span> {
        let rising = Span { length: (top * top - self.speed.powi(2)) / rate, from: self.speed, to: top };
        self.spans.iter().copied().chain([rising, Span { length: f64::INFINITY, from: top, to: top }])
    }

    /// For each range of stopping points, the most time that this mouse loses to `other`, if both pass here at the same
    /// time. Within its braking distance no range is longer than `longest`.
    fn compare(&self, other: &Self, model: &Model, longest: f64, mut note: impl FnMut(Range<f64>, f64)) {
        let Drive { speed: top, brake, rate, .. } = model.straight;
        let is_slower = self.speed < other.speed * (1.0 - 1e-12);
        let mut room = if is_slower { f64::INFINITY } else { model.straight.braking_length(other.speed) };
        let (mut own, mut others) = (self.on_open_ground(model.diagonal.rate, top), other.on_open_ground(rate, top));
        let mut behind = self.seconds_to_stop_here(brake) - other.seconds_to_stop_here(brake);
        let (mut gone, braking, mut pair) =
            (0.0, model.straight.braking_length(self.speed), (own.next(), others.next()));
        note(0.0..0.0, behind);
        while let (Some(one), Some(two)) = pair {
            let length = one.length.min(two.length).min(room).min(if gone < braking { longest } else { f64::INFINITY });
            if room < SLACK || length.is_infinite() {
                break;
            }
            if length > 0.0 {
                let ((one, one_left), (two, two_left)) = (one.split(length), two.split(length));
                // It stops falling behind where the two speeds cross.
                let (first, last) = (two.from.powi(2) - one.from.powi(2), two.to.powi(2) - one.to.powi(2));
                let mut most = behind;
                if first > 0.0 && last < 0.0 {
                    let crossing = length * first / (first - last);
                    most = most.max(behind + one.split(crossing).0.seconds() - two.split(crossing).0.seconds());
                }
                behind += one.seconds() - two.seconds();
                note(gone..gone + length, most.max(behind));
                (gone, room, pair) = (gone + length, room - length, (Some(one_left), Some(two_left)));
            }
            let is_left = |span: &Span| span.length >= SLACK;
            pair = (pair.0.filter(is_left).or_else(|| own.next()), pair.1.filter(is_left).or_else(|| others.next()));
        }
    }
}

/// Names an approach in [`Approaches`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ApproachId(pub u32);

impl ApproachId {
    pub const AT_REST: Self = Self(0);
}

/// Every approach that a mouse has needed so far.
#[derive(Clone)]
pub(super) struct Approaches {
    pub model: Model,
    /// Grows with the time that its sums have taken.
    pub effort: u64,
    /// Roughly, its memory.
    pub bytes: usize,
    all: Vec<Approach>,
    ids: FxHashMap<Box<[u64]>, ApproachId>,
    turns: FxHashMap<(ApproachId, Curve, u64), (ApproachId, f64)>,
    lags: FxHashMap<(ApproachId, ApproachId), f64>,
}

impl Approaches {
    pub fn new(model: Model) -> Self {
        let (ids, turns, lags) = Default::default();
        Self { model, effort: 0, bytes: 0, all: vec![Approach::default()], ids, turns, lags }
    }

    #[inline]
    pub fn speed(&self, id: ApproachId) -> f64 {
        self.all[id.0 as usize].speed
    }

    /// The time to stop at a point that is too near to brake for from here.
    pub fn seconds_to_stop_within(&self, id: ApproachId, mut length: f64) -> f64 {
        let approach = &self.all[id.0 as usize];
        let mut time = approach.seconds_to_stop_here(self.model.straight.brake);
        for span in &approach.spans {
            time += span.split(length.clamp(0.0, span.length)).0.seconds();
            length -= span.length;
        }
        time
    }

    /// The approach after a straight of `length` and a curve, and how much later the mouse is there.
    #[inline]
    pub fn turn(&mut self, id: ApproachId, length: f64, curve: Curve) -> (ApproachId, f64) {
        // Straights differ by a seventh of a cell or more.
        let key = (id, curve, (length * 64.0 + 0.5) as u64);
        self.turns.get(&key).copied().unwrap_or_else(|| {
            let turn = self.work_out_turn(id, length.max(0.0), curve);
            remember(&mut self.turns, key, turn)
        })
    }

    fn work_out_turn(&mut self, id: ApproachId, length: f64, curve: Curve) -> (ApproachId, f64) {
        let (mut approach, model) = (self.all[id.0 as usize].clone(), &self.model);
        self.effort += 4;
        let mut time = approach.seconds_to_stop_here(model.straight.brake);
        time += approach.drive(model.drive(curve.leaves_diagonal()), length);
        time += approach.drive(model.drive_in(curve), curve.length());
        time -= approach.seconds_to_stop_here(model.straight.brake);

        let figures = approach.spans.iter().flat_map(|span| [span.length, span.from, span.to]).chain([approach.speed]);
        // To twelve digits, so that rounding seldom makes two of one.
        let key = figures.map(|figure| (figure.to_bits() + (1 << 11)) >> 12).collect();
        let id = *self.ids.entry(key).or_insert_with(|| {
            approach.spans.shrink_to_fit();
            self.bytes += (8 + 2 * approach.spans.len()) * size_of::<Span>();
            self.all.push(approach);
            ApproachId(self.all.len() as u32 - 1)
        });
        (id, time)
    }

    /// The most time that `one` can lose to `other` from here on.
    #[inline]
    pub fn lag(&mut self, one: ApproachId, other: ApproachId) -> f64 {
        if one == other {
            return 0.0;
        }
        self.lags.get(&(one, other)).copied().unwrap_or_else(|| {
            self.effort += 1;
            let (approach, rival, mut most) = (&self.all[one.0 as usize], &self.all[other.0 as usize], f64::MIN);
            approach.compare(rival, &self.model, f64::INFINITY, |_, lag| most = most.max(lag));
            remember(&mut self.lags, (one, other), most)
        })
    }

    /// When `one` can lose more than `lead` to `other`. What comes next limits the speed here, and there is a bit for
    /// each of 64 ranges of that speed's braking distance.
    pub fn where_behind(&mut self, one: ApproachId, other: ApproachId, lead: f64) -> u64 {
        if one == other {
            return if lead < 0.0 { u64::MAX } else { 0 };
        }
        let (one, other, range) =
            (&self.all[one.0 as usize], &self.all[other.0 as usize], self.model.curve_braking / 64.0);
        self.effort += 2;
        // Beyond its braking distance a mouse passes here flat out, so all such distances are alike.
        let (end, bit) = (self.model.straight.braking_length(one.speed.min(other.speed)) - 1e-6, |length: f64| {
            ((length / range) as u32).min(63)
        });
        let mut bits = 0;
        one.compare(other, &self.model, 4.0 * range, |lengths, lag| {
            if lag > lead {
                let last = if lengths.end < end { bit(lengths.end) } else { 63 };
                bits |= u64::MAX << bit(lengths.start.min(end)) & u64::MAX >> (63 - last);
            }
        });
        bits
    }
}

fn remember<K: Eq + std::hash::Hash, V: Copy>(table: &mut FxHashMap<K, V>, key: K, value: V) -> V {
    if table.len() >= MAX_REMEMBERED {
        table.clear();
    }
    table.insert(key, value);
    value
}
