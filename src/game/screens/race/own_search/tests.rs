//! The student's search on the Race screen, driven by its labels.

use bevy::prelude::default;

use super::mistake_on_show;
use crate::{
    check::{Rule, Search, Trace},
    game::{
        Launch, Mode, YourSearch,
        harness::Harness,
        screens::race::RaceScreen,
        shell::Screen,
        sim::{Race, SimCommand},
    },
    maze::Pos,
    race::{Algorithm, Counters, LaneSettings, MazeSource, Scenario, default_lanes},
};

const MAZE: &str = "S..\n...\n..G";
/// What the built-in BFS does on [`MAZE`].
const BFS: &str = "starting\nexpand 0 0\nexpand 1 0\nsecond \u{1b}cell\nexpand 0 1\nexpand 2 0\nfourth cell\nexpand 1 1\n\
    expand 0 2\nexpand 2 1\npath 0 0 1 0 2 0 2 1 2 2\nall done";
/// A right DFS, which as a BFS goes wrong at its third expansion.
const DFS: &str = "expand 0 0\nexpand 0 1\nexpand 0 2\nexpand 1 2\npath 0 0 0 1 0 2 1 2 2 2";

fn launch(yours: Option<YourSearch>) -> Harness {
    let maze = MazeSource::Drawn(std::sync::Arc::new(MAZE.parse().unwrap()));
    let scenario = Some((Scenario { maze: maze.clone(), lanes: default_lanes() }, maze.maze().unwrap()));
    Harness::new(Launch { scenario, yours, ..default() }, None)
}

fn with_trace(trace: &str) -> Harness {
    let mut game = launch(None);
    game.paste(trace);
    game
}

fn yours(game: &mut Harness) -> Option<Counters> {
    game.read(|race| race.frontier.your_number().map(|lane| race.counters(lane)))
}

/// The student's cell and the allowed cells, if the board marks them.
fn marks(game: &mut Harness) -> Option<(Option<Pos>, Vec<Pos>)> {
    use bevy::{ecs::system::RunSystemOnce, prelude::Res};
    let look = |race: Race, screen: Res<RaceScreen>| {
        let mistake = mistake_on_show(&race, &screen.own, race.frontier.your_number()?)?;
        Some((mistake.cell, mistake.allowed.clone()))
    };
    game.app.world_mut().run_system_once(look).unwrap()
}

fn check_as(game: &mut Harness, from: &str, to: &str) {
    let menu = game.find(from);
    game.click_at(menu.center());
    let row = game.texts.iter().rfind(|drawn| drawn.text == to).unwrap().rect;
    game.click_at(row.center());
}

#[test]
fn a_pasted_trace_walks_like_the_built_in_search_that_it_copies() {
    let mut game = with_trace(BFS);
    game.assert_shows("Its order is not checked yet");
    check_as(&mut game, "Any search", "BFS");
    game.assert_shows("A correct BFS on this maze");
    for keys in ["E", "M E", "R Right Right Right Left"] {
        game.press(keys);
        let (own, built_in) = (yours(&mut game).unwrap(), game.read(|race| race.counters(1)));
        assert_eq!(Counters { algo: Algorithm::Bfs, ..own }, built_in, "{keys}");
    }
    let forecast = game.read(|race| race.forecast.outcomes().results);
    assert_eq!(forecast[3].unwrap().walk_cost, forecast[1].unwrap().walk_cost);
}

#[test]
fn prints_appear_at_their_step_and_a_click_goes_back_there() {
    let mut game = with_trace(BFS);
    game.send(SimCommand::Play(false));
    game.press("R");
    assert!(game.text().contains("0\nstarting") && !game.text().contains("second"));
    game.press("Shift+Right");
    assert!(game.text().contains("2\nsecond �cell") && !game.text().contains("fourth"));
    game.press("E");
    game.assert_shows("all done");
    game.click("fourth cell");
    assert_eq!(yours(&mut game).unwrap().expanded, 4);
}

