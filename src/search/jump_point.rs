//! Jump point search: A* that skips along open ground, and stops only where a path may have to turn.

use std::hint::black_box;

use super::{
    Directive, Driver, Ending, Entry, Event, EventLog, Frontier, Heuristic, Observer, PathTotals, Pose, Rank, Reached,
    Rules, Silent, Structure, Tally, Waiting, marks::Marks,
};
use crate::maze::{Cell, Cost, Grid, Heading, Moves, Pos};

/// Jump point search with four moves or eight, on a maze with no terrain and no thin walls.
/// Its counters count jump points, and its path lists every cell.
#[derive(Clone, Debug)]
pub(crate) struct JumpPointSearch<F> {
    frontier: F,
    rules: Rules,
    marks: Marks<u64>,
    tally: Tally,
    /// The cell to expand next or, at the end, the goal.
    taken: Cell,
    ending: Option<Ending>,
}

impl<F: Frontier> JumpPointSearch<F> {
    pub fn new(frontier: F, rules: Rules) -> Self {
        let (marks, tally, taken) = Default::default();
        Self { frontier, rules, marks, tally, taken, ending: Some(Ending::Unreachable) }
    }

    /// Expands up to `limit` jump points. `rules` and `goals` repeat what is known already, so that a
    /// caller can make them constants.
    #[inline(always)]
    fn search(
        &mut self,
        grid: &Grid,
        rules: (Moves, Heuristic),
        goals: &[Pos],
        limit: u32,
        observer: &mut impl Observer,
    ) {
        let ((moves, heuristic), mut tally, epoch, area) = (rules, self.tally, self.marks.epoch, grid.size().area());
        // Slices of one known length need one test of an index between them, and no second look at `self`.
        let jumps = grid.jumps(moves).on(grid, area);
        let (mut marks, frontier) = (self.marks.window(0..area), &mut self.frontier);
        let (mut from, mut here) = (self.taken, marks.get(self.taken.index()));
        let mut onward = if from == grid.start() { grid.exits(from, moves) } else { jumps.onward(from, here.link()) };
        for _ in 0..limit {
            tally.expanded += 1;
            observer.note(Event::Expanded(from));
            let (pos, ahead) = (grid.pos(from), jumps.from(from));
            let mut offer = always_inline(
                #[inline(always)]
                |(heading, length): Run| {
                    let (cell, new) =
                        (grid.leap(from, heading, length), here.onward(LENGTHS[heading.index()] * length.into()));
                    let old = marks.get(cell.index());
                    // Only an estimate that is too high can close a cell before its cheapest way is found.
                    if !new.beats(old) || (!heuristic.is_admissible(moves) && epoch.has_closed(old)) {
                        return;
                    }
                    marks.replace(cell.index(), new.linked(heading));
                    // Expanding it will need these. Asking now lets them arrive from memory meanwhile.
                    jumps.prefetch(cell);
                    let (g, is_new, pos) = (epoch.cost(new), !epoch.has_seen(old), pos.leap(heading, length));
                    tally.discovered += u64::from(is_new);
                    let h = if let &[goal] = goals {
                        heuristic.between(pos, goal)
                    } else {
                        heuristic.to_nearest(pos, goals)
                    };
                    let (entry, rank) = (Entry::new(cell.index(), heading), Rank { g, h, f: g + h });
                    if F::UPDATES_IN_PLACE && !is_new {
                        frontier.update(entry, rank)
                    } else {
                        frontier.add(entry, rank)
                    }
                    let reached = Reached { cell, via: (length == 1).then_some(heading), g: Some(g) };
                    observer.note(Event::of_offer(reached, is_new, is_new));
                },
            );
            for heading in onward & ahead.with_jump_points() {
                offer((heading, ahead.length(heading)));
            }
            for &goal in goals {
                let run @ (heading, length) = first_run(pos, goal, moves);
                // The length rules out nearly every run, so the processor can guess the test if it comes first.
                if length <= ahead.length(heading) && black_box(onward).has(heading) {
                    offer(run);
                }
            }
            tally.peak_frontier = tally.peak_frontier.max(tally.discovered - tally.expanded);

            let Some((entry, mark)) = marks.close_next(frontier) else {
                self.ending = Some(Ending::Unreachable);
                break;
            };
            (from, here) = (Cell(entry.node() as u32), mark);
            let is_goal = if let &[goal] = goals { from == grid.cell(goal) } else { grid.is_goal(from) };
            if is_goal {
                self.ending = Some(Ending::Found);
                break;
            }
            onward = jumps.onward(from, entry.link());
        }
        (self.taken, self.tally) = (from, tally);
    }

