//! What a lane has done to each cell, written from its events.

use crate::{
    maze::{Cell, Grid, Heading},
    search::{Event, Reached},
};

/// How far a lane has got with a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Not seen yet.
    #[default]
    Unseen,
    /// Seen, and waiting to be expanded.
    Frontier,
    /// Its neighbours have been examined.
    Expanded,
}

/// One lane's record of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    /// How far the lane has got with it.
    pub mark: Mark,
    /// The way to its parent.
    pub parent: Option<Heading>,
    /// Whether the final path crosses it.
    pub on_path: bool,
    /// Its place in the order of expansion, from 1; 0 until then.
    pub expansion: u32,
    /// How often the walker has stepped onto it.
    pub footfalls: u32,
    /// Its cost from the start in moves, for display.
    pub g: f32,
}

/// Somewhere to keep a lane's records.
pub trait Records {
    /// Lets `change` read and alter the record of `cell`.
    fn update<T>(&mut self, cell: Cell, change: impl FnOnce(&mut Record) -> T) -> T;

    /// Writes down `event`. `expanded` is the lane's count of expanded cells just after it.
    fn note(&mut self, grid: &Grid, event: Event, expanded: u64) {
        match event {
            Event::Expanded(cell) => self.update(cell, |record| {
                (record.mark, record.expansion) = (Mark::Expanded, expanded as u32);
            }),
            Event::Discovered(reached) | Event::Taken(reached) | Event::Reparented(reached) => {
                let Reached { cell, via, g } = reached;
                let from_parent = |via: Heading| {
                    self.update(grid.step(cell, via.opposite()), |parent| parent.g)
                        + grid.move_cost(cell, via).moves() as f32
                };
                let g = g.map(|g| g.moves() as f32).or_else(|| via.map(from_parent)).unwrap_or_default();
                self.update(cell, |record| {
                    // Over (cell, heading), an update can concern a dearer heading or a cell already expanded.
                    let is_beside_the_point = matches!(event, Event::Reparented(_)) && g >= record.g;
                    if record.mark != Mark::Expanded && !is_beside_the_point {
                        *record = Record { mark: Mark::Frontier, parent: via.map(Heading::opposite), g, ..*record };
                    }
                });
            }
            Event::Repeated(_) | Event::Dropped(_) => {}
        }
    }

    /// Counts a step onto `cell`.
    fn note_footfall(&mut self, cell: Cell) {
        self.update(cell, |record| record.footfalls = record.footfalls.saturating_add(1));
    }

    /// Marks the final path.
    fn note_path(&mut self, path: &[Cell]) {
        path.iter().for_each(|&cell| self.update(cell, |record| record.on_path = true));
    }
}

impl Records for Vec<Record> {
    fn update<T>(&mut self, cell: Cell, change: impl FnOnce(&mut Record) -> T) -> T {
        change(&mut self[cell.index()])
    }
}
