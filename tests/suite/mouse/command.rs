//! `legwork mouse`.

use std::fs;

use assert_cmd::Command;
use serde_json::json;
use tempfile::TempDir;

use super::{EXAMPLE, MAZE_A, PUPPET};
use crate::common::{self, assert_refused, legwork, stdout};

pub fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.txt", MAZE_A),
        ("short.txt", "SG"),
        ("closed.txt", "S#G"),
        ("stairs.txt", "....G\n.##..\n.#..#\n...##\nS.###"),
        ("broken.txt", "S?G"),
        ("mine.toml", "\u{FEFF}# Mine\r\naccel = 18\r\nturn_time = 0\r\n"),
        ("typo.toml", "acel = 3"),
        ("empty.toml", "# Nothing yet\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

pub fn mouse(folder: &TempDir, args: &str) -> Command {
    let mut command = legwork(&format!("mouse {args}"));
    command.current_dir(folder);
    command
}

fn rows(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&stdout(command)).unwrap()
}

#[test]
fn each_maze_gets_a_row() {
    let rows = common::json(&mut mouse(&folder(), "short.txt closed.txt stairs.txt"));
    assert!((rows[0]["fastest_seconds"].as_f64().unwrap() - 0.8399).abs() < 1e-4);
    let closed = json!({
        "maze": "closed.txt", "found": false, "shortest_moves": null, "shortest_seconds": null,
        "fastest_moves": null, "fastest_seconds": null,
    });
    assert_eq!((&rows[1], &rows[2]["shortest_moves"]), (&closed, &json!(8)));
}

#[test]
fn options_override_a_profile_which_may_be_a_file() {
    let folder = folder();
    let seconds = |args: &str| common::json(&mut mouse(&folder, args))[0]["fastest_seconds"].as_f64().unwrap();
    assert!((seconds("short.txt --profile mine.toml") - 0.2).abs() < 1e-9);
    assert!((seconds("short.txt --profile mine.toml --cell 0.72 --speed 9 --turn-time 1") - 1.4).abs() < 1e-9);
    assert!(seconds("stairs.txt --profile champion") < seconds("stairs.txt --profile half-size"));

    assert_refused(&mut mouse(&folder, "a.txt --profile typo.toml"), 1, "unknown field `acel`");
    assert_refused(&mut mouse(&folder, "a.txt --profile empty.toml"), 1, "empty.toml: it has no figures");
    assert_refused(&mut mouse(&folder, "a.txt --turn-speed 1"), 0, "--turn-speed changes nothing");
    assert_refused(&mut mouse(&folder, "a.txt --motion smooth --grip 30"), 0, "--grip limits no curve");
    assert!(stdout(&mut mouse(&folder, "a.txt")).contains("Mouse: beginner (spin, "));
    assert_refused(&mut mouse(&folder, "a.txt --profile champ"), 2, "beginner, champion, half-size");
    for option in ["--speed 0", "--accel -1", "--cell nan", "--turn-time inf"] {
        assert_refused(&mut mouse(&folder, &format!("a.txt {option}")), 2, "must be from");
    }
}

#[test]
fn a_bad_file_is_named_and_the_others_still_run() {
    let output = mouse(&folder(), "broken.txt short.txt absent.txt --explore --format csv").output().unwrap();
    let (out, errors) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!((output.status.code(), out.lines().count()), (Some(1), 2));
    assert!(out.contains("explore_apec_score") && out.contains("\nshort.txt,true,1,"), "{out}");
    assert!(errors.contains("broken.txt") && errors.contains("absent.txt"), "{errors}");
}

#[test]
fn the_example_solver_runs_a_batch_the_same_on_any_number_of_threads() {
    let folder = folder();
    let batch = |options: &str| {
        stdout(mouse(&folder, &format!("a.txt closed.txt stairs.txt short.txt {options} --")).arg(&*EXAMPLE))
    };
    let results = batch("--format json --check --threads 1");
    assert_eq!(results, batch("--format json --threads 4"));
    for row in serde_json::from_str::<Vec<serde_json::Value>>(&results).unwrap() {
        assert_eq!((&row["solver"]["ended"], &row["solver"]["reached_goal"]), (&json!("exited"), &row["found"]));
    }
}

