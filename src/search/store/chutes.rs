//! A priority queue, newest first among equals, for a search whose f rises by a few known amounts.

use std::collections::VecDeque;

use crate::{maze::Cost, search::Entry};

/// The entries whose f is one amount above that of the entry that added them. They arrive in order of f.
#[derive(Clone, Debug, Default)]
// So that a shift finds one.
#[repr(align(128))]
struct Chute {
    rise: Cost,
    /// Every entry is written just past the end, and is kept by moving the end.
    slots: Vec<Entry>,
    front: usize,
    end: usize,
    /// The f and the length of each run of equals from the front, but for the one still growing.
    runs: VecDeque<(Cost, usize)>,
    /// Where that one begins.
    growing: usize,
}

impl Chute {
    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, entry: Entry) {
        match self.slots.get_mut(self.end) {
            Some(slot) => *slot = entry,
            None => self.make_room(entry),
        }
        self.end += usize::from(is_wanted);
    }

    /// Moves what is waiting to the first slot, and writes `entry` after it.
    #[cold]
    fn make_room(&mut self, entry: Entry) {
        self.slots.drain(..self.front);
        (self.end, self.growing, self.front) = (self.end - self.front, self.growing - self.front, 0);
        self.slots.resize(self.slots.capacity().max(2 * self.end + 64), entry);
    }
}

/// A chute for each rise. The first, for no rise, is a stack of the entries with the present f.
#[derive(Clone, Debug)]
pub(super) struct Chutes {
    chutes: [Chute; Self::MOST],
    in_use: usize,
    f: Cost,
}

impl Chutes {
    const MOST: usize = 8;

    /// Chutes for no rise and for up to seven others.
    pub fn new(rises: impl Iterator<Item = Cost>) -> Self {
        let mut rises: Vec<Cost> = rises.chain([Cost::ZERO]).collect();
        rises.sort_unstable();
        rises.dedup();
        let mut chutes: [Chute; Self::MOST] = Default::default();
        rises.iter().enumerate().for_each(|(place, &rise)| chutes[place].rise = rise);
        Self { chutes, in_use: rises.len(), f: Cost::ZERO }
    }

    /// Which chute takes `rise`.
    pub fn for_rise(&self, rise: Cost) -> u8 {
        self.chutes[..self.in_use].partition_point(|chute| chute.rise < rise) as u8
    }

    pub fn reset(&mut self) {
        for chute in &mut self.chutes[..self.in_use] {
            chute.runs.clear();
            (chute.front, chute.end, chute.growing) = (0, 0, 0);
        }
        self.f = Cost::ZERO;
    }

    #[inline(always)]
    pub fn add(&mut self, chute: u8, entry: Entry) {
        self.chutes[usize::from(chute) % Self::MOST].add_if(true, entry);
    }

    /// Removes the next entry that `is_live`, which is asked of each once, when its f comes up.
    #[inline(always)]
    pub fn take(&mut self, is_live: impl Fn(Entry) -> bool + Copy) -> Option<Entry> {
        while self.chutes[0].end == 0 {
            self.raise_f(is_live)?;
        }
        let level = &mut self.chutes[0];
        level.end -= 1;
        Some(level.slots[level.end])
    }

    /// Stacks the entries with the next f, unless there is none.
    #[inline(never)]
    fn raise_f(&mut self, is_live: impl Fn(Entry) -> bool) -> Option<()> {
        let (level, higher) = self.chutes[..self.in_use].split_first_mut()?;
        for chute in higher.iter_mut().filter(|chute| chute.end > chute.growing) {
            chute.runs.push_back((self.f + chute.rise, chute.end - chute.growing));
            chute.growing = chute.end;
        }
        self.f = higher.iter().filter_map(|chute| chute.runs.front()).map(|run| run.0).min()?;
        // The further that a run has risen to reach this f, the earlier it was added.
        for chute in higher.iter_mut().rev() {
            if let Some((_, len)) = chute.runs.pop_front_if(|run| run.0 == self.f) {
                chute.slots[chute.front..][..len].iter().for_each(|&entry| level.add_if(is_live(entry), entry));
                chute.front += len;
            }
        }
        Some(())
    }
}
