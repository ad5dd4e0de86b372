//! Jump point search: A* that skips along open ground, and stops only where a path may have to turn.

use super::{
    Directive, Driver, Ending, Entry, Event, EventLog, Frontier, Heuristic, Observer, Pose, Rank, Reached, Rules,
    Silent, Structure, Tally, Waiting, marks::Marks,
};
use crate::maze::{Cell, Cost, Grid, Heading, Jumps, Moves, Pos};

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

    /// `rules` and `goals` repeat what is known already, so that a caller can make them constants.
    #[inline(always)]
    fn step(
        &mut self,
        grid: &Grid,
        jumps: &Jumps,
        rules: (Moves, Heuristic),
        goals: &[Pos],
        observer: &mut impl Observer,
    ) {
        let (from, (moves, heuristic)) = (self.taken, rules);
        let mark = self.marks.get(from.index());
        self.tally.expanded += 1;
        observer.note(Event::Expanded(from));
        let onward = if from == grid.start() {
            grid.exits(from, moves)
        } else {
            jumps.onward(mark.link(), grid.exits(from, Moves::Eight))
        };
        let so_far = self.marks.epoch.cost(mark);
        for heading in onward & jumps.with_jump_points(from) {
            self.offer(grid, (heading, jumps.length(grid, from, heading)), so_far, (heuristic, goals), observer);
        }
        for &goal in goals {
            let (heading, length) = first_run(grid.pos(from), goal, moves);
            if onward.has(heading) & (length <= jumps.length(grid, from, heading)) {
                self.offer(grid, (heading, length), so_far, (heuristic, goals), observer);
            }
        }
        self.tally.peak_frontier = self.tally.peak_frontier.max(self.tally.discovered - self.tally.expanded);

        let Some(cell) = self.marks.close_next(&mut self.frontier) else {
            self.ending = Some(Ending::Unreachable);
            return;
        };
        self.taken = cell;
        self.ending = grid.is_goal(cell).then_some(Ending::Found);
    }

    /// Offers the frontier the end of a jump from the cell being expanded, which cost `so_far`.
    #[inline(always)]
    fn offer(
        &mut self,
        grid: &Grid,
        (heading, length): (Heading, u32),
        so_far: Cost,
        (heuristic, goals): (Heuristic, &[Pos]),
        observer: &mut impl Observer,
    ) {
        let (cell, g) = (grid.leap(self.taken, heading, length), so_far + Grid::length(heading) * length.into());
        let (epoch, old) = (self.marks.epoch, self.marks.get(cell.index()));
        if !epoch.mark(g).beats(old) || epoch.has_closed(old) {
            return;
        }
        self.marks.set(cell.index(), epoch.mark(g).linked(heading));
        let h = if let &[goal] = goals {
            heuristic.between(grid.pos(cell), goal)
        } else {
            heuristic.to_nearest(grid.pos(cell), goals)
        };
        let (entry, rank, is_new) = (Entry::new(cell.index(), heading), Rank { g, h, f: g + h }, !epoch.has_seen(old));
        if is_new || !F::UPDATES_IN_PLACE {
            self.frontier.add(entry, rank);
        } else {
            self.frontier.update(entry, rank);
        }
        self.tally.discovered += u64::from(is_new);
        let reached = Reached { cell, via: (length == 1).then_some(heading), g: Some(g) };
        observer.note(if is_new { Event::Discovered(reached) } else { Event::Reparented(reached) });
    }

    /// The jump that reached the closed `cell`, as its heading and every cell back to the jump point before.
    fn way_back<'a>(&'a self, grid: &'a Grid, mut cell: Cell) -> (Heading, impl Iterator<Item = Cell> + 'a) {
        let (epoch, mark) = (self.marks.epoch, self.marks.get(cell.index()));
        let (via, mut g, mut is_back) = (mark.link(), epoch.cost(mark), false);
        let cells = std::iter::from_fn(move || {
            if is_back {
                return None;
            }
            (cell, g) = (grid.step(cell, via.opposite()), g - Grid::length(via));
            let mark = self.marks.get(cell.index());
            is_back = epoch.has_closed(mark) && epoch.cost(mark) == g;
            Some(cell)
        });
        (via, cells)
    }
}

/// How the way to `goal` over open ground begins: with the sweep that comes level with it or, if it
/// is level already, straight at it. The tables know no goals, so this is how a jump stops for one.
#[inline(always)]
fn first_run(from: Pos, goal: Pos, moves: Moves) -> (Heading, u32) {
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
        self.step(
            grid,
            grid.jumps(self.rules.moves),
            (self.rules.moves, self.rules.heuristic),
            grid.goals(),
            &mut events,
        );
        if self.ending == Some(Ending::Unreachable) {
            return Directive::Finish(Ending::Unreachable);
        }
        let (via, mut cells) = self.way_back(grid, self.taken);
        let via = cells.nth(1).is_none().then_some(via);
        let stop = Reached { cell: self.taken, via, g: self.marks.cost(self.taken.index()) };
        events.note(Event::Taken(stop));
        Directive::Visit(stop)
    }

    fn teleport(&mut self, grid: &Grid, limit: u32) -> Option<Ending> {
        let (jumps, last) = (grid.jumps(self.rules.moves), self.tally.expanded + u64::from(limit));
        while self.ending.is_none() && self.tally.expanded < last {
            const USUAL: (Moves, Heuristic) = (Moves::Eight, Heuristic::Octile);
            match ((self.rules.moves, self.rules.heuristic), grid.goals()) {
                (USUAL, &[goal]) => self.step(grid, jumps, USUAL, &[goal], &mut Silent),
                (rules, goals) => self.step(grid, jumps, rules, goals, &mut Silent),
            }
        }
        self.ending
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        if self.ending != Some(Ending::Found) {
            return None;
        }
        let moves = self.marks.cost(self.taken.index())?.0 / Cost::MOVE.0;
        let mut path = Vec::with_capacity(moves as usize + 1);
        path.push(self.taken);
        while let Some(&cell) = path.last().filter(|&&cell| cell != grid.start()) {
            path.extend(self.way_back(grid, cell).1);
        }
        path.reverse();
        Some(path)
    }

    fn structure(&self) -> Option<Structure> {
        self.frontier.structure()
    }

    fn slot(&self, index: usize) -> Option<Waiting> {
        self.frontier.slot(index).map(Waiting::cell_in)
    }
}