#[test]
fn a_batch_ends_by_naming_the_worst_and_the_failures() {
    let (folder, route) =
        (folder(), "moveForward 2;turnRight;moveForward 2;turnRight;moveForward;turnRight;moveForward");
    let mut command = mouse(&folder, "a.txt stairs.txt --check --");
    let output = command.arg(&*PUPPET).args(route.split(';').map(|step| format!("ask:{step}"))).output().unwrap();
    let (out, notes) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    let (worst, failed) = out.split_once("Furthest from the fastest route:").unwrap().1.split_once("Failed:").unwrap();
    assert!(worst.contains("a.txt") && failed.contains("stairs.txt") && !failed.contains("a.txt"), "{out}");
    assert!(out.ends_with("Reached the goal in 1 of 2 mazes, and failed in 1.\n"), "{out}");
    assert!(notes.contains("\"stairs.txt\": the goal is not the centre"), "{notes}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_batch_gives_the_mean_median_and_worst_and_each_note_once() {
    let folder = folder();
    let bare = MAZE_A.replace(['S', 'G'], " ");
    ["one.txt", "two.txt"].iter().for_each(|name| fs::write(folder.path().join(name), &bare).unwrap());
    let output = mouse(&folder, "one.txt two.txt short.txt closed.txt").output().unwrap();
    let (out, notes) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    let figures = out.lines().find_map(|line| line.strip_prefix("fastest seconds")).unwrap();
    assert_eq!(Vec::from_iter(figures.split_whitespace()), ["3", "1.862", "2.373", "2.373"]);
    assert!(notes.contains("\"one.txt\" and 1 more: ") && !notes.contains("two.txt"), "{notes}");
}

#[test]
fn the_route_is_saved_as_text_and_as_a_picture_but_never_over_an_input() {
    let folder = folder();
    stdout(&mut mouse(&folder, "a.txt --route moves.txt --picture route.png"));
    let text = fs::read_to_string(folder.path().join("moves.txt")).unwrap();
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[1], ["FWD2", "0.3600", "0.6928", "0.000", "1.039", "0.000"]);
    assert_eq!((lines.len(), &lines[6][..]), (7, &["STOP"][..]));
    assert!(image::open(folder.path().join("route.png")).unwrap().width() >= 288);

    assert_refused(&mut mouse(&folder, "a.txt --route a.txt"), 2, "would be lost");
    assert_refused(&mut mouse(&folder, "closed.txt --route moves.txt"), 1, "was not saved");
    assert_refused(&mut mouse(&folder, "a.txt --baseline a.txt"), 1, "is not the output of");
}

#[test]
#[ignore = "reads ../shared/corpus"]
fn a_higher_turn_speed_never_costs_time_in_a_contest_maze() {
    let seconds = |turn_speed: &str| {
        let options = format!("--motion diagonal --speed 3 --accel 6 --turn-time 0.25 --turn-speed {turn_speed}");
        let mut command = legwork(&format!("mouse 16MM2017CX.maze {options}"));
        common::json(command.current_dir(common::corpus("micromouse/maze-data")))[0]["fastest_seconds"].as_f64()
    };
    assert!(["2.8", "2.6", "1.5"].map(seconds).is_sorted());
}

#[test]
fn the_command_never_meets_a_shell() {
    let folder = folder();
    let rows = rows(mouse(&folder, "a.txt short.txt --format json --").arg("echo hello > made"));
    assert!(rows[1]["solver"]["ended"].as_str().unwrap().starts_with("could not start echo hello > made: "));
    assert!(!folder.path().join("made").exists());

    let mut command = mouse(&folder, "a.txt --");
    assert_refused(command.arg(&*PUPPET).args(["ask:mazeWidth", "say:$HOME *"]), 0, "command \"$HOME *\" on line 2");
}

#[cfg(unix)]
#[test]
fn an_interrupt_or_termination_leaves_no_child() {
    use process_wrap::std::ChildWrapper;

    use super::hosting::{assert_gone, eventually};

    for signal in [2, 15] {
        let folder = folder();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_legwork"));
        command.current_dir(&folder).args(["mouse", "a.txt", "--silence", "50", "--"]).arg(&*PUPPET);
        let mut legwork = command.args(["hold:child", "fork:grandchild", "hang"]).spawn().unwrap();
        eventually(|| folder.path().join("grandchild.held").exists());
        legwork.signal(signal).unwrap();
        assert_eq!(legwork.wait().unwrap().code(), Some(130));
        assert_gone(&folder.path().join("child"));
        assert_gone(&folder.path().join("grandchild"));
    }
}

#[test]
#[ignore = "reads ../shared/corpus"]
fn contest_mazes_have_their_known_lengths_and_the_example_solves_them() {
    let mut command = legwork("mouse 16MM2019CX.maze 32MM2019HX.maze --profile half-size --format json --check --");
    let rows = rows(command.current_dir(common::corpus("micromouse/maze-data")).arg(&*EXAMPLE));
    assert_eq!([&rows[0]["shortest_moves"], &rows[1]["shortest_moves"]], [75, 181]);
}

#[test]
#[ignore = "needs over 1 GB of memory"]
fn a_plan_that_needs_too_much_memory_ends_with_its_limit() {
    let maze = stdout(&mut legwork("generate --kind contest --size 256x256 --seed 1"));
    assert_refused(legwork("mouse - --profile champion --accel 0.05").write_stdin(maze), 1, "past the limit of 1 GB");
}
