//! What the search loop may take for granted. The loop is written once and compiled for each setup,
//! so the usual ones pay nothing for the settings that they do not use.

use crate::maze::Moves;

/// What is known of a search's rules and maze when the loop is compiled.
pub trait Setup: Clone + Send + Sync + 'static {
    /// The moves, and whether nodes are (cell, heading), if the search is a usual one: it marks on
    /// discovery, has one goal and, if ranked, is plain A* with the best heuristic and no terrain.
    const USUAL: Option<(Moves, bool)>;
}

/// Any rules on any maze.
#[derive(Clone, Copy, Debug)]
pub struct Anything;

impl Setup for Anything {
    const USUAL: Option<(Moves, bool)> = None;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Usual<const MOVES: u8, const COUNTS_TURNS: bool>;

impl<const MOVES: u8, const COUNTS_TURNS: bool> Setup for Usual<MOVES, COUNTS_TURNS> {
    const USUAL: Option<(Moves, bool)> = Some((if MOVES == 4 { Moves::Four } else { Moves::Eight }, COUNTS_TURNS));
}
