//! Where the search loop keeps its frontier and its marks.
//!
//! [`Ledger`] does so for any frontier, rules and maze. [`Ripples`] and [`Contours`] each serve one
//! common case in the same order, but without branching on whether a neighbour is wanted: that is
//! too irregular for a processor to guess, and a wrong guess costs more than a whole expansion.

mod contours;
mod ledger;
mod ripples;

use std::mem::ManuallyDrop;

pub(super) use contours::Contours;
pub use ledger::Ledger;
pub(super) use ledger::Usual;
pub(super) use ripples::Ripples;

use super::{Entry, Event, Observer, Reached, Structure, Waiting};
use crate::maze::{Cell, Grid};

/// What came of offering a neighbour to the frontier.
#[derive(Clone, Copy)]
pub struct Offer {
    pub(super) reached: Reached,
    /// The frontier took it, as a new entry or in place of a dearer one.
    is_wanted: bool,
    /// The frontier has one entry more.
    is_added: bool,
    /// Its cell had not been seen before.
    pub(super) is_discovery: bool,
}

impl Offer {
    #[inline(always)]
    pub(super) fn tell(self, observer: &mut impl Observer) {
        if self.is_wanted {
            observer.note(match (self.is_discovery, self.is_added) {
                (true, _) => Event::Discovered(self.reached),
                (false, true) => Event::Repeated(self.reached),
                (false, false) => Event::Reparented(self.reached),
            });
        }
    }
}

/// A frontier with its marks. The provided methods suit a search over cells that adds each once.
pub trait Store: Clone + Send + Sync + 'static {
    /// Whether it is only ever used on mazes with one goal.
    const HAS_ONE_GOAL: bool = true;

    /// Forgets any earlier search, closes the start, and gives its entry.
    fn begin(&mut self, grid: &Grid) -> Entry;

    /// Offers the neighbours of `entry` to the frontier in order, and tells `is_last` of each. If
    /// that says so, it stops and gives that neighbour's entry.
    fn expand(&mut self, grid: &Grid, entry: Entry, is_last: impl FnMut(Offer) -> bool) -> Option<Entry>;

    /// Takes the next entry to expand.
    fn take(&mut self, grid: &Grid, observer: &mut impl Observer) -> Option<Entry>;

    /// How the entry that was last taken, or that ended the search, was reached.
    fn reached(&self, grid: &Grid, entry: Entry) -> Reached;

    /// The entry before `entry` on the path, unless it is the start's.
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry>;

    /// Whether seeing a goal ends the search.
    #[inline(always)]
    fn stops_on_sight(&self, _grid: &Grid) -> bool {
        true
    }

    /// The cell of `entry`.
    #[inline(always)]
    fn cell(&self, entry: Entry) -> Cell {
        Cell(entry.node() as u32)
    }

    /// Whether `entry`, just taken, is the first to be taken for its cell.
    #[inline(always)]
    fn is_first_at_its_cell(&mut self, _entry: Entry) -> bool {
        true
    }

    /// How many more entries are waiting than cells are discovered and not expanded.
    #[inline(always)]
    fn repeats(&self) -> i64 {
        0
    }

    /// Lends the store for a long run. A small one moves itself into a local variable first, which
    /// lets the compiler keep its fields in registers.
    #[inline(always)]
    fn borrowed<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        run(self)
    }

    /// How the frontier lies in memory, if it can be shown.
    fn structure(&self) -> Option<Structure> {
        None
    }

    /// The entry in one slot of [`Self::structure`].
    fn slot(&self, _index: usize) -> Option<Waiting> {
        None
    }
}

#[inline(always)]
fn as_local<S: Default, R>(store: &mut S, run: impl FnOnce(&mut S) -> R) -> R {
    // Dropping it in a panic would need its address, and so keep it in memory.
    let mut local = ManuallyDrop::new(std::mem::take(store));
    let result = run(&mut local);
    *store = ManuallyDrop::into_inner(local);
    result
}

/// Makes `slots` `len` long. New memory is zeroed, so the system supplies only the pages that are used.
fn fit<T: Copy + Default>(slots: &mut Vec<T>, len: usize) {
    if slots.len() != len {
        *slots = vec![T::default(); len];
    }
}
