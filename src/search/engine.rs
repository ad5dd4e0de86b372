//! The one search loop. DFS, BFS, A*, Dijkstra and greedy search differ only in their frontier.

use super::{
    Directive, Driver, Ending, Entry, Event, EventLog, Frontier, Marking, Observer, Pose, Priority, Rank, Reached,
    Rules, Silent, Structure, Tally, Waiting,
    marks::{Marks, Status},
};
use crate::maze::{Cell, Cost, Grid, Heading, Headings, Moves};

/// What the next step has to do.
#[derive(Clone, Copy, Debug)]
enum Next {
    Expand(usize),
    /// The goal's node has been taken; the search is over once the walker is there.
    Arrive(usize),
    Nothing,
}

/// A steppable search over any [`Frontier`].
///
/// A node is a cell or, where turns change the order, a (cell, heading). Each node keeps one link:
/// for a cell, the move that entered it; for a (cell, heading), its parent's heading.
#[derive(Clone, Debug)]
pub struct Search<F> {
    frontier: F,
    rules: Rules,
    /// How many low bits of a node are its heading; 0 when nodes are cells.
    heading_bits: u32,
    stops_on_sight: bool,
    nodes: Marks,
    /// Kept only when nodes are not cells, since the counters count cells.
    cells: Marks,
    /// Valid for seen nodes, and kept only for a ranked frontier.
    costs: Vec<Cost>,
    waiting: u64,
    tally: Tally,
    next: Next,
}

impl<F: Frontier> Search<F> {
    /// A search that is ready for [`Driver::begin`].
    pub fn new(frontier: F, rules: Rules) -> Self {
        let counts_turns = Self::minimises_cost(&rules) && rules.turn_penalty.is_on();
        Self {
            frontier,
            rules,
            heading_bits: if counts_turns { rules.moves.heading_bits() } else { 0 },
            stops_on_sight: false,
            nodes: Marks::default(),
            cells: Marks::default(),
            costs: Vec::new(),
            waiting: 0,
            tally: Tally::default(),
            next: Next::Nothing,
        }
    }

    fn minimises_cost(rules: &Rules) -> bool {
        F::RANKED && rules.priority != Priority::Estimate
    }

    #[inline(always)]
    fn counts_turns(&self) -> bool {
        F::RANKED && self.heading_bits > 0
    }

    #[inline(always)]
    fn node(&self, cell: Cell, heading: Heading) -> usize {
        if self.counts_turns() { cell.index() << self.heading_bits | heading.index() } else { cell.index() }
    }

    #[inline(always)]
    fn cell(&self, node: usize) -> Cell {
        Cell(if self.counts_turns() { node >> self.heading_bits } else { node } as u32)
    }

    /// The move that entered `node`, given its link.
    #[inline(always)]
    fn via(&self, node: usize, link: Heading) -> Heading {
        if self.counts_turns() { Heading::from_index(node & ((1 << self.heading_bits) - 1)) } else { link }
    }

    #[inline(always)]
    fn parent(&self, grid: &Grid, node: usize, link: Heading) -> usize {
        self.node(grid.step(self.cell(node), self.via(node, link).opposite()), link)
    }

    /// The cost of `node` when entered from `parent`.
    #[inline(always)]
    fn cost_from(&self, grid: &Grid, parent: usize, node: usize, link: Heading) -> Cost {
        let via = self.via(node, link);
        let turn =
            if self.counts_turns() { self.rules.turn_penalty.cost(link.turn_to(via).amount()) } else { Cost::ZERO };
        self.costs[parent] + turn + grid.move_cost(self.cell(node), via)
    }

    /// Expands the cell that the walker stands on, then takes the next stop from the frontier.
    #[inline(always)]
    pub fn step(&mut self, grid: &Grid, observer: &mut impl Observer) -> Directive {
        let mut node = match self.next {
            Next::Expand(node) => node,
            Next::Arrive(_) => return Directive::Finish(Ending::Found),
            Next::Nothing => return Directive::Finish(Ending::Unreachable),
        };
        self.tally.expanded += 1;
        observer.note(Event::Expanded(self.cell(node)));
        loop {
            let sighted = self.expand(grid, node, observer);
            self.tally.peak_frontier = self.tally.peak_frontier.max(self.waiting);
            let Some(taken) = sighted.or_else(|| self.take(grid, observer)) else {
                self.next = Next::Nothing;
                return Directive::Finish(Ending::Unreachable);
            };
            node = taken;
            let (cell, link) = (self.cell(node), self.nodes.link(node));
            if self.counts_turns() {
                // Later headings of an expanded cell are worked out from memory, without a stop.
                if self.cells.status(cell.index()) == Status::Closed {
                    continue;
                }
                self.cells.set_closed(cell.index(), link);
            }
            let is_goal = sighted.is_some() || (!self.stops_on_sight && grid.is_goal(cell));
            self.next = if is_goal { Next::Arrive(node) } else { Next::Expand(node) };
            let stop = Reached { cell, via: Some(self.via(node, link)), g: F::RANKED.then(|| self.costs[node]) };
            observer.note(Event::Taken(stop));
            return Directive::Visit(stop);
        }
    }

