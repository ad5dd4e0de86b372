//! The motion model, the mms host and `legwork mouse`.

mod brute_force;
mod command;
pub mod hosting;
mod protocol;
mod routes;
mod verdicts;

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// The maze of the protocol's worked example.
const MAZE_A: &str = "\
+---+---+---+
|           |
+   +   +   +
|   | G     |
+   +---+   +
| S |       |
+---+---+---+
";

/// Commands for [`MAZE_A`], with what mms v1.2.0 replies.
const WORKED_EXAMPLE: [(&str, &str); 20] = [
    ("wallFront 4", "false"),
    ("wallFront 5", "true"),
    ("wallFrontRight", "true"),
    ("moveForwardHalf 3", "ack"),
    ("getStat total-effective-distance", "2.5"),
    ("wallLeft", "true"),
    ("wallFrontRight", "false"),
    ("turnRight45", "ack"),
    ("moveForwardHalf", "ack"),
    ("turnRight", "ack"),
    ("moveForwardHalf", "ack"),
    ("turnRight45", "ack"),
    ("getStat score", "2000"),
    ("getStat best-run-turns", "-1"),
    ("moveForward 5", "crash"),
    ("getStat total-distance", "15"),
    ("getStat total-effective-distance", "10.5"),
    ("getStat total-turns", "3"),
    ("getStat best-run-turns", "3"),
    ("getStat score", "14.85"),
];

pub static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| compile("tests/suite/mouse/puppet.rs"));
static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| compile("examples/flood_fill.rs"));

/// Builds a solver that needs only the standard library. Cargo would not, when one test target is named.
fn compile(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let name = Path::new(source.file_name().unwrap()).with_extension(std::env::consts::EXE_EXTENSION);
    // Under Wine there is no compiler, so `.ci/platforms` has built it.
    if let Some(folder) = std::env::var_os("LEGWORK_SOLVERS") {
        return Path::new(&folder).join(name);
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(target).unwrap();
    // Built apart and then moved, since another test process may be running the last one.
    let folder = tempfile::tempdir_in(target).unwrap();
    let (draft, program) = (folder.path().join(&name), target.join(name));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(rustc.args(["--edition", "2024", "-o"]).arg(&draft).arg(source).status().unwrap().success());
    std::fs::rename(draft, &program).unwrap();
    program
}
