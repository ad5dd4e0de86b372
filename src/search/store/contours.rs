//! A* with four moves on plain ground, marking on discovery, newest first.

use std::hint::select_unpredictable;

use super::{Offer, Store, as_local, fit};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Moves, Pos},
    search::{Entry, Heuristic, Observer, Reached, marks::Marks},
};

/// A move towards the goal keeps f, and any other raises it by two moves. So two stacks are the
/// priority queue, and no costs are kept: a cell on the present contour of f cannot be improved and
/// is closed at once, and any other that has been seen is on the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contours {
    marks: Marks<u16>,
    goal: Pos,
    f: Cost,
    /// The present contour. Its top is kept apart, so that the next cell never waits for memory.
    top: Entry,
    now: Vec<u32>,
    now_len: usize,
    later: Vec<u32>,
    later_len: usize,
}

impl Contours {
    #[inline(always)]
    fn push_now_if(&mut self, is_wanted: bool, entry: Entry) {
        self.now[self.now_len] = self.top.0;
        self.now_len += usize::from(is_wanted);
        self.top = select_unpredictable(is_wanted, entry, self.top);
    }

    #[inline(always)]
    fn offer(&mut self, grid: &Grid, from: Cell, via: Heading, is_nearer: bool) -> (Entry, Offer) {
        let (cell, epoch) = (grid.step(from, via), self.marks.epoch);
        let (entry, is_open) = (Entry::new(cell.index(), via), grid.exits(from, Moves::Four).has(via));
        let (mut is_wanted, mut is_new, waiting) = (false, false, epoch.mark(Cost::ZERO));
        if let Some(old) = self.marks.try_get(cell.index()) {
            is_new = is_open & waiting.beats(old);
            if is_nearer {
                is_wanted = is_open & waiting.closed().beats(old);
                self.marks.set(cell.index(), select_unpredictable(is_wanted, waiting.closed().linked(via), old));
                self.push_now_if(is_wanted, entry);
            } else {
                is_wanted = is_new;
                self.marks.set(cell.index(), select_unpredictable(is_wanted, waiting.linked(via), old));
                self.later[self.later_len] = entry.0;
                self.later_len += usize::from(is_wanted);
            }
        }
        let g = self.cost(grid, from) + Cost::MOVE;
        let reached = Reached { cell, via: Some(via), g: Some(g) };
        (entry, Offer { reached, is_wanted, is_added: is_new, is_discovery: is_new })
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
        fit(&mut self.now, area);
        fit(&mut self.later, area);
        (self.now_len, self.later_len, self.goal) = (0, 0, grid.goals()[0]);
        self.f = Heuristic::Manhattan.between(grid.pos(start), self.goal);
        Entry::new(start.index(), Heading::North)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, mut is_last: impl FnMut(Offer) -> bool) -> Option<Entry> {
        let (from, goal) = (self.cell(entry), self.goal);
        let pos = grid.pos(from);
        macro_rules! offer {
            ($via:ident, $is_nearer:expr) => {
                let (next, offer) = self.offer(grid, from, Heading::$via, $is_nearer);
                if is_last(offer) {
                    return Some(next);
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
        if self.now_len == 0 {
            self.f += Cost::MOVE * 2;
            for slot in 0..std::mem::take(&mut self.later_len) {
                let entry = Entry(self.later[slot]);
                let mark = self.marks.get(entry.node());
                self.marks.set(entry.node(), mark.closed());
                self.push_now_if(!mark.is_closed(), entry);
            }
        }
        self.now_len = self.now_len.checked_sub(1)?;
        Some(std::mem::replace(&mut self.top, Entry(self.now[self.now_len])))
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
