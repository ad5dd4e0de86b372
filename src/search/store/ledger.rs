//! The marks that go with any frontier, under any rules.

use super::{Expansion, Store};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Headings, Moves, Tile, Turn},
    search::{
        Entry, Event, Frontier, Marking, Observer, Priority, Rank, Reached, Rules, Structure, Waiting,
        marks::{Epoch, Mark, Marks},
    },
};

/// A frontier and a mark for each node.
///
/// A node is a cell or, where turns change the order, a (cell, heading). Each node keeps one link:
/// for a cell, the move that entered it; for a (cell, heading), its parent's heading.
#[derive(Clone, Debug)]
pub struct Ledger<F> {
    frontier: F,
    rules: Rules,
    /// The nodes of a ranked search.
    costed: Marks<u64>,
    /// The nodes of an unranked search, or the cells of one over (cell, heading), which the counters count.
    cells: Marks<u16>,
    /// The price of each turn, by the heading before it and the heading after.
    turning: [[Cost; 8]; 8],
    repeats: i64,
}

/// The settings.
impl<F: Frontier> Ledger<F> {
    pub(in crate::search) fn new(frontier: F, rules: Rules) -> Self {
        let (costed, cells) = Default::default();
        let turning =
            Heading::ALL.map(|from| Heading::ALL.map(|to| rules.turn_penalty.cost(from.turn_to(to).amount())));
        Self { frontier, rules, costed, cells, turning, repeats: 0 }
    }

    #[inline(always)]
    fn minimises_cost(&self) -> bool {
        F::RANKED && self.rules.priority != Priority::Estimate
    }

    #[inline(always)]
    fn counts_turns(&self) -> bool {
        self.minimises_cost() && self.rules.turn_penalty.is_on()
    }

    /// How many low bits of a node are its heading.
    #[inline(always)]
    fn heading_bits(&self) -> u32 {
        if self.counts_turns() { self.rules.moves.heading_bits() } else { 0 }
    }

    #[inline(always)]
    fn keeps_trails(&self) -> bool {
        self.rules.marking == Marking::Expansion
    }

    #[inline(always)]
    fn rank(&self, grid: &Grid, g: Cost, cell: Cell) -> Rank {
        if F::RANKED { self.rules.rank(g, grid.pos(cell), grid.goals()) } else { Rank::default() }
    }

    /// What the move into `cell` along `via` costs from a parent that is `facing`; nothing if unranked.
    #[inline(always)]
    fn price(&self, grid: &Grid, facing: Heading, via: Heading, cell: Cell) -> Cost {
        if !F::RANKED {
            return Cost::ZERO;
        }
        let moving = grid.move_cost(cell, via);
        if self.counts_turns() { moving + self.turning[facing.index()][via.index()] } else { moving }
    }
}

/// Nodes and their marks.
impl<F: Frontier> Ledger<F> {
    #[inline(always)]
    fn node(&self, cell: Cell, heading: Heading) -> usize {
        cell.index() << self.heading_bits() | if self.counts_turns() { heading.index() } else { 0 }
    }

    #[inline(always)]
    fn parent_node(&self, grid: &Grid, entry: Entry) -> usize {
        self.node(grid.step(self.cell(entry), self.via(entry).opposite()), entry.link())
    }

    #[inline(always)]
    fn epoch(&self) -> Epoch {
        if F::RANKED { self.costed.epoch } else { self.cells.epoch }
    }

    #[inline(always)]
    fn mark(&self, node: usize) -> Mark {
        if F::RANKED { self.costed.get(node) } else { self.cells.get(node) }
    }

    #[inline(always)]
    fn set_mark(&mut self, node: usize, mark: Mark) {
        if F::RANKED { self.costed.set(node, mark) } else { self.cells.set(node, mark) }
    }

