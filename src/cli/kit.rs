//! `legwork kit`: a program to start from.

use std::path::PathBuf;

use anyhow::Context;

use super::output;
use crate::platform::{
    files,
    process::{PYTHON, command_line},
};

/// Write a small program that reads a maze, with the search left for you to fill in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork kit python my-search
  legwork kit java .")]
pub(super) struct Args {
    /// The language
    #[arg(ignore_case = true)]
    language: Language,
    /// The folder to write it in, which is made if it is not there
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// search.py, for Python 3
    Python,
    /// Search.java, for Java 8 or later
    Java,
}

pub(super) fn run(Args { language, folder }: Args) -> anyhow::Result<()> {
    let (name, text, commands) = match language {
        Language::Python => {
            ("search.py", include_str!("../../assets/kits/search.py"), "legwork check --as bfs -- python3 search.py")
        }
        Language::Java => (
            "Search.java",
            include_str!("../../assets/kits/Search.java"),
            "javac Search.java\n  legwork check --as bfs -- java Search",
        ),
    };
    let [text, commands] = [text, commands].map(|text| text.replace("python3", PYTHON));
    let path = folder.join(name);
    anyhow::ensure!(!path.exists(), "{} is already there, and may hold your work; name another folder", path.display());
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    files::write(&path, text.as_bytes())?;
    let change = command_line([PathBuf::from("cd"), folder]);
    Ok(output::print(format_args!("Wrote {}. Fill in its search, then:\n  {change}\n  {commands}", path.display()))?)
}
