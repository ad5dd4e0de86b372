//! The Race screen, driven by its labels.

use crate::{
    game::{
        Launch, Mode,
        harness::Harness,
        sim::{Counter, SimCommand, Speed, Target},
    },
    maze::{
        Cost, TurnPenalty,
        generate::{Recipe, Share},
    },
    race::{Algorithm, Lane, LaneSettings, MazeSource},
};

fn race_of(lanes: &[LaneSettings]) -> Harness {
    let mut game = Harness::on(Mode::Race);
    game.send(SimCommand::SetLanes(lanes.into()));
    game
}

fn with_turn_cost(algo: Algorithm, cost: f64) -> LaneSettings {
    LaneSettings { turn_penalty: TurnPenalty::nearest(cost), ..LaneSettings::of(algo) }
}

#[test]
fn the_micromouse_switch_reruns_the_race_and_compares_the_routes() {
    let mut game = Harness::on(Mode::Race);
    game.click("Micromouse");
    game.click("Skip to the end");
    game.assert_shows(
        "Cheapest path\n30 moves, 6 turns\npath\ncost\n42\nShortest path\n24 moves, 10 turns\npath\ncost\n44",
    );
    game.assert_shows("42\npath cost");
    game.assert_shows("A* walked further than before, because");
}

#[test]
fn a_lane_that_misses_the_cheapest_path_shows_its_own_and_is_not_called_best() {
    let mut game = race_of(&[Algorithm::Dfs, Algorithm::Bfs].map(LaneSettings::of));
    game.press("M E");
    game.assert_shows("BFS found the cheapest of these paths: path cost 50");
    game.assert_shows("50\npath cost");
    game.assert_shows("path\ncost\n42");
}

#[test]
fn the_opening_race_pulls_the_step_counters_apart_and_ends_within_half_a_minute() {
    let mut game = Harness::on(Mode::Race);
    let steps = |game: &mut Harness| game.read(|race| [0, 1, 2].map(|lane| race.counters(lane).walk_steps.unwrap()));
    let frames_in = |seconds: u128| seconds * 1000 / game.frame_time.as_millis();
    let (early, rest) = (frames_in(5), frames_in(25));
    (0..early).for_each(|_| game.frame(Vec::new()));
    let [dfs, bfs, astar] = steps(&mut game);
    assert!(bfs > 3 * dfs.max(astar), "{dfs} {bfs} {astar}");
    (0..rest).for_each(|_| game.frame(Vec::new()));
    assert!(game.read(|race| race.clock.is_finished()));

    let by_cells = steps(&mut game);
    game.click("Settings");
    game.click("By time");
    assert_eq!((steps(&mut game), game.read(|race| race.clock.now().moves())), (by_cells, 2408.0));
}

#[test]
fn in_step_by_cells_every_lane_expands_one_a_beat_and_can_be_stepped_and_rewound() {
    use Algorithm::*;
    let lanes = [Bfs, Tremaux, Surveyor, Jps].map(LaneSettings::of).into_iter().chain([with_turn_cost(Astar, 2.0)]);
    let lanes: Vec<_> = lanes.collect();
    let mut game = race_of(&lanes);
    let counters = |game: &mut Harness| game.read(|race| [0, 1, 2, 3, 4].map(|lane| race.counters(lane)));
    game.press("Space E");
    let grid = game.read(|race| race.active.grid.clone());
    assert!(counters(&mut game).into_iter().eq(lanes.iter().map(|&lane| Lane::new(lane).run(&grid))));

    for beat in [70, 5, 19] {
        game.send(SimCommand::Seek(Target::Time(Cost::MOVE * beat)));
        assert!(counters(&mut game).iter().all(|lane| lane.ended.is_some() || lane.expanded == beat + 1), "{beat}");
    }
    for lane in [0, 1, 4] {
        for steps in [90, 91, 40] {
            game.send(SimCommand::Seek(Target::Count(lane, Counter::Steps, steps)));
            assert_eq!(counters(&mut game)[lane].walk_steps, Some(steps));
        }
    }
}

#[test]
fn nothing_is_compared_with_the_best_path_before_the_goal() {
    let mut game = Harness::on(Mode::Race);
    game.press("Space R Right");
    let (column, foot) = (game.find("× best"), game.find("Restart").top());
    let below = game.texts.iter().filter(|drawn| (drawn.rect.right() - column.right()).abs() < 3.0);
    let values: Vec<_> =
        below.filter(|drawn| (column.bottom()..foot).contains(&drawn.rect.top())).map(|drawn| &drawn.text).collect();
    assert_eq!(values, ["–"; 3]);
}

