//! The two labs, in the shapes that students hand in, and the Java kit.

use std::{fs, path::Path};

use serde_json::Value;

use super::{
    fixtures::{NEVER_LOWERS, data, solution},
    kind, message, rows,
};
use crate::common::{assert_refused, json, legwork};

type Changes<'a> = &'a [(&'a str, &'a str)];

/// Checks a class whose every student has these changes and should get this diagnosis.
#[track_caller]
fn check_class(lab: &str, search: &str, class: &[(Changes, &str)], prepare: impl Fn(usize, &Path)) -> Vec<Value> {
    let root = tempfile::tempdir().unwrap();
    let mut check = legwork(&format!("check --lab {lab} --as {search} --timeout 2 --format json --each"));
    for (number, (changes, _)) in class.iter().enumerate() {
        let folder = solution(lab, &root.path().join(format!("student {number}")), changes);
        prepare(number, &folder);
        check.arg(folder);
    }
    let (scratch, files) = (tempfile::tempdir().unwrap(), || walkdir::WalkDir::new(&root).into_iter().count());
    let before = files();
    let rows = rows(check.envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path()))));
    assert_eq!(Vec::from_iter(rows.iter().map(kind)), Vec::from_iter(class.iter().map(|one| one.1)), "{rows:#?}");
    assert_eq!((files(), fs::read_dir(&scratch).unwrap().count()), (before, 0));
    rows
}

#[test]
#[ignore = "needs a JDK"]
fn right_colby_solutions_pass_in_every_shape() {
    let chatty: Changes = &[
        ("double chance)", "double chance, double ice, double mud)"),
        (
            "cur = findNextCell();",
            "cur = findNextCell(); System.out.print(\"expand 9 9\\npath \"); maze.getNeighbors(cur);",
        ),
        ("display ? new MazeSearchDisplay(this, 20) : null", "new MazeSearchDisplay(this, 20)"),
        ("Thread.sleep(delay);", "Thread.sleep(500); window.closeWindow();"),
    ];
    let java_util: Changes = &[
        ("public abstract class", "import java.util.LinkedList; public abstract class"),
        ("{-1, 0}, {1, 0}, {0, 1}", "{0, 1}, {1, 0}, {-1, 0}"),
        ("if (neighbor == target) return traceback(target);", ""),
        ("cur = findNextCell();", "cur = findNextCell(); if (cur == target) return traceback(cur);"),
        ("private Cell start, target, cur;", "private Cell start, target, cur; static int runs;"),
        ("addCell(start);", "if (runs++ == 0) addCell(start);"),
    ];
    let as_in_the_handout: Changes = &[
        (
            "public Maze(int",
            "Maze(Cell[][] c, Cell s, Cell t) { landscape = c; rows = c.length; cols = c[0].length; }\nMaze(int",
        ),
        ("private Node<T> head, tail;", "private Node<T> head, tail; /* café */"),
    ];
    let class = [chatty, java_util, as_in_the_handout, &[]].map(|changes| (changes, "passed"));
    check_class("colby", "astar", &class, |number, folder| {
        fs::write(folder.join("Maze.class"), "stale").unwrap();
        if number == 3 {
            // In a package whose folder has another name, with two classes in one file and a broken extension beside it.
            let (home, extension) = (folder.join("Project 7"), folder.join("Project 7/extension"));
            fs::create_dir_all(&extension).unwrap();
            for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
                let text = fs::read_to_string(&file).unwrap().replace("public enum", "enum");
                let name = file.file_name().unwrap().to_str().unwrap().replace("CellType", "Types");
                fs::write(home.join(&name), [b"package grid; // caf\xe9\r\n", text.as_bytes()].concat()).unwrap();
                fs::write(extension.join(&name), "package grid; class MazeAStarSearch {").unwrap();
                fs::remove_file(file).unwrap();
            }
        }
    });
}

#[test]
#[ignore = "needs a JDK"]
fn a_searcher_may_be_given_its_ends_and_its_files_may_be_renamed() {
    let (constructor, uses_field) = ("MazeAStarSearch(Maze maze) { super(maze);", ("getTarget().", "to."));
    let with_target: Changes =
        &[(constructor, "Cell to; MazeAStarSearch(Maze maze, Cell goal) { super(maze); to = goal;"), uses_field];
    let with_both: Changes =
        &[(constructor, "Cell to; MazeAStarSearch(Maze m, Cell a, Cell b) { super(m); to = b;"), uses_field];
    check_class("colby", "astar", &[(with_target, "passed"), (with_both, "passed")], |number, folder| {
        if number == 0 {
            return fs::write(folder.join("Heap copy.java"), "public class Heap {").unwrap();
        }
        for entry in Vec::from_iter(fs::read_dir(folder).unwrap().flatten()) {
            let name = format!("late_17_{}", entry.file_name().to_str().unwrap().replace('.', "-1."));
            let text = format!("// Old line ends\n{}", fs::read_to_string(entry.path()).unwrap());
            fs::write(folder.join(name), text.replace('\n', "\r")).unwrap();
            fs::remove_file(entry.path()).unwrap();
        }
    });
}

