//! A class of programs that misbehave, and the formats that report them. The programs are shell scripts.

use std::{fs, path::Path};

use serde_json::Value;

use super::{kind, message, rows};
use crate::{
    common::{assert_refused, legwork},
    mouse::{PUPPET, hosting::assert_gone},
};

fn class(root: &Path, scripts: &[(&str, &str)]) {
    for (name, script) in scripts {
        fs::create_dir(root.join(name)).unwrap();
        fs::write(root.join(name).join("search.sh"), script).unwrap();
    }
}

#[test]
fn each_misbehaviour_is_a_row_and_leaves_no_process() {
    let (root, puppet) = (tempfile::tempdir().unwrap(), PUPPET.display());
    let scripts = [
        ("spins", &format!("'{puppet}' fork:lock; while :; do :; done")[..]),
        ("child-spins", "sh -c 'while :; do :; done'; echo done"),
        ("sleeps", &format!("'{puppet}' hold:lock hang")),
        ("floods", "yes 'all work and no play makes a dull search, all work and no play makes a dull search'"),
        ("repeats", r#"read size; read start; yes "expand $start""#),
        ("crashes", "echo 'Oops Error' >&2; exit 3"),
        ("mute", ""),
    ];
    class(root.path(), &scripts);
    fs::write(root.path().join("packed.zip"), "").unwrap();
    let check = |options: &str| {
        rows(legwork(&format!("check --as bfs --format json {options} -- sh search.sh")).current_dir(&root))
    };

    let endless = check("--timeout 0.5 --each spins child-spins sleeps");
    assert_eq!(Vec::from_iter(endless.iter().map(kind)), ["timeout"; 3]);
    assert!(message(&endless[1]).contains("processor time") && message(&endless[2]).contains("slept"), "{endless:?}");
    // These end by themselves, so no time limit may race with them.
    let rows = check("--timeout 600 --each absent packed.zip floods repeats crashes mute");
    assert_eq!(
        Vec::from_iter(rows.iter().map(kind)),
        ["cannot-start", "cannot-start", "too-much-output", "expands-again", "crash", "no-protocol-lines"]
    );
    assert!(message(&rows[1]).contains("is a file") && message(&rows[4]).contains("Oops Error"), "{rows:?}");
    assert_gone(&root.path().join("spins/lock"));
    assert_gone(&root.path().join("sleeps/lock"));
}

/// Wall time passes while the program waits for a core. The loop beside it is not its child, and takes their one core.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "keeps a core busy"]
fn waiting_for_a_core_is_neither_work_nor_sleep() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("maze.txt"), "SG").unwrap();
    let mut rival =
        std::process::Command::new("taskset").args(["-c", "0", "sh", "-c", "while :; do :; done"]).spawn().unwrap();
    let script = "end=$(($(date +%s) + 4)); while [ $(date +%s) -lt $end ]; do :; done; echo expand 0 0; echo path 0 1";
    let mut solve = legwork("solve maze.txt --timeout 0.5 -- taskset -c 0 nice -n 19 sh -c");
    let output = solve.arg(script).current_dir(&root).output().unwrap();
    rival.kill().and_then(|()| rival.wait()).unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_leaves_its_group_is_killed_too() {
    let (root, puppet) = (tempfile::tempdir().unwrap(), PUPPET.display());
    let script = format!(
        "setsid '{puppet}' hold:lock hang & until [ -e lock.held ]; do :; done; echo expand 0 0; echo path 0 1"
    );
    fs::write(root.path().join("maze.txt"), "SG").unwrap();
    legwork("solve maze.txt -- sh -c").arg(script).current_dir(&root).assert().success();
    assert_gone(&root.path().join("lock"));
}

#[test]
fn every_format_keeps_a_students_words_as_text() {
    let root = tempfile::tempdir().unwrap();
    class(root.path(), &[("=bob's\u{1b}[2J", "printf '<b>Error\\033[31m\\302\\233' >&2; exit 1")]);
    let report = |format: &str| {
        let mut check =
            legwork(&format!("check --as dfs --points 4 --format {format} --each =bob's\u{1b}[2J -- sh search.sh"));
        let text = String::from_utf8(check.current_dir(&root).assert().code(1).get_output().stdout.clone()).unwrap();
        assert!(!text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
        text
    };
    let table = report("table");
    assert!(table.contains("0 of 1 submission passed") && table.contains("\n   0  S G\n"), "{table}");
    assert!(
        table.contains("--as dfs --folder \"=bob's") && table.ends_with(" --first-mistake -- sh search.sh\n"),
        "{table}"
    );
    assert!(report("csv").starts_with("submission,passed,mazes,mazes_passed,mazes_run,mistake_kind,mistake_message,"));
    assert!(report("csv").contains("\n'=bob's"));

    let results: Value = serde_json::from_str(&report("gradescope")).unwrap();
    let test = &results["tests"][0];
    assert_eq!([&results["score"], &test["score"], &test["max_score"]], [0.0, 0.0, 4.0]);
    assert_eq!([&test["name"], &test["status"], &test["output_format"]], ["DFS", "failed", "text"]);

    let row: Value = serde_json::from_str(&report("json")).unwrap();
    let solution = crate::common::json(legwork("solve").arg(row[0]["mistake"]["maze"].as_str().unwrap()));
    assert_eq!(
        [&solution["maze"]["rows"], &solution["maze"]["cols"]],
        [&row[0]["mistake"]["rows"], &row[0]["mistake"]["cols"]]
    );
}

#[test]
fn a_command_must_be_given_and_never_meets_a_shell() {
    assert_refused(&mut legwork("check --as bfs"), 2, "-- CMD");
    assert_refused(legwork("solve --seed 1 --").arg("echo expand 0 0"), 1, "Could not start echo expand 0 0");
    assert_refused(legwork("solve --seed 1 --").arg("python3 search.py"), 1, "with no quotes round it");
}
