//! A* over (cell, heading) for the leg of least cost, and then of fewest turns.
//!
//! On terrain, legs that tie can differ in their number of steps. So the order of this search is part of the counters.

use std::{cmp::Reverse, collections::BinaryHeap, task::Poll};

use super::query::LegQuery;
use crate::{
    maze::{Cell, Cost, Heading, Headings, Moves, TurnPenalty, Turns},
    search::{Heuristic, Pose, TurnsAhead, sector},
};

/// States taken per call: about a millisecond.
const SLICE: u32 = 10_000;
/// How far a corridor is followed without queueing its cells.
const CORRIDOR: u32 = 8;

/// Cost, then eighths of a circle turned, as one number with five spare bits below.
type CostAndTurns = u128;

const fn effort(cost: Cost, eighths: u64) -> CostAndTurns {
    (cost.0 as u128) << 33 | (eighths as u128) << 5
}

const fn cost_of(effort: CostAndTurns) -> Cost {
    Cost((effort >> 33) as u64)
}

/// A state holds the leg's ceiling minus the effort to reach it, so higher is better. The ceiling rises with each leg,
/// so what earlier legs wrote needs no clearing. The spare bits hold the parent's heading and these flags.
const REACHED: u128 = 8;
const EXPANDED: u128 = 16;
const SPARE: u128 = 31;
/// Above the effort of any leg.
const CEILING_STEP: u128 = effort(Cost::MAX, 0) + effort(Cost(1), 0);

/// A key in the queue is f, then this flag for the stop's cell, then the heading and the cell. So among equal f the stop
/// comes last, once every equal way has reached it, and then by its last move in neighbour order.
const ARRIVES: u32 = 1 << 27;

/// What turning takes, for one set of moves and one penalty.
#[derive(Debug)]
struct Turning {
    between: [[CostAndTurns; 8]; 8],
    /// The least that a walker must yet turn, by [`sector`] and heading.
    at_least: [[CostAndTurns; 8]; 27],
}

impl Turning {
    fn new(moves: Moves, penalty: TurnPenalty) -> Self {
        let turn = |turns: Turns| effort(penalty.cost(turns), turns.eighths());
        Self {
            between: Heading::ALL.map(|from| Heading::ALL.map(|to| turn(from.turning_to(to)))),
            at_least: TurnsAhead::with(moves).0.map(|by_heading| by_heading.map(turn)),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct LegSearch {
    turning: Option<Box<Turning>>,
    ceiling: u128,
    /// Integers and not structs, so that they are allocated as zeroed pages, which cost nothing until used.
    states: Vec<u128>,
    /// Not empty exactly while a plan is under way.
    open: BinaryHeap<Reverse<u128>>,
    /// How many states have been taken for this leg.
    pub work: usize,
}

impl LegSearch {
    pub fn abandon(&mut self) {
        self.open.clear();
    }

    /// Works for one slice on a leg, and writes it last move first. `is_on_the_way` is given a pose and the cost of
    /// reaching it. It may refuse any that is on no cheapest way, which never changes the leg.
    pub fn plan(
        &mut self,
        query: &LegQuery,
        is_on_the_way: impl Fn(Pose, Cost) -> bool,
        backwards: &mut Vec<Heading>,
    ) -> Poll<()> {
        let turning = self.turning.take().unwrap_or_else(|| Box::new(Turning::new(query.moves, query.penalty)));
        let progress = match query.moves {
            Moves::Four => self.search::<4>(query, &turning, is_on_the_way, backwards),
            Moves::Eight => self.search::<8>(query, &turning, is_on_the_way, backwards),
        };
        self.turning = Some(turning);
        progress
    }

    fn search<const MOVES: usize>(
        &mut self,
        &LegQuery { grid, known, from, to, .. }: &LegQuery,
        turning: &Turning,
        is_on_the_way: impl Fn(Pose, Cost) -> bool,
        backwards: &mut Vec<Heading>,
    ) -> Poll<()> {
        let queued = |f: CostAndTurns, Pose { cell, heading }| {
            Reverse(f << 27 | u128::from((u32::from(cell == to) * ARRIVES) | (heading as u32) << 24 | cell.0))
        };
        if self.open.is_empty() {
            self.begin(known.len() * MOVES);
            self.states[from.cell.index() * MOVES + from.heading.index()] = self.ceiling | REACHED;
            self.open.push(queued(0, from));
        }
        let (states, _) = self.states.as_chunks_mut::<MOVES>();
        let (target, heuristic) = (grid.pos(to), if MOVES == 4 { Heuristic::Manhattan } else { Heuristic::Octile });
        for _ in 0..SLICE {
            self.work += 1;
            let bits = self.open.pop().expect("known moves join every two stops").0 as u32;
            let mut here = Pose { cell: Cell(bits & 0xFF_FFFF), heading: Heading::from_index(bits as usize >> 24) };
            if bits & ARRIVES != 0 {
                while here.cell != from.cell {
                    backwards.push(here.heading);
                    let parent = Heading::from_index(states[here.cell.index()][here.heading.index()] as usize);
                    here = Pose { cell: grid.step(here.cell, here.heading.opposite()), heading: parent };
                }
                self.abandon();
                return Poll::Ready(());
            }
            let state = states[here.cell.index()][here.heading.index()];
            if state & EXPANDED != 0 {
                continue;
            }
            states[here.cell.index()][here.heading.index()] |= EXPANDED;
            // Going straight back to the parent's cell is never part of a cheapest path.
            let onward = |pose: Pose| known[pose.cell.index()] & !Headings::only(pose.heading.opposite());
            for mut heading in if here.cell == from.cell { known[here.cell.index()] } else { onward(here) } {
                let (mut at, mut state) = (here, state & !SPARE);
                for run in 1.. {
                    let next = Pose { cell: grid.step(at.cell, heading), heading };
                    state -= turning.between[at.heading.index()][heading.index()];
                    state -= effort(grid.move_cost(next.cell, heading), 0);
                    if !is_on_the_way(next, cost_of(self.ceiling - state)) {
                        break;
                    }
                    let (mut ways, arrivals) = (onward(next), &mut states[next.cell.index()]);
                    // Drop this state if arriving with another heading and turning on the spot is cheaper.
                    let turns = &turning.between[heading.index()];
                    let is_dominated = (0..MOVES)
                        .fold(arrivals[heading.index() % MOVES] > state, |is_dominated, other| {
                            is_dominated | (arrivals[other] > (state + turns[other]) | SPARE)
                        });
                    if is_dominated | (ways.is_empty() & (next.cell != to)) {
                        break;
                    }
                    arrivals[heading.index() % MOVES] = state | REACHED | at.heading as u128;
                    if let (Some(only), true, ..CORRIDOR) = (ways.next(), ways.is_empty() & (next.cell != to), run) {
                        (at, heading) = (next, only);
                        continue;
                    }
                    let pos = grid.pos(next.cell);
                    let left = effort(heuristic.between(pos, target), 0);
                    let f = self.ceiling - state + left + turning.at_least[sector(pos, target)][heading.index()];
                    self.open.push(queued(f, next));
                    break;
                }
            }
        }
        Poll::Pending
    }

    /// Makes all of `states` states unreached.
    fn begin(&mut self, states: usize) {
        if self.states.len() != states || self.ceiling.checked_add(2 * CEILING_STEP).is_none() {
            (self.states, self.ceiling) = (vec![0; states], CEILING_STEP);
        }
        (self.ceiling, self.work) = (self.ceiling + CEILING_STEP, 0);
    }
}
