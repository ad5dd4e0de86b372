//! A* with four moves on plain ground, marking on discovery, newest first.

use std::hint::{black_box, select_unpredictable};

use super::{Offer, Store, as_local, fit};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Moves, Pos},
    search::{
        Entry, Heuristic, Observer, Reached,
        marks::{Mark, Marks},
    },
};

/// A move towards the goal keeps f, and any other raises it by two moves. So two stacks are the
/// priority queue, and no costs are kept: a cell on the present contour of f cannot be improved and
/// is closed at once, and any other that has been seen is on the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contours {
    marks: Marks<u16>,
    goal: Pos,
    f: Cost,
    /// The top of the present contour's stack, kept apart so that the next cell never waits for memory.
    top: Entry,
    /// The rest of that stack from the start, and the next contour's from the end.
    stacks: Vec<u32>,
    now: usize,
    later: usize,
}

/// For each set of exits and each side, a mark that nothing beats if that side is closed.
static BARRIERS: [[Mark; 4]; 16] = {
    let mut barriers = [[Mark::LOWEST; 4]; 16];
    let mut at = 0;
    while at < 64 {
        if (at / 4) >> (at % 4) & 1 == 0 {
            barriers[at / 4][at % 4] = Mark::HIGHEST;
        }
        at += 1;
    }
    barriers
};

impl Contours {
    #[inline(always)]
    fn push_now_if(&mut self, is_wanted: bool, entry: Entry) {
        self.stacks[self.now] = self.top.0;
        self.now += usize::from(is_wanted);
        self.top = select_unpredictable(is_wanted, entry, self.top);
    }

    #[inline(always)]
    fn push_later_if(&mut self, is_wanted: bool, entry: Entry) {
        self.stacks[self.later] = entry.0;
        self.later -= usize::from(is_wanted);
    }

    /// Offers a neighbour, now marked `old`, to the present contour, or else to the next.
    #[inline(always)]
    fn offer(&mut self, (cell, via): (Cell, Heading), old: Mark, barrier: Mark, is_nearer: bool, g: Cost) -> Offer {
        let waiting = self.marks.epoch.mark(Cost::ZERO);
        let new = if is_nearer { waiting.closed() } else { waiting };
        let (is_new, is_wanted) = (waiting.beats(old.or(barrier)), new.beats(old.or(barrier)));
        self.marks.set(cell.index(), select_unpredictable(is_wanted, new.linked(via), old));
        let entry = Entry::new(cell.index(), via);
        if is_nearer {
            self.push_now_if(is_wanted, entry)
        } else {
            self.push_later_if(is_wanted, entry)
        }
        let reached = Reached { cell, via: Some(via), g: Some(g) };
        Offer { reached, is_wanted, is_added: is_new, is_discovery: is_new }
    }

    /// The cost of a cell on the present contour.
    #[inline(always)]
    fn cost(&self, grid: &Grid, cell: Cell) -> Cost {
        self.f - Heuristic::Manhattan.between(grid.pos(cell), self.goal)
    }
}

impl Store for Contours {
    fn begin(&mut self, grid: &Grid) -> Entry {
        let (start, area) = (grid.start(), grid.size().area());
        self.marks.reset(area, Cost::ZERO);
        self.marks.set(start.index(), self.marks.epoch.mark(Cost::ZERO).closed());
        fit(&mut self.stacks, 2 * area);
        (self.now, self.later, self.goal) = (0, 2 * area - 1, grid.goals()[0]);
        self.f = Heuristic::Manhattan.between(grid.pos(start), self.goal);
        Entry::new(start.index(), Heading::North)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, mut is_last: impl FnMut(Offer) -> bool) -> Option<Entry> {
        let (from, goal) = (self.cell(entry), self.goal);
        let (pos, g) = (grid.pos(from), self.cost(grid, from) + Cost::MOVE);
        let barriers = &BARRIERS[usize::from(grid.exits(from, Moves::Four).0)];
        // Spelt out for each side, so that its offset and link are constants.
        macro_rules! offer {
            ($via:ident, $is_nearer:expr) => {
                let way @ (cell, via) = (grid.step(from, Heading::$via), Heading::$via);
                match self.marks.try_get(cell.index()) {
                    Some(old) if $is_nearer => {
                        let offer = self.offer(way, old, barriers[via.index()], true, g);
                        // Unless it is hidden, the compiler branches on the second test first.
                        if is_last(offer) && black_box(offer.is_wanted) {
                            return Some(Entry::new(cell.index(), via));
                        }
                    }
                    Some(old) => _ = is_last(self.offer(way, old, barriers[via.index()], false, g)),
                    None => {}
                }
            };
        }
        offer!(North, goal.row < pos.row);
        offer!(South, goal.row > pos.row);
        offer!(East, goal.col > pos.col);
        offer!(West, goal.col < pos.col);
        None
    }

    #[inline(always)]
    fn take(&mut self, _: &Grid, _: &mut impl Observer) -> Option<Entry> {
        if self.now == 0 {
            self.f += Cost::MOVE * 2;
            let last = self.stacks.len() - 1;
            for slot in (std::mem::replace(&mut self.later, last) + 1..last + 1).rev() {
                let entry = Entry(self.stacks[slot]);
                let mark = self.marks.get(entry.node());
                self.marks.set(entry.node(), mark.closed());
                self.push_now_if(!mark.is_closed(), entry);
            }
        }
        self.now = self.now.checked_sub(1)?;
        Some(std::mem::replace(&mut self.top, Entry(self.stacks[self.now])))
    }

    #[inline(always)]
    fn reached(&self, grid: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(entry.link()), g: Some(self.cost(grid, self.cell(entry))) }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        (self.cell(entry) != grid.start()).then(|| {
            let cell = grid.step(self.cell(entry), entry.link().opposite()).index();
            Entry::new(cell, self.marks.get(cell).link())
        })
    }

    #[inline(always)]
    fn borrowed<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        as_local(self, run)
    }
}
