//! Picks the fastest store that give exactly the textbook order on each maze.

use super::{
    Calendar, CircularQueue, Directive, Driver, Ending, Engine, Entry, EventLog, Frontier, Heap, Heuristic, Marking,
    Pose, Priority, Rules, Search, Stack, Tally, Ties, Weight,
    frontier::Shelves,
    store::{Contours, Ledger, Ripples, Usual},
};
use crate::maze::{Cell, Cost, Grid, Moves, Tile, Turn};

/// The order that a search takes its frontier in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    NewestFirst,
    OldestFirst,
    Ranked(Ties),
}

/// A search that nobody looks inside. It has one driver for usual mazes and one for the rest.
#[derive(Clone)]
pub(crate) struct Tuned {
    order: Order,
    rules: Rules,
    is_usual: bool,
    driver: Box<dyn Driver>,
}

impl Tuned {
    pub fn new(order: Order, rules: Rules) -> Self {
        Self { order, rules, is_usual: true, driver: fastest(order, rules, true) }
    }
}

/// The fastest driver for `rules`, on a maze that is usual or on any.
fn fastest(order: Order, rules: Rules, is_usual_maze: bool) -> Box<dyn Driver> {
    fn usual<F: Frontier + Default, const MOVES: u8, const TURNS: bool>(rules: Rules) -> Box<dyn Driver> {
        Box::new(Engine::over(Ledger::<F, Usual<MOVES, TURNS>>::new(F::default(), rules)))
    }
    let is_usual = is_usual_maze && rules.marking == Marking::Discovery;
    let is_plain_astar =
        rules.priority == Priority::Total(Weight::default()) && rules.heuristic == Heuristic::best_for(rules.moves);
    match (order, rules.moves) {
        (Order::NewestFirst, Moves::Four) if is_usual => usual::<Stack, 4, false>(rules),
        (Order::NewestFirst, _) => Box::new(Search::new(Stack::default(), rules)),
        (Order::OldestFirst, Moves::Four) if is_usual => Box::new(Engine::over(Ripples::default())),
        (Order::OldestFirst, Moves::Eight) if is_usual => usual::<CircularQueue<Entry>, 8, false>(rules),
        (Order::OldestFirst, _) => Box::new(Search::new(CircularQueue::default(), rules)),
        (Order::Ranked(Ties::Newest), moves) => match (is_usual && is_plain_astar, moves, rules.turn_penalty.is_on()) {
            (true, Moves::Four, false) => Box::new(Engine::over(Contours::default())),
            (true, Moves::Four, true) if suits_shelves(&rules, 1) => usual::<Shelves, 4, true>(rules),
            (true, Moves::Four, true) => usual::<Calendar, 4, true>(rules),
            (true, Moves::Eight, false) => usual::<Calendar, 8, false>(rules),
            _ if suits_shelves(&rules, Tile::MAX_COST) => Box::new(Search::new(Shelves::default(), rules)),
            _ => Box::new(Search::new(Calendar::default(), rules)),
        },
        (Order::Ranked(ties), _) => Box::new(Search::new(Heap::new(ties), rules)),
    }
}

/// Whether f moves in half moves, never falls, and stays within reach of the shelves.
fn suits_shelves(rules: &Rules, dearest_entry: u8) -> bool {
    let (half, turning) = (Cost(Cost::MOVE.0 / 2), |turn: Turn| rules.turn_penalty.cost(turn.amount()));
    rules.moves == Moves::Four
        && rules.priority == Priority::Total(Weight::default())
        && matches!(rules.heuristic, Heuristic::Manhattan | Heuristic::Chebyshev | Heuristic::Zero)
        && turning(Turn::LEFT).0.is_multiple_of(half.0)
        && Shelves::suit(half, Cost::MOVE * u64::from(dearest_entry + 1) + turning(Turn::ABOUT))
}

impl Driver for Tuned {
    fn begin(&mut self, grid: &Grid, events: EventLog) {
        let is_usual = grid.goals().len() == 1 && !(grid.has_terrain() && matches!(self.order, Order::Ranked(_)));
        if is_usual != self.is_usual {
            (self.is_usual, self.driver) = (is_usual, fastest(self.order, self.rules, is_usual));
        }
        self.driver.begin(grid, events);
    }

    fn advance(&mut self, grid: &Grid, pose: Pose, events: EventLog) -> Directive {
        self.driver.advance(grid, pose, events)
    }

    fn teleport(&mut self, grid: &Grid, limit: u32) -> Option<Ending> {
        self.driver.teleport(grid, limit)
    }

    fn tally(&self) -> Tally {
        self.driver.tally()
    }

    fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        self.driver.path(grid)
    }
}
