//! Why a file is not a maze.

use std::fmt;

use super::legend::Choices;
use crate::maze::MazeError;

/// A place in a text, counted from 1 as an editor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a file is not a maze, where if it is text, and which option would help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", self.cause(), advice.as_ref().map(|advice| format!("; {advice}")).unwrap_or_default())]
pub struct FormatError {
    pub(super) place: Option<Place>,
    cause: String,
    advice: Option<String>,
    choices: Option<Box<Choices>>,
}

impl FormatError {
    /// An error about the whole file.
    pub(crate) fn new(cause: impl ToString) -> Self {
        // A cause may quote the file, which must not reach a terminal as escape codes.
        Self { place: None, cause: crate::text::printable_line(cause), advice: None, choices: None }
    }

    pub(crate) fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into(), ..self }
    }

    /// Names a place that is not a line and column.
    pub(super) fn within(self, part: &str) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }

    /// Names the command-line option that settles it.
    pub(super) fn advising(self, advice: impl ToString) -> Self {
        Self { advice: Some(advice.to_string()), ..self }
    }

    pub(super) fn offering(self, choices: Option<Choices>) -> Self {
        Self { choices: choices.map(Box::new), ..self }
    }

    /// The place and the cause, without the advice about options.
    pub fn cause(&self) -> String {
        self.place.map_or_else(|| self.cause.clone(), |place| format!("{place}: {}", self.cause))
    }

    /// The reader's best guess, if another legend or cell size might open the file.
    pub fn choices(&self) -> Option<&Choices> {
        self.choices.as_deref()
    }
}

impl From<MazeError> for FormatError {
    fn from(error: MazeError) -> Self {
        Self::new(error)
    }
}
