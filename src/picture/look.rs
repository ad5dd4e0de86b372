//! How a cell looks, given what a lane has done to it.

use serde::{Deserialize, Serialize};

use super::palette::{self, Colour, Inks};
use crate::{
    maze::{Heading, Headings, Layout, Pos, Size, Tile},
    race::{Mark, Record},
};

/// Whatever holds a board's cells.
pub trait Cells {
    /// Rows and columns.
    fn size(&self) -> Size;
    /// What the cell at `pos` is, and what the lane has done to it.
    fn cell(&self, pos: Pos) -> (Tile, Record);
}

/// A board's cells in plain arrays.
#[derive(Clone, Copy, Debug)]
pub struct CellArrays<'a> {
    /// What the cells are.
    pub layout: &'a Layout,
    /// A record for each cell in reading order, or none at all for an untouched maze.
    pub records: &'a [Record],
}

impl Cells for CellArrays<'_> {
    fn size(&self) -> Size {
        self.layout.size()
    }

    fn cell(&self, pos: Pos) -> (Tile, Record) {
        (self.layout.tile(pos), self.records.get(self.size().cell(pos).index()).copied().unwrap_or_default())
    }
}

/// What is drawn on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Layers {
    pub frontier: bool,
    pub expanded: bool,
    pub heat: bool,
    pub tree: bool,
    /// The next stop and the leg to it.
    pub leg: bool,
    pub path: bool,
    /// Whether an explorer's lane shows only what it has sensed.
    pub fog: bool,
    pub lab_colours: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            frontier: true,
            expanded: true,
            heat: true,
            tree: false,
            leg: true,
            path: true,
            fog: true,
            lab_colours: false,
        }
    }
}

/// Everything but its cells that decides how a board looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// What is drawn.
    pub layers: Layers,
    /// What it is drawn in.
    pub inks: Inks,
}

impl Style {
    /// The footfall map has a shade for each doubling up to 2^this.
    const HEAT_SHADES: u32 = 8;

    /// The style of a lane of this colour. Only a lane that `senses` its way can be in fog.
    pub fn new(layers: Layers, colour: Colour, senses: bool) -> Self {
        let inks = if layers.lab_colours { Inks::of_lab(colour) } else { Inks::of_lane(colour) };
        let layers = Layers { fog: layers.fog && senses, ..layers };
        Self { layers, inks }
    }

    /// The colour of ground that has been stepped on `footfalls` times, at least once.
    pub fn heat(&self, footfalls: u32) -> Colour {
        let share = footfalls.max(1).ilog2().min(Self::HEAT_SHADES) as f32 / Self::HEAT_SHADES as f32;
        let warm =
            if self.layers.lab_colours { self.inks.expanded.mix(self.inks.hottest, 0.5) } else { self.inks.walker };
        if share < 0.5 {
            self.inks.expanded.mix(warm, share * 2.0)
        } else {
            warm.mix(self.inks.hottest, share * 2.0 - 1.0)
        }
    }

    /// The colour of a free cell.
    pub fn ground(&self, tile: Tile, record: Record) -> Colour {
        let tint = match self.inks.path_cells {
            Some(colour) if record.on_path && self.layers.path => Some(colour),
            _ if record.footfalls > 0 && self.layers.heat => Some(self.heat(record.footfalls)),
            _ => (record.mark == Mark::Expanded && self.layers.expanded).then_some(self.inks.expanded),
        };
        match (tile.entry_cost(), tint) {
            (1, _) => tint.unwrap_or(palette::FLOOR),
            (cost, None) => palette::FLOOR.mix(palette::MUD, f32::from(cost) / 9.0),
            (cost, Some(tint)) => tint.mix(palette::MUD, f32::from(cost) / 16.0),
        }
    }

    /// One colour for a cell that is too small for shapes.
    pub(super) fn flat_colour(&self, cells: &impl Cells, pos: Pos) -> Colour {
        let (tile, record) = cells.cell(pos);
        if self.layers.fog && !is_sensed(cells, pos) {
            return palette::FOG;
        }
        let colour = match record.mark {
            _ if !tile.is_free() => return palette::DISTANT_WALL,
            _ if record.on_path && self.layers.path => return self.inks.path_cells.unwrap_or(palette::INK),
            Mark::Frontier if self.layers.frontier => self.inks.frontier,
            _ => self.ground(tile, record),
        };
        match u8::from(tile.south_wall()) + u8::from(tile.east_wall()) {
            0 => colour,
            walls => colour.mix(palette::DISTANT_WALL, 0.35 * f32::from(walls)),
        }
    }
}

