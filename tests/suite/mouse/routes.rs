//! Fastest routes: their times, and that they can be driven.

use clap::ValueEnum;
use legwork::{
    maze::{
        Heading, Layout, Maze, Moves, Pos, Size, Tile, Turn,
        generate::{Kind, Recipe, Share},
    },
    mouse::{Contest, Moment, Motion, Phase, PlanError, Planning, Plans, Preset, Profile, Route, Rules},
};
use proptest::prelude::*;
use serde_json::Value;

use super::brute_force::least_seconds;
use crate::{
    common::{mazes, open_moves, seeded},
    lab_cases::cases,
};

const MOTIONS: [Motion; 3] = [Motion::Spin, Motion::Smooth, Motion::Diagonal];

/// The presets, and mice that range from sluggish to absurd.
fn profiles() -> impl Strategy<Value = Profile> {
    let odd =
        (0.2..6.0, -1.5..4.0f64, prop_oneof![Just(0.0), 0.0..1.0], 0.1..3.0, prop::option::of((0.3..5.0, 0.3..9.0)));
    let curves =
        (prop::option::of(0.3..30.0), prop::option::of(1.0..50.0), [(); 4].map(|()| prop::option::of(0.1..3.0)));
    let odd = (odd, curves).prop_map(|((speed, log_accel, turn_time, turn_speed, diagonal), (brake, grip, own))| {
        let (diagonal_speed, diagonal_accel) = diagonal.unzip();
        let (accel, [ss90_speed, sd45_speed, ds45_speed, dd90_speed]) = (log_accel.exp(), own);
        let profile = Profile { speed, accel, turn_time, turn_speed, brake, grip, ..Preset::Beginner.profile() };
        Profile { diagonal_speed, diagonal_accel, ss90_speed, sd45_speed, ds45_speed, dd90_speed, ..profile }
    });
    let preset = prop::sample::select(Preset::value_variants()).prop_map(Preset::profile);
    (prop_oneof![1 => preset, 3 => odd], prop::sample::select(&MOTIONS))
        .prop_map(|(profile, motion)| Profile { motion, ..profile })
}

#[track_caller]
fn assert_close(got: Option<f64>, expected: Option<f64>, tolerance: f64) {
    let agree = got.zip(expected).map_or(got == expected, |(got, expected)| (got - expected).abs() < tolerance);
    assert!(agree, "{got:?} is not {expected:?}");
}

fn assert_exact(maze: &Maze, profile: &Profile) {
    let plans = Plans::new(maze, profile).unwrap();
    let (fastest, shortest) = plans.map(|plans| (plans.fastest.seconds(), plans.shortest.seconds())).unzip();
    // The bound only saves work: a route that is quicker would be found, and so would the lack of one as quick.
    for (seconds, fewest_moves) in [(fastest, false), (shortest, true)] {
        assert_close(seconds, least_seconds(maze, profile, fewest_moves, seconds.unwrap_or(1e9) + 1e-6), 1e-7);
    }
}

