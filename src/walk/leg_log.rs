//! The legs of one run, kept so that a second run need not plan them for as long as it goes the same way.

use super::Leg;
use crate::maze::Heading;

/// A longer walk is not kept. Each move takes a byte.
const MOST_MOVES: usize = 64 << 20;

/// Does nothing until it is told to [record](Self::record).
#[derive(Clone, Debug, Default)]
pub(crate) struct LegLog {
    mode: Mode,
    /// Each leg's moves, the last first.
    moves: Vec<Heading>,
    /// Where each leg begins among them, and where the last ends.
    bounds: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Off,
    Recording,
    /// With the number of the next leg.
    Replaying(usize),
}

impl LegLog {
    /// Keeps the legs of the run that is about to begin.
    pub fn record(&mut self) {
        *self = Self { mode: Mode::Recording, moves: Vec::new(), bounds: vec![0] };
    }

    /// Gives the legs of the run that has ended to the same run again, if they were all kept.
    pub fn replay(&mut self) {
        if self.mode == Mode::Recording {
            self.mode = Mode::Replaying(0);
        }
    }

    /// Drops the legs that have not been replayed, and keeps new ones in their place.
    pub fn diverge(&mut self) {
        if let Mode::Replaying(next) = self.mode {
            self.moves.truncate(self.bounds[next] as usize);
            self.bounds.truncate(next + 1);
            self.mode = Mode::Recording;
        }
    }

    /// Fills the empty `leg` from the log, or else by `plan`, which says whether it has finished. `plan` is shown a
    /// replayed leg too, so that it can take over at any stop.
    #[inline]
    pub fn fill(&mut self, leg: &mut Leg, plan: impl FnOnce(&mut Leg) -> bool) -> bool {
        if let Mode::Replaying(next) = &mut self.mode {
            leg.backwards.extend(&self.moves[self.bounds[*next] as usize..self.bounds[*next + 1] as usize]);
            *next += 1;
        }
        let is_planned = plan(leg);
        if is_planned && self.mode == Mode::Recording {
            self.keep(leg);
        }
        is_planned
    }

    fn keep(&mut self, leg: &Leg) {
        // A leg with no moves is the jump of a lane that has no walker, and takes no planning.
        if leg.backwards.is_empty() || self.moves.len() + leg.backwards.len() > MOST_MOVES {
            return *self = Self::default();
        }
        self.moves.extend(&leg.backwards);
        self.bounds.push(self.moves.len() as u32);
    }
}