    /// The cost of a seen node; nothing if unranked.
    #[inline(always)]
    fn cost(&self, node: usize) -> Cost {
        if F::RANKED { self.epoch().cost(self.mark(node)) } else { Cost::ZERO }
    }

    /// The exits of `entry`, reached at cost `g`, that lead to a node that the frontier wants. All
    /// are tested before any is acted on, so that their marks are fetched from memory together.
    #[inline(always)]
    fn wanted(&self, grid: &Grid, entry: Entry, g: Cost) -> Headings {
        use Heading::{NorthEast, NorthWest, SouthEast, SouthWest};
        let (from, facing) = (self.cell(entry), self.via(entry));
        let mut exits = grid.exits(from, self.rules.moves);
        if self.counts_turns() && from != grid.start() {
            // Going straight back can never be cheaper than not having come.
            exits = exits & !Headings::only(facing.opposite());
        }
        let mut wanted = self.wanted_of(grid, entry, g, Heading::SIDES);
        // A corridor has no diagonals.
        if !(exits & !Moves::Four.headings()).is_empty() {
            wanted |= self.wanted_of(grid, entry, g, [NorthEast, NorthWest, SouthEast, SouthWest]) << 4;
        }
        exits & Headings(wanted as u8)
    }

    /// A bit for each of `headings` along which the frontier would want the node, were the way open.
    #[inline(always)]
    fn wanted_of(&self, grid: &Grid, entry: Entry, g: Cost, headings: [Heading; 4]) -> u32 {
        let (from, facing, epoch) = (self.cell(entry), self.via(entry), self.epoch());
        let mut wanted = 0;
        for via in headings.into_iter().rev() {
            let cell = grid.step(from, via);
            let node = self.node(cell, via);
            wanted *= 2;
            // A closed side may lead off the grid.
            let Some(old) = (if F::RANKED { self.costed.try_get(node) } else { self.cells.try_get(node) }) else {
                std::hint::cold_path();
                continue;
            };
            let new = epoch.mark(g + self.price(grid, facing, via, cell));
            wanted += u32::from((self.keeps_trails() | new.beats(old)) & !epoch.has_closed(old));
        }
        wanted
    }

    /// Gives the frontier the neighbour along `via` of `entry`, which cost `so_far`, and says whether its cell is news.
    #[inline(always)]
    fn offer(
        &mut self,
        grid: &Grid,
        entry: Entry,
        so_far: Cost,
        via: Heading,
        observer: &mut impl Observer,
    ) -> (Entry, bool) {
        let (cell, facing) = (grid.step(self.cell(entry), via), self.via(entry));
        let (node, link) = (self.node(cell, via), if self.counts_turns() { facing } else { via });
        let (epoch, g) = (self.epoch(), so_far + self.price(grid, facing, via, cell));
        let is_unseen = !epoch.has_seen(self.mark(node));
        self.set_mark(node, epoch.mark(g).linked(link));

        let (next, rank) = (Entry::new(node, link), self.rank(grid, g, cell));
        let is_added = is_unseen || self.keeps_trails() || !F::RANKED;
        if is_added || !F::UPDATES_IN_PLACE {
            self.frontier.add(next, rank);
        } else {
            self.frontier.update(next, rank);
        }
        let is_discovery = if self.counts_turns() { self.cells.see(cell.index()) } else { is_unseen };
        self.repeats += i64::from(is_added) - i64::from(is_discovery);
        let reached = Reached { cell, via: Some(via), g: F::RANKED.then_some(g) };
        observer.note(Event::of_offer(reached, is_discovery, is_added));
        (next, is_discovery)
    }
}

impl<F: Frontier> Store for Ledger<F> {
    const HAS_ONE_GOAL: bool = false;