/// Follows a route in small steps, and checks it against the walls and the mouse's limits.
fn assert_drivable(route: &Route, maze: &Maze, profile: &Profile) {
    let is_open = |from: Pos, to: Pos| open_moves(maze.layout(), from, Moves::Four).iter().any(|exit| exit.1 == to);
    assert!(route.cells().windows(2).all(|pair| is_open(pair[0], pair[1])));
    for (time, cell) in [(0.0, maze.start()), (route.seconds(), *route.cells().last().unwrap())] {
        let Moment { x, y, speed, .. } = route.at(time);
        assert!((x - 0.5 - f64::from(cell.col)).hypot(y - 0.5 - f64::from(cell.row)) < 1e-6 && speed < 1e-9);
    }

    let steps = (route.seconds() * profile.speed / profile.cell * 20.0).ceil().max(1.0);
    let (tick, mut before, mut entered) = (route.seconds() / steps, route.at(0.0), 1);
    for time in (1..=steps as u32).map(|step| f64::from(step) * tick) {
        let (now, cells) = (route.at(time), route.cells_until(time));
        let (east, north) = ((now.x - before.x) * profile.cell, (before.y - now.y) * profile.cell);
        let (gained, brake) = (now.speed - before.speed, profile.brake.unwrap_or(profile.accel));
        assert!(
            now.speed <= profile.speed + 1e-9 && (-brake * tick - 1e-9..profile.accel * tick + 1e-9).contains(&gained)
        );
        let (metres, expected, slack) =
            (east.hypot(north), (now.speed + before.speed) / 2.0 * tick, profile.accel.max(brake) * tick);
        assert!((metres - expected).abs() <= slack * tick / 2.0 + expected / 100.0 + 1e-9, "it jumps");
        if before.speed.min(now.speed) > slack {
            assert!(east * now.heading.sin() + north * now.heading.cos() >= 0.98 * metres, "it skids");
            let (turned, slower) = ((now.heading - before.heading).abs(), now.speed - slack);
            assert!(turned < 1e-9 || profile.curve_speeds().iter().any(|&limit| slower <= limit + 1e-9));
            assert!(profile.grip.is_none_or(|grip| slower * turned / tick <= grip + 1e-6), "it slides");
        }

        assert!(cells.len() == entered || cells.len() == entered + 1);
        let cell = cells[cells.len() - 1];
        let (x, y) = (now.x - f64::from(cell.col), now.y - f64::from(cell.row));
        assert!(x.min(1.0 - x).hypot(y.min(1.0 - y)) > 0.353, "it clips a post");
        for (side, room) in Heading::SIDES.into_iter().zip([y, 1.0 - y, 1.0 - x, x]) {
            let is_open = maze.size().neighbour(cell, side).is_some_and(|next| is_open(cell, next));
            assert!(room > if is_open { -1e-5 } else { 0.353 }, "it clips a wall");
        }
        (before, entered) = (now, cells.len());
    }
    assert_eq!(entered, route.cells().len());
    assert!(route.samples().is_sorted_by_key(|(time, _)| time));
}

#[test]
fn every_spin_case_matches() {
    for (maze, case) in cases() {
        let figure = |name: &str| case["spin"].get(name).and_then(Value::as_f64);
        let [cell, speed, accel, turn_time] = ["cell", "speed", "accel", "turn_time"].map(|name| figure(name).unwrap());
        let profile = Profile { motion: Motion::Spin, cell, speed, accel, turn_time, ..Preset::Champion.profile() };
        let fastest = Route::fastest(&maze, &profile).unwrap();
        assert_close(fastest.map(|route| route.seconds()), figure("fastest_seconds"), 6e-5);
    }
}

#[test]
fn a_curve_takes_what_the_formulas_say() {
    // Half a cell up to 0.55 m/s, a quarter circle of radius 0.09 m, and half a cell down again.
    let peak = (3.0 * 0.09 + 0.55 * 0.55 / 2.0f64).sqrt();
    let expected = 2.0 * (2.0 * peak - 0.55) / 3.0 + 0.09 * std::f64::consts::FRAC_PI_2 / 0.55;
    let profile = Profile { motion: Motion::Smooth, ..Preset::Beginner.profile() };
    let fastest = Route::fastest(&".G\nS#".parse().unwrap(), &profile).unwrap();
    assert_close(fastest.map(|route| route.seconds()), Some(expected), 1e-9);
}

#[test]
fn straights_longer_than_any_run_up_are_exact() {
    for (seed, motion) in (0..9).zip(MOTIONS.into_iter().cycle()) {
        // With curves, brute force has twice the routes to try for each column more.
        let (rows, cols) = if motion == Motion::Spin { (4, 50) } else { (2, 10) };
        let (size, ends) = (Size::clamped(rows, cols), (Pos::new(rows - 1, 0), Pos::new(0, cols - 1)));
        let recipe = Recipe { size, density: Share::clamped(0.04), seed, ..Recipe::default() };
        let (_, maze) = Recipe { start: Some(ends.0), goals: vec![ends.1], ..recipe }.first_solvable().unwrap();
        assert_exact(
            &maze,
            &Profile { motion, accel: [0.4, 3.0, 30.0][seed as usize / 3], ..Preset::Beginner.profile() },
        );
    }
}

#[test]
fn open_ground_is_not_searched_cell_by_cell() {
    let layout = Layout::filled(Size::clamped(600, 600), Tile::FREE);
    let maze = Maze::new(layout, Pos::new(599, 0), vec![Pos::new(0, 599)]).unwrap();
    let mut planning = Planning::new(&maze, &Preset::Beginner.profile()).unwrap().unwrap();
    let plans = planning.by_ref().take(40).flatten().next().expect("a plan within 40 slices of work");
    assert_close(Some(plans.fastest.seconds()), Some(2.0 * (599.0 * 0.18 / 2.5 + 2.5 / 3.0) + 0.35), 1e-7);
    assert!(planning.next().is_none());
}