fn was_stood_on(record: Record) -> bool {
    record.mark == Mark::Expanded || record.footfalls > 0
}

/// Whether a thin wall stands between two cells that share a side.
fn is_walled(here: Tile, there: Tile, side: Heading) -> bool {
    match side {
        Heading::North => there.south_wall(),
        Heading::South => here.south_wall(),
        Heading::East => here.east_wall(),
        _ => there.east_wall(),
    }
}

/// Free cells are marked when sensed. An obstacle is sensed from beside it, unless a wall hides it.
fn is_sensed(cells: &impl Cells, pos: Pos) -> bool {
    let (tile, record) = cells.cell(pos);
    if tile.is_free() {
        return record.mark != Mark::Unseen;
    }
    Heading::SIDES.into_iter().any(|side| {
        let beside = cells.size().neighbour(pos, side).map(|next| cells.cell(next));
        beside.is_some_and(|(there, record)| was_stood_on(record) && !is_walled(tile, there, side))
    })
}

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Fog,
    /// `joined` are the neighbours that it merges with.
    Obstacle {
        joined: Headings,
    },
    Ground {
        colour: Colour,
        entry_cost: u8,
        frontier: bool,
        branches: Headings,
    },
}

/// All that a cell's picture depends on, so that equal looks share one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellLook {
    pub body: Body,
    /// Thin walls on its sides, and the corners that a neighbour's wall ends at.
    pub walls: Headings,
}

impl CellLook {
    pub fn of(cells: &impl Cells, pos: Pos, style: &Style) -> Self {
        let here = cells.cell(pos);
        let (tile, record) = here;
        let around = Heading::ALL.map(|heading| cells.size().neighbour(pos, heading).map(|next| cells.cell(next)));
        let those = |wanted: &dyn Fn(Heading, Option<(Tile, Record)>) -> bool| {
            Heading::ALL.into_iter().filter(|&heading| wanted(heading, around[heading.index()])).collect::<Headings>()
        };
        let layers = style.layers;

        let body = if layers.fog && !is_sensed(cells, pos) {
            Body::Fog
        } else if tile.is_free() {
            let is_branch = |heading: Heading, there: Option<(Tile, Record)>| {
                record.parent == Some(heading)
                    || there.is_some_and(|(_, child)| child.parent == Some(heading.opposite()))
            };
            Body::Ground {
                colour: style.ground(tile, record),
                entry_cost: tile.entry_cost(),
                frontier: layers.frontier && record.mark == Mark::Frontier,
                branches: if layers.tree { those(&is_branch) } else { Headings::NONE },
            }
        } else {
            // In fog an obstacle merges with whatever is not known to be free, and so gives nothing away.
            let is_solid =
                |(tile, record): (Tile, Record)| !tile.is_free() || (layers.fog && record.mark == Mark::Unseen);
            Body::Obstacle { joined: those(&|_, there| there.is_none_or(is_solid)) }
        };

        let shows_wall = |from: Option<(Tile, Record)>, to: Option<(Tile, Record)>, side: Heading| {
            from.zip(to).is_some_and(|(from, to)| {
                is_walled(from.0, to.0, side) && (!layers.fog || was_stood_on(from.1) || was_stood_on(to.1))
            })
        };
        let walls = those(&|heading, there| {
            if !heading.is_diagonal() {
                return shows_wall(Some(here), there, heading);
            }
            let (vertical, horizontal) = sides_of(heading);
            shows_wall(around[vertical.index()], there, horizontal)
                || shows_wall(around[horizontal.index()], there, vertical)
        });
        Self { body, walls }
    }
}

/// The two sides that meet at a corner.
pub(super) fn sides_of(corner: Heading) -> (Heading, Heading) {
    let (down, right) = corner.delta();
    (if down < 0 { Heading::North } else { Heading::South }, if right < 0 { Heading::West } else { Heading::East })
}
