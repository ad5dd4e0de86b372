//! The one search loop. DFS, BFS, A*, Dijkstra and greedy search differ only in their frontier.

use std::{hint::select_unpredictable, marker::PhantomData};

use super::{
    Directive, Driver, Ending, Entry, Event, EventLog, Frontier, Heuristic, Marking, Observer, Pose, Priority, Rank,
    Reached, Rules, Silent, Structure, Tally, Waiting,
    marks::{Epoch, Mark, Marks},
    setup::{Anything, Setup},
};
use crate::maze::{Cell, Cost, Grid, Heading, Headings, Moves, Pos, Tile, Turn};

/// What the next step has to do.
#[derive(Clone, Copy, Debug)]
enum Next {
    Expand(usize),
    /// The goal's node has been taken; the search is over once the walker is there.
    Arrive(usize),
    Nothing,
}

/// The node whose neighbours are being offered to the frontier.
#[derive(Clone, Copy)]
struct Parent {
    cell: Cell,
    pos: Pos,
    facing: Heading,
    g: Cost,
    exits: Headings,
}

/// A steppable search over any [`Frontier`].
///
/// A node is a cell or, where turns change the order, a (cell, heading). Each node keeps one link:
/// for a cell, the move that entered it; for a (cell, heading), its parent's heading.
#[derive(Clone, Debug)]
pub struct Search<F, S = Anything> {
    frontier: F,
    rules: Rules,
    /// The nodes of a ranked search.
    costed: Marks<u64>,
    /// The nodes of an unranked search, or the cells of one over (cell, heading), which the counters count.
    cells: Marks<u16>,
    /// The first goal, which is the only one in a usual setup.
    goal: (Cell, Pos),
    waiting: u64,
    tally: Tally,
    next: Next,
    setup: PhantomData<S>,
}

impl<F: Frontier> Search<F> {
    /// A search that is ready for [`Driver::begin`].
    pub fn new(frontier: F, rules: Rules) -> Self {
        Self::assuming(frontier, rules)
    }
}

/// The settings, which are constants in a usual setup.
impl<F: Frontier, S: Setup> Search<F, S> {
    const IS_USUAL: bool = S::USUAL.is_some();
    /// Whether every neighbour goes through the same steps, wanted or not. Which are wanted is too
    /// irregular for a processor to guess, and a wrong guess costs more than the steps.
    const NEVER_SKIPS: bool = Self::IS_USUAL && F::ADDS_WITHOUT_BRANCHING;

    #[inline(always)]
    fn moves(&self) -> Moves {
        S::USUAL.map_or(self.rules.moves, |(moves, _)| moves)
    }

    #[inline(always)]
    fn minimises_cost(&self) -> bool {
        F::RANKED && (Self::IS_USUAL || self.rules.priority != Priority::Estimate)
    }

    #[inline(always)]
    fn counts_turns(&self) -> bool {
        S::USUAL.map_or(self.minimises_cost() && self.rules.turn_penalty.is_on(), |(_, counts_turns)| counts_turns)
    }

    /// How many low bits of a node are its heading.
    #[inline(always)]
    fn heading_bits(&self) -> u32 {
        if self.counts_turns() { self.moves().heading_bits() } else { 0 }
    }

    #[inline(always)]
    fn keeps_trails(&self) -> bool {
        !Self::IS_USUAL && self.rules.marking == Marking::Expansion
    }

    #[inline(always)]
    fn stops_on_sight(&self, grid: &Grid) -> bool {
        let has_terrain = !Self::IS_USUAL && grid.has_terrain();
        let moves_differ = has_terrain || self.moves() == Moves::Eight || self.counts_turns();
        !(self.keeps_trails() || (moves_differ && self.minimises_cost()))
    }

    #[inline(always)]
    fn is_goal(&self, grid: &Grid, cell: Cell) -> bool {
        if Self::IS_USUAL { cell == self.goal.0 } else { grid.is_goal(cell) }
    }

