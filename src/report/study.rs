//! The sweeps behind a report, with their rows.

use super::{brief::Brief, chart};
use crate::{
    experiment::{Row, Sweep, Wanted},
    maze::generate::Share,
    race::{Algorithm, Course},
};

/// What a sweep is in the report for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Whether the goal can be reached; a sweep for each size, smallest first.
    Reach,
    /// The brief's searches at its densities.
    Searches,
    /// A stack and a queue; on the Hendrix lab's mazes, then in perfect tunnels if those are other mazes.
    Hendrix,
    /// The brief's walking searches; a sweep for each kind.
    Kinds,
    /// A* under each tie rule, then DFS and BFS.
    Ties,
    /// A*, the surveyor and the scout at the brief's densities.
    Surveyor,
    /// A* and the surveyor; a sweep for each kind.
    SurveyorKinds,
    /// A* with a lane for each turn penalty, lowest first.
    Turns,
}

impl Topic {
    /// The most that its sections read of its rows.
    pub fn wanted(self) -> Wanted {
        match self {
            Self::Reach => Wanted::Chance,
            Self::Searches => Wanted::Everything,
            _ => Wanted::SolvedMeans,
        }
    }

    /// Whether the report has sections on this topic.
    pub fn is_in(self, brief: &Brief) -> bool {
        match brief.lab {
            None => true,
            Some(Course::Colby) => !matches!(self, Self::Hendrix | Self::Surveyor | Self::SurveyorKinds),
            Some(Course::Hendrix) => self == Self::Hendrix,
        }
    }
}

/// A sweep, and its rows once it has run.
#[derive(Clone, Debug)]
pub(super) struct Study {
    pub topic: Topic,
    pub sweep: Sweep,
    pub rows: Vec<Row>,
}

impl Study {
    /// One search's rows, by rising density.
    pub fn curve(&self, algo: Algorithm) -> Vec<&Row> {
        chart::curve(&self.rows, algo)
    }

    /// Each search's row at one density, or all rows for a kind that has none.
    pub fn at(&self, density: Share) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.density.is_none_or(|own| own == density)).collect()
    }
}

/// All that a report's sections are written from.
#[derive(Clone, Debug)]
pub(super) struct Studies {
    pub brief: Brief,
    pub all: Vec<Study>,
}

impl Studies {
    pub fn on(&self, topic: Topic) -> Vec<&Study> {
        self.all.iter().filter(|study| study.topic == topic).collect()
    }

    /// The brief's searches at its densities or, in the Hendrix lab's own report, that lab's two.
    pub fn main(&self) -> &Study {
        &self.all[0]
    }
}
