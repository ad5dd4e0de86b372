//! The obstacle densities that a sweep visits.

use std::{fmt, str::FromStr};

use rustc_hash::FxHashSet;

use crate::maze::generate::Share;

/// Ranges count in billionths, so that the third step of 0.05 is the 0.15 that someone would type.
const GRAIN: f64 = 1e9;

/// Why some text is not a list of densities.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum DensitiesError {
    #[error("a range is written FROM:TO:STEP, as in 0:1:0.05")]
    MalformedRange,
    #[error("a density is a number from 0 to 1, such as 0.25, not {0:?}")]
    NotADensity(String),
    #[error("a range's STEP must be a number above 0")]
    NoStep,
    #[error("a range runs upward, so FROM cannot be above TO")]
    Backwards,
    #[error("that is past the limit of {} densities", Densities::MAX)]
    TooMany,
}

/// One or more different densities. Written `FROM:TO:STEP` with both ends included, or as a comma
/// list of densities and ranges; it prints as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Densities {
    values: Vec<Share>,
    written: String,
}

impl Densities {
    /// The most densities in one sweep.
    pub const MAX: usize = 10_001;

    /// `from`, each `step` after it, and `to`.
    pub fn range(from: Share, to: Share, step: f64) -> Result<Self, DensitiesError> {
        let [first, last, stride] = [from.value(), to.value(), step].map(|value| (value * GRAIN).round() as u64);
        if !(step > 0.0 && step.is_finite()) {
            return Err(DensitiesError::NoStep);
        }
        let span = last.checked_sub(first).ok_or(DensitiesError::Backwards)?;
        let steps = span.div_ceil(stride.max(1));
        if steps >= Self::MAX as u64 {
            return Err(DensitiesError::TooMany);
        }
        let value = |place: u64| Share::clamped((first + (place * stride.max(1)).min(span)) as f64 / GRAIN);
        Ok(Self {
            values: (0..=steps).map(value).collect(),
            written: format!("{}:{}:{step}", from.value(), to.value()),
        })
    }

    /// The densities in the order given.
    pub fn values(&self) -> &[Share] {
        &self.values
    }

    /// These densities and those of `finer` that lie between the lowest and highest of them.
    pub(crate) fn refined(&self, finer: &Self) -> Self {
        let is_inside =
            |extra: &&Share| self.values.iter().any(|own| own < *extra) && self.values.iter().any(|own| own > *extra);
        let extras = finer.values.iter().filter(is_inside).map(|&extra| Self::from(extra));
        // A list that is already at the limit has no need of more.
        Self::join([self.clone()].into_iter().chain(extras).map(Ok)).unwrap_or_else(|_| self.clone())
    }

    /// The densities of `parts` in order, each once.
    fn join(parts: impl Iterator<Item = Result<Self, DensitiesError>>) -> Result<Self, DensitiesError> {
        let (mut values, mut written, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for part in parts {
            let part = part?;
            values.extend(part.values.into_iter().filter(|density| seen.insert(density.value().to_bits())));
            written.push(part.written);
            if values.len() > Self::MAX {
                return Err(DensitiesError::TooMany);
            }
        }
        Ok(Self { values, written: written.join(",") })
    }
}

impl Default for Densities {
    /// From no obstacles to nothing else, in twentieths.
    fn default() -> Self {
        Self::range(Share::clamped(0.0), Share::clamped(1.0), 0.05).expect("a valid range")
    }
}

impl From<Share> for Densities {
    fn from(density: Share) -> Self {
        Self { values: vec![density], written: density.value().to_string() }
    }
}

impl FromStr for Densities {
    type Err = DensitiesError;

    fn from_str(text: &str) -> Result<Self, DensitiesError> {
        let density = |text: &str| text.parse::<Share>().map_err(|_| DensitiesError::NotADensity(text.trim().into()));
        Self::join(text.split(',').map(|part| match part.split(':').collect::<Vec<_>>()[..] {
            [one] => density(one).map(Self::from),
            [from, to, step] => {
                Self::range(density(from)?, density(to)?, step.trim().parse().map_err(|_| DensitiesError::NoStep)?)
            }
            _ => Err(DensitiesError::MalformedRange),
        }))
    }
}

impl fmt::Display for Densities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<f64> {
        text.parse::<Densities>().unwrap().values().iter().map(|density| density.value()).collect()
    }

    #[test]
    fn a_range_holds_both_ends_and_the_numbers_that_one_would_type() {
        assert_eq!(values("0:0.3:0.05"), [0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]);
        assert_eq!(values("0:1:0.3"), [0.0, 0.3, 0.6, 0.9, 1.0]);
        assert_eq!(values("0.2:0.2:0.1"), [0.2]);
        assert_eq!(values("0:1:1e300"), [0.0, 1.0]);
        assert_eq!(values("0:1:0.0001").len(), Densities::MAX);
    }

    #[test]
    fn a_list_keeps_its_order_and_drops_repeats() {
        assert_eq!(values("0.5, .1,0:0.2:0.1"), [0.5, 0.1, 0.0, 0.2]);
    }
}
