//! What is known around a prospect, as a set of numbered facts.
//!
//! The built-in [`Hunch`](super::Hunch) has a row for each, so any change here means training it again.

use super::{Prospect, Prospects};
use crate::{
    explore::knowledge::{moves_between, straight_line},
    maze::{Cost, Heading, Pos},
};

/// Every cell within this many moves gives a sign.
const RADIUS: i32 = 5;
const AROUND: usize = (2 * RADIUS * (RADIUS + 1)) as usize;
/// How a cell's detour compares with the prospect's, in pairs of moves from two fewer to three more.
const DETOURS: usize = 6;
/// Those for a cell that is unsensed, sensed or stood on; and an obstacle.
const LOOKS: usize = 3 * DETOURS + 1;
/// Unsensed with the same detour, as most cells are. Leaving these out halves the work.
const BLANK: usize = 2;
const GAUGES: usize = 18;
const READINGS: usize = 28;
/// How far the hoped route is followed: at least, and at most.
const ROUTE_MOVES: (usize, usize) = (5, 30);

/// Facts about a prospect, turned and mirrored so that the goal lies ahead and a little to one side.
#[derive(Clone, Debug)]
pub struct Signs {
    numbers: [u16; AROUND + GAUGES],
    len: usize,
    /// The headings that count as ahead, to that side, behind and to the other side.
    pub sides: [Heading; 4],
}

impl Signs {
    /// How many different signs there are.
    pub const COUNT: usize = AROUND * LOOKS + GAUGES * READINGS;

    /// The signs that are present, each below [`Self::COUNT`].
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.len].iter().map(|&number| number.into())
    }

    pub(super) fn read(prospects: &Prospects, prospect: &Prospect) -> Self {
        let (pos, goal) = (prospects.known().size().pos(prospect.cell), prospects.outlook.goal);
        let vertical = if goal.row < pos.row { Heading::North } else { Heading::South };
        let horizontal = if goal.col < pos.col { Heading::West } else { Heading::East };
        let (rows, cols) = pos.gap(goal);
        let (ahead, aside) = if cols > rows { (horizontal, vertical) } else { (vertical, horizontal) };
        let sides = [ahead, aside, ahead.opposite(), aside.opposite()];
        let mut signs = Self { numbers: [0; _], len: 0, sides };
        signs.look_around(prospects, pos);
        for (gauge, reading) in gauges(prospects, prospect, sides).into_iter().enumerate() {
            signs.numbers[signs.len] = (AROUND * LOOKS + gauge * READINGS + reading.min(READINGS - 1)) as u16;
            signs.len += 1;
        }
        signs
    }

    fn look_around(&mut self, prospects: &Prospects, centre: Pos) {
        let (known, size) = (prospects.known(), prospects.known().size());
        let here = size.pos(prospects.here);
        let (own_detour, mut first_look) = (detour(prospects, here, centre), 0);
        for ahead in -RADIUS..=RADIUS {
            let (middle, reach) = (centre.leap(self.sides[0], ahead as u32), RADIUS - ahead.abs());
            for aside in (-reach..=reach).filter(|&aside| (ahead, aside) != (0, 0)) {
                let pos = middle.leap(self.sides[1], aside as u32);
                let look = if size.contains(pos) && !known.hoped_exits(size.cell(pos)).is_empty() {
                    let cell = size.cell(pos);
                    let seen = usize::from(known.has_sensed(cell)) + usize::from(known.has_stood_on(cell));
                    seen * DETOURS + (((detour(prospects, here, pos) - own_detour) >> 1).clamp(-2, 3) + 2) as usize
                } else {
                    LOOKS - 1
                };
                self.numbers[self.len] = (first_look + look) as u16;
                self.len += usize::from(look != BLANK);
                first_look += LOOKS;
            }
        }
    }
}

/// The moves that known obstacles add to the way from `pos` to the goal, as far as the field can tell.
#[inline]
fn detour(prospects: &Prospects, here: Pos, pos: Pos) -> i32 {
    let outlook = &prospects.outlook;
    let hoped = outlook.field.cost(outlook.lattice.first_node(outlook.known.size().cell(pos)));
    let limit = prospects.horizon.saturating_sub(Cost::MOVE * moves_between(here, pos).into());
    (hoped.min(limit).0 / Cost::MOVE.0) as i32 - moves_between(pos, outlook.goal) as i32
}

