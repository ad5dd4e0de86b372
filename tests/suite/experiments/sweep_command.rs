//! `legwork sweep`.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::common::{assert_refused, json, legwork, stdout};

fn rows(options: &str) -> Vec<Value> {
    json(&mut legwork(&format!("sweep --seed 1 {options}"))).as_array().unwrap().clone()
}

#[test]
fn the_default_is_three_searches_at_twenty_one_densities() {
    let rows = rows("--trials 1");
    assert_eq!((rows.len(), &rows[9]["density"], &rows[11]["algo"]), (63, &json!(0.15), &json!("astar")));
    let csv = stdout(&mut legwork("sweep --seed 1 --trials 1 --density 0 --format csv"));
    assert_eq!(
        csv.lines().next().unwrap(),
        "density,algo,trials,solved,p_solved,p_solved_low,p_solved_high,path_moves,path_moves_ci,discovered,\
         discovered_ci,expanded,expanded_ci,visited_percent,visited_percent_ci,walk_steps,walk_steps_ci,walk_turns,\
         walk_turns_ci,discovered_all,discovered_all_ci,expanded_all,expanded_all_ci,path_turns,path_turns_ci,typical_seed"
    );
}

#[test]
fn one_trial_of_two_cells_at_densities_zero_and_one() {
    let [open, closed] = &rows("--size 1x2 --trials 1 --density 0,1 --algo bfs")[..] else { panic!("two rows") };
    let fields = ["p_solved", "path_moves", "path_moves_ci", "visited_percent", "discovered_all"];
    assert_eq!(json!(fields.map(|name| &open[name])), json!([1.0, 1.0, null, 100.0, 2.0]));
    assert_eq!(json!(fields.map(|name| &closed[name])), json!([0.0, null, null, null, 0.0]));
    assert_eq!((&open["p_solved_high"], &closed["p_solved_low"]), (&json!(1.0), &json!(0.0)));
}

#[test]
fn a_kind_without_a_density_has_one_row_for_each_search() {
    let rows = rows("--lab hendrix --trials 2 --walk none");
    let shown: Vec<_> =
        rows.iter().map(|row| [&row["density"], &row["algo"], &row["solved"], &row["walk_steps"]]).collect();
    assert_eq!(json!(shown), json!([[null, "dfs", 2, null], [null, "bfs", 2, null]]));
}

#[test]
fn a_raw_row_is_what_solve_gives_for_its_seed() {
    for mut row in rows("--size 9x12 --density 0.2,0.5 --trials 2 --algo dfs,astar --turn-penalty 2 --per-trial") {
        let fields = row.as_object_mut().unwrap();
        let (density, seed) = (fields.remove("density").unwrap(), fields.remove("seed").unwrap());
        assert!(seed.as_u64().unwrap() < 100_000_000_000);
        let algo = row["algo"].as_str().unwrap();
        let solve = format!("solve --size 9x12 --density {density} --seed {seed} --algo {algo} --turn-penalty 2");
        assert_eq!(json(&mut legwork(&solve))["runs"][0], row);
    }
}

#[test]
fn threads_change_no_byte() {
    for options in ["--trials 50", "--trials 900 --per-trial"] {
        let sweep = format!("sweep --seed 3 --size 4x4 --density 0:0.6:0.3 --algo dfs --format csv {options}");
        let [one, three] = [1, 3].map(|threads| stdout(&mut legwork(&format!("{sweep} --threads {threads}"))));
        assert_eq!(one, three);
    }
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_sweep() {
    let sweep = "sweep --size 5x5 --trials 5 --format csv";
    let first = legwork(sweep).output().unwrap();
    let seed = String::from_utf8(first.stderr).unwrap();
    assert_eq!(stdout(&mut legwork(&format!("{sweep} --{seed}"))).as_bytes(), first.stdout);
}

#[test]
fn tables_fit_a_hundred_columns() {
    for options in ["", "--per-trial"] {
        let table = stdout(&mut legwork(&format!("sweep --seed 1 --trials 3 --algo bfs,bidirectional {options}")));
        assert!(table.lines().count() > 42 && table.lines().all(|line| line.chars().count() <= 100), "{table}");
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (options, cause) in [
        ("--trials 0", "trials must be from 1 to"),
        ("--trials 1000000001", "trials must be from 1 to"),
        ("--density 0:1", "FROM:TO:STEP"),
        ("--density 0:1:0", "STEP must be a number above 0"),
        ("--density 0:1:-0.1", "STEP must be a number above 0"),
        ("--density 0:1:NaN", "STEP must be a number above 0"),
        ("--density 1:0:0.1", "FROM cannot be above TO"),
        ("--density -0.1:1:0.1", "from 0 to 1"),
        ("--density 0,25", "not \"25\""),
        ("--density 0:1:1e-12", "limit of 10001 densities"),
        ("--kind prim --algo jps", "thin walls"),
        ("--kind contest --size 2x2", "contest maze"),
    ] {
        assert_refused(&mut legwork(&format!("sweep {options}")), 2, cause);
    }
}

#[test]
fn raw_rows_stream_and_a_closed_pipe_ends_them_quietly() {
    for format in ["table", "csv", "json"] {
        let mut sweep = Command::new(env!("CARGO_BIN_EXE_legwork"))
            .args(["sweep", "--seed=1", "--size=3x3", "--trials=1000000000", "--per-trial", "--format", format])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        sweep.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let ending = sweep.wait_with_output().unwrap();
        assert_eq!((ending.status.code(), ending.stderr.as_slice()), (Some(0), &[][..]), "{format}");
    }
}
