//! The report: complete, repeatable, and true for odd options.

use std::{fs, process::Command};

use legwork::{
    experiment::Measure,
    for_tests::{readable, write_csv},
    maze::{
        Size, TurnPenalty,
        generate::{Kind, Recipe, Share},
    },
    race::Course,
    report::{Brief, Experiments, ReportProgress, caption},
};

use crate::common::{assert_refused, json, legwork, stdout};

fn page(options: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    legwork(&format!("report -o report.html {options}")).current_dir(&folder).assert().success();
    fs::read_to_string(folder.path().join("report.html")).unwrap()
}

#[track_caller]
fn assert_says(page: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(page.contains(phrase), "the page does not say {phrase:?}");
    }
    for slip in ["NaN", "inf\"", " inf ", " 1 moves", " 1 steps", " 1 mazes", " 1 cells", " .", " ,"] {
        assert!(!page.split_once("</style>").unwrap().1.contains(slip), "the page says {slip:?}");
    }
}

#[test]
fn the_page_stands_alone_and_everything_on_it_has_a_caption_and_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--seed 1 --size 12x12 --trials 3";
    let raw = stdout(legwork(&format!("report -o page.html --figures a/b --per-trial {options}")).current_dir(&folder));
    assert_eq!(raw, stdout(&mut legwork(&format!("sweep --format csv --per-trial {options}"))));

    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    let count = |text: &str| page.matches(text).count();
    assert_eq!(
        [count("<section"), count("<svg"), count("<figcaption"), count("<table"), count("<caption")],
        [10, 10, 10, 9, 9]
    );
    assert_eq!([count("<script"), count("<link"), count("src="), count("url(")], [0; 4]);
    assert_says(&page, &["0.4073", "Mean of ten", "the surveyor proves a shortest path", "this small sample"]);
    assert!(!page.contains("nearer to the threshold"), "three trials cannot show that");

    let files = fs::read_dir(folder.path().join("a/b")).unwrap().map(|entry| entry.unwrap().path());
    let charts: Vec<_> = files.filter(|path| path.extension().unwrap() == "svg").collect();
    assert_eq!(charts.len(), 10);
    for chart in charts {
        assert!(page.contains(&fs::read_to_string(&chart).unwrap()));
        assert!(fs::read_to_string(chart.with_extension("csv")).unwrap().lines().count() > 2);
    }
}

#[test]
fn the_command_on_the_page_makes_the_same_page() {
    let first = page(
        "--trials 2 --density 0.1:0.3:0.1 --size 7x9 --kind prim --braid 0.5 --ends random --algo greedy,astar \
         --mark expansion --ties oldest --walk tree --heading east --turn-penalty 1.5 --moves 8 --heuristic euclidean \
         --weight 2 --threads 3 --seed 2",
    );
    let (_, command) = first.split_once("<code>legwork report").unwrap();
    assert!(first == page(command.split_once("-o report.html").unwrap().0));
    assert_says(&first, &["In Prim mazes", "A penalty of 1.5"]);
}

#[test]
fn the_job_makes_the_same_report_and_says_how_far_it_has_got() {
    let experiments =
        Experiments::new(Brief { trials: 2, densities: "0.3".parse().unwrap(), ..Brief::default() }).unwrap();
    let mut stages: Vec<ReportProgress> = experiments.clone().job_on(3.try_into().unwrap()).flatten().collect();
    assert!(stages.pop() == Some(ReportProgress::Done(experiments.run(|_| {}))));
    let shares = stages
        .iter()
        .map(|stage| if let ReportProgress::Working(share) = stage { *share } else { panic!("done twice") });
    let shares: Vec<f32> = shares.collect();
    assert!(shares.len() > 1 && shares.is_sorted() && shares.last() == Some(&1.0));
}

