//! The built-in judge: a small network that has learned how far off the rule of thumb is.

use std::{fmt, iter::zip, sync::LazyLock};

use super::{Judge, Prospects, Signs};

/// A number for each hidden unit.
pub type Units = [f32; 64];

/// A stored weight is a whole number of these.
const GRAIN: f32 = 1.0 / 2048.0;

/// Turns the units into one number.
#[derive(Clone, Copy, Debug)]
pub struct Readout {
    /// The weight of each unit, and its extra weight while it is above zero.
    pub weights: [Units; 2],
}

impl Readout {
    /// The weighted sum. Its order is fixed, so it is the same on every platform.
    #[inline]
    pub fn of(&self, units: &Units) -> f32 {
        let [always, extra] = &self.weights;
        let mut lanes = [0.0; 16];
        for first in (0..units.len()).step_by(lanes.len()) {
            for (lane, at) in zip(&mut lanes, first..) {
                *lane += always[at] * units[at] + extra[at] * units[at].max(0.0);
            }
        }
        lanes.iter().sum()
    }
}

/// Corrects each prospect's estimate from its [`Signs`], and picks the lowest.
/// `examples/train_scout` makes one.
#[derive(Clone)]
pub struct Hunch {
    /// What each sign adds to the units.
    pub signs: Vec<Units>,
    /// Gives the correction.
    pub readout: Readout,
}

impl Hunch {
    /// The one that `scout` uses.
    pub fn built_in() -> &'static Self {
        static HUNCH: LazyLock<Hunch> =
            LazyLock::new(|| Hunch::from_bytes(include_bytes!("../../../assets/hunch.bin")));
        &HUNCH
    }

    fn from_bytes(bytes: &[u8; (2 + Signs::COUNT) * size_of::<Units>() / 2]) -> Self {
        let weights: Vec<f32> =
            bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) * GRAIN).collect();
        let rows = weights.as_chunks().0;
        Self { readout: Readout { weights: [rows[0], rows[1]] }, signs: rows[2..].to_vec() }
    }

    /// The readout's two rows and then each sign's, as little-endian 16-bit numbers.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.readout.weights.iter().chain(&self.signs).flatten();
        weights.flat_map(|weight| ((weight / GRAIN).round() as i16).to_le_bytes()).collect()
    }

    /// The sum of the `rows` that `signs` name.
    #[inline]
    pub fn units(rows: &[Units], signs: &Signs) -> Units {
        let mut units = [0.0; _];
        for sign in signs.numbers() {
            zip(&mut units, &rows[sign]).for_each(|(unit, weight)| *unit += weight);
        }
        units
    }
}

impl fmt::Debug for Hunch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hunch").finish_non_exhaustive()
    }
}

impl Judge for &Hunch {
    fn choose(&mut self, prospects: &Prospects) -> usize {
        if prospects.all().len() == 1 {
            return 0;
        }
        let correction = |prospect| self.readout.of(&Hunch::units(&self.signs, &prospects.signs(prospect)));
        let scores = prospects.all().iter().map(|prospect| prospect.estimate() + f64::from(correction(prospect)));
        scores.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
    }
}
