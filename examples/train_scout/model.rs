//! The network in training, which has more readouts than the finished one, and how it is improved.

use std::iter::zip;

use legwork::explore::{Hunch, Readout, Signs, Units};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// What a readout tells.
#[derive(Clone, Copy)]
pub enum Head {
    /// The moves left from a prospect, less its outlook.
    Critic,
    /// What the choice adds to the critic's opinion.
    Actor,
    /// What it would cost to find obstacles on this set of a prospect's sides, a bit for each.
    Luck(usize),
}

impl Head {
    const COUNT: usize = 2 + 16;

    fn index(self) -> usize {
        match self {
            Self::Critic => 0,
            Self::Actor => 1,
            Self::Luck(blocked) => 2 + blocked,
        }
    }
}

/// Weights, or an amount for each of them.
#[derive(Clone)]
pub struct Model {
    pub signs: Vec<Units>,
    heads: [Readout; Head::COUNT],
}

impl Model {
    pub fn zero() -> Self {
        Self { signs: vec![[0.0; _]; Signs::COUNT], heads: [Readout { weights: [[0.0; _]; 2] }; _] }
    }

    pub fn random() -> Self {
        let (mut model, mut dice) = (Self::zero(), Xoshiro256PlusPlus::seed_from_u64(1));
        model.rows().flatten().for_each(|weight| *weight = dice.random_range(-0.05..0.05));
        model
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Units> {
        self.signs.iter_mut().chain(self.heads.iter_mut().flat_map(|head| &mut head.weights))
    }

    pub fn read(&self, head: Head, units: &Units) -> f32 {
        self.heads[head.index()].of(units)
    }

    /// The critic and the actor as one readout.
    pub fn hunch(&self) -> Hunch {
        let [mut readout, actor] = [Head::Critic, Head::Actor].map(|head| self.heads[head.index()]);
        zip(&mut readout.weights, &actor.weights).for_each(|(sum, more)| add(sum, more));
        Hunch { signs: self.signs.clone(), readout }
    }

    /// Adds to `gradient` what would raise each of these heads by its amount, given these signs and their units.
    pub fn wish(&self, gradient: &mut Self, signs: &Signs, units: &Units, rises: &[(Head, f32)]) {
        let mut of_units: Units = [0.0; _];
        for &(head, rise) in rises {
            let [always, extra] = &self.heads[head.index()].weights;
            let [of_always, of_extra] = &mut gradient.heads[head.index()].weights;
            for (at, &unit) in units.iter().enumerate() {
                of_always[at] += rise * unit;
                of_extra[at] += rise * unit.max(0.0);
                of_units[at] += rise * (always[at] + extra[at] * f32::from(unit > 0.0));
            }
        }
        signs.numbers().for_each(|sign| add(&mut gradient.signs[sign], &of_units));
    }
}

fn add(sum: &mut Units, more: &Units) {
    zip(sum, more).for_each(|(sum, more)| *sum += more);
}

/// The Adam optimiser, with weight decay.
pub struct Adam {
    mean: Model,
    square: Model,
    steps: i32,
}

impl Adam {
    const KEPT_OF_MEAN: f32 = 0.8;
    const KEPT_OF_SQUARE: f32 = 0.995;
    const DECAY: f32 = 0.01;
    /// Gradients much below this come from rare signs, and are mostly noise.
    const FLOOR: f32 = 10.0;
    /// Keeps what decays for ever out of the subnormal numbers, which are slow.
    const TRICKLE: f32 = 1e-12;

    pub fn new() -> Self {
        Self { mean: Model::zero(), square: Model::zero(), steps: 0 }
    }

    /// Moves `model` along the sum of `gradients`, and clears them.
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], rate: f32) {
        let mut total = Model::zero();
        for gradient in gradients {
            zip(total.rows(), gradient.rows()).for_each(|(sum, row)| add(sum, &std::mem::replace(row, [0.0; _])));
        }
        self.steps += 1;
        let filled = 1.0 - Self::KEPT_OF_SQUARE.powi(self.steps);
        let averages = zip(self.mean.rows(), self.square.rows());
        for ((weights, slopes), (means, squares)) in zip(zip(model.rows(), total.rows()), averages) {
            for ((weight, &mut slope), (mean, square)) in zip(zip(weights, slopes), zip(means, squares)) {
                *mean += (1.0 - Self::KEPT_OF_MEAN) * (slope - *mean) + Self::TRICKLE;
                *square += (1.0 - Self::KEPT_OF_SQUARE) * (slope * slope - *square) + Self::TRICKLE;
                *weight += rate * (*mean / ((*square / filled).sqrt() + Self::FLOOR) - Self::DECAY * *weight);
            }
        }
    }
}
