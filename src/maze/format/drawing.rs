//! Any maze as serde sees it: its ends, with its ground and its walls each drawn as text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    FormatError, ReadOptions, blocks,
    draft::{Draft, Marks},
    text::Lines,
    wall_text,
};
use crate::maze::{Layout, Maze, Pos};

/// Either picture may be left out: no `cells` is plain ground, and no `walls` is no thin walls.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "Cells: Deserialize<'de>, Walls: Deserialize<'de>"))]
struct Drawing<Cells, Walls> {
    start: Pos,
    goals: Vec<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<Walls>,
}

/// One picture, read as it is met so that an error points at it.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Picture<const OF_WALLS: bool>(Layout);

impl<const OF_WALLS: bool> TryFrom<String> for Picture<OF_WALLS> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = if OF_WALLS { wall_text::read } else { blocks::read };
        let draft = read(Lines::of(&text), &ReadOptions::default()).and_then(|draft: Draft| match draft.found.any() {
            true => Err(FormatError::new("S and G do not belong; set `start` and `goals` instead")),
            false => Ok(draft),
        });
        draft.map(|draft| Self(draft.layout)).map_err(|error| format!("within this drawing: {error}"))
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (layout, none) = (self.layout(), Marks::default());
        let text = |bytes| String::from_utf8(bytes).expect("drawings are ASCII");
        let walls = layout.has_thin_walls().then(|| text(wall_text::write(layout, &none, wall_text::NARROW)));
        let needs_cells = walls.is_none() || layout.has_obstacles() || layout.has_terrain();
        let cells = needs_cells.then(|| text(blocks::write(layout, &none)));
        Drawing { start: self.start(), goals: self.goals().to_vec(), cells, walls }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Drawing::<Picture<false>, Picture<true>> { start, goals, cells, walls } =
            Drawing::deserialize(deserializer)?;
        let layout = match (cells, walls) {
            (Some(Picture(cells)), Some(Picture(walls))) => {
                if cells.size() != walls.size() {
                    return Err(Error::custom(format!("`cells` is {}, but `walls` is {}", cells.size(), walls.size())));
                }
                let tiles = walls.tiles().iter().zip(cells.tiles()).map(|(walls, &ground)| walls.with_ground(ground));
                Layout::from_tiles(cells.size(), tiles.collect())
            }
            (Some(Picture(layout)), None) | (None, Some(Picture(layout))) => layout,
            (None, None) => return Err(Error::custom("a drawn maze needs `cells`, `walls` or both")),
        };
        Self::new(layout, start, goals).map_err(Error::custom)
    }
}