    /// Offers each neighbour of `parent` to the frontier. Returns a goal's node if that ends the search.
    #[inline(always)]
    fn expand(&mut self, grid: &Grid, parent: usize, observer: &mut impl Observer) -> Option<usize> {
        let from = self.cell(parent);
        let facing = self.via(parent, self.nodes.link(parent));
        let mut exits = grid.exits(from, self.rules.moves);
        if self.counts_turns() && from != grid.start() {
            // Going straight back can never be cheaper than not having come.
            exits = exits & !Headings::only(facing.opposite());
        }
        let keeps_trails = self.rules.marking == Marking::Expansion;
        for heading in exits {
            let cell = grid.step(from, heading);
            let node = self.node(cell, heading);
            let status = self.nodes.status(node);
            if status == Status::Closed || (status == Status::Waiting && !F::RANKED && !keeps_trails) {
                continue;
            }
            let link = if self.counts_turns() { facing } else { heading };
            let g = F::RANKED.then(|| self.cost_from(grid, parent, node, link));
            let improves = status == Status::Waiting && !keeps_trails;
            if improves && g >= Some(self.costs[node]) {
                continue;
            }

            self.nodes.set_waiting(node, link);
            let rank = g.map_or(Rank::default(), |g| {
                self.costs[node] = g;
                self.rules.rank(g, grid.pos(cell), grid.goals())
            });
            let reached = Reached { cell, via: Some(heading), g };
            if improves {
                self.frontier.update(Entry::new(node, link), rank);
                observer.note(Event::Reparented(reached));
                continue;
            }
            self.frontier.add(Entry::new(node, link), rank);
            self.waiting += 1;

            let cell_status = if self.counts_turns() { self.cells.status(cell.index()) } else { status };
            if cell_status != Status::Unseen {
                observer.note(Event::Repeated(reached));
                continue;
            }
            if self.counts_turns() {
                self.cells.set_waiting(cell.index(), link);
            }
            self.tally.discovered += 1;
            observer.note(Event::Discovered(reached));
            if self.stops_on_sight && grid.is_goal(cell) {
                return Some(node);
            }
        }
        None
    }

    /// Removes entries until one is not yet closed, and closes it.
    #[inline(always)]
    fn take(&mut self, grid: &Grid, observer: &mut impl Observer) -> Option<usize> {
        let keeps_trails = self.rules.marking == Marking::Expansion;
        loop {
            let entry = self.frontier.take()?;
            let (node, link) = (entry.node(), entry.link());
            if self.nodes.status(node) == Status::Closed {
                // Without trails this is only what a lazy `update` left behind, and was never counted.
                if keeps_trails {
                    self.waiting -= 1;
                    observer.note(Event::Dropped(self.cell(node)));
                }
                continue;
            }
            self.waiting -= 1;
            self.nodes.set_closed(node, link);
            if F::RANKED && keeps_trails {
                self.costs[node] = self.cost_from(grid, self.parent(grid, node, link), node, link);
            }
            return Some(node);
        }
    }
}

impl<F: Frontier> Driver for Search<F> {
    fn begin(&mut self, grid: &Grid, mut events: EventLog) {
        let (start, heading) = (grid.start(), self.rules.heading);
        let nodes = grid.size().area() << self.heading_bits;
        let node = self.node(start, heading);
        self.frontier.reset(nodes);
        self.nodes.reset(nodes);
        self.nodes.set_closed(node, heading);
        if self.counts_turns() {
            self.cells.reset(grid.size().area());
            self.cells.set_closed(start.index(), heading);
        }
        if F::RANKED {
            if self.costs.len() != nodes {
                self.costs = vec![Cost::ZERO; nodes];
            }
            self.costs[node] = Cost::ZERO;
        }
        let moves_differ = grid.has_terrain() || self.rules.moves == Moves::Eight || self.counts_turns();
        self.stops_on_sight =
            self.rules.marking == Marking::Discovery && !(moves_differ && Self::minimises_cost(&self.rules));
        self.waiting = 0;
        self.tally = Tally { discovered: 1, expanded: 0, peak_frontier: 1 };
        self.next = if grid.is_goal(start) { Next::Arrive(node) } else { Next::Expand(node) };
        events.note(Event::Discovered(Reached { cell: start, via: None, g: Some(Cost::ZERO) }));
    }

    fn advance(&mut self, grid: &Grid, _: Pose, events: EventLog) -> Directive {
        match events {
            Some(events) => self.step(grid, events),
            None => self.step(grid, &mut Silent),
        }
    }

    fn teleport(&mut self, grid: &Grid, limit: u32) -> Option<Ending> {
        for _ in 0..limit {
            if let Directive::Finish(ending) = self.step(grid, &mut Silent) {
                return Some(ending);
            }
        }
        None
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        let Next::Arrive(goal) = self.next else { return None };
        let start = self.node(grid.start(), self.rules.heading);
        let parent = |&node: &usize| (node != start).then(|| self.parent(grid, node, self.nodes.link(node)));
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
