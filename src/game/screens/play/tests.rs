//! The Play screen, driven by its labels and keys.

use std::{path::Path, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{Event, PointerButton};

use super::{
    PlayScreen,
    architect::Architect,
    choice::today,
    game::Game,
    progress::{PlayProgress, Score},
    sprint::Sprint,
};
use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, key_events},
        saved::Settings,
        sim::{Notice, Playback, Race, Speed},
    },
    levels::{Level, Medal, PlayMode, campaign, daily},
    maze::{Cost, Grid, Heading, Pos, Turn},
    platform::Task,
    race::{Lane, LaneSettings},
};

/// A walk through "First steps" that wastes two steps.
fn detour() -> String {
    format!("EW {}", level("first-steps").info().solution)
}

/// The menu, with its saved data in `folder`.
fn menu(folder: Option<&Path>) -> Harness {
    let mut game = Harness::new(Launch { mode: Mode::Fog, ..default() }, folder);
    // Long enough for any step.
    game.frame_time = Duration::from_millis(250);
    game.app.world_mut().resource_mut::<Settings>().reduced_motion = true;
    game.click("Levels");
    game
}

fn on(name: &str) -> Harness {
    let mut game = menu(None);
    game.click(&level(name).info().title);
    game
}

impl Harness {
    /// Presses keys, written as in a level's solution. The keys of each word come in one frame.
    fn play(&mut self, keys: &str) {
        let named = [
            ('N', "Up"),
            ('S', "Down"),
            ('E', "Right"),
            ('W', "Left"),
            ('_', "Space"),
            ('!', "Enter"),
            ('<', "Backspace"),
        ];
        let events = |letter: char| {
            key_events(named.iter().find(|(it, _)| *it == letter).map_or(&letter.to_string(), |(_, name)| name))
        };
        for word in keys.split_whitespace() {
            self.frame(word.chars().flat_map(events).collect());
            self.run_to_rest();
        }
    }

    fn click_maze(&mut self, row: u32, col: u32) {
        self.click_at(self.cell("Maze", Pos::new(row, col)));
        self.run_to_rest();
    }

    pub(super) fn steps(&mut self) -> u64 {
        self.read(|race| race.scene(0).odometer.steps)
    }

    fn result(&self) -> Option<Score> {
        Some(self.resource::<PlayScreen>().session.as_ref()?.result?.score)
    }

    pub(super) fn medal(&self) -> Option<Medal> {
        self.result()?.medal
    }
}

pub(super) fn level(name: &str) -> &'static Level {
    &campaign().iter().find(|(it, _)| *it == name).unwrap().1
}

/// Each step of a bot's walk, and what the walk cost.
fn walk_of(bot: LaneSettings, level: &Level) -> (Vec<Heading>, f64) {
    let (grid, mut lane, mut cells) = (Grid::new(level.maze()), Lane::new(bot), vec![level.maze().start()]);
    lane.begin(&grid, None);
    while lane.step(&grid, Cost::MAX, None, |cell| cells.push(grid.pos(cell))) {}
    (cells.windows(2).filter_map(|pair| pair[0].heading_to(pair[1])).collect(), lane.odometer().cost.moves())
}

fn arrows(walk: &[Heading]) -> String {
    walk.iter().map(|side| ['N', 'S', 'E', 'W'][side.index()]).collect()
}

fn solutions_win_gold_and_doing_nothing_wins_nothing(mode: PlayMode) {
    let (levels, mut game) = (campaign().iter().filter(|(_, level)| level.mode() == mode), menu(None));
    assert!(levels.clone().count() >= 4);
    for (name, level) in levels {
        game.click(&level.info().title);
        game.play("! !");
        assert_eq!(game.medal(), None, "{name}");
        game.play("r");
        game.play(&level.info().solution.replace("_ ", "_"));
        assert_eq!(game.medal(), Some(Medal::Gold), "{name}");
        assert_eq!(game.resource::<PlayProgress>().best(name), game.result(), "{name}");
        game.assert_text_is_whole();
        game.click("Levels");
    }
}

#[test]
fn fog_solutions() {
    solutions_win_gold_and_doing_nothing_wins_nothing(PlayMode::Fog);
}

#[test]
fn architect_solutions() {
    solutions_win_gold_and_doing_nothing_wins_nothing(PlayMode::Architect);
}

#[test]
fn predict_solutions() {
    solutions_win_gold_and_doing_nothing_wins_nothing(PlayMode::Predict);
}

