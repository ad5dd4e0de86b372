//! A* over (cell, heading) with four moves on plain ground, marking on discovery, newest first.

use super::{Expansion, Store};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Headings, Moves, Pos, Turn},
    search::{Calendar, Entry, Event, Frontier, Heuristic, Observer, Reached, Rules, marks::Marks},
};

/// A node's mark is kept with the cell that its move leaves, so the four that an expansion could
/// improve lie side by side. A node's link is its parent's heading.
#[derive(Clone, Debug)]
pub(crate) struct Bends {
    /// Four marks for each cell, after one spare row and before another for what lies behind the start.
    marks: Marks<u64>,
    /// Which cells have been seen and expanded, for the counters.
    cells: Marks<u16>,
    /// For each heading, what to add to a cell for the place of the one behind it.
    behind: [u32; 4],
    cols: u32,
    /// What a move costs, by the heading before it and its own.
    prices: [[Cost; 4]; 4],
    first_heading: Heading,
    goal: Pos,
    frontier: Calendar,
    repeats: i64,
}

impl Bends {
    pub(in crate::search) fn new(rules: Rules) -> Self {
        let price = |from: Heading, to| Cost::MOVE + rules.turn_penalty.cost(from.turning_to(to));
        let prices = Heading::SIDES.map(|from| Heading::SIDES.map(|to| price(from, to)));
        let (marks, cells, behind, cols, goal, frontier, repeats) = Default::default();
        Self { marks, cells, behind, cols, prices, first_heading: rules.heading, goal, frontier, repeats }
    }

    #[inline(always)]
    fn entry(cell: Cell, via: Heading, link: Heading) -> Entry {
        Entry::new(cell.index() * 4 + via.index(), link)
    }

    #[inline(always)]
    fn place(&self, entry: Entry) -> usize {
        let via = self.via(entry).index();
        self.cell(entry).0.wrapping_add(self.behind[via]) as usize * 4 + via
    }
}

impl Store for Bends {
    fn begin(&mut self, grid: &Grid) -> Entry {
        let (start, area) = (grid.start(), grid.size().area());
        (self.cols, self.goal, self.repeats) = (grid.size().cols(), grid.goals()[0], 0);
        self.behind = Heading::SIDES.map(|via| grid.step(Cell(self.cols), via.opposite()).0);
        let (nodes, heading) = (4 * (area + 2 * self.cols as usize), self.first_heading);
        let dearest = self.prices[heading.index()][heading.turned(Turn::ABOUT).index()];
        self.marks.reset(nodes, dearest * (nodes as u64 + 1));
        self.cells.reset(area, Cost::ZERO);
        let entry = Self::entry(start, heading, heading);
        self.marks.set(self.place(entry), self.marks.epoch.mark(Cost::ZERO));
        self.cells.set(start.index(), self.cells.epoch.mark(Cost::ZERO).closed());
        self.frontier.restart(Heuristic::Manhattan.between(grid.pos(start), self.goal));
        entry
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, observer: &mut impl Observer) -> Expansion {
        let (from, facing, epoch) = (self.cell(entry), self.via(entry), self.marks.epoch);
        let (here, first) = (self.marks.get(self.place(entry)), (from.0 + self.cols) as usize * 4);
        let prices = &self.prices[facing.index()];
        let mut wanted = Headings(self.marks.window(first..first + 4).beaten([0, 1, 2, 3], here, *prices));
        if from != grid.start() {
            // Going straight back can never be cheaper than not having come.
            wanted = wanted & !Headings::only(facing.opposite());
        }

        let (pos, goal, f) = (grid.pos(from), self.goal, self.frontier.present_f());
        let nearer = [goal.row < pos.row, goal.row > pos.row, goal.col > pos.col, goal.col < pos.col];
        let nearer = Headings(nearer.iter().rfold(0, |bits, &is_nearer| 2 * bits + u8::from(is_nearer)));
        let mut discoveries = 0;
        for via in wanted & grid.exits(from, Moves::Four) {
            let (cell, price) = (grid.step(from, via), prices[via.index() % 4]);
            let old = self.marks.replace(first + via.index(), here.onward(price).linked(facing));
            let (is_added, is_discovery) = (!epoch.has_seen(old), self.cells.see(cell.index()));
            discoveries += u64::from(is_discovery);
            self.repeats += i64::from(is_added) - i64::from(is_discovery);
            let reached = Reached { cell, via: Some(via), g: Some(epoch.cost(here) + price) };
            observer.note(Event::of_offer(reached, is_discovery, is_added));

            let rise = price + Cost::MOVE - Cost::MOVE * (2 * u64::from(nearer.has(via)));
            self.frontier.add_at(Self::entry(cell, via, facing), f + rise);
        }
        Expansion { discoveries, goal: None }
    }

    #[inline(always)]
    fn take(&mut self, _: &Grid, _: &mut impl Observer) -> Option<Entry> {
        loop {
            // A cheaper way in comes from another parent, so an entry that it replaced has the wrong link.
            let entry = self.frontier.take()?;
            if self.marks.get(self.place(entry)).link() == entry.link() {
                return Some(entry);
            }
        }
    }

    #[inline(always)]
    fn reached(&self, _: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(self.via(entry)), g: self.marks.cost(self.place(entry)) }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        let (cell, via) = (self.cell(entry), self.via(entry));
        ((cell, via) != (grid.start(), self.first_heading)).then(|| {
            let with_link = |link| Self::entry(grid.step(cell, via.opposite()), entry.link(), link);
            with_link(self.marks.get(self.place(with_link(via))).link())
        })
    }

    #[inline(always)]
    fn stops_on_sight(&self, _: &Grid) -> bool {
        false
    }

    #[inline(always)]
    fn cell(&self, entry: Entry) -> Cell {
        Cell(entry.node() as u32 / 4)
    }

    #[inline(always)]
    fn via(&self, entry: Entry) -> Heading {
        Heading::from_index(entry.node() % 4)
    }

    #[inline(always)]
    fn is_first_at_its_cell(&mut self, entry: Entry) -> bool {
        let is_first = self.cells.close(self.cell(entry).index());
        self.repeats -= i64::from(!is_first);
        is_first
    }

    #[inline(always)]
    fn repeats(&self) -> i64 {
        self.repeats
    }
}