#[test]
fn the_work_for_each_cell_stays_the_same_as_open_ground_grows() {
    let slices = |side: u32| {
        let layout = Layout::filled(Size::clamped(side, side), Tile::FREE);
        let maze = Maze::new(layout, Pos::new(0, 0), vec![Pos::new(side / 3, side - 1)]).unwrap();
        Planning::new(&maze, &Preset::Champion.profile()).unwrap().unwrap().count()
    };
    let (small, large) = (slices(60), slices(120));
    assert!(large <= 6 * small, "{small} slices of work grew to {large}");
}

fn corner_to_corner(side: u32) -> Maze {
    let (size, start, goals) = (Size::clamped(side, side), Some(Pos::new(0, 0)), vec![Pos::new(side - 1, side - 1)]);
    Recipe { size, start, goals, seed: 1, ..Recipe::default() }.first_solvable().unwrap().1
}

#[test]
fn a_sluggish_mouse_takes_little_more_work_than_a_quick_one() {
    let (maze, champion) = (corner_to_corner(100), Preset::Champion.profile());
    let slices = |accel| Planning::new(&maze, &Profile { accel, ..champion }).unwrap().unwrap().take(5000).count();
    let (quick, sluggish) = (slices(champion.accel), slices(0.5));
    assert!(sluggish < 4 * quick, "{quick} slices of work grew to {sluggish}");
}

#[test]
fn a_long_plan_reports_steady_progress() {
    let maze = corner_to_corner(150);
    for preset in [Preset::Beginner, Preset::Champion] {
        let mut shares = vec![0.0];
        Plans::watched(&maze, &preset.profile(), |share| shares.push(share)).unwrap().unwrap();
        shares.push(1.0);
        assert!(shares.windows(2).all(|pair| (0.0..0.5).contains(&(pair[1] - pair[0]))), "{shares:?}");
    }
}

#[test]
fn what_cannot_be_planned_is_refused() {
    let (profile, corner) = (Preset::Champion.profile(), Pos::new(0, 0));
    let huge = Maze::new(Layout::filled(Size::clamped(1100, 1100), Tile::FREE), corner, vec![corner]).unwrap();
    assert!(Plans::new(&huge, &profile).unwrap_err().to_string().contains("limit of 1100000 for diagonal"));
    assert!(matches!(Contest::new(&huge, &profile), Err(PlanError::TooLargeToExplore(_))));
    for trail in [&[][..], &[corner, corner], &[corner, Pos::new(1, 1)]] {
        assert_eq!(Route::along(trail, Heading::North, &profile).unwrap_err(), PlanError::BrokenTrail);
    }
}

#[test]
fn a_trail_may_double_back() {
    let trail = [(1, 0), (0, 0), (1, 0), (0, 0)].map(Pos::from);
    let route = Route::along(&trail, Heading::North, &Preset::Beginner.profile()).unwrap();
    assert_eq!(route.cells(), trail);
    assert_close(Some(route.seconds()), Some(3.0 * 2.0 * (0.18f64 / 3.0).sqrt() + 4.0 * 0.35), 1e-9);
}

#[test]
fn the_built_in_mouse_scores_in_a_contest_maze() {
    let maze = Recipe { kind: Kind::Contest, size: Size::clamped(16, 16), ..Recipe::default() }.generate().unwrap();
    let profile = Preset::Champion.profile();
    let attempt = Contest::new(&maze, &profile).unwrap().finish();
    let fastest = Route::fastest(&maze, &profile).unwrap().unwrap().seconds();
    assert_close(attempt.apec_score(), Some(fastest + attempt.exploration.seconds() / 30.0), 1e-7);
    assert_drivable(&attempt.exploration, &maze, &Profile { speed: profile.explore_speed, ..profile });
    assert!(attempt.exploration.at(f64::INFINITY).heading.cos() > 0.999_999);
}