#[test]
fn the_surveyor_is_offered_only_if_no_lane_found_the_best_path_sooner() {
    for (rows, is_offered) in [("S....\n.....\n.....\n....G", true), ("....G\n.###.\n....S", false)] {
        let mut game = race_of(&[LaneSettings::of(if is_offered { Algorithm::Bfs } else { Algorithm::Greedy })]);
        game.paste(rows);
        game.press("E");
        assert_eq!(game.text().contains("Race the surveyor"), is_offered, "{rows}");
    }
}

#[test]
fn look_inside_draws_the_entry_that_was_taken_and_never_leaves_the_goal_waiting() {
    for algo in [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar] {
        let mut game = race_of(&[LaneSettings::of(algo)]);
        game.paste("...\n.S.\n...\n..G");
        game.press("I");
        game.send(SimCommand::Play(false));
        game.send(SimCommand::Seek(Target::Count(0, Counter::Expansions, 1)));
        let taken = if algo == Algorithm::Dfs {
            "1, 0"
        } else if algo == Algorithm::Bfs {
            "0, 1"
        } else {
            "1, 2"
        };
        game.assert_shows(&format!("added 4 new cells. Then it took ({taken})"));
        game.assert_shows(&format!("taken\n{taken}\n"));
        game.press("E");
        game.assert_shows("goal seen\n3, 2\n");
        assert_eq!(game.text().matches("\n3, 2").count(), 1, "{algo:?}");
    }
}

#[test]
fn a_paused_race_keeps_its_moment_when_the_turn_cost_changes() {
    let mut game = race_of(&[with_turn_cost(Algorithm::Astar, 2.0)]);
    game.press("Space E ]");
    assert!(game.read(|race| race.clock.is_finished() && race.lanes()[0].turn_penalty.value() == 2.5));
}

#[test]
fn the_key_for_cheaper_turns_never_raises_their_cost() {
    let mut game = race_of(&[with_turn_cost(Algorithm::Astar, 0.01)]);
    game.press("[");
    assert_eq!(game.read(|race| race.lanes()[0].turn_penalty.value()), 0.01);
}

#[test]
fn solvable_only_replaces_a_maze_that_cannot_be_solved() {
    let mut game = Harness::on(Mode::Race);
    game.click("Settings");
    game.click("Solvable only");
    game.send(SimCommand::Generate {
        recipe: Recipe { density: Share::clamped(0.55), seed: 1, ..Recipe::default() },
        solvable: false,
    });
    assert!(!game.read(|race| race.active.grid.is_solvable()));
    game.click("Solvable only");
    assert!(game.read(|race| race.active.grid.is_solvable()));
}

#[test]
fn add_a_lane_stays_under_the_pointer_and_one_click_brings_back_the_opening_race() {
    let mut game = Harness::on(Mode::Race);
    game.click("Settings");
    let button = game.find("Add a lane").center();
    (0..3).for_each(|_| game.click_at(button));
    assert_eq!(game.read(|race| race.lanes().len()), 6);
    game.press("N Up");
    game.click("Opening race");
    assert_eq!(
        game.read(|race| (race.setup.scenario().clone(), race.clock.speed)),
        (Launch::opening_race().0, Speed::default())
    );
}

#[test]
fn a_typed_value_is_used_as_meant_or_refused_in_words() {
    let mut game = race_of(&[with_turn_cost(Algorithm::Astar, 7.25)]);
    game.press("Space R Q");
    game.type_over("7.25", "2,5");
    assert_eq!(game.read(|race| race.lanes()[0].turn_penalty.value()), 2.5);
    game.type_over("40", "4.5");
    game.assert_shows("Seed was not changed to \"4.5\". Type a whole number");
    game.type_over("0.25", "7");
    game.assert_shows("Density was not changed to \"7\". Type a number from 0 to 1");
    assert!(
        game.read(|race| matches!(&race.setup.scenario().maze, MazeSource::Generated(recipe) if recipe.seed == 40))
    );
}

#[test]
fn no_text_is_cut_or_overlaps_with_any_number_of_lanes() {
    use Algorithm::*;
    let algos = [Dfs, Bfs, Astar, Surveyor, Astar, Bidirectional];
    for lanes in 1..=algos.len() {
        let mut game = race_of(&algos[..lanes].iter().map(|&algo| LaneSettings::of(algo)).collect::<Vec<_>>());
        for keys in ["E", "I", "M E", "3", "I", "Q", "I"] {
            game.press(keys);
            game.assert_text_is_whole();
        }
    }
}
