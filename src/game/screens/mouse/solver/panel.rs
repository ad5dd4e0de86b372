//! The top of the card beside the board while a solver runs: its state and its scores.

use bevy_egui::egui::{Align2, Color32, Label, RichText, Sense, Ui, vec2};

use super::{ghost::Figures, run::SolverRun};
use crate::{
    game::{
        screens::mouse::{
            board::{GHOST, MOUSE},
            dashboard::{BigNumber, heading_ui, numbers_ui},
            plans::MousePlans,
            speed_plot::key_ui,
        },
        widgets::{Hint, room, theme},
    },
    mouse::mms::{Criteria, Outcome, surprises},
    text::{count, readable},
};

pub(super) fn panel_ui(ui: &mut Ui, run: &SolverRun, plans: &MousePlans, is_playing: bool) {
    let has_route = plans.trouble().is_none();
    let (title, ink, sentence) = state(run, has_route, is_playing);
    heading_ui(ui, title, ink, &sentence);
    scores_ui(ui, &run.outcome, plans);
    let (name, ghost, failure) = run.ghost.as_ref().map(|ghost| ghost.report(has_route)).unwrap_or_default();
    ui.add_space(6.0);
    figures_ui(ui, Figures::of(&run.outcome), name, ghost);
    ui.add_space(4.0);
    if let Some(best) = run.shown_best() {
        key_ui(ui, best.top_speed);
    }
    let notes = surprises(&run.maze).into_iter().map(|surprise| format!("Note: {surprise}."));
    let failure = failure.map(|failure| format!("The rival failed: {failure}."));
    for note in plans.trouble().map(String::from).into_iter().chain(failure).chain(notes) {
        ui.add(Label::new(RichText::new(note).font(theme::plain(12.5)).color(theme::colours().accent)).wrap());
    }
}

/// A title, its colour, and a sentence or two.
fn state(run: &SolverRun, has_route: bool, is_playing: bool) -> (&'static str, Color32, String) {
    let Outcome { ended, reached_goal, unknown_commands, runs, .. } = &run.outcome;
    let goal = match &run.contest_end {
        Some(end) => format!("It has {end}, so no more runs count"),
        None if *reached_goal => format!("It has made {}", count(runs.len() as f64, "run")),
        None => "It has not reached the goal".into(),
    };
    let slips = match unknown_commands {
        0 => String::new(),
        &lines => format!(" {} held no command.", count(lines as f64, "line")),
    };
    match (ended, run.outcome.failure(has_route, Criteria::default())) {
        _ if run.is_waiting_for_reset => (
            "Waiting for a reset",
            theme::colours().text,
            format!("{goal}. Press Reset to send it back to the start.{slips}"),
        ),
        (Some(ending), Some(_)) if ending.is_fault() => {
            ("Your solver failed", theme::colours().alert, format!("Ended: {ending}.{slips}"))
        }
        (Some(ending), Some(failure)) => {
            ("Your solver failed", theme::colours().alert, format!("It {failure}. Ended: {ending}.{slips}"))
        }
        (None, Some(failure)) => {
            ("Your solver failed", theme::colours().alert, format!("It {failure}. {goal}.{slips}"))
        }
        (Some(ending), None) if run.shown_best().is_some() => (
            "Your solver has finished",
            theme::colours().accent,
            format!("Ended: {ending}. Its best run is in colour, and the fastest route is dashed.{slips}"),
        ),
        (Some(ending), None) => (
            "Replaying your solver",
            theme::colours().text,
            format!("Ended: {ending}. Red walls are those that it has drawn.{slips}"),
        ),
        (None, None) if is_playing => (
            "Your solver is running",
            theme::colours().text,
            format!("{goal}. Red walls are those that it has drawn.{slips}"),
        ),
        (None, None) => (
            "Your solver is paused",
            theme::colours().text,
            format!("{goal}. It gets no replies until you play on.{slips}"),
        ),
    }
}

fn scores_ui(ui: &mut Ui, outcome: &Outcome, plans: &MousePlans) {
    let best = plans
        .fastest()
        .map_or("over the best".into(), |fastest| format!("over the best, {:.2} s", fastest.route.seconds()));
    let run = outcome.run_seconds.map(|seconds| format!("{seconds:.2}"));
    let (score, over) = (Some(readable(outcome.score, 2)), outcome.over_best_percent.map(|over| readable(over, 1)));
    let scores = [
        BigNumber::new(
            score,
            "",
            "mms v1.2.0 score",
            "For the whole run. Lower is better. 2000 until a goal is reached",
        ),
        BigNumber::new(run, "s", "its best run", "Its quickest run to a goal, driven as fast as the profile allows"),
        BigNumber::new(over, "%", &best, "How much longer its best run takes than the fastest route that there is"),
    ];
    numbers_ui(ui, 28.0, &scores);
}

/// The contest's figures of the solver and its ghost, side by side.
fn figures_ui(ui: &mut Ui, own: Figures, ghost_name: &str, ghost: Figures) {
    let mut row = |name: &str, hint: &str, values: [(String, Color32); 2], is_striped: bool| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), room::text(13.0) + 2.0), Sense::hover());
        let (painter, font) = (ui.painter(), theme::plain(13.0));
        if is_striped {
            painter.rect_filled(rect.expand2(vec2(0.0, 2.5)), 4, theme::tint(theme::colours().control, 0.5));
        }
        painter.text(
            rect.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            font.clone(),
            theme::colours().muted,
        );
        for ((value, ink), inset) in values.into_iter().zip([116.0, 6.0]) {
            painter.text(rect.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER, value, font.clone(), ink);
        }
        response.hint(hint);
    };
    let names = [("Your solver".into(), theme::legible(MOUSE)), (ghost_name.into(), theme::legible(GHOST))];
    row("", "Unknown ground is driven at exploring speed, and a known route at full speed", names, false);
    let both = |figure: fn(Figures) -> Option<f64>| [figure(own), figure(ghost)];
    let rows = [
        ("First goal", "The time in the maze when it first reached a goal", both(|it| it.first_goal_seconds), 1, " s"),
        (
            "Search",
            "The time in the maze before its first run over known ground",
            both(|it| it.search_seconds),
            1,
            " s",
        ),
        ("Cells visited", "The different cells that it entered", both(|it| it.cells_visited), 0, ""),
        ("Best run", "The score in Japan and the UK", both(|it| it.run_seconds), 2, " s"),
        (
            "APEC score",
            "A run, plus 1/30 of the time before it, plus 2 s after a reset",
            both(|it| it.apec_score),
            2,
            " s",
        ),
    ];
    for (number, (name, hint, values, decimals, unit)) in rows.into_iter().enumerate() {
        let text = |value: Option<f64>| value.map_or("–".into(), |value| format!("{value:.decimals$}{unit}"));
        row(name, hint, values.map(|value| (text(value), theme::colours().text)), number % 2 == 0);
    }
}