#[test]
fn sprint_solutions() {
    solutions_win_gold_and_doing_nothing_wins_nothing(PlayMode::Sprint);
}

#[test]
fn a_player_who_repeats_a_bots_moves_gets_its_score() {
    let with_turns = include_str!("../../../../assets/levels/the-bog.legwork")
        .replace("algo = \"scout\"", "algo = \"scout\"\nturn-penalty = 1.5");
    let plain = level("first-steps").share_code(None, None).unwrap();
    for (text, bots) in [(with_turns, 2), (plain, 3)] {
        let (level, mut game) = (Level::open(&text, PlayMode::Fog).unwrap(), menu(None));
        game.paste(&text);
        for &bot in &level.bots()[..bots] {
            let (walk, score) = walk_of(bot, &level);
            game.play(&format!("r {}", arrows(&walk)));
            assert_eq!(game.result().map(|result| result.score), Some(score), "{bot:?}");
            assert!(game.medal().is_some());
        }
    }
}

#[test]
fn the_bots_step_when_the_player_does_and_a_bump_is_free() {
    let mut game = on("first-steps");
    let steps = |race: &Race| [0, 1, 2, 3].map(|lane| race.scene(lane).odometer.steps);
    game.play("N W");
    assert_eq!(game.read(steps), [0; 4]);
    game.play("d");
    game.assert_shows("1\nstep · first try");
    game.play("E");
    assert_eq!(game.read(steps), [2; 4]);
    game.assert_shows("2\nsteps · first try");
}

#[test]
fn forward_left_and_right_walk_the_same_route() {
    let (level, mut game) = (level("first-steps"), on("first-steps"));
    let (walk, score) = walk_of(level.bots()[0], level);
    let turns = [&[Heading::North], &walk[..]].concat();
    let keys = turns.windows(2).map(|pair| match pair[0].turn_to(pair[1]) {
        Turn::STRAIGHT => "N",
        Turn::LEFT => "WN",
        Turn::RIGHT => "EN",
        _ => "SN",
    });
    game.click("Steer by turning");
    game.play(&keys.collect::<String>());
    assert_eq!(game.result().map(|result| result.score), Some(score));
}

#[test]
fn a_click_walks_to_a_known_cell_and_never_into_the_fog() {
    let mut game = on("first-steps");
    game.play("ESSS");
    game.click_maze(3, 8);
    assert_eq!(game.steps(), 4);
    game.click_maze(1, 2);
    assert_eq!((game.steps(), game.read(|race| race.active.grid.pos(race.scene(0).pose.cell))), (8, Pos::new(1, 2)));
}

#[test]
fn a_sprint_can_be_drawn_by_clicks_but_only_over_known_moves() {
    let mut game = on("long-way-round");
    game.play("E W NNNNNNNEEEEEEESSW");
    game.click("I have seen enough");
    // The staircase is shorter, but most of it is still in fog.
    [(7, 1), (5, 3), (7, 0), (2, 6)].into_iter().for_each(|(row, col)| game.click_maze(row, col));
    game.click("Race!");
    game.click("Skip to the end");
    assert_eq!(game.medal(), Some(Medal::Gold));
}

#[test]
fn a_sprint_is_raced_in_full_after_a_long_pause() {
    let mut game = on("long-way-round");
    game.play(level("long-way-round").info().solution.strip_suffix('!').unwrap());
    game.frame(key_events("Enter"));
    // The first frame after a pause may carry the time at which the pause began.
    game.frame_time = Duration::from_secs(15);
    game.frame(Vec::new());
    assert!(game.result().is_none() && game.resource::<Playback>().now < 0.0);
    game.frame_time = Duration::from_millis(250);
    game.run_to_rest();
    assert_eq!(game.medal(), Some(Medal::Gold));
}

#[test]
fn a_wall_can_be_placed_while_the_last_is_being_scored() {
    let cells = format!("{}\n", ".3.92".repeat(10)).repeat(50);
    let maze = format!("[drawn]\nstart = [0, 0]\ngoals = [[49, 45]]\ncells = '''\n{cells}'''");
    let file = format!("legwork = 1\n{maze}\n[extra]\nmode = 'architect'\nplan = [[9, 9]]");
    let mut game = menu(None);
    game.paste(&Level::open(&file, PlayMode::Architect).unwrap().share_code(None, None).unwrap());
    game.run_to_rest();
    for pos in [Pos::new(2, 2), Pos::new(4, 4)].map(|cell| game.cell("Maze", cell)) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: default() };
        for events in [vec![Event::PointerMoved(pos)], vec![button(true)], vec![button(false)], vec![], vec![]] {
            game.frame(events);
        }
    }
    game.run_to_rest();
    assert_eq!(game.read(|race| race.active.grid.free_cells()), 50 * 50 - 2);
}

