//! A maze as a file gives it, before its ends are settled.

use super::{FormatError, Place, Read, ReadOptions};
use crate::maze::{Layout, Maze, Pos, Size};

/// The start and goals that a file shows.
#[derive(Default)]
pub(super) struct Marks {
    pub start: Option<Pos>,
    pub goals: Vec<Pos>,
}

impl Marks {
    pub fn of(maze: &Maze) -> Self {
        Self { start: Some(maze.start()), goals: maze.goals().to_vec() }
    }

    /// Those of these that `others` lacks.
    pub fn without(mut self, others: &Self) -> Self {
        self.goals.retain(|goal| !others.goals.contains(goal));
        Self { start: self.start.filter(|_| others.start.is_none()), ..self }
    }

    /// In words, unless there are none.
    pub fn describe(&self) -> Option<String> {
        let goals = match self.goals[..] {
            [] => None,
            [goal] => Some(format!("the goal {goal}")),
            [first, .., last] => Some(format!("the {} goals {first} to {last}", self.goals.len())),
        };
        let parts = self.start.map(|start| format!("the start {start}")).into_iter().chain(goals);
        parts.reduce(|start, goals| format!("{start} and {goals}"))
    }
}

/// The marks met so far. A fault in them counts only if the reader is given no others to use.
#[derive(Default)]
pub(super) struct FoundMarks {
    marks: Marks,
    start_fault: Option<FormatError>,
    goal_fault: Option<FormatError>,
}

impl FoundMarks {
    pub fn any(&self) -> bool {
        self.marks.start.is_some() || !self.marks.goals.is_empty()
    }

    /// Records `symbol` if it is a mark, and says whether it was.
    pub fn take(&mut self, symbol: u8, pos: Pos, place: impl FnOnce() -> Place) -> bool {
        match (symbol.to_ascii_uppercase(), self.marks.start) {
            (b'S', None) => self.marks.start = Some(pos),
            (b'S', Some(first)) => {
                let fault = || FormatError::new(format!("a second start; the first is in cell {first}")).at(place());
                self.start_fault.get_or_insert_with(fault);
            }
            (b'G' | b'T' | b'E', _) if self.marks.goals.len() < Maze::MAX_GOALS => self.marks.goals.push(pos),
            (b'G' | b'T' | b'E', _) => {
                let fault = || FormatError::new(format!("a maze can have at most {} goals", Maze::MAX_GOALS));
                self.goal_fault.get_or_insert_with(|| fault().at(place()));
            }
            _ => return false,
        }
        true
    }
}

/// Where a format takes the ends to be when it marks none.
#[derive(Clone, Copy)]
pub(super) enum Custom {
    FirstToLast,
    CornerToCentre,
}

pub(super) struct Draft {
    pub layout: Layout,
    pub custom: Custom,
    pub found: FoundMarks,
    pub notes: Vec<String>,
}

impl Draft {
    pub fn unmarked(layout: Layout, custom: Custom) -> Self {
        Self { layout, custom, found: FoundMarks::default(), notes: Vec::new() }
    }

    /// Takes each end from `options`, or else from the file, or else from the format's custom.
    pub fn finish(self, options: &ReadOptions) -> Result<Read, FormatError> {
        let Self { layout, custom, found: FoundMarks { marks, start_fault, goal_fault }, mut notes } = self;
        let faults = [start_fault.filter(|_| options.start.is_none()), goal_fault.filter(|_| options.goals.is_empty())];
        if let Some(fault) = faults.into_iter().flatten().next() {
            return Err(fault);
        }
        let usual = match custom {
            Custom::FirstToLast => first_to_last(&layout, &marks)?,
            Custom::CornerToCentre => corner_to_centre(layout.size()),
        };
        let given = Marks {
            start: options.start.or(marks.start),
            goals: if options.goals.is_empty() { marks.goals } else { options.goals.clone() },
        };
        let assumed = Marks {
            start: given.start.is_none().then_some(usual.0),
            goals: if given.goals.is_empty() { usual.1 } else { Vec::new() },
        };
        if let Some(ends) = assumed.describe() {
            let (missing, used) = match (custom, given.start.is_some(), given.goals.is_empty()) {
                (Custom::FirstToLast, false, true) => ("start or goal", "the first and last free cells"),
                (Custom::FirstToLast, false, false) => ("start", "the first free cell"),
                (Custom::FirstToLast, true, _) => ("goal", "the last free cell"),
                (Custom::CornerToCentre, false, true) => ("start or goal", "the bottom left corner and the centre"),
                (Custom::CornerToCentre, false, false) => ("start", "the bottom left corner"),
                (Custom::CornerToCentre, true, _) => ("goal", "the centre"),
            };
            notes.push(format!("no {missing} is marked: used {used}, giving {ends}"));
        }
        let maze = Maze::new(layout, given.start.unwrap_or(usual.0), [given.goals, assumed.goals].concat())?;
        Ok(Read { maze, notes })
    }
}

/// The first and last free cells, passing over one that is marked as the other end.
fn first_to_last(layout: &Layout, marks: &Marks) -> Result<(Pos, Vec<Pos>), FormatError> {
    let only = layout.free_positions().next().ok_or_else(|| FormatError::new("every cell is an obstacle"))?;
    let first = layout.free_positions().find(|pos| !marks.goals.contains(pos));
    let last = layout.free_positions().rfind(|&pos| Some(pos) != marks.start);
    Ok((first.unwrap_or(only), vec![last.unwrap_or(only)]))
}

/// The ends that the mms simulator assumes.
fn corner_to_centre(size: Size) -> (Pos, Vec<Pos>) {
    let middle = |side: u32| (side - 1) / 2..=side / 2;
    let centre = middle(size.rows()).flat_map(|row| middle(size.cols()).map(move |col| Pos::new(row, col)));
    (Pos::new(size.rows() - 1, 0), centre.collect())
}
