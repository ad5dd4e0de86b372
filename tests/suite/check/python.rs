//! Real Python programs, right and wrong, and the Python kit.

use std::fs;

use legwork::platform::process::PYTHON;
use rayon::prelude::*;
use serde_json::Value;

use super::{fixtures::data, kind, message, rows};
use crate::common::{assert_refused, legwork};

/// Checks the program with these `habits` as `claimed`.
fn check(claimed: &str, habits: &str) -> Value {
    let mut check = legwork(&format!("check --as {claimed} --timeout 2 --format json -- {PYTHON} -S"));
    rows(check.arg(data("students/search.py")).args(habits.split(' '))).remove(0)
}

#[test]
#[ignore = "needs Python"]
fn right_programs_pass() {
    [
        ("bfs", "bfs"),
        ("bfs", "bfs clockwise stops-on-sight no-start"),
        ("bfs", "bfs marks-on-removal shuffled expands-goal"),
        ("bfs", "bfs chatty adds backwards exits-1"),
        ("dfs", "dfs stops-on-sight"),
        ("dfs", "dfs marks-on-removal shuffled"),
        ("dfs", "dfs recursive clockwise chatty"),
        ("astar", "astar random-ties shuffled"),
        ("astar", "astar lowest-h stops-on-sight backwards no-start"),
        ("astar --costs", "astar marks-on-removal adds expands-goal"),
        ("astar --heuristic euclidean", "astar euclidean random-ties"),
        ("dijkstra", "dijkstra random-ties stops-on-sight"),
        ("greedy", "greedy random-ties"),
    ]
    .into_par_iter()
    .for_each(|(claimed, habits)| {
        let row = check(claimed, habits);
        assert_eq!((kind(&row), &row["mazes_passed"]), ("passed", &row["mazes"]), "{habits}: {row}");
    });
}

#[test]
#[ignore = "needs Python"]
fn each_mistake_has_its_own_diagnosis_on_a_small_maze() {
    let cases = [
        ("bfs", "dfs", "wrong-end", "behaves like a stack"),
        ("dfs", "bfs", "wrong-end", "behaves like a queue"),
        ("bfs", "bfs skips-first", "never-reaches-edge", "the first row or the first column"),
        ("astar", "astar skips-last-row", "never-reaches-edge", "never reaches the last row."),
        ("bfs", "bfs never-west", "misses-direction", "west"),
        ("bfs", "bfs prints-col-first", "rows-and-columns-swapped", "row always comes first"),
        ("dfs", "dfs x-then-y", "rows-and-columns-swapped", "the start is"),
        ("bfs", "bfs square", "assumes-square", "square"),
        ("bfs", "bfs diagonal", "moves-diagonally", "corner"),
        ("bfs", "bfs negative-index", "wraps-round-edge", "-1"),
        ("astar", "astar modulo", "wraps-round-edge", "opposite side"),
        ("bfs", "bfs ghost", "enters-obstacle", "an obstacle"),
        ("bfs", "bfs marks-on-removal no-closed", "expands-again", "already expanded"),
        ("bfs", "bfs gives-up", "stops-early", "still waiting"),
        ("dfs", "dfs gap", "path-broken", "not neighbours"),
        ("dfs", "dfs start-twice", "path-repeats-cell", "twice"),
        ("bfs", "bfs detour", "path-not-shortest", "the shortest has"),
        ("bfs", "bfs always-traces", "crash-with-no-route", "KeyError: (0, 2) (search.py, line"),
        ("bfs", "no-such-search", "crash", "KeyError"),
        ("bfs", "bfs spins", "timeout", "2 s of processor time"),
        ("bfs", "bfs floods", "too-much-output", "64 MB"),
        ("bfs", "bfs silent", "no-protocol-lines", "no `expand` line"),
        ("astar", "astar no-abs", "no-abs", "abs("),
        ("astar", "greedy", "no-g", "greedy"),
        ("astar", "dijkstra", "no-h", "Dijkstra"),
        ("astar", "astar largest", "largest-first", "largest"),
        ("astar", "astar never-lowers lowest-h", "never-lowers-cost", "lower its cost"),
        ("astar", "astar euclidean", "other-heuristic", "--heuristic euclidean"),
        ("dijkstra", "dijkstra no-costs", "ignores-costs", "digit"),
    ];
    let misjudged = cases.into_par_iter().filter_map(|(claimed, habits, expected, words)| {
        let row = check(claimed, habits);
        let cells = || row["mistake"]["rows"].as_u64().unwrap() * row["mistake"]["cols"].as_u64().unwrap();
        (kind(&row) != expected || !message(&row).contains(words) || cells() > 36).then(|| format!("{habits}: {row}"))
    });
    assert_eq!(misjudged.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs Python"]
fn the_python_kit_passes_once_its_search_is_filled_in() {
    let folder = tempfile::tempdir().unwrap();
    let check = || {
        rows(legwork(&format!("check --as bfs --format json -- {PYTHON} -S search.py")).current_dir(&folder)).remove(0)
    };
    legwork("kit python .").current_dir(&folder).assert().success();
    assert_eq!(kind(&check()), "stops-early");

    let search = "    paths = [[start]]
    for path in paths:
        if path[-1] == goal:
            return path
        expand(path[-1])
        paths += [path + [cell] for cell in neighbours(path[-1]) if all(cell != other[-1] for other in paths)]\n";
    let path = folder.path().join("search.py");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("    expand(start)\n", search)).unwrap();
    assert_eq!(kind(&check()), "passed");
}

#[test]
#[ignore = "needs Python"]
fn a_print_may_have_any_letter() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("search.py"), "print('→ 迷路')\r\nraise ValueError('é →')\r\n").unwrap();
    let rows = rows(legwork(&format!("check --as bfs --format json -- {PYTHON} -S search.py")).current_dir(&folder));
    assert!(message(&rows[0]).contains("ValueError: é → (search.py, line 2)"), "{rows:?}");
}

#[test]
fn a_kit_never_replaces_work() {
    let folder = tempfile::tempdir().unwrap();
    legwork("kit python new/mine").current_dir(&folder).assert().success();
    fs::write(folder.path().join("new/mine/search.py"), "mine").unwrap();
    assert_refused(legwork("kit python new/mine").current_dir(&folder), 1, "already there");
    assert_eq!(fs::read_to_string(folder.path().join("new/mine/search.py")).unwrap(), "mine");
}
