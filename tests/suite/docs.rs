//! The manual: its commands run, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::common::{legwork, stdout};

/// The Markdown files in `folder` and in all its subfolders.
fn markdown_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { markdown_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = markdown_files(&root.join("docs")).into_iter().chain([root.join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A page's `sh` blocks are one script. Commands that are slow, or need a window or other files, are in `bash` blocks.
#[cfg(unix)]
#[test]
fn every_sh_block_runs() {
    let binary = Path::new(env!("CARGO_BIN_EXE_legwork"));
    let search_path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for (page, text) in pages() {
        let script: String = text.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
        commands += script.matches("legwork ").count();
        let folder = tempfile::tempdir().unwrap();
        let mut shell = assert_cmd::Command::new("sh");
        let run = shell.args(["-ec", &script]).env("PATH", &search_path).current_dir(&folder).assert();
        run.append_context("page", page.display().to_string()).success();
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http") && !target.is_empty()) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_a_completion() {
    let (help, completions) = (stdout(&mut legwork("--help")), stdout(&mut legwork("completions bash")));
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
        .collect();
    assert!(commands.len() >= 8, "{commands:?}");
    for command in commands {
        let help = stdout(&mut legwork(&format!("{command} --help")));
        assert!(
            help.split("Example").nth(1).is_some_and(|examples| examples.contains(&format!("legwork {command}"))),
            "{command}"
        );
        assert!(completions.contains(command));
    }
}