    /// The runs that lead to the cell last taken, the last first: where each ends, its heading and its moves.
    /// A run goes back to the first closed cell that is on a cheapest way.
    fn way_back(&self, grid: &Grid) -> impl Iterator<Item = (Cell, Heading, u32)> {
        let (mut cell, mut mark) = (self.taken, self.marks.get(self.taken.index()));
        std::iter::from_fn(move || {
            let (end, via, mut wanted, mut length) = (cell, mark.link(), mark, 0);
            let (back, price) = (via.opposite(), LENGTHS[via.index()]);
            (end != grid.start()).then(|| {
                loop {
                    (cell, wanted, length) = (grid.step(cell, back), wanted.before(price), length + 1);
                    mark = self.marks.get(cell.index());
                    if mark.is_like(wanted) {
                        break (end, via, length);
                    }
                }
            })
        })
    }
}

/// So many moves along one heading.
type Run = (Heading, u32);

/// From a table, since a choice between the two would take longer.
static LENGTHS: [Cost; 8] = {
    let [side, corner] = [Cost::MOVE, Cost::DIAGONAL];
    [side, side, side, side, corner, corner, corner, corner]
};

/// Only an argument may carry an attribute, and the closure is too slow as a call.
fn always_inline<F: FnMut(Run)>(closure: F) -> F {
    closure
}

/// How the way to `goal` over open ground begins: with the sweep that comes level with it or, if it
/// is level already, straight at it. The tables know no goals, so this is how a jump stops for one.
#[inline(always)]
fn first_run(from: Pos, goal: Pos, moves: Moves) -> Run {
    use Heading::*;
    let ((rows, cols), is_south, is_west) = (from.gap(goal), goal.row > from.row, goal.col < from.col);
    if rows == 0 {
        (if is_west { West } else { East }, cols)
    } else if cols == 0 || moves == Moves::Four {
        (if is_south { South } else { North }, rows)
    } else {
        (Heading::from_index(NorthEast.index() + 2 * usize::from(is_south) + usize::from(is_west)), rows.min(cols))
    }
}

impl<F: Frontier> Driver for JumpPointSearch<F> {
    fn begin(&mut self, grid: &Grid, mut events: EventLog) {
        let (start, size) = (grid.start(), grid.size());
        let longest_jump = Cost::DIAGONAL * size.rows().max(size.cols()).into();
        self.marks.reset(size.area(), longest_jump * size.area() as u64);
        self.marks.set(start.index(), self.marks.epoch.mark(Cost::ZERO).closed());
        self.frontier.reset(size.area());
        self.frontier.start_from(self.rules.rank(Cost::ZERO, grid.pos(start), grid.goals()));
        self.tally = Tally { discovered: 1, expanded: 0, peak_frontier: 1 };
        (self.taken, self.ending) = (start, grid.is_goal(start).then_some(Ending::Found));
        events.note(Event::Discovered(Reached { cell: start, via: None, g: Some(Cost::ZERO) }));
    }

    fn advance(&mut self, grid: &Grid, _: Pose, mut events: EventLog) -> Directive {
        if let Some(ending) = self.ending {
            return Directive::Finish(ending);
        }
        self.search(grid, (self.rules.moves, self.rules.heuristic), grid.goals(), 1, &mut events);
        if self.ending == Some(Ending::Unreachable) {
            return Directive::Finish(Ending::Unreachable);
        }
        let via = self.way_back(grid).next().and_then(|(_, via, length)| (length == 1).then_some(via));
        let stop = Reached { cell: self.taken, via, g: self.marks.cost(self.taken.index()) };
        events.note(Event::Taken(stop));
        Directive::Visit(stop)
    }

    fn teleport(&mut self, grid: &Grid, limit: u32) -> Option<Ending> {
        const USUAL: (Moves, Heuristic) = (Moves::Eight, Heuristic::Octile);
        match ((self.rules.moves, self.rules.heuristic), grid.goals()) {
            _ if self.ending.is_some() => {}
            (USUAL, &[goal]) => self.search(grid, USUAL, &[goal], limit, &mut Silent),
            (rules, goals) => self.search(grid, rules, goals, limit, &mut Silent),
        }
        self.ending
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        let mut path = Vec::with_capacity(self.path_totals(grid)?.moves as usize + 1);
        for (end, via, length) in self.way_back(grid) {
            path.extend((0..length).map(|back| grid.leap(end, via.opposite(), back)));
        }
        path.push(grid.start());
        path.reverse();
        Some(path)
    }

    fn path_totals(&self, grid: &Grid) -> Option<PathTotals> {
        let after = |rest: PathTotals, (_, via, length)| rest.after(via, length, Grid::length(via) * length.into());
        (self.ending == Some(Ending::Found)).then(|| self.way_back(grid).fold(PathTotals::default(), after))
    }

    fn structure(&self) -> Option<Structure> {
        self.frontier.structure()
    }

    fn slot(&self, index: usize) -> Option<Waiting> {
        self.frontier.slot(index).map(Waiting::cell_in)
    }
}