/// The anchor of each section, in order.
fn sections(page: &str) -> Vec<&str> {
    page.split("<section id=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0).collect()
}

#[test]
fn the_colby_report_answers_only_that_lab_with_its_own_heap() {
    let colby = page("--lab colby --seed 1 --size 10x10 --trials 3");
    assert_eq!(sections(&colby), ["reach", "paths", "cells", "walking", "ties", "turns", "acceleration"]);
    let command = "legwork report --lab colby --seed 1 --size 10x10 --trials 3 -o";
    assert_says(
        &colby,
        &[command, "for the tie rule “heap”", ">0.9</th>", ">1</th><td>0%</td><td>–", "on the fastest route"],
    );

    let row = &json(&mut legwork("sweep --lab colby --seed 1 --size 10x10 --trials 3 --density 0.25 --algo astar"))[0];
    let steps = readable(row["walk_steps"].as_f64().unwrap(), 1);
    assert_says(&colby, &[&format!("{steps} with “heap”")]);
}

#[test]
fn the_hendrix_report_has_the_ten_mazes_of_sweep_and_the_strengths() {
    let hendrix = page("--lab hendrix --seed 1 --trials 30");
    assert_eq!(sections(&hendrix), ["hendrix", "strengths"]);
    assert_says(&hendrix, &["In braided tunnels, the stack visits fewer cells", "The queue finds a shorter path"]);
    let runs = json(&mut legwork("sweep --lab hendrix --seed 1 --trials 10 --per-trial"));
    for pair in runs.as_array().unwrap().chunks(2) {
        let [stack, queue] = [0, 1].map(|lane| pair[lane]["visited_percent"].as_f64().unwrap());
        assert_says(&hendrix, &[&format!("<td>{}</td><td>{stack:.1}</td><td>{queue:.1}</td>", pair[0]["seed"])]);
    }
    assert_says(&hendrix, &[&format!("“legwork play --lab hendrix --seed {}”", runs[0]["seed"])]);
    let none = page("--lab hendrix --seed 1 --trials 2 --kind scatter --density 1");
    assert_says(&none, &["No maze was solved among scattered obstacles."]);
}

#[test]
fn findings_quote_what_sweep_gives() {
    let options = "--seed 4 --size 9x9 --trials 4 --density 0.2 --algo bfs";
    let row = &json(&mut legwork(&format!("sweep {options}")))[0];
    let moves = readable(row["path_moves"].as_f64().unwrap(), 1);
    let page = page(options);
    assert_says(&page, &[&format!("At density 0.2 the mean path is {moves} moves for BFS.")]);
    assert!(!page.contains("winner") && !page.contains("falls below 50%"));
}

#[test]
fn findings_stay_true_when_there_is_little_to_say() {
    assert_says(
        &page("--seed 1 --size 1x2 --trials 1 --density 0"),
        &[
            "1 random maze for",
            "a route to the goal in the one maze",
            "1 move for DFS, BFS and A*.",
            "100% of the pairs",
        ],
    );
    assert_says(
        &page("--seed 1 --trials 1 --density 1"),
        &["is below 5% at density 1", "No maze was solved at density 1"],
    );
    assert_says(&page("--seed 1 --trials 1 --size 1x1 --density 0,1"), &["A maze of one cell", "No walker reached"]);
    assert_says(
        &page("--seed 1 --trials 1 --density 0 --walk none"),
        &["is at least 50% at density 0.", "no steps to count"],
    );
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let report = |output: &str| {
        let mut command = legwork(&format!("report --trials 1000000000 -o {output}"));
        command.current_dir(&folder);
        command
    };
    assert_refused(&mut report("missing/page.html"), 1, "its folder does not exist");
    assert_refused(&mut report("."), 1, "it is a folder");
}

#[test]
fn an_interrupted_run_leaves_the_old_page_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (page, figures) = (folder.path().join("page.html"), folder.path().join("figures"));
    fs::write(&page, "the old page").unwrap();
    let mut report = Command::new(env!("CARGO_BIN_EXE_legwork"))
        .args(["report", "--trials=1000000000", "--figures=figures", "--output=page.html"])
        .current_dir(&folder)
        .spawn()
        .unwrap();
    // The folder is made just before the experiments begin.
    while !figures.exists() && report.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    report.kill().unwrap();
    assert!(!report.wait().unwrap().success());
    assert_eq!(fs::read_to_string(page).unwrap(), "the old page");
    assert_eq!([folder.path(), &figures].map(|folder| fs::read_dir(folder).unwrap().count()), [2, 0]);
}

#[test]
fn a_briefs_sweep_command_prints_the_rows_of_its_sweep() {
    let recipe =
        |kind| Recipe { kind, size: Size::clamped(9, 7), braid: Share::clamped(0.3), seed: 5, ..Recipe::default() };
    for (kind, course) in [(Kind::Scatter, Course::Colby), (Kind::Prim, Course::Hendrix)] {
        let mut brief =
            Brief { recipe: recipe(kind), trials: 4, densities: "0:0.3:0.125".parse().unwrap(), ..Brief::default() };
        (brief.algos, brief.settings) = (course.lanes().iter().map(|lane| lane.algo).collect(), course.lanes()[0]);
        brief.settings.turn_penalty = TurnPenalty::nearest(1.5);
        let mut csv = Vec::new();
        write_csv(&mut csv, brief.sweep().unwrap().run(|_| {})).unwrap();
        let command = brief.sweep_command().replacen("legwork", "", 1) + " --format csv";
        legwork(&command).assert().success().stdout(csv).stderr("");
    }
}

#[test]
fn a_caption_claims_only_what_the_rows_bear_out() {
    let captions = |density: &str, trials| {
        let brief = Brief { trials, densities: density.parse().unwrap(), ..Brief::default() };
        let rows = brief.sweep().unwrap().run(|_| {});
        let (first, curve): (Vec<_>, Vec<_>) = (rows.iter().take(3).collect(), rows.iter().step_by(3).collect());
        [caption::reach(&curve), caption::comparison(&first, Measure::PathMoves)]
    };
    assert_eq!(captions("1", 2), ["The goal was reached in neither maze.", "No maze has been solved here."]);
    assert_eq!(
        captions("0,1", 1),
        ["There are too few trials to say where it drops.", "The means are too close to say which is lower."]
    );
    let [reach, paths] = captions("0,1", 100);
    assert!(reach.starts_with("It falls below 50% between densities 0 and 1"), "{reach}");
    assert!(paths.starts_with("DFS takes") && paths.ends_with("times as many moves as BFS and A*."), "{paths}");
}
