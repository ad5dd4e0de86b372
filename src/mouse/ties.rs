//! Ties that only the order of the queue decides. That order depends on every corner that a search has reached, so a
//! search that leaves corners out may decide them differently.

use super::{
    labels::{Arrival, ArrivalId, TIE},
    search_space::PlaceIndex,
};

#[derive(Clone, Default)]
pub(super) struct OpenTies {
    /// The highest so far.
    pub priority: u64,
    /// What work of that priority has offered to each label.
    offers: Vec<(ArrivalId, Arrival)>,
    /// Where two offers took the same time, and the corner from which each came.
    pub found: Vec<(PlaceIndex, ArrivalId)>,
}

impl OpenTies {
    pub fn note(&mut self, priority: u64, place: PlaceIndex, label: ArrivalId, new: Arrival) {
        if priority > self.priority {
            self.priority = priority;
            self.offers.clear();
        }
        for index in 0..self.offers.len() {
            if self.offers[index].0 == label {
                self.compare(place, self.offers[index].1, new);
            }
        }
        self.offers.push((label, new));
    }

    pub fn compare(&mut self, place: PlaceIndex, one: Arrival, other: Arrival) {
        if (one.time - other.time).abs() <= TIE {
            self.found.extend([(place, one.parent), (place, other.parent)]);
        }
    }
}