    #[inline(always)]
    fn rank(&self, grid: &Grid, g: Cost, pos: Pos) -> Rank {
        if !F::RANKED {
            Rank::default()
        } else if Self::IS_USUAL {
            let h = Heuristic::best_for(self.moves()).between(pos, self.goal.1);
            Rank { g, h, f: g + h }
        } else {
            self.rules.rank(g, pos, grid.goals())
        }
    }

    /// What the move into `cell` along `via` costs from a parent that is `facing`; nothing if unranked.
    #[inline(always)]
    fn price(&self, grid: &Grid, facing: Heading, via: Heading, cell: Cell) -> Cost {
        if !F::RANKED {
            return Cost::ZERO;
        }
        let moving = if Self::IS_USUAL { Grid::length(via) } else { grid.move_cost(cell, via) };
        if self.counts_turns() { moving + self.rules.turn_penalty.cost(facing.turn_to(via).amount()) } else { moving }
    }
}

/// Nodes and their marks.
impl<F: Frontier, S: Setup> Search<F, S> {
    #[inline(always)]
    fn node(&self, cell: Cell, heading: Heading) -> usize {
        cell.index() << self.heading_bits() | if self.counts_turns() { heading.index() } else { 0 }
    }

    #[inline(always)]
    fn cell(&self, node: usize) -> Cell {
        Cell((node >> self.heading_bits()) as u32)
    }

    /// The move that entered `node`, given its link.
    #[inline(always)]
    fn via(&self, node: usize, link: Heading) -> Heading {
        if self.counts_turns() { Heading::from_index(node & ((1 << self.heading_bits()) - 1)) } else { link }
    }

    #[inline(always)]
    fn parent(&self, grid: &Grid, node: usize, link: Heading) -> usize {
        self.node(grid.step(self.cell(node), self.via(node, link).opposite()), link)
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
}

impl<F: Frontier, S: Setup> Search<F, S> {
    /// A search for rules and mazes that fit `S`.
    pub(super) fn assuming(frontier: F, rules: Rules) -> Self {
        let (costed, cells, goal, tally) = Default::default();
        Self { frontier, rules, costed, cells, goal, waiting: 0, tally, next: Next::Nothing, setup: PhantomData }
    }

    /// Expands the cell that the walker stands on, then takes the next stop from the frontier.
    #[inline(always)]
    pub fn step(&mut self, grid: &Grid, observer: &mut impl Observer) -> Directive {
        self.steps(grid, 1, observer)
    }

    /// Makes `limit` steps, at least one, unless the search ends first. Returns what the last one asks for.
    #[inline(always)]
    fn steps(&mut self, grid: &Grid, limit: u32, observer: &mut impl Observer) -> Directive {
        let mut node = match self.next {
            Next::Expand(node) => node,
            Next::Arrive(_) => return Directive::Finish(Ending::Found),
            Next::Nothing => return Directive::Finish(Ending::Unreachable),
        };
        let last = self.tally.expanded + u64::from(limit);
        self.tally.expanded += 1;
        observer.note(Event::Expanded(self.cell(node)));
        loop {
            let sighted = self.expand(grid, node, observer);
            self.tally.peak_frontier = self.tally.peak_frontier.max(self.waiting);
            let Some(taken) = (if sighted.is_some() { sighted } else { self.take(grid, observer) }) else {
                self.next = Next::Nothing;
                return Directive::Finish(Ending::Unreachable);
            };
            node = taken.node();
            let cell = self.cell(node);
            if self.counts_turns() {
                // Later headings of an expanded cell are worked out from memory, without a stop.
                let mark = self.cells.get(cell.index());
                if mark.is_closed() {
                    continue;
                }
                self.cells.set(cell.index(), mark.closed());
            }
            let stop = Reached { cell, via: Some(self.via(node, taken.link())), g: F::RANKED.then(|| self.cost(node)) };
            observer.note(Event::Taken(stop));
            let is_goal = sighted.is_some() || (!self.stops_on_sight(grid) && self.is_goal(grid, cell));
            if is_goal || self.tally.expanded >= last {
                self.next = if is_goal { Next::Arrive(node) } else { Next::Expand(node) };
                return Directive::Visit(stop);
            }
            self.tally.expanded += 1;
            observer.note(Event::Expanded(cell));
        }
    }