#[test]
fn undo_takes_back_a_wall() {
    let mut game = on("one-brick");
    game.play("EEEEEEE_");
    assert_eq!(game.steps(), 56);
    game.click("Undo");
    assert_eq!(game.steps(), 8);
}

#[test]
fn a_miss_ends_the_streak() {
    let mut game = on("lowest-first");
    // The third guess goes back to the cell south of the start, which is waiting but is not next.
    game.play("E_E_SWW_ _ S_E_E_E_E_S_S_S_");
    assert_eq!(game.result(), Some(Score { score: 8.0, medal: Some(Medal::Silver) }));
    game.assert_shows(&format!("Gold needs {} right in a row.\nYou had 8.", level("lowest-first").guesses()));
}

#[test]
fn the_short_road_is_too_slow_for_a_mouse_that_stops_to_turn() {
    let mut game = on("long-way-round");
    game.play(&level("cut-corners").info().solution);
    assert!(game.result().is_some_and(|result| result.medal.is_none()));
}

#[test]
fn a_shared_code_opens_for_a_friend_with_the_score_to_beat() {
    let mut game = on("first-steps");
    game.play(&level("first-steps").info().solution);
    game.click("Share");
    assert_eq!(Level::open(&game.copied, PlayMode::Sprint).unwrap().info().to_beat, Some(12.0));
    assert_eq!(game.notices, [], "only the clipboard may say that it has the code");

    let mut friend = menu(None);
    friend.paste(&game.copied[..40]);
    assert!(matches!(&friend.notices[..], [Notice::Trouble(trouble)] if trouble.contains("cut short")));
    assert!(friend.resource::<PlayScreen>().session.is_none());
    friend.paste(&game.copied);
    assert_eq!(friend.read(|race| race.active.maze.clone()), *level("first-steps").maze());
    friend.assert_shows("A friend scored 12. Beat that.");
    friend.play(&detour());
    friend.assert_shows("You did not beat your friend's score of 12.");
    friend.play(&format!("r {}", level("first-steps").info().solution));
    friend.assert_shows("You tied with your friend's score of 12.");
}

#[test]
fn share_sends_the_best_score_and_not_the_last() {
    let mut game = on("one-brick");
    game.play("EEEEEEE_ ! r < !");
    assert_eq!(game.result().unwrap().score, 8.0);
    game.click("Share");
    assert_eq!(Level::open(&game.copied, PlayMode::Fog).unwrap().info().to_beat, Some(56.0));

    game.paste(&level("one-brick").share_code(Some(20.0), None).unwrap());
    game.play("EEEEEEE_ !");
    game.assert_shows("You beat your friend's score of 20.");
}

#[test]
fn a_retry_in_fog_is_kept_apart_from_the_first_try() {
    let (mut game, solution) = (on("first-steps"), &level("first-steps").info().solution);
    game.play(&format!("{} r {solution} c", detour()));
    game.assert_shows("12\nsteps · not your first try\nFirst try: 14 · Best of all tries: 12");
    assert!(!game.text().contains("new best"));

    let mut friend = menu(None);
    friend.paste(&game.copied);
    friend.assert_shows("A friend scored 14 on the first try, and later 12.");
    friend.play(solution);
    friend.assert_shows("You beat your friend's first try of 14.");
    [game, friend].iter().for_each(Harness::assert_text_is_whole);

    // Leaving a level half way does not give another first try.
    let mut game = on("first-steps");
    game.play("E");
    game.click("Levels");
    game.click("First steps");
    game.play(solution);
    game.assert_shows("steps · not your first try");
    assert_eq!(game.resource::<PlayProgress>().first_try("first-steps"), None);
    game.click("Levels");
    game.assert_shows("retry");
}

#[test]
fn a_medal_on_todays_maze_from_a_link_is_kept() {
    let (level, mut game) = (daily(today()), menu(None));
    game.paste(&format!("https://example.org/#{}", level.share_code(Some(999.0), None).unwrap()));
    let (walk, score) =
        level.bots().iter().map(|&bot| walk_of(bot, &level)).min_by_key(|(walk, _)| walk.len()).unwrap();
    game.play(&arrows(&walk));
    assert_eq!(game.medal(), Some(Medal::Gold));
    game.click("Levels");
    game.assert_shows(&format!("Today's maze: {score}"));
}

