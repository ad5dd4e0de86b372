//! Means, proportions and their 95% confidence intervals.

use std::ops::AddAssign;

/// The standard errors either side of an estimate that make a 95% interval.
const Z: f64 = 1.96;

/// A mean or a proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The estimate itself.
    pub value: f64,
    /// The low and high ends of its 95% confidence interval. The mean of one trial has none.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The share of `trials` that were `successes`, with its Wilson score interval.
    pub(super) fn proportion(successes: u64, trials: u64) -> Option<Self> {
        (trials > 0).then(|| {
            let (n, value) = (trials as f64, successes as f64 / trials as f64);
            let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
            let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
            // Rounding would otherwise leave these a hair off 0 and 1.
            let low = if successes == 0 { 0.0 } else { centre - reach };
            let high = if successes == trials { 1.0 } else { centre + reach };
            Self { value, interval: Some((low, high)) }
        })
    }

    /// Half the interval's width: for a mean, 1.96 standard errors.
    pub fn margin(self) -> Option<f64> {
        self.interval.map(|(low, high)| (high - low) / 2.0)
    }

    /// The same estimate in a unit `factor` times smaller.
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, interval: self.interval.map(|(low, high)| (low * factor, high * factor)) }
    }
}

/// Exact sums of whole numbers, which come out the same in whatever order they are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moments {
    count: u64,
    sum: u128,
    squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, sample: u64) {
        *self += Self { count: 1, sum: sample.into(), squares: u128::from(sample).pow(2) };
    }

    /// The mean, give or take 1.96 standard errors.
    pub fn mean(&self) -> Option<Estimate> {
        let count = u128::from(self.count);
        let (floor, excess) = (self.sum.checked_div(count)?, self.sum % count);
        // Squares about the mean's whole part are still exact, so nothing cancels in floating point.
        let about_floor = self.squares - floor * (self.sum + excess);
        let n = self.count as f64;
        let about_mean = about_floor as f64 - (excess * excess) as f64 / n;
        let (value, margin) = (self.sum as f64 / n, Z * (about_mean.max(0.0) / (n - 1.0) / n).sqrt());
        Some(Estimate { value, interval: (self.count > 1).then_some((value - margin, value + margin)) })
    }
}

impl AddAssign for Moments {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(samples: &[u64]) -> Option<Estimate> {
        let mut moments = Moments::default();
        samples.iter().for_each(|&sample| moments.add(sample));
        moments.mean()
    }

    #[test]
    fn a_mean_needs_one_sample_and_its_margin_two() {
        assert_eq!(mean(&[]), None);
        assert_eq!(mean(&[7]), Some(Estimate { value: 7.0, interval: None }));
        assert_eq!(mean(&[7, 7]).unwrap().margin(), Some(0.0));
    }

    #[test]
    fn a_small_spread_of_huge_samples_is_not_lost() {
        // Two samples 1 apart have a standard error of a half.
        let margin = mean(&[100_000_000_000, 100_000_000_001]).unwrap().margin().unwrap();
        assert!((margin - 0.98).abs() < 1e-4, "{margin}");
    }

    #[test]
    fn a_wilson_interval_ends_where_the_score_test_would_just_reject() {
        let (low, high) = Estimate::proportion(8, 10).unwrap().interval.unwrap();
        for end in [low, high] {
            assert!(((0.8 - end).abs() / (end * (1.0 - end) / 10.0).sqrt() - Z).abs() < 1e-12);
        }
        assert!(low < 0.8 && high > 0.8);
    }
}
