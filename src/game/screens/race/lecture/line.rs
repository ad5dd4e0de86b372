//! A lane part way through an expansion, at one line of its pseudocode.
//!
//! The simulation expands a cell in one go. So a line is shown by leaving out the events that come after it.

use bevy_egui::egui::Ui;

use crate::{
    game::{
        sim::{Counter, Race, Target},
        widgets::board::{Lens, paint_figures},
    },
    maze::{Cell, Cost, Pos, Size, Tile},
    picture::{Cells, Colour, Figure, palette},
    platform::Task,
    race::{LineStep, Pseudocode, Record, Records, ShownEntry, Statement},
    search::{Event, Reached, Structure},
};

/// A longer frontier is not listed, since that would be done in every frame.
const LONGEST_LISTED: usize = 5000;
const NEIGHBOUR: Colour = Colour::hex(0xD6246E);

/// What the screen remembers of a lecture.
#[derive(Default)]
pub struct Lecture {
    pub shows_code: bool,
    /// Whether the next click on a cell runs to it.
    pub is_picking: bool,
    pub(super) cursor: Option<Cursor>,
    /// The line that a link asks for, in whichever expansion its moment turns out to be.
    pub(super) asked_line: Option<usize>,
    /// Finds the expansion that ends by taking a cell, if any does.
    pub(super) breakpoint: Task<(Pos, Option<u64>)>,
    /// The line that the board was last painted for.
    pub(super) painted: Option<(u64, usize)>,
}

/// Where the user has stepped to.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub lane: usize,
    pub expansion: u64,
    pub line: WantedLine,
    /// The race and the time at which it got there. Once either changes, the cursor is gone.
    pub reached: Option<(u64, Cost)>,
}

/// One of the lines that an expansion runs.
#[derive(Clone, Copy)]
pub(super) enum WantedLine {
    /// Counting from 0. Past the end, it is the last.
    Number(usize),
    /// The one that takes the next stop.
    Take,
}

impl Lecture {
    pub fn is_working(&self) -> bool {
        self.breakpoint.is_running()
    }

    pub fn forget_line(&mut self) {
        self.cursor = None;
    }

    /// Goes to a line. Gives the moment that the race must be sent to.
    pub(super) fn go_to(&mut self, lane: usize, expansion: u64, line: WantedLine) -> Target {
        self.cursor = Some(Cursor { lane, expansion, line, reached: None });
        Target::Count(lane, Counter::Expansions, expansion)
    }

    /// The selected lane at its present line, if the pseudocode is open and it has any.
    pub fn view(&mut self, race: &Race, lane: usize) -> Option<LineView> {
        let (state, grid) = (&race.frontier.lanes[lane], &race.active.grid);
        let (expansion, now) = (state.guide.driver().tally().expanded, (race.frontier.race_number, race.clock.now()));
        if let Some(number) = self.asked_line.take_if(|_| !race.is_busy() && !race.clock.is_playing()) {
            self.go_to(lane, expansion, WantedLine::Number(number));
        }
        self.cursor.take_if(|cursor| {
            let has_moved = !race.is_busy() && *cursor.reached.get_or_insert(now) != now;
            has_moved || !self.shows_code || cursor.lane != lane || race.clock.is_playing()
        });
        let code = Pseudocode::of(state.guide.settings(), grid).filter(|_| self.shows_code)?;
        // The first expansion happens on the start line, so the opening lines belong with it.
        let opening = Event::Discovered(Reached { cell: grid.start(), via: None, g: Some(Cost::ZERO) });
        let events: Vec<Event> =
            (expansion == 1).then_some(opening).into_iter().chain(state.last_step.iter().copied()).collect();
        let steps = code.steps(grid, &events);
        let last = steps.len().checked_sub(1)?;
        let index = match self.cursor.filter(|cursor| cursor.expansion == expansion).map(|cursor| cursor.line) {
            Some(WantedLine::Number(number)) => number.min(last),
            Some(WantedLine::Take) => steps.iter().rposition(|step| step.statement == Statement::Take).unwrap_or(last),
            None if race.clock.now() == Cost::ZERO && !race.clock.is_playing() => 0,
            None => last,
        };
        Some(LineView { lane, expansion, code, events, steps, index })
    }
}

pub struct LineView {
    pub lane: usize,
    pub(super) expansion: u64,
    pub(super) code: Pseudocode,
    events: Vec<Event>,
    pub(super) steps: Vec<LineStep>,
    pub(super) index: usize,
}

