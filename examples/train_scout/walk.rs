//! One walk through one maze, and what it teaches.

use legwork::{
    explore::{Expedition, Hunch, Judge, Prospects, Scout, Signs, Units},
    maze::{Cell, Grid, Heading, TurnPenalty, generate::Recipe},
    search::{Directive, Driver, Pose},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::model::{Head, Model};

/// A prospect that scores this many moves worse is tried e times less often.
const TEMPERATURE: f32 = 0.35;
/// Pulls the scores towards the true differences in moves, or the actor would soon stop trying things.
const CURIOSITY: f32 = 0.4;
/// How much of each later surprise is laid at a choice's door, for each choice between them.
const CRITIC_MEMORY: f32 = 0.8;
const ACTOR_MEMORY: f32 = 0.9;
/// The actor's gradients are faint beside the critic's, with which it shares the signs' rows.
const ACTOR_VOICE: f32 = 20.0;
/// Roughly what the outlook falls short by, so that the critic starts near the truth.
const SHORTFALL: f32 = 10.0;

/// A prospect as it was weighed.
#[derive(Clone)]
struct Weighed {
    signs: Signs,
    units: Units,
    walk: f32,
    /// The critic's moves to a goal by way of it, and the actor's score.
    value: f32,
    score: f32,
    chance: f32,
}

#[derive(Clone)]
struct Choice {
    options: Vec<Weighed>,
    taken: usize,
    /// The unsensed cell on each side of the one taken.
    doubts: [Option<Cell>; 4],
}

impl Choice {
    fn mean(&self, of: impl Fn(&Weighed) -> f32) -> f32 {
        self.options.iter().map(|option| option.chance * of(option)).sum()
    }
}

/// A judge who sometimes tries a prospect that looks worse, and notes the latest choice.
#[derive(Clone)]
struct Learner<'a> {
    model: &'a Model,
    dice: Xoshiro256PlusPlus,
    choice: Option<Choice>,
}

impl Judge for Learner<'_> {
    fn choose(&mut self, prospects: &Prospects) -> usize {
        let weigh = |prospect| {
            let signs = prospects.signs(prospect);
            let units = Hunch::units(&self.model.signs, &signs);
            let value = prospect.estimate() as f32 + SHORTFALL + self.model.read(Head::Critic, &units);
            let score = value + self.model.read(Head::Actor, &units);
            Weighed { signs, units, walk: prospect.walk as f32, value, score, chance: 0.0 }
        };
        let mut options: Vec<Weighed> = prospects.all().iter().map(weigh).collect();
        let best = options.iter().map(|option| option.score).fold(f32::MAX, f32::min);
        // The hopeless get no chance at all, and then cost no work.
        let odds = |option: &Weighed| (((best - option.score) / TEMPERATURE).exp() - 0.005).max(0.0);
        let total: f32 = options.iter().map(odds).sum();
        options.iter_mut().for_each(|option| option.chance = odds(option) / total);

        let mut roll: f32 = self.dice.random();
        let is_rolled = |option: &Weighed| {
            roll -= option.chance;
            roll < 0.0
        };
        let taken = options.iter().position(is_rolled).unwrap_or(0);
        let (known, cell) = (prospects.known(), prospects.all()[taken].cell);
        let doubts = options[taken].signs.sides.map(|side| {
            let beyond = known.hoped_exits(cell).has(side).then(|| known.step(cell, side));
            beyond.filter(|&beyond| !known.has_sensed(beyond) && !known.is_goal(beyond))
        });
        self.choice = Some(Choice { options, taken, doubts });
        taken
    }
}