/// Measures of the place as a whole.
fn gauges(prospects: &Prospects, prospect: &Prospect, sides: [Heading; 4]) -> [usize; GAUGES] {
    let (outlook, size) = (&prospects.outlook, prospects.known().size());
    let (pos, goal) = (size.pos(prospect.cell), outlook.goal);
    let (rows, cols) = pos.gap(goal);
    let (long, short) = (f64::from(rows.max(cols)), f64::from(rows.min(cols)));
    let to_edge = |side| match side {
        Heading::North => pos.row,
        Heading::South => size.rows() - 1 - pos.row,
        Heading::West => pos.col,
        _ => size.cols() - 1 - pos.col,
    };
    let edges = sides.map(|side| graded(to_edge(side).min(28).into()));

    // If it proves a dead end: the way back and on by the best other, and how many good others are near.
    let others = || prospects.ranked.iter().filter(|other| other.cell != prospect.cell);
    let fallback = others().map(Prospect::estimate).fold(f64::MAX, f64::min) + prospect.walk - prospect.outlook;
    let nearness = |other: &Prospect| {
        let loss = (f64::from(moves_between(pos, size.pos(other.cell))) + other.outlook - prospect.outlook).max(0.0);
        25.0 / (25.0 + loss * loss)
    };
    let route = Route::hoped_from(prospects, prospect);
    [
        // Where the goal is, and how far round.
        graded(long),
        graded(short),
        (8.0 * short / (long + 1.0)) as usize,
        graded(f64::from(detour(prospects, size.pos(prospects.here), pos) / 2)),
        edges[0],
        edges[1],
        edges[2],
        edges[3],
        // How it compares with the other prospects.
        graded(prospect.walk),
        (5.0 * (prospect.outlook - outlook.guess(prospect.node) + 3.0)) as usize,
        graded(fallback),
        (8.0 * others().map(nearness).sum::<f64>().sqrt()) as usize,
        // What its hoped route is like: how long, how well known, how bent, and how much nearer it leads.
        graded(route.moves),
        graded(route.sensed),
        graded(route.beside_obstacles),
        graded(2.0 * (straight_line(pos, route.end) + straight_line(route.end, goal) - straight_line(pos, goal))),
        graded(straight_line(route.end, goal) - straight_line(pos, goal) + 6.0),
        // How dense the rubble is.
        (25.0 * prospects.known().obstacle_share()) as usize,
    ]
}

/// The hoped route from a prospect, until it is clear of all that is known.
#[derive(Default)]
struct Route {
    end: Pos,
    moves: f64,
    sensed: f64,
    /// Unsensed cells that touch an obstacle or the edge, and so have fewer ways round.
    beside_obstacles: f64,
}

impl Route {
    fn hoped_from(prospects: &Prospects, prospect: &Prospect) -> Self {
        let (outlook, known) = (&prospects.outlook, prospects.known());
        let mut route = Self { end: known.size().pos(prospect.cell), ..Self::default() };
        for (moves, node) in outlook.field.descent(known, prospect.node).enumerate().skip(1).take(ROUTE_MOVES.1) {
            let cell = outlook.lattice.cell(node);
            (route.end, route.moves) = (known.size().pos(cell), moves as f64);
            if known.has_sensed(cell) {
                route.sensed += 1.0;
                continue;
            }
            route.beside_obstacles += f64::from(known.hoped_exits(cell).count() < 4);
            let is_clear = outlook.field.cost(node) == Cost::MOVE * moves_between(route.end, outlook.goal).into();
            if is_clear && moves >= ROUTE_MOVES.0 {
                break;
            }
        }
        route
    }
}

/// A reading that tells small amounts apart, and large ones only roughly.
fn graded(amount: f64) -> usize {
    match amount as usize {
        small @ ..8 => small,
        middling @ ..16 => 4 + middling / 2,
        large => 12 + (large - 16) / 6,
    }
}