    /// Offers each neighbour of `node` to the frontier. Returns a goal's entry if that ends the search.
    #[inline(always)]
    fn expand(&mut self, grid: &Grid, node: usize, observer: &mut impl Observer) -> Option<Entry> {
        // Only a search that counts turns asks which way it faces, and its nodes say.
        let (cell, facing) = (self.cell(node), self.via(node, Heading::North));
        let mut exits = grid.exits(cell, self.moves());
        if self.counts_turns() && cell != grid.start() {
            // Going straight back can never be cheaper than not having come.
            exits = exits & !Headings::only(facing.opposite());
        }
        let parent = Parent { cell, pos: grid.pos(cell), facing, g: self.cost(node), exits };
        // Spelt out, so that each heading's offset, length and turn are constants.
        macro_rules! offer {
            ($($heading:ident),+) => {$(
                if let Some(goal) = self.offer(grid, parent, Heading::$heading, observer) {
                    return Some(goal);
                }
            )+};
        }
        offer!(North, South, East, West);
        if self.moves() == Moves::Eight {
            offer!(NorthEast, NorthWest, SouthEast, SouthWest);
        }
        None
    }

    /// Offers one neighbour to the frontier, and returns its entry if it is a goal that ends the search.
    #[inline(always)]
    fn offer(&mut self, grid: &Grid, parent: Parent, via: Heading, observer: &mut impl Observer) -> Option<Entry> {
        let is_open = parent.exits.has(via);
        if !Self::NEVER_SKIPS && !is_open {
            return None;
        }
        // A closed side leads back to the parent, which is never wanted again.
        let cell = select_unpredictable(is_open, grid.step(parent.cell, via), parent.cell);
        let (node, link) = (self.node(cell, via), if self.counts_turns() { parent.facing } else { via });
        let g = parent.g + self.price(grid, parent.facing, via, cell);
        let (epoch, old) = (self.epoch(), self.mark(node));
        let new = epoch.mark(g);
        // A usual search closes a node at its least cost, so nothing can beat a closed one.
        let is_wanted = (self.keeps_trails() || new.beats(old)) && (Self::IS_USUAL || !epoch.has_closed(old));
        if !Self::NEVER_SKIPS && !is_wanted {
            return None;
        }
        self.set_mark(node, select_unpredictable(is_wanted, new.linked(link), old));

        let (down, right) = via.delta();
        let pos = Pos::new(parent.pos.row.wrapping_add_signed(down), parent.pos.col.wrapping_add_signed(right));
        let (entry, rank) = (Entry::new(node, link), self.rank(grid, g, pos));
        let is_unseen = if F::RANKED || self.keeps_trails() { !epoch.has_seen(old) } else { is_wanted };
        let is_added = is_unseen || self.keeps_trails();
        if Self::NEVER_SKIPS {
            self.frontier.add_if(is_wanted, entry, rank);
        } else if is_added {
            self.frontier.add(entry, rank);
        } else {
            self.frontier.update(entry, rank);
        }
        let is_discovery = if self.counts_turns() { self.discover(cell) } else { is_unseen };
        self.waiting += u64::from(is_added);
        self.tally.discovered += u64::from(is_discovery);

        let reached = Reached { cell, via: Some(via), g: F::RANKED.then_some(g) };
        if is_wanted {
            observer.note(match (is_discovery, is_added) {
                (true, _) => Event::Discovered(reached),
                (false, true) => Event::Repeated(reached),
                (false, false) => Event::Reparented(reached),
            });
        }
        // A goal is seen only once by a search that stops on seeing it.
        (self.stops_on_sight(grid) && self.is_goal(grid, cell)).then_some(entry)
    }