impl LineView {
    pub(super) fn step(&self) -> &LineStep {
        &self.steps[self.index]
    }

    /// Whether the search has chosen its next stop, so that the walker's leg can be shown.
    pub fn has_next_stop(&self) -> bool {
        self.step().events_done == self.events.len()
    }

    /// `cells` as they were at this line.
    pub fn cells<'a, C: Cells>(view: Option<&Self>, race: &Race, cells: &'a C) -> EarlierCells<'a, C> {
        let mut earlier = EarlierCells { cells, changed: Vec::new() };
        let Some(view) = view.filter(|view| !view.has_next_stop()) else { return earlier };
        for &(cell, record) in race.frontier.lanes[view.lane].reparented.iter().rev() {
            earlier.update(cell, |now| *now = record);
        }
        for event in &view.events {
            if let Event::Discovered(reached) = event {
                earlier.update(reached.cell, |now| *now = Record::default());
            }
        }
        view.events[..view.step().events_done]
            .iter()
            .for_each(|&event| earlier.note(&race.active.grid, event, view.expansion));
        earlier
    }

    /// Frames the neighbour that is being looked at.
    pub fn paint_neighbour(&self, ui: &Ui, lens: &Lens) {
        let (side, width) = ((10.0 / lens.scale()).max(0.92), (2.5 / lens.scale()).max(0.06));
        let frame = |pos: Pos| {
            [(1.9, palette::WHITE), (1.0, NEIGHBOUR)].map(|(times, colour)| Figure::Outline {
                centre: pos.into(),
                side,
                width: width * times,
                colour,
                round: false,
            })
        };
        paint_figures(ui, lens, self.step().neighbour.into_iter().flat_map(|node| frame(node.pos)));
    }

    /// What waits in the frontier at this line, the next one out first. A heap's entries are sorted by priority.
    pub(super) fn frontier(&self, race: &Race) -> Option<Vec<ShownEntry>> {
        let (state, grid) = (&race.frontier.lanes[self.lane], &race.active.grid);
        let (driver, structure) = (state.guide.driver(), state.guide.driver().structure()?);
        let slots = structure.slots_in_order(|slot| driver.slot(slot)?.next);
        let waiting = slots.take(LONGEST_LISTED).filter_map(|slot| driver.slot(slot));
        let mut nodes: Vec<ShownEntry> =
            waiting.map(|it| ShownEntry { pos: grid.pos(it.cell), heading: it.heading, rank: it.rank }).collect();
        if nodes.len() == LONGEST_LISTED {
            return None;
        }
        // Undoes the lines that are still to come.
        for step in self.steps[self.index + 1..].iter().rev() {
            let mut places = (0..nodes.len()).filter(|&place| Some(nodes[place]) == step.neighbour);
            let place = if matches!(structure, Structure::Stack { .. }) { places.next() } else { places.next_back() };
            match (step.statement, place) {
                (Statement::Take, _) => _ = nodes.splice(..0, step.current),
                (Statement::Add, Some(place)) => _ = nodes.remove(place),
                (Statement::Update, Some(place)) => {
                    // A record holds one heading's cost, so with headings the earlier priority is not known.
                    let ShownEntry { pos, heading, .. } = nodes[place];
                    let before = state.reparented.iter().find(|(cell, _)| grid.pos(*cell) == pos && heading.is_none());
                    nodes[place].rank = before.and_then(|(_, record)| record.rank(state.guide.settings(), grid, pos));
                }
                _ => {}
            }
        }
        nodes.sort_by_key(|node| node.rank.map_or(Cost::MAX, |rank| rank.f));
        Some(nodes)
    }
}

/// A board's cells, with a few records as they were some lines ago.
pub struct EarlierCells<'a, C> {
    cells: &'a C,
    changed: Vec<(Pos, Record)>,
}

impl<C: Cells> Cells for EarlierCells<'_, C> {
    fn size(&self) -> Size {
        self.cells.size()
    }

    #[inline]
    fn cell(&self, pos: Pos) -> (Tile, Record) {
        let (tile, now) = self.cells.cell(pos);
        (tile, self.changed.iter().rfind(|(changed, _)| *changed == pos).map_or(now, |&(_, record)| record))
    }
}

impl<C: Cells> Records for EarlierCells<'_, C> {
    fn update<T>(&mut self, cell: Cell, change: impl FnOnce(&mut Record) -> T) -> T {
        let pos = self.size().pos(cell);
        let mut record = self.cell(pos).1;
        let result = change(&mut record);
        self.changed.push((pos, record));
        result
    }
}