#[test]
fn a_mode_opens_on_the_maze_that_was_asked_for() {
    let scenario = Launch::opening_race();
    let mut game = Harness::new(Launch { mode: Mode::Fog, scenario: Some(scenario.clone()), ..default() }, None);
    assert_eq!(game.read(|race| (race.active.maze.clone(), race.lanes().len())), (scenario.1, 4));
}

#[test]
fn a_visit_to_another_tab_changes_nothing_in_any_game() {
    for name in ["the-commute", "wrong-turn", "the-stack", "first-lap"] {
        let (mut game, solution) = (on(name), level(name).info().solution.replace(' ', ""));
        // The last visit comes after the result.
        for keys in solution.as_bytes().chunks(solution.len().div_ceil(4)) {
            game.play(str::from_utf8(keys).unwrap());
            let before = (game.text(), game.read(|race| (race.clock.now(), race.counters(0))));
            game.click("Edit");
            assert_eq!(game.read(|race| (race.clock.speed, race.setup.hosted().is_none())), (Speed::default(), true));
            game.click("Play");
            game.run_to_rest();
            assert_eq!((game.text(), game.read(|race| (race.clock.now(), race.counters(0)))), before, "{name}");
        }
        assert_eq!(game.medal(), Some(Medal::Gold), "{name}");
    }
}

#[test]
fn a_walk_under_way_goes_on_after_a_visit_to_another_tab() {
    for (name, before, last, score) in [
        ("first-steps", "", "Right Right Up Right Right Down Right Right Right Down Down Right", 12.0),
        ("one-brick", "EEEEEEE_", "Enter", 56.0),
    ] {
        let mut game = on(name);
        game.play(before);
        game.frame_time = Duration::from_millis(100);
        game.frame(last.split(' ').flat_map(key_events).collect());
        (0..3).for_each(|_| game.frame(Vec::new()));
        game.frame_time = Duration::from_millis(1);
        game.frame(key_events("F2"));
        assert!(game.result().is_none() && (1..score as u64).contains(&game.steps()), "{name}");
        game.frame_time = Duration::from_millis(250);
        game.run_to_rest();
        game.click("Play");
        game.run_to_rest();
        assert_eq!(game.result(), Some(Score { score, medal: Some(Medal::Gold) }), "{name}");
        game.click("Levels");
        assert_eq!(game.read(|race| race.clock.speed), Speed::default());
    }
}

#[test]
fn a_sprint_under_way_waits_behind_the_mouse_screen() {
    let mut game = on("the-final");
    game.play(level("the-final").info().solution.strip_suffix('!').unwrap());
    game.frame_time = Duration::from_millis(2);
    game.click("Race!");
    let before = *game.resource::<Playback>();
    game.click("Mouse");
    game.press("E");
    game.click("Play");
    let after = *game.resource::<Playback>();
    assert!(after.is_running() && after.end == before.end && after.now > before.now);
    game.click("Skip to the end");
    assert_eq!(game.medal(), Some(Medal::Gold));
}

#[test]
fn a_level_can_be_finished_after_its_background_job_has_failed() {
    let (mut architect, mut sprint) = (Architect::new(level("one-brick")), Sprint::new(level("first-lap")));
    // That is all that a job which panics leaves: it has ended, with no report.
    (architect.optimiser, sprint.contest) = (Task::default(), Task::default());
    for (name, failed) in [("one-brick", Box::new(architect) as Box<dyn Game>), ("first-lap", Box::new(sprint))] {
        let mut game = on(name);
        let mut screen = game.app.world_mut().resource_mut::<PlayScreen>();
        screen.session.as_mut().unwrap().game = failed;
        game.play(&format!("r {}", level(name).info().solution));
        game.assert_shows("The medals could not be calculated.");
        assert!(game.result().is_some_and(|result| result.medal.is_none()), "{name}");
    }
}

#[test]
fn medals_won_in_two_windows_all_remain() {
    let folder = tempfile::tempdir().unwrap();
    let mut windows = [("first-steps", menu(Some(folder.path()))), ("one-brick", menu(Some(folder.path())))];
    for (name, game) in &mut windows {
        game.click(&level(name).info().title);
        game.play(&level(name).info().solution);
    }
    let restarted = menu(Some(folder.path()));
    assert_eq!(windows.map(|(name, _)| restarted.resource::<PlayProgress>().medal(name)), [Some(Medal::Gold); 2]);
}