#[test]
#[ignore = "needs a JDK"]
fn a_lab_is_never_told_to_print_the_protocol() {
    let class: [(Changes, &str); 3] = [
        (&[("addCell(start);", "")], "stops-early"),
        (&[("return null;", "return traceback(start);")], "path-broken"),
        (&[("addCell(start);", "if (start != null) return traceback(start);")], "no-protocol-lines"),
    ];
    let rows = check_class("colby", "bfs", &class, |_, _| {});
    assert!(message(&rows[0]).contains("Add the start") && message(&rows[1]).ends_with("return null."), "{rows:?}");
    assert!(message(&rows[2]).contains("names of the handout"), "{rows:?}");
}

#[test]
#[ignore = "needs a JDK"]
fn each_wrong_colby_solution_is_its_own_row() {
    let class: [(Changes, &str); 8] = [
        (&[NEVER_LOWERS], "never-lowers-cost"),
        (&[("waiting.updatePriority(next);", "")], "never-lowers-cost"),
        (&[("Math.abs", "")], "no-abs"),
        (&[("numRemainingCells() > 0", "numRemainingCells() >= 0")], "crash-with-no-route"),
        (&[("cur = findNextCell();", "while (cur != null) {}")], "timeout"),
        (&[("cell != start; cell", "cell != null; cell")], "too-much-memory"),
        (&[("return null;", "System.exit(0); return null;")], "crash-with-no-route"),
        (&[("this.target = target;", "this.target = target /* é → */")], "compile-error"),
    ];
    let rows = check_class("colby", "astar", &class, |_, _| {});
    assert!(message(&rows[3]).contains("(Heap.java, line 21)"), "{}", rows[3]);
    assert!(message(&rows[7]).contains("AbstractMazeSearch.java:27: error: ';' expected"), "{}", rows[7]);
    assert!(rows[7]["mistake"]["details"].as_str().unwrap().contains("é →"), "{}", rows[7]);
}

#[test]
#[ignore = "needs a JDK"]
fn hendrix_solutions_are_checked_with_each_stack_and_queue() {
    let older: Changes = &[
        ("maze.searchers", "maze.model.searchers"),
        ("record Position(int x, int y) {}", "record Position(int getX, int getY) {}"),
        (".x()", ".getX()"),
        (".y()", ".getY()"),
        (" add(E", " push(E"),
        ("solver.add(", "solver.push("),
        (" remove()", " pop()"),
        ("solver.remove()", "solver.pop()"),
        ("Searcher", "Stack"),
    ];
    let marks_on_discovery: Changes = &[
        ("solver.add(new Trail(hero", "dungeon.setStateFor(hero, Cell.VISITED); solver.add(new Trail(hero"),
        ("dungeon.getStateFor(end) == Cell.OPEN", "true"),
        ("dungeon.setStateFor(end, Cell.VISITED);", ""),
        (
            "solver.add(new Trail(next",
            "if (dungeon.getStateFor(next) != Cell.OPEN) continue; dungeon.setStateFor(next, Cell.VISITED); solver.add(new Trail(next",
        ),
    ];
    let forgets_visits: Changes = &[("== Cell.OPEN", "!= Cell.CLOSED")];
    let class = [(older, "passed"), (marks_on_discovery, "passed"), (forgets_visits, "expands-again")];
    check_class("hendrix", "dfs", &class, |number, folder| {
        let named = |name: &str| folder.join("src/maze/searchers").join(name);
        fs::rename(named("Searcher.java"), named(if number == 0 { "Stack.java" } else { "Searcher.java" })).unwrap();
    });

    let class: [(Changes, &str); 2] = [(&[], "passed"), (&[("items.addLast", "items.addFirst")], "wrong-end")];
    let rows = check_class("hendrix", "bfs", &class, |_, _| {});
    assert!(message(&rows[1]).starts_with("With ListQueue: "), "{}", rows[1]);
    assert!(rows[1]["mistake"]["command"].as_str().unwrap().contains(" --class ListQueue "));
}

#[test]
#[ignore = "needs a JDK"]
fn a_lab_that_follows_its_handout_gets_the_built_in_expansions_and_walk() {
    for (lab, search) in [("colby", "dfs"), ("colby", "bfs"), ("hendrix", "dfs"), ("hendrix", "bfs")] {
        let mut solve = legwork(&format!("solve --seed 5 --size 9x14 --solvable --lab {lab} --algo {search} --trace"));
        let runs = &json(solve.arg(data("labs").join(lab)))["runs"];
        for field in ["order", "walk", "discovered", "expanded", "walk_turns"] {
            assert_eq!(runs[0][field], runs[1][field], "{lab} {search} {field}");
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_kit_speaks_the_protocol() {
    let folder = tempfile::tempdir().unwrap();
    legwork("kit java .").current_dir(&folder).assert().success();
    fs::write(folder.path().join("maze.txt"), "S#G").unwrap();
    let solution = legwork("solve maze.txt --as bfs -- java Search.java").current_dir(&folder).assert().success();
    assert!(solution.get_output().stdout.ends_with(b"Yours is a right BFS on this maze.\n"));
}

#[test]
fn without_a_jdk_it_says_what_to_install() {
    for command in ["check --lab colby --as bfs --each", "solve --lab colby"] {
        assert_refused(legwork(command).arg(data("labs/colby")).env("PATH", "/nowhere"), 1, "Java Development Kit");
    }
    assert_refused(&mut legwork("check --lab hendrix --as astar"), 1, "has no astar");
}
