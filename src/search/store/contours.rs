//! A* with four moves on plain ground, marking on discovery, newest first.

use std::hint::select_unpredictable;

use super::{
    Expansion, Store, as_local,
    doors::{Doors, Plans, Survey},
    fit, linked_parent,
};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Pos},
    search::{Entry, Event, Heuristic, Observer, Reached},
};

/// A move towards the goal keeps f, and any other raises it by two moves. So two stacks are the
/// priority queue, and no costs are kept: a cell on the present contour of f cannot be improved and
/// is closed at once, and any other that has been seen is on the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contours {
    /// Each cell's [`Doors`], after one spare row and before another.
    doors: Vec<u8>,
    /// For each expanded cell, the low bits of its entry, which hold the move that entered it.
    links: Vec<u8>,
    /// Boxed so that passing them on does not take the address of the rest.
    tables: Option<Box<(Plans, Survey)>>,
    cols: u16,
    goal: Cell,
    goal_pos: Pos,
    f: Cost,
    /// The top of the present contour's stack, kept apart so that the next cell never waits for memory.
    top: Entry,
    /// The rest of that stack from the second slot, and the next contour's from the middle.
    stacks: Vec<u32>,
    now: u32,
    later: u32,
}

/// What lies under the present contour's stack. It is no cell, and so never the goal.
const BOTTOM: u32 = u32::MAX;

impl Contours {
    /// The cost of a cell on the present contour.
    #[inline(always)]
    fn cost(&self, grid: &Grid, cell: Cell) -> Cost {
        self.f - Heuristic::Manhattan.between(grid.pos(cell), self.goal_pos)
    }

    #[inline(always)]
    fn middle(&self) -> u32 {
        (self.stacks.len() / 2) as u32
    }
}

/// Closes the cells waiting for the next contour, stacks those that were still open, and counts them.
#[inline(never)]
fn restack(doors: &mut [u8], stack: &mut [u32], waiting: &[u32]) -> u32 {
    let mut height = 0;
    for &entry in waiting {
        stack[height] = entry;
        height += usize::from(std::mem::take(&mut doors[Entry(entry).node()]) != 0);
    }
    height as u32
}

impl Store for Contours {
    fn begin(&mut self, grid: &Grid) -> Entry {
        let (start, area, cols) = (grid.start(), grid.size().area(), grid.size().cols() as usize);
        if usize::from(self.cols) != cols || self.links.len() != area + 2 * cols {
            (self.doors, self.links) = (vec![0; area + 2 * cols], vec![0; area + 2 * cols]);
            (self.tables, self.cols) = (None, cols as u16);
        }
        let (_, survey) = &mut **self.tables.get_or_insert_with(|| Box::new((Plans::new(grid), Survey::default())));
        survey.begin(grid, &mut self.doors[cols..]);
        self.doors[cols + start.index()] = 0;
        fit(&mut self.stacks, 2 * (area + 4));
        (self.stacks[0], self.now, self.later) = (BOTTOM, 0, self.middle());
        (self.goal, self.goal_pos) = (grid.cell(grid.goals()[0]), grid.goals()[0]);
        self.f = Heuristic::Manhattan.between(grid.pos(start), self.goal_pos);
        Entry::new(start.index(), Heading::North)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, observer: &mut impl Observer) -> Expansion {
        let Some((plans, _)) = self.tables.as_deref() else { return Expansion::default() };
        let (from, cols) = (self.cell(entry), usize::from(self.cols.max(1)));
        let around = &mut self.doors[from.index()..from.index() + 2 * cols + 1];
        self.links[from.index()] = entry.0 as u8;
        let places = [0, 2 * cols, cols + 1, cols - 1];
        let beyond = places.map(|place| Doors(around[place]));
        let mut ways = Doors::leading_into(beyond);

        // The plan could give the new top too, but then the next cell would wait for the plan.
        let [under, over] = self.stacks[self.now as usize..].first_chunk_mut().expect("no cell is stacked twice");
        self.top = Entry(*under);
        for via in Heading::SIDES {
            let next = Entry::new(from.index().wrapping_add(places[via.index()]).wrapping_sub(cols), via);
            self.top = select_unpredictable(beyond[via.index()].takes_nearer(via), next, self.top);
        }
        let plan = plans.of(ways);
        *over = entry.along(plan.first_nearer).0;
        // North and south come last, since in a single column east and west share their places.
        for side in (0..4).rev() {
            around[places[side]] = beyond[side].0 & plan.kept[side];
        }
        self.stacks[self.later as usize..][..4].copy_from_slice(&plan.further.map(|way| entry.along(way).0));
        (self.now, self.later) = (self.now + plan.nearer_count, self.later + plan.further_count);

        let mut expansion = Expansion { discoveries: plan.discoveries.into(), goal: None };
        if self.cell(self.top) == self.goal {
            std::hint::cold_path();
            ways = ways.as_far_as(self.top.link());
            expansion = Expansion { discoveries: plans.of(ways).discoveries.into(), goal: Some(self.top) };
        }
        for via in Heading::SIDES {
            let g = Some(self.cost(grid, from) + Cost::MOVE);
            let reached = Reached { cell: grid.step(from, via), via: Some(via), g };
            if ways.takes_unseen(via) {
                observer.note(Event::Discovered(reached));
            } else if ways.takes_nearer(via) {
                observer.note(Event::Reparented(reached));
            }
        }
        expansion
    }

    #[inline(always)]
    fn take(&mut self, grid: &Grid, _: &mut impl Observer) -> Option<Entry> {
        if self.now == 0 {
            std::hint::cold_path();
            let (middle, doors) = (self.middle(), &mut self.doors[self.cols.into()..]);
            self.tables.as_mut()?.1.widen(grid, doors);
            let (stack, waiting) = self.stacks[..self.later as usize].split_at_mut(middle as usize);
            (self.now, self.later) = (restack(doors, &mut stack[1..], waiting), middle);
            (self.top, self.f) = (Entry(self.stacks[self.now as usize]), self.f + Cost::MOVE * 2);
        }
        self.now = self.now.checked_sub(1)?;
        Some(self.top)
    }

    #[inline(always)]
    fn reached(&self, grid: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(entry.link()), g: Some(self.cost(grid, self.cell(entry))) }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        linked_parent(&self.links, grid, entry)
    }

    #[inline(always)]
    fn borrowed<R>(&mut self, _: &Grid, run: impl FnOnce(&mut Self) -> R) -> R {
        as_local(self, |local| {
            // So that one test of an index serves both.
            assert!(local.links.len() == local.doors.len());
            run(local)
        })
    }
}