    fn begin(&mut self, grid: &Grid) -> Entry {
        let (start, area) = (grid.start(), grid.size().area());
        let (node, nodes) = (self.node(start, self.rules.heading), area << self.heading_bits());
        self.frontier.reset(nodes);
        if F::RANKED {
            let turning = self.rules.turn_penalty.cost(Turn::ABOUT.amount());
            self.costed.reset(nodes, (Cost::DIAGONAL * Tile::MAX_COST.into() + turning) * (nodes as u64 + 1));
        }
        if !F::RANKED || self.counts_turns() {
            self.cells.reset(area, Cost::ZERO);
            self.cells.set(start.index(), self.cells.epoch.mark(Cost::ZERO).closed());
        }
        self.set_mark(node, self.epoch().mark(Cost::ZERO).closed());
        self.repeats = 0;
        self.frontier.start_from(self.rank(grid, Cost::ZERO, start));
        Entry::new(node, self.rules.heading)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, observer: &mut impl Observer) -> Expansion {
        let (so_far, mut discoveries) = (self.cost(entry.node()), 0);
        for via in self.wanted(grid, entry, so_far) {
            let (next, is_discovery) = self.offer(grid, entry, so_far, via, observer);
            discoveries += u64::from(is_discovery);
            if self.stops_on_sight(grid) && grid.is_goal(self.cell(next)) {
                return Expansion { discoveries, goal: Some(next) };
            }
        }
        Expansion { discoveries, goal: None }
    }

    /// Removes entries until one is not yet closed, and closes it.
    #[inline(always)]
    fn take(&mut self, grid: &Grid, observer: &mut impl Observer) -> Option<Entry> {
        loop {
            let entry = self.frontier.take()?;
            let mut mark = self.mark(entry.node());
            if mark.is_closed() {
                // Without trails this is only what a lazy `update` left behind, and was never counted.
                if self.keeps_trails() {
                    self.repeats -= 1;
                    observer.note(Event::Dropped(self.cell(entry)));
                }
                continue;
            }
            if self.keeps_trails() {
                let price = self.price(grid, entry.link(), self.via(entry), self.cell(entry));
                mark = self.epoch().mark(self.cost(self.parent_node(grid, entry)) + price).linked(entry.link());
            }
            self.set_mark(entry.node(), mark.closed());
            return Some(entry);
        }
    }

    #[inline(always)]
    fn reached(&self, _: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(self.via(entry)), g: F::RANKED.then(|| self.cost(entry.node())) }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        (entry.node() != self.node(grid.start(), self.rules.heading)).then(|| {
            let node = self.parent_node(grid, entry);
            Entry::new(node, self.mark(node).link())
        })
    }

    #[inline(always)]
    fn stops_on_sight(&self, grid: &Grid) -> bool {
        let moves_differ = grid.has_terrain() || self.rules.moves == Moves::Eight || self.counts_turns();
        !(self.keeps_trails() || (moves_differ && self.minimises_cost()))
    }

    #[inline(always)]
    fn cell(&self, entry: Entry) -> Cell {
        Cell((entry.node() >> self.heading_bits()) as u32)
    }

    #[inline(always)]
    fn via(&self, entry: Entry) -> Heading {
        let heading = Heading::from_index(entry.node() & ((1 << self.heading_bits()) - 1));
        if self.counts_turns() { heading } else { entry.link() }
    }

    #[inline(always)]
    fn is_first_at_its_cell(&mut self, entry: Entry) -> bool {
        if !self.counts_turns() {
            return true;
        }
        let is_first = self.cells.close(self.cell(entry).index());
        self.repeats -= i64::from(!is_first);
        is_first
    }

    #[inline(always)]
    fn repeats(&self) -> i64 {
        self.repeats
    }

    fn structure(&self) -> Option<Structure> {
        self.frontier.structure()
    }

    fn slot(&self, index: usize) -> Option<Waiting> {
        let slot = self.frontier.slot(index)?;
        let heading = self.counts_turns().then(|| self.via(slot.entry));
        Some(Waiting { cell: self.cell(slot.entry), heading, rank: slot.rank, next: slot.next })
    }
}
