//! Named options that flags, files and menus all spell the same way.

use clap::ValueEnum;

/// An enum whose variants have one name and one line of help everywhere they appear.
pub trait Choice: ValueEnum + Copy + PartialEq {
    /// The name used on the command line and in files.
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// One line of plain words: the variant's doc comment.
    fn help(self) -> String {
        self.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string)).unwrap_or_default()
    }
}

impl<T: ValueEnum + Copy + PartialEq> Choice for T {}
