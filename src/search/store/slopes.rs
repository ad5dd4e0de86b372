//! A* with eight moves on plain ground, marking on discovery, newest first.

use super::{Expansion, Store};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Headings, Moves, Pos},
    search::{Calendar, Entry, Event, Heuristic, Observer, Reached, marks::Marks},
};

/// One of the eight moves, on grids of one width.
#[derive(Clone, Copy, Debug, Default)]
struct Stride {
    /// Where its mark is, counted from the north-west neighbour's.
    place: u32,
    /// What it adds to an entry's bits.
    way: u32,
    length: Cost,
}

const SECTORS: usize = 64;

/// Which way the goal lies, and how near a diagonal of it: all that a move's effect on f depends on.
#[inline(always)]
fn sector(from: Pos, goal: Pos) -> usize {
    let (down, right) = (goal.row as i32 - from.row as i32, goal.col as i32 - from.col as i32);
    (15 * down.signum() + 5 * right.signum() + (down.abs() - right.abs()).clamp(-2, 2) + 22) as usize % SECTORS
}

/// A table gives each neighbour's f from the present one, so no estimate is worked out. Those with
/// the same f are added apart from the rest, which saves a guess for each.
#[derive(Clone, Debug)]
pub(crate) struct Slopes {
    /// Each cell's mark, between margins that keep every neighbour in bounds.
    marks: Marks<u64>,
    cols: u16,
    goal: Pos,
    strides: [Stride; 8],
    /// For each [`sector`], what each move adds to f, and the moves that add nothing.
    rises: [[u32; 8]; SECTORS],
    level: [Headings; SECTORS],
    frontier: Calendar,
}

impl Default for Slopes {
    fn default() -> Self {
        // Every sector has a cell within three moves of the goal.
        let (mut rises, goal) = ([[0; 8]; SECTORS], Pos::new(4, 4));
        for from in (0..49).map(|at| Pos::new(1 + at / 7, 1 + at % 7)) {
            rises[sector(from, goal)] = Heading::ALL.map(|via| {
                let [before, after] = [from, from.leap(via, 1)].map(|pos| Heuristic::Octile.between(pos, goal));
                (Grid::length(via) + after - before).0 as u32
            });
        }
        let level = rises.map(|rises| Heading::ALL.into_iter().filter(|via| rises[via.index()] == 0).collect());
        let (marks, cols, strides, frontier) = Default::default();
        Self { marks, cols, goal, strides, rises, level, frontier }
    }
}

impl Slopes {
    #[inline(always)]
    fn place(&self, cell: usize) -> usize {
        cell + usize::from(self.cols) + 1
    }
}

impl Store for Slopes {
    fn begin(&mut self, grid: &Grid) -> Entry {
        let (start, area) = (grid.start(), grid.size().area());
        (self.cols, self.goal) = (grid.size().cols() as u16, grid.goals()[0]);
        self.marks.reset(self.place(self.place(area)), Cost::DIAGONAL * (area as u64 + 1));
        self.marks.set(self.place(start.index()), self.marks.epoch.mark(Cost::ZERO));
        self.strides = Heading::ALL.map(|via| Stride {
            place: grid.step(Cell(self.place(0) as u32), via).0,
            way: Entry::way(grid, via),
            length: Grid::length(via),
        });
        self.frontier.restart(Heuristic::Octile.between(grid.pos(start), self.goal));
        Entry::new(start.index(), Heading::North)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, observer: &mut impl Observer) -> Expansion {
        let (from, cols, epoch) = (self.cell(entry), usize::from(self.cols), self.marks.epoch);
        let mut around = self.marks.window(from.index()..from.index() + 2 * cols + 3);
        let (here, sides, corners) =
            (around.get(cols + 1), [1, 2 * cols + 1, cols + 2, cols], [2, 0, 2 * cols + 2, 2 * cols]);
        // A closed cell has its least cost already, so nothing beats it.
        let beaten =
            around.beaten(sides, here, &[Cost::MOVE; 4]) | around.beaten(corners, here, &[Cost::DIAGONAL; 4]) << 4;
        let wanted = Headings(beaten) & grid.exits(from, Moves::Eight);
        for via in if observer.is_listening() { wanted } else { Headings::NONE } {
            let g = Some(epoch.cost(here) + Grid::length(via));
            let reached = Reached { cell: grid.step(from, via), via: Some(via), g };
            let is_new = !epoch.has_seen(around.get(self.strides[via.index()].place as usize));
            observer.note(Event::of_offer(reached, is_new, is_new));
        }

        let (sector, mut discoveries) = (sector(grid.pos(from), self.goal), 0);
        let (level, f) = (self.level[sector], self.frontier.present_f());
        let mut mark = |via: Heading| {
            let Stride { place, way, length } = self.strides[via.index()];
            discoveries += u64::from(!epoch.has_seen(around.replace(place as usize, here.onward(length).linked(via))));
            entry.along(way)
        };
        for via in wanted & !level {
            self.frontier.add_at(mark(via), f + Cost(self.rises[sector][via.index()].into()));
        }
        for via in wanted & level {
            self.frontier.add_level(mark(via));
        }
        Expansion { discoveries, goal: None }
    }

    #[inline(always)]
    fn take(&mut self, _: &Grid, _: &mut impl Observer) -> Option<Entry> {
        if let Some(entry) = self.frontier.take_level() {
            return Some(entry);
        }
        loop {
            // A cheaper way in comes from another parent, so an entry that it replaced has the wrong link.
            let entry = self.frontier.take_in_crowd()?;
            if self.marks.get(self.place(entry.node())).link() == entry.link() {
                return Some(entry);
            }
        }
    }

    #[inline(always)]
    fn reached(&self, _: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(entry.link()), g: self.marks.cost(self.place(entry.node())) }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        (self.cell(entry) != grid.start()).then(|| {
            let cell = grid.step(self.cell(entry), entry.link().opposite()).index();
            Entry::new(cell, self.marks.get(self.place(cell)).link())
        })
    }

    #[inline(always)]
    fn stops_on_sight(&self, _: &Grid) -> bool {
        false
    }
}