#[test]
fn go_to_first_mistake_stops_there_and_marks_the_cells() {
    let mut game = with_trace(DFS);
    check_as(&mut game, "Any search", "BFS");
    game.assert_shows("Expansion 3: you took (0, 2), but (1, 0) had waited longer");
    game.press("E");
    assert_eq!(marks(&mut game), None);
    game.click("Go to first mistake");
    game.run_to_rest();
    assert_eq!(yours(&mut game).unwrap().expanded, 2);
    assert_eq!(marks(&mut game), Some((Some(Pos::new(0, 2)), vec![Pos::new(1, 0)])));
    check_as(&mut game, "BFS", "DFS");
    game.assert_shows("A correct DFS on this maze");
    assert_eq!(marks(&mut game), None);
}

#[test]
fn the_window_can_open_at_any_kind_of_first_mistake() {
    let cases = [
        (DFS, 2, Some(Pos::new(0, 2))),
        ("expand 1 1", 0, Some(Pos::new(1, 1))),
        ("expand 0 0\nexpand 1 1", 1, Some(Pos::new(1, 1))),
        ("expand 0 0\nexpand 0 0\nexpand 0 1", 1, Some(Pos::new(0, 0))),
        ("expand 0 0\nexpand -1 0", 1, None),
        ("expand 0 0\nexpand 0 1\npath none", 2, None),
        (&BFS.replace("path", "route"), 7, None),
    ];
    for (trace, expanded, cell) in cases {
        let (trace, rule) = (Some(Trace::parse(trace).into()), Some(Rule::of(Search::Bfs)));
        let mut game = launch(Some(YourSearch { trace, rule, goes_to_mistake: true, ..default() }));
        game.run_to_rest();
        assert_eq!((yours(&mut game).unwrap().expanded, marks(&mut game).unwrap().0), (expanded, cell));
        game.press("I");
        game.assert_text_is_whole();
        game.press("E");
        assert!(!game.text().contains("circles"));
    }
}

#[test]
fn a_trace_leaves_with_its_maze_and_comes_back_with_it() {
    let mut game = with_trace(BFS);
    game.click("New maze");
    assert_eq!(yours(&mut game), None);
    game.assert_shows("A new maze needs a new trace");
    game.press("Ctrl+Z E");
    assert_eq!(yours(&mut game).unwrap().path_moves, Some(4));

    game.click("Edit");
    game.send(SimCommand::Draw(std::sync::Arc::new("S#.\n...\n..G".parse().unwrap())));
    assert!(game.read(|race| race.frontier.your_trace.is_none()) && !game.text().contains("Yours"));
    game.assert_shows("path 4");
    game.click("Race");
    assert_eq!(yours(&mut game), None);
}

#[test]
fn the_maze_is_copied_as_a_program_reads_it_and_a_trace_is_pasted_from_any_screen() {
    let mut game = launch(None);
    game.click("Settings");
    game.click("Your own search");
    game.click("Copy maze");
    assert_eq!(game.copied, "3 3\n0 0\n2 2\n...\n...\n...\n");
    game.click("Lab");
    game.paste(BFS);
    assert!(game.screen() == Screen::Race && yours(&mut game).is_some());
    game.paste("S.G\n..G");
    game.paste(BFS);
    game.assert_shows("one goal, and this one has 2");
    assert_eq!(yours(&mut game), None);
}

#[test]
fn lanes_come_and_go_round_yours() {
    let mut game = with_trace(BFS);
    let algos = |game: &mut Harness| game.read(|race| race.lanes().iter().map(|lane| lane.algo).collect::<Vec<_>>());
    game.press("1 Delete Delete Delete Delete");
    assert_eq!(algos(&mut game), [Algorithm::Astar, Algorithm::Yours]);
    game.press("L L L L L L");
    assert_eq!(algos(&mut game)[5..], [Algorithm::Yours]);
    game.send(SimCommand::SetLanes(vec![LaneSettings::default(); 6]));
    game.assert_shows("Remove one to make room");
    game.press("Delete 6");
    assert!(yours(&mut game).is_some());
    game.press("Delete");
    assert_eq!(algos(&mut game), [Algorithm::Astar; 5]);
    game.paste(BFS);
    game.press("Home");
    assert_eq!(game.read(|race| race.lanes()), default_lanes());
}

