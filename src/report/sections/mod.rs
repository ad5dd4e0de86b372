//! The report's questions, each answered from the data. A sentence that states a result is only
//! written when the rows bear it out.

mod cells;
mod hendrix;
mod paths;
pub(super) mod reach;
mod surveyor;
mod turns;
mod walking;

use super::{
    Experiments,
    chart::{Across, Chart, Series, Spacing, extent},
    drawing::{Look, Width},
    experiments::{Study, density},
    page::Section,
};
use crate::{
    experiment::{Estimate, Measure, Row},
    race::Algorithm,
};

/// The answer of the two sections about walking, when nothing walks.
const NO_WALKER: &str = "No search in this report has a walker, so there are no steps to count.";

pub(super) fn all(data: &Experiments) -> Vec<Section> {
    [
        reach::section,
        paths::section,
        cells::section,
        hendrix::section,
        walking::section,
        surveyor::section,
        turns::section,
    ]
    .map(|section| section(data))
    .into()
}

/// The answer when there is no mean to quote.
fn none_solved(data: &Experiments) -> String {
    format!("No maze was solved at density {}, so there is nothing to compare there.", data.brief.focus().value())
}

fn algos(study: &Study) -> Vec<Algorithm> {
    study.sweep.lanes().iter().map(|lane| lane.algo).collect()
}

fn density_axis(densities: impl Iterator<Item = f64>) -> Across {
    Across::Number("Obstacle density", extent(densities))
}

fn by_density(rows: &[&Row], measure: Measure) -> Vec<(f64, Estimate)> {
    rows.iter().filter_map(|row| Some((density(row), row.estimate(measure)?))).collect()
}

/// A curve for each of a study's searches.
fn density_chart(name: &'static str, study: &Study, measure: Measure, spacing: Spacing) -> Chart {
    let algos = algos(study);
    let series = algos.iter().map(|&algo| Series {
        name: algo.title().into(),
        look: Look::of(algo, &algos),
        points: by_density(&study.curve(algo), measure),
    });
    let (series, across) = (series.collect(), density_axis(study.rows.iter().map(density)));
    Chart { name, width: Width::Full, across, up: measure.title(), spacing, series, landmark: None }
}