    /// Marks a cell of a search over (cell, heading) as seen, and says whether that is news.
    #[inline(always)]
    fn discover(&mut self, cell: Cell) -> bool {
        let (old, new) = (self.cells.get(cell.index()), self.cells.epoch.mark(Cost::ZERO));
        self.cells.set(cell.index(), select_unpredictable(new.beats(old), new, old));
        new.beats(old)
    }

    /// Removes entries until one is not yet closed, and closes it.
    #[inline(always)]
    fn take(&mut self, grid: &Grid, observer: &mut impl Observer) -> Option<Entry> {
        loop {
            let entry = self.frontier.take()?;
            let (node, link) = (entry.node(), entry.link());
            // Without ranks or trails a node is added once, so there is no need to close it.
            if F::RANKED || self.keeps_trails() {
                let mut mark = self.mark(node);
                if mark.is_closed() {
                    // Without trails this is only what a lazy `update` left behind, and was never counted.
                    if self.keeps_trails() {
                        self.waiting -= 1;
                        observer.note(Event::Dropped(self.cell(node)));
                    }
                    continue;
                }
                if self.keeps_trails() {
                    let price = self.price(grid, link, self.via(node, link), self.cell(node));
                    mark = self.epoch().mark(self.cost(self.parent(grid, node, link)) + price).linked(link);
                }
                self.set_mark(node, mark.closed());
            }
            self.waiting -= 1;
            return Some(entry);
        }
    }
}

impl<F: Frontier, S: Setup> Driver for Search<F, S> {
    fn begin(&mut self, grid: &Grid, mut events: EventLog) {
        let (start, area) = (grid.start(), grid.size().area());
        let (node, nodes) = (self.node(start, self.rules.heading), area << self.heading_bits());
        self.frontier.reset(nodes);
        if F::RANKED {
            let turning = self.rules.turn_penalty.cost(Turn::ABOUT.amount());
            self.costed.reset(nodes, (Cost::DIAGONAL * Tile::MAX_COST.into() + turning) * nodes as u64);
        }
        if !F::RANKED || self.counts_turns() {
            self.cells.reset(area, Cost::ZERO);
            self.cells.set(start.index(), self.cells.epoch.mark(Cost::ZERO).closed());
        }
        self.set_mark(node, self.epoch().mark(Cost::ZERO).closed());
        self.goal = (grid.cell(grid.goals()[0]), grid.goals()[0]);
        self.frontier.start_from(self.rank(grid, Cost::ZERO, grid.pos(start)));
        self.waiting = 0;
        self.tally = Tally { discovered: 1, expanded: 0, peak_frontier: 1 };
        self.next = if grid.is_goal(start) { Next::Arrive(node) } else { Next::Expand(node) };
        events.note(Event::Discovered(Reached { cell: start, via: None, g: Some(Cost::ZERO) }));
    }

    fn advance(&mut self, grid: &Grid, _: Pose, mut events: EventLog) -> Directive {
        self.step(grid, &mut events)
    }

    fn teleport(&mut self, grid: &Grid, limit: u32) -> Option<Ending> {
        if limit > 0 {
            self.steps(grid, limit, &mut Silent);
        }
        match self.next {
            Next::Expand(_) => None,
            Next::Arrive(_) => Some(Ending::Found),
            Next::Nothing => Some(Ending::Unreachable),
        }
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        let Next::Arrive(goal) = self.next else { return None };
        let start = self.node(grid.start(), self.rules.heading);
        let parent = |&node: &usize| (node != start).then(|| self.parent(grid, node, self.mark(node).link()));
        let mut path: Vec<Cell> = std::iter::successors(Some(goal), parent).map(|node| self.cell(node)).collect();
        path.reverse();
        Some(path)
    }

    fn structure(&self) -> Option<Structure> {
        self.frontier.structure()
    }

    fn slot(&self, index: usize) -> Option<Waiting> {
        let slot = self.frontier.slot(index)?;
        let node = slot.entry.node();
        let heading = self.counts_turns().then(|| self.via(node, slot.entry.link()));
        Some(Waiting { cell: self.cell(node), heading, rank: slot.rank, next: slot.next })
    }
}
