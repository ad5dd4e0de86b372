//! The short list from which a judge picks the scout's next cell.

use super::{Signs, outlook::Outlook};
use crate::{
    explore::{Knowledge, lattice::Node, wave::Label},
    maze::{Cell, Cost},
};

/// A cell is on the short list if its estimate is within this many moves of the best.
const WINDOW: f64 = 4.0;
/// Estimates of far cells are worse, so the window grows by this for each move, to twice its size.
const WINDOW_PER_MOVE: f64 = 0.15;

/// Picks the next cell for a [`Scout`](super::Scout) among scattered obstacles.
pub trait Judge: Clone + Send + Sync {
    /// The place in [`Prospects::all`] of the cell to walk to.
    fn choose(&mut self, prospects: &Prospects) -> usize;
}

/// A free cell beside unsensed ground.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub(super) node: Node,
    /// Where it is.
    pub cell: Cell,
    /// The moves to it.
    pub walk: f64,
    /// The moves from there to a goal, by a rule of thumb.
    pub outlook: f64,
}

impl Prospect {
    /// The moves to a goal by way of this cell.
    pub fn estimate(&self) -> f64 {
        self.walk + self.outlook
    }
}

/// The cells that the scout could go to next.
pub struct Prospects<'a> {
    pub(super) outlook: Outlook<'a>,
    pub(super) here: Cell,
    /// The field is exact on every route from here that costs less.
    pub(super) horizon: Cost,
    /// The best estimate first. Those past the short list are what the scout could fall back on.
    pub(super) ranked: Vec<Prospect>,
    short_listed: usize,
}

impl<'a> Prospects<'a> {
    pub(super) fn new(outlook: Outlook<'a>, candidates: &[Label], here: Node, horizon: Cost) -> Self {
        let prospect = |&Label { node, cost, .. }: &Label| Prospect {
            node,
            cell: outlook.lattice.cell(node),
            walk: cost.moves(),
            outlook: outlook.moves_left(node, here),
        };
        let mut ranked: Vec<Prospect> = candidates.iter().map(prospect).collect();
        let best = ranked.iter().map(Prospect::estimate).fold(f64::MAX, f64::min);
        let is_out = |one: &Prospect| one.estimate() > best + WINDOW + (WINDOW_PER_MOVE * one.walk).min(WINDOW);
        ranked.sort_by(|a, b| is_out(a).cmp(&is_out(b)).then(a.estimate().total_cmp(&b.estimate())));
        let short_listed = ranked.partition_point(|one| !is_out(one));
        Self { here: outlook.lattice.cell(here), outlook, horizon, ranked, short_listed }
    }

    /// The short list, with the best estimate first; never empty.
    pub fn all(&self) -> &[Prospect] {
        &self.ranked[..self.short_listed]
    }

    /// What the scout knows.
    pub fn known(&self) -> &Knowledge {
        self.outlook.known
    }

    /// What is to be seen around one of them.
    pub fn signs(&self, prospect: &Prospect) -> Signs {
        Signs::read(self, prospect)
    }
}
