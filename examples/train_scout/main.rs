//! Trains the scout's [`Hunch`](legwork::explore::Hunch) by walking mazes, and writes its weights.
//!
//! `cargo run --release --no-default-features --example train_scout -- MAZES FILE`
//!
//! The method is actor-critic. The critic learns the moves left from a prospect, and the actor learns
//! to favour the prospects from which walks turned out shorter than the critic expected.

mod model;
mod walk;

use anyhow::Context;
use legwork::maze::{
    Size,
    generate::{Recipe, Share},
};
use model::{Adam, Model};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

/// Far above the seeds of any maze that the manual reports on.
const FIRST_SEED: u64 = 1 << 62;
/// A step of learning is made from this many parts, of this many mazes. The parts are added up in
/// order, so the number of threads changes nothing.
const PARTS: u64 = 8;
const MAZES_PER_PART: u64 = 32;
/// It falls to zero as the training goes on.
const LEARNING_RATE: f32 = 0.005;
/// The actor waits for this many steps, until the critic is worth listening to.
const WARM_UP: u64 = 200;

fn main() -> anyhow::Result<()> {
    let [_, mazes, file] = &Vec::from_iter(std::env::args())[..] else { anyhow::bail!("give MAZES and FILE") };
    let steps = mazes.parse::<u64>().context("MAZES is not a number")?.div_ceil(PARTS * MAZES_PER_PART);
    let (mut model, mut adam) = (Model::random(), Adam::new());
    let mut parts = vec![Model::zero(); PARTS as usize];
    for step in 0..steps {
        parts.par_iter_mut().enumerate().with_max_len(1).for_each(|(part, gradient)| {
            let first = FIRST_SEED + (step * PARTS + part as u64) * MAZES_PER_PART;
            for seed in first..first + MAZES_PER_PART {
                walk::learn_from(&recipe(seed), &model, step >= WARM_UP, gradient);
            }
        });
        adam.step(&mut model, &mut parts, LEARNING_RATE * (1.0 - step as f32 / steps as f32));
        if (step + 1) % 1000 == 0 || step + 1 == steps {
            std::fs::write(file, model.hunch().to_bytes()).with_context(|| format!("cannot write {file}"))?;
            eprintln!("{}%", 100 * (step + 1) / steps);
        }
    }
    Ok(())
}

/// Mostly the maze of the manual's table, and otherwise one like the default.
fn recipe(seed: u64) -> Recipe {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let (size, density) = if dice.random_bool(0.65) {
        (Size::clamped(100, 100), 0.3)
    } else {
        (Size::clamped(dice.random_range(10..60), dice.random_range(10..60)), dice.random_range(0.05..0.35))
    };
    Recipe { size, density: Share::clamped(density), seed, ..Recipe::default() }
}