#[test]
fn in_a_contest_the_built_in_mouse_stops_proving_when_that_pays_or_time_is_short() {
    let (profile, mut scores) = (Preset::HalfSize.profile(), [0.0; 2]);
    for seed in 0..6 {
        let maze =
            Recipe { kind: Kind::Contest, size: Size::clamped(16, 16), seed, ..Recipe::default() }.generate().unwrap();
        let contest = || Contest::new(&maze, &profile).unwrap();
        let (proving, thrifty) = (contest().finish(), contest().under(Rules::default()).finish());
        assert_drivable(thrifty.sprint.as_ref().unwrap(), &maze, &profile);
        assert!(
            proving.is_proved
                && (!thrifty.is_proved || thrifty.run_seconds() <= proving.run_seconds().map(|run| run + 1e-9))
        );
        scores = [scores[0] + proving.apec_score().unwrap(), scores[1] + thrifty.apec_score().unwrap()];
        let hurried = contest().under(Rules { seconds: Some(1.0), runs: None }).finish();
        assert!(hurried.cells_visited() <= thrifty.cells_visited() && hurried.sprint.is_some());
    }
    assert!(scores[1] < scores[0], "{scores:?}");
}

#[test]
fn the_built_in_mouse_says_what_it_is_doing_and_what_it_believes() {
    let recipe = Recipe { kind: Kind::Contest, size: Size::clamped(16, 16), seed: 347, ..Recipe::default() };
    let maze = recipe.generate().unwrap();
    let attempt = Contest::new(&maze, &Preset::Champion.profile()).unwrap().finish();
    let [(Phase::Scouting, 0.0), (Phase::Proving, found), (Phase::Returning, proved)] = attempt.phases()[..] else {
        panic!("{:?}", attempt.phases());
    };
    let has_found = |seconds| attempt.exploration.cells_until(seconds).iter().any(|pos| maze.goals().contains(pos));
    assert!(has_found(found) && !has_found(found - 1e-6));
    for seconds in (0..100).map(|percent| proved * f64::from(percent) / 100.0) {
        let (belief, here) = (attempt.belief(seconds), *attempt.exploration.cells_until(seconds).last().unwrap());
        assert_eq!(belief[0], if seconds < found { here } else { maze.start() });
        assert!(maze.goals().contains(belief.last().unwrap()));
    }
    assert_eq!(attempt.belief(proved), attempt.sprint.as_ref().unwrap().cells());
}

/// Follows the names as firmware would: each letter is a step into the next cell, ahead or to a side.
fn cells_named<'a>(maze: &Maze, names: impl Iterator<Item = &'a str>) -> Vec<Pos> {
    let (mut steps, mut hand, mut owed) = (String::new(), 'R', 0);
    for name in names {
        let (kind, last) = (&name[..name.len() - 1], name.chars().last().unwrap());
        if let Some(count) = name.strip_prefix("FWD") {
            steps += &"F".repeat(count.parse::<usize>().unwrap() - owed);
        } else if let Some(count) = name.strip_prefix("DIA") {
            for _ in 1..count.parse().unwrap() {
                hand = if hand == 'R' { 'L' } else { 'R' };
                steps.push(hand);
            }
        } else {
            let turns = match kind {
                "DS45" => 0,
                "IP90" | "SS90S" | "SS90F" | "SD45" | "DD90" | "DS135" => 1,
                "SS180" | "SD135" => 2,
                _ => {
                    assert_eq!(kind, "IP180");
                    steps.push('B');
                    0
                }
            };
            steps.extend(std::iter::repeat_n(last, turns));
            (hand, owed) = (last, 1);
        }
    }
    let (mut cells, mut heading) = (vec![maze.start()], Heading::North);
    for step in steps.chars() {
        heading = (0.."FRBL".find(step).unwrap()).fold(heading, |heading, _| heading.turned(Turn::RIGHT));
        cells.push(maze.size().neighbour(cells[cells.len() - 1], heading).unwrap());
    }
    cells
}

#[test]
fn moves_have_the_names_that_builders_use() {
    // Steps ahead, right and left: FFF RLRL L FF.
    let cells =
        [(5, 0), (4, 0), (3, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)].map(|(row, col)| Pos::new(row, col + 3));
    let cells = [&cells[..], &[(0, 4), (0, 3), (0, 2)].map(Pos::from)].concat();
    let moves = Route::along(&cells, Heading::North, &Preset::Champion.profile()).unwrap().named_moves();
    assert_eq!(Vec::from_iter(moves.iter().map(|step| &*step.name)), ["FWD3", "SD45R", "DIA4", "DS135L", "FWD3"]);
}

