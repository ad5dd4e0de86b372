//! What only Windows asks of the commands. `.ci/platforms` runs these under Wine.

use std::fs;

use legwork::platform::process::Program;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    common::{assert_refused, json, legwork},
    mouse::{PUPPET, hosting::assert_gone},
};

const ANSWER: [&str; 2] = ["say:expand 0 0", "say:path 0 1"];

fn folder() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for name in ["a.txt", "b.txt"] {
        fs::write(root.path().join(name), "SG").unwrap();
    }
    for student in ["O'Neil & José", "$zoe"].map(|name| root.path().join("class").join(name)) {
        fs::create_dir_all(&student).unwrap();
        fs::copy(&*PUPPET, student.join("solver.exe")).unwrap();
        fs::write(student.join("run.bat"), "@solver.exe %*\r\n").unwrap();
    }
    root
}

/// The rows of a `check` that fails.
fn check(root: &TempDir, args: &str) -> Value {
    let mut check = legwork(&format!("check --as bfs --format json {args}"));
    serde_json::from_slice(&check.current_dir(root).assert().code(1).get_output().stdout).unwrap()
}

#[test]
fn a_program_is_looked_for_in_its_folder() {
    let (root, student) = (folder(), r"class\O'Neil & José");
    for name in ["solver", "solver.exe", "./solver.exe", r".\solver", r"..\$zoe\solver", "run", "run.bat"] {
        legwork("solve a.txt --folder").args([student, "--", name]).args(ANSWER).current_dir(&root).assert().success();
    }
    let mut mouse = legwork(r"mouse ..\..\a.txt --check -- solver ask:turnRight ask:moveForward");
    mouse.current_dir(root.path().join(student)).assert().success();
    assert_refused(legwork("solve a.txt -- solver").current_dir(&root), 1, "Could not start solver: program not found");
}

#[test]
fn wildcards_are_expanded_but_never_into_an_output() {
    let root = folder();
    let rows = json(legwork("mouse *.txt").current_dir(&root));
    assert_eq!([&rows[0]["maze"], &rows[1]["maze"]], ["a.txt", "b.txt"]);
    legwork("solve a*").current_dir(&root).assert().success();
    assert_refused(legwork("mouse *.maz").current_dir(&root), 1, "*.maz");
    assert_refused(legwork("convert *.txt").current_dir(&root), 2, "required");
}

#[test]
fn a_printed_command_is_quoted_for_powershell_and_a_typed_one_is_split_as_in_cmd() {
    let rows = check(&folder(), "--each class/* -- solver say:*");
    let command = |row: usize| rows[row]["mistake"]["command"].as_str().unwrap();
    assert!(command(0).ends_with(r#" --folder "class\`$zoe" --first-mistake -- solver "say:*""#), "{rows}");
    assert!(command(1).contains(r#" --folder "class\O'Neil & José" "#), "{rows}");

    let line = r#"py D:\O'Neil\a.py "D:\my $\\""#;
    assert_eq!(Program::from_line(line), Program::new(["py", r"D:\O'Neil\a.py", r"D:\my $\"]));
    let program = Program::from_line(line).unwrap();
    assert_eq!(Program::from_line(&program.line()), Some(program));
}

#[test]
fn a_program_that_never_ends_is_stopped_with_its_helpers() {
    let root = folder();
    for order in ["spin", "hang"] {
        let rows = check(&root, &format!("--timeout 0.5 --each class/$zoe -- solver fork:{order}.lock {order}"));
        assert_eq!(rows[0]["mistake"]["kind"], "timeout");
        assert_gone(&root.path().join(format!("class/$zoe/{order}.lock")));
    }
}

#[test]
#[cfg_attr(target_env = "gnu", ignore = "Wine does not give another process's processor time")]
fn work_is_told_from_sleep() {
    for (order, words) in [("spin", "processor time"), ("hang", "slept")] {
        let rows = check(&folder(), &format!("--timeout 0.5 --each class/$zoe -- run {order}"));
        assert!(rows[0]["mistake"]["message"].as_str().unwrap().contains(words), "{rows}");
    }
}

#[test]
fn an_access_violation_is_a_crash_even_after_an_answer() {
    let (root, status) = (folder(), format!("exit:{}", 0xC000_0005_u32.cast_signed()));
    let mut solve = legwork("solve a.txt --as bfs --");
    let output = solve.arg(&*PUPPET).args(ANSWER).arg(status).current_dir(&root).output().unwrap();
    assert!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("crashed"));
}

#[test]
fn a_name_that_windows_forbids_is_refused() {
    let root = folder();
    for name in ["NUL", "con", "a.txt:copy", "why?.txt"] {
        assert_refused(
            legwork("generate --seed 1 --to csv -o").arg(name).current_dir(&root),
            1,
            "Windows does not allow",
        );
    }
}