#[test]
fn no_text_is_cut_or_overlaps() {
    let mut game = Harness::on(Mode::Race);
    game.press("Y");
    game.assert_text_is_whole();
    assert!(game.find("Copy maze").bottom() < 706.0 && game.find("Java starter…").bottom() < 620.0);
    let mut game = with_trace(&format!("{DFS}\n{}", "long".repeat(200)));
    check_as(&mut game, "Any search", "A*");
    for keys in ["E", "I", "M E", "L L E", "I", "G", "Y"] {
        game.press(keys);
        game.assert_text_is_whole();
    }
}

#[cfg(unix)]
mod programs {
    use std::{fs, time::Duration};

    use super::*;
    use crate::{check::Submission, game::harness::key_events, platform::process::Program};

    fn run(game: &mut Harness, command: &str) {
        game.click("Settings");
        game.click("Your own search");
        game.type_over("python3 search.py", command);
    }

    #[test]
    fn a_typed_command_runs_again_and_on_each_new_maze() {
        let (mut game, folder) = (launch(None), tempfile::tempdir().unwrap());
        let script = folder.path().join("my search.sh");
        fs::write(&script, "read size; read start; echo size $size; echo expand $start").unwrap();
        run(&mut game, &format!("sh '{}'", script.display()));
        game.assert_shows("size 3 3");
        game.assert_shows("you stopped before you had seen the goal");
        game.click("New maze");
        game.assert_shows("size 30 30");
        assert_eq!(yours(&mut game).unwrap().expanded, 1);

        fs::write(&script, "echo mended").unwrap();
        game.click("Run again");
        game.assert_shows("mended");
        game.assert_shows("printed no expand line");
    }

    #[test]
    fn a_program_that_cannot_run_or_crashes_gets_plain_words() {
        let cases = [
            ("", "Type the command"),
            ("sh 'x", "open quote"),
            ("no-such-program", "Could not start no-such-program"),
            ("sh -c 'echo IndexError: too far >&2; exit 1'", "Your program crashed: IndexError: too far"),
        ];
        for (command, words) in cases {
            let mut game = launch(None);
            run(&mut game, command);
            game.assert_shows(words);
            game.assert_text_is_whole();
            game.press("E");
            assert!(game.read(|race| race.clock.is_finished()));
        }
    }

    #[test]
    fn enter_with_no_command_keeps_a_pasted_trace() {
        let mut game = with_trace(BFS);
        game.press("Enter E");
        game.assert_shows("Type the command");
        assert_eq!(yours(&mut game).unwrap().path_moves, Some(4));
    }

    #[test]
    fn a_program_that_hangs_runs_out_of_time() {
        let program = Some((Submission::Command(Program::new(["sleep", "600"]).unwrap()), Duration::from_millis(100)));
        launch(Some(YourSearch { program, ..default() })).assert_shows("and had not finished");
    }

    #[test]
    fn frames_go_on_while_a_program_hangs_and_stop_ends_its_process() {
        let (mut game, folder) = (launch(None), tempfile::tempdir().unwrap());
        let noted = folder.path().join("pid");
        run(&mut game, &format!("sh -c 'test -e {0} || exit; echo $$ > {0}; exec sleep 600'", noted.display()));
        fs::write(&noted, "").unwrap();
        game.frame(key_events("Enter"));
        let pid = || fs::read_to_string(&noted).unwrap();
        while !pid().ends_with('\n') || !game.text().contains("Waiting for your search") {
            game.frame(Vec::new());
        }
        game.assert_text_is_whole();
        game.click("Stop");
        game.assert_shows("You stopped your program.");
        assert_eq!(yours(&mut game), None);

        let signal = || std::process::Command::new("sh").args(["-c", &format!("kill -0 {}", pid())]).output().unwrap();
        let is_gone = |_| {
            std::thread::sleep(Duration::from_millis(20));
            !signal().status.success()
        };
        assert!((0..3000).any(is_gone));
    }
}