/// Walks the maze, and adds what that teaches to `gradient`. An unsolvable maze teaches nothing.
pub fn learn_from(recipe: &Recipe, model: &Model, trains_actor: bool, gradient: &mut Model) {
    let grid = Grid::new(&recipe.generate().expect("it has two free cells"));
    let dice = Xoshiro256PlusPlus::seed_from_u64(recipe.seed.rotate_left(32));
    let Some((choices, last_moves)) = walk(&grid, Learner { model, dice, choice: None }) else { return };

    // Backwards from the goal: the moves left as the critic saw them at the next choice, and as later
    // choices corrected that for each learner.

    let (mut next_value, mut for_critic, mut for_actor) = (last_moves, last_moves, last_moves);
    for choice in choices.iter().rev() {
        let taken = &choice.options[choice.taken];
        let expected = taken.value - taken.walk;
        // Luck averages zero, so taking it out leaves the lesson and removes nine tenths of the noise.
        let surprises = surprises(&grid, choice.doubts, recipe.density.value() as f32);
        let luck: f32 = surprises.iter().map(|&(head, surprise)| surprise * model.read(head, &taken.units)).sum();
        let (critic_error, regret) = (for_critic - luck - expected, for_actor - luck - expected);

        let (mean_value, mean_score) = (choice.mean(|option| option.value), choice.mean(|option| option.score));
        let actor_rise = |option: &Weighed, is_taken: bool| {
            let foreseen = option.value - mean_value - CURIOSITY * (option.score - mean_score);
            let rise = (f32::from(is_taken) - option.chance) * regret + option.chance * foreseen;
            (Head::Actor, if trains_actor { ACTOR_VOICE * rise } else { 0.0 })
        };
        let mut rises = surprises;
        rises.iter_mut().for_each(|(_, surprise)| *surprise *= next_value - luck - expected);
        rises.extend([(Head::Critic, critic_error), actor_rise(taken, true)]);
        model.wish(gradient, &taken.signs, &taken.units, &rises);
        for (_, other) in choice.options.iter().enumerate().filter(|&(at, one)| at != choice.taken && one.chance > 0.0)
        {
            model.wish(gradient, &other.signs, &other.units, &[actor_rise(other, false)]);
        }
        next_value = mean_value;
        (for_critic, for_actor) = (mean_value + CRITIC_MEMORY * critic_error, mean_value + ACTOR_MEMORY * regret);
    }
}

/// The choices on the way to the goal, if it can be reached, and the moves after the last one's cell.
fn walk(grid: &Grid, learner: Learner) -> Option<(Vec<Choice>, f32)> {
    let (mut pose, penalty) = (Pose { cell: grid.start(), heading: Heading::North }, TurnPenalty::default());
    let mut expedition = Expedition::new(Scout::with_judge(learner, penalty), pose.heading, penalty);
    expedition.begin(grid, None);
    let (mut choices, mut last_moves) = (Vec::new(), 0.0);
    while !grid.is_goal(pose.cell) {
        let directive = expedition.advance(grid, pose, None);
        if let Some(choice) = expedition.explorer_mut().judge_mut().choice.take() {
            last_moves = -choice.options[choice.taken].walk;
            choices.push(choice);
        }
        match directive {
            Directive::Move(heading) => {
                pose = Pose { cell: grid.step(pose.cell, heading), heading };
                last_moves += 1.0;
            }
            Directive::Finish(_) => return None,
            Directive::Think | Directive::Visit(_) => {}
        }
    }
    Some((choices, last_moves))
}

/// For each set of the `doubts` that could have been obstacles: 1 if it was the one, less its chance.
fn surprises(grid: &Grid, doubts: [Option<Cell>; 4], density: f32) -> Vec<(Head, f32)> {
    let set = |holds: &dyn Fn(Cell) -> bool| (0..4).filter(|&at| doubts[at].is_some_and(holds)).map(|at| 1 << at).sum();
    let (doubtful, blocked): (usize, usize) = (set(&|_| true), set(&|cell| !grid.layout().is_free(grid.pos(cell))));
    let surprise = |some: usize| {
        let (shut, open) = (some.count_ones() as i32, (doubtful ^ some).count_ones() as i32);
        (Head::Luck(some), f32::from(some == blocked) - density.powi(shut) * (1.0 - density).powi(open))
    };
    (0..16).filter(|some| some & !doubtful == 0).map(surprise).collect()
}
