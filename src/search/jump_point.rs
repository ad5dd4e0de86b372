//! Jump point search: A* that skips along open ground, and stops only where a path may have to turn.

use super::{
    Directive, Driver, Ending, Entry, Event, EventLog, Frontier, Observer, Pose, Rank, Reached, Rules, Silent,
    Structure, Tally, Waiting, marks::Marks,
};
use crate::maze::{Cell, Cost, Grid, Heading, Jumps, Moves, Pos, sweeps};

/// Jump point search with four moves or eight, on a maze with no terrain and no thin walls.
/// Its counters count jump points, and its path lists every cell.
#[derive(Clone, Debug)]
pub(crate) struct JumpPointSearch<F> {
    frontier: F,
    rules: Rules,
    marks: Marks<u64>,
    waiting: u64,
    tally: Tally,
    /// The cell to expand next or, at the end, the goal.
    taken: Cell,
    ending: Option<Ending>,
}

impl<F: Frontier> JumpPointSearch<F> {
    pub fn new(frontier: F, rules: Rules) -> Self {
        let (marks, tally, taken) = Default::default();
        Self { frontier, rules, marks, waiting: 0, tally, taken, ending: Some(Ending::Unreachable) }
    }

    /// `moves` and `goals` repeat what the rules and the grid say, so that a caller can make them constants.
    #[inline(always)]
    fn step(&mut self, grid: &Grid, jumps: &Jumps, (moves, goals): (Moves, &[Pos]), observer: &mut impl Observer) {
        let (from, epoch) = (self.taken, self.marks.epoch);
        let (pos, mark) = (grid.pos(from), self.marks.get(from.index()));
        self.tally.expanded += 1;
        observer.note(Event::Expanded(from));
        let onward = if from == grid.start() {
            grid.exits(from, moves)
        } else {
            jumps.onward(mark.link(), grid.exits(from, Moves::Eight))
        };
        for heading in onward {
            let jump = jumps.from(from, heading);
            let to_goal = goals.iter().map(|&goal| moves_until_level(pos, heading, goal, moves)).min();
            let length = match to_goal {
                Some(length) if length <= jump.moves() => length,
                _ if jump.ends_on_jump_point() => jump.moves(),
                _ => continue,
            };
            let (down, right) = heading.delta();
            let along = |at: u32, by: i32| at.wrapping_add_signed(by * length as i32);
            let to = Pos::new(along(pos.row, down), along(pos.col, right));
            let (cell, g) = (grid.cell(to), epoch.cost(mark) + Grid::length(heading) * length.into());
            let old = self.marks.get(cell.index());
            if !epoch.mark(g).beats(old) || epoch.has_closed(old) {
                continue;
            }
            self.marks.set(cell.index(), epoch.mark(g).linked(heading));
            let h = self.rules.heuristic.to_nearest(to, goals);
            let (entry, rank) = (Entry::new(cell.index(), heading), Rank { g, h, f: g + h });
            let reached = Reached { cell, via: (length == 1).then_some(heading), g: Some(g) };
            if epoch.has_seen(old) && F::UPDATES_IN_PLACE {
                self.frontier.update(entry, rank);
            } else {
                self.frontier.add(entry, rank);
            }
            observer.note(if epoch.has_seen(old) { Event::Reparented(reached) } else { Event::Discovered(reached) });
            self.waiting += u64::from(!epoch.has_seen(old));
            self.tally.discovered += u64::from(!epoch.has_seen(old));
        }
        self.tally.peak_frontier = self.tally.peak_frontier.max(self.waiting);

        let Some(cell) = self.marks.close_next(&mut self.frontier) else {
            self.ending = Some(Ending::Unreachable);
            return;
        };
        self.waiting -= 1;
        self.taken = cell;
        self.ending = grid.is_goal(cell).then_some(Ending::Found);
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

/// The moves along `heading` to `goal` or, on a sweep, to the cell from which a branch points at it.
/// `u32::MAX` if there is no such cell.
#[inline(always)]
fn moves_until_level(from: Pos, heading: Heading, goal: Pos, moves: Moves) -> u32 {
    let (down, right) = heading.delta();
    let (rows, cols) = (goal.row as i32 - from.row as i32, goal.col as i32 - from.col as i32);
    let (ahead, is_in_line) = (rows * down + cols * right, rows * right == cols * down);
    let on_sweep = if moves == Moves::Four { ahead } else { (rows * down).min(cols * right) };
    let length = std::hint::select_unpredictable(sweeps(heading, moves), on_sweep, ahead * i32::from(is_in_line));
    std::hint::select_unpredictable(length > 0, length as u32, u32::MAX)
}

impl<F: Frontier> Driver for JumpPointSearch<F> {
    fn begin(&mut self, grid: &Grid, mut events: EventLog) {
        let (start, size) = (grid.start(), grid.size());
        let longest_jump = Cost::DIAGONAL * size.rows().max(size.cols()).into();
        self.marks.reset(size.area(), longest_jump * size.area() as u64);
        self.marks.set(start.index(), self.marks.epoch.mark(Cost::ZERO).closed());
        self.frontier.reset(size.area());
        self.frontier.start_from(self.rules.rank(Cost::ZERO, grid.pos(start), grid.goals()));
        (self.waiting, self.tally) = (0, Tally { discovered: 1, expanded: 0, peak_frontier: 1 });
        (self.taken, self.ending) = (start, grid.is_goal(start).then_some(Ending::Found));
        events.note(Event::Discovered(Reached { cell: start, via: None, g: Some(Cost::ZERO) }));
    }

    fn advance(&mut self, grid: &Grid, _: Pose, mut events: EventLog) -> Directive {
        if let Some(ending) = self.ending {
            return Directive::Finish(ending);
        }
        self.step(grid, grid.jumps(self.rules.moves), (self.rules.moves, grid.goals()), &mut events);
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
            match (self.rules.moves, grid.goals()) {
                (Moves::Eight, &[goal]) => self.step(grid, jumps, (Moves::Eight, &[goal]), &mut Silent),
                any => self.step(grid, jumps, any, &mut Silent),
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