#[test]
fn released_profiles_keep_their_figures() {
    let champion = Profile::from_toml(include_bytes!("../../data/profiles/released-champion.toml")).unwrap();
    assert_eq!(champion, Profile { grip: None, turn_speed: 1.8, ..Preset::Champion.profile() });
    assert_eq!(champion.curve_speeds(), [1.8; 4]);
    let half_size = Profile::from_toml(include_bytes!("../../data/profiles/released-half-size.toml"));
    assert_eq!(half_size, Ok(Preset::HalfSize.profile()));
}

#[test]
fn grip_gives_each_curve_the_speed_of_its_radius() {
    let profile = Profile::from_toml(b"speed = 5\ngrip = 36\nds45_speed = 2").unwrap();
    for (speed, expected) in profile.curve_speeds().into_iter().zip([1.8, 2.352, 2.0, 1.514]) {
        assert_close(Some(speed), Some(expected), 1e-3);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_motion_equals_brute_force(maze in mazes(6), profile in profiles()) {
        assert_exact(&maze, &profile);
    }

    #[test]
    fn more_of_anything_is_never_slower(maze in mazes(10), profile in profiles(), times in 1.0..1.6f64) {
        let seconds = |profile: &Profile| Route::fastest(&maze, profile).unwrap().map_or(0.0, |route| route.seconds());
        let before = seconds(&profile);
        let serde_json::Value::Object(figures) = serde_json::to_value(profile).unwrap() else { panic!() };
        for (name, figure) in figures.iter().filter_map(|(name, figure)| Some((name, figure.as_f64()?))) {
            let mut better = figures.clone();
            let times: f64 = if ["cell", "turn_time"].contains(&name.as_str()) { 1.0 / times } else { times };
            better[name] = (figure * times).into();
            prop_assert!(seconds(&serde_json::from_value(better.into()).unwrap()) <= before + 1e-7, "{name}");
        }
    }

    #[test]
    fn the_moves_add_up_and_their_names_alone_give_the_cells(maze in mazes(10), profile in profiles()) {
        let Some(route) = Route::fastest(&maze, &profile).unwrap() else { return Ok(()) };
        let moves = route.named_moves();
        assert_close(Some(moves.iter().map(|step| step.seconds).sum()), Some(route.seconds()), 1e-9);
        prop_assert!(moves.windows(2).all(|pair| (pair[0].exit_speed - pair[1].entry_speed).abs() < 1e-9));
        prop_assert_eq!(cells_named(&maze, moves.iter().map(|step| &*step.name)), route.cells());
    }

    #[test]
    fn routes_can_be_driven_and_more_moves_are_never_slower(maze in mazes(10), profile in profiles()) {
        let mut before = f64::INFINITY;
        for motion in MOTIONS {
            let profile = Profile { motion, ..profile };
            let Some(Plans { shortest, fastest }) = Plans::new(&maze, &profile).unwrap() else { break };
            prop_assert!(fastest.seconds() <= before + 1e-7 && shortest.moves() <= fastest.moves());
            before = fastest.seconds();
            for route in [shortest, fastest] {
                assert_drivable(&route, &maze, &profile);
                prop_assert!(maze.goals().contains(route.cells().last().unwrap()));
                let along = Route::along(route.cells(), Heading::North, &profile).unwrap();
                assert_close(Some(along.seconds()), Some(route.seconds()), 1e-7);
            }
        }
    }

    #[test]
    fn the_built_in_mouse_proves_the_fastest_route_on_sensed_ground(maze in mazes(8), profile in profiles()) {
        let attempt = Contest::new(&maze, &profile).unwrap().finish();
        let fastest = Route::fastest(&maze, &profile).unwrap();
        assert_close(attempt.run_seconds(), fastest.map(|route| route.seconds()), 1e-7);
        let (Some(sprint), walk) = (&attempt.sprint, attempt.exploration.cells()) else { return Ok(()) };
        prop_assert_eq!(walk.last(), Some(&maze.start()));
        assert_drivable(sprint, &maze, &profile);

        let is_seen = |pos: Pos| walk.iter().any(|stood| matches!(stood.gap(pos), (0, 0) | (0, 1) | (1, 0)));
        let is_sensed = |pair: &[Pos]| if maze.layout().has_thin_walls() {
            pair.iter().any(|pos| walk.contains(pos))
        } else {
            pair.iter().all(|&pos| is_seen(pos))
        };
        prop_assert!(sprint.cells().windows(2).all(is_sensed));
    }
}
