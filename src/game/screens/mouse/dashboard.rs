//! The card beside the board: the clock, the ghost race, the contest scores and the speed plot.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::{Align, Align2, Color32, Label, Layout, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{
    board::{GHOST, MOUSE},
    places::{self, SETTINGS},
    plans::MousePlans,
    speed_plot::SpeedPlot,
};
use crate::{
    game::{
        sim::{Mice, MouseRole},
        widgets::{
            self, Hint,
            art::{colour, paint_art},
            icon, room, theme,
        },
    },
    mouse::{Contest, Motion, Phase, Route},
    picture::{Art, Colour},
    text::{count, readable},
};

/// How much of the exploration the plot shows, in seconds.
const WINDOW: f64 = 12.0;

/// A big number with its unit, and a caption under it.
pub(super) struct BigNumber<'a> {
    value: String,
    unit: &'a str,
    caption: &'a str,
    hint: &'a str,
    ink: Color32,
}

impl<'a> BigNumber<'a> {
    /// A dash stands in for a `value` that is not known.
    pub fn new(value: Option<String>, unit: &'a str, caption: &'a str, hint: &'a str) -> Self {
        let (unit, ink) = if value.is_some() { (unit, theme::colours().text) } else { ("", theme::colours().muted) };
        Self { value: value.unwrap_or("–".into()), unit, caption, hint, ink }
    }
}

/// Numbers side by side, with digits of about this `size`.
pub(super) fn numbers_ui(ui: &mut Ui, size: f32, numbers: &[BigNumber]) {
    let width = ui.available_width() / numbers.len() as f32;
    let wrapped = |number: &BigNumber| {
        ui.painter().layout(number.caption.into(), theme::plain(12.0), theme::colours().muted, width - 2.0)
    };
    let captions: Vec<_> = numbers.iter().map(wrapped).collect();
    let height = size + 6.0 + captions.iter().map(|caption| caption.size().y).fold(0.0, f32::max);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    for ((place, BigNumber { value, unit, caption, hint, ink }), words) in numbers.iter().enumerate().zip(captions) {
        let rect = Rect::from_min_size(row.min + vec2(width * place as f32, 0.0), vec2(width, row.height()));
        let fitting =
            ((width - 8.0 * unit.len() as f32 - 10.0) / (0.56 * value.len() as f32)).clamp(10.0, size).floor();
        let (painter, baseline) = (ui.painter(), rect.top() + size);
        let corner = pos2(rect.left(), baseline + 0.29 * fitting);
        let number = painter.text(corner, Align2::LEFT_BOTTOM, value, theme::bold(fitting), *ink);
        let corner = pos2(number.right() + 4.0, baseline + 4.0);
        painter.text(corner, Align2::LEFT_BOTTOM, unit, theme::plain(14.0), theme::colours().muted);
        painter.galley(pos2(rect.left(), baseline + 6.0), words, theme::colours().muted);
        ui.interact(rect, ui.id().with(caption), Sense::hover()).hint(*hint);
    }
}

/// What is going on. In a small room the button for the controls is beside it.
fn title_ui(ui: &mut Ui, title: &str, ink: Color32) {
    let title = Label::new(theme::strong(title, 19.0).color(ink)).truncate();
    if room::is_wide() {
        ui.add(title);
        return;
    }
    let row = vec2(ui.available_width(), room::LEAST_TARGET);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        SETTINGS.opened_by(widgets::icon_button(ui, icon::SLIDERS, 32.0, false)).hint("Change the maze or the mouse");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
    });
    ui.add_space(-10.0);
}

/// A sentence that takes the same room as the others, so that nothing below it jumps.
fn sentence_ui(ui: &mut Ui, sentence: &str) {
    let text = Label::new(RichText::new(sentence).font(theme::plain(13.5)).line_height(Some(18.0))).wrap();
    if !room::is_wide() {
        ui.vertical(|ui| {
            ui.set_min_height(54.0);
            ui.add(text);
        });
        return;
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::hover());
    widgets::within(ui, "sentence", rect, Layout::top_down(Align::Min)).add(text);
    response.hint(sentence);
}

/// A title over a sentence.
pub(super) fn heading_ui(ui: &mut Ui, title: &str, ink: Color32, sentence: &str) {
    title_ui(ui, title, ink);
    sentence_ui(ui, sentence);
}

pub(super) fn dashboard_ui(ui: &mut Ui, plans: &MousePlans, mice: &Mice, is_sprinting: bool, has_ghost: bool) {
    let (role, route) = match is_sprinting {
        true => (MouseRole::Sprinter, plans.sprint().map(|sprint| &*sprint.route)),
        false => (MouseRole::Explorer, plans.exploration().map(|exploration| &*exploration.route)),
    };
    let seconds = mice.pose(role).map_or(0.0, |pose| pose.seconds);
    let (title, ink, sentence) = caption(plans, is_sprinting, seconds);
    widgets::speech::announce(ui.ctx(), "mouse", &format!("{title}. {sentence}"));
    let (Some(route), now) = (route, seconds.max(0.0)) else {
        heading_ui(ui, title, ink, &sentence);
        plans.is_working().then(|| ui.spinner());
        return;
    };
    let (caption, hint) = match is_sprinting {
        true => ("on the timed run", "From standing on the start to standing in the goal"),
        false => ("in the maze so far", "The time that exploring has taken"),
    };
    let [clock, speed] = [now.min(route.seconds()), route.at(now).speed.abs()].map(|value| Some(format!("{value:.2}")));
    let speed = BigNumber::new(speed, "m/s", "speed", "How fast the mouse is going");
    let numbers = [BigNumber::new(clock, "s", caption, hint), speed];
    if room::is_wide() {
        heading_ui(ui, title, ink, &sentence);
        numbers_ui(ui, 40.0, &numbers);
    } else {
        // The clock must be in view before the card is scrolled.
        title_ui(ui, title, ink);
        numbers_ui(ui, 28.0, &numbers);
        sentence_ui(ui, &sentence);
    }

    let (raced, ghost) = (is_sprinting.then_some(now), plans.ghost().map(|ghost| &*ghost.route));
    if let Some((sprint, routes)) = plans.sprint().zip(plans.routes()) {
        widgets::section(ui, "Ghost race");
        let (name, ghost_name, ghost) = match plans.missed() {
            Some(fastest) => ("Its route", "Fastest route", fastest),
            None => ("Fastest route", "Shortest route", &routes.shortest),
        };
        runner_ui(ui, name, MOUSE, &sprint.route, raced);
        runner_ui(ui, ghost_name, GHOST, &ghost.route, raced);
        widgets::section(ui, "Contest score");
        scores_ui(ui, plans, Some(route).filter(|_| is_sprinting && is_home(route, now)));
    }

    ui.add_space(6.0);
    let (from, top_speed) = ((now - WINDOW).max(0.0), plans.top_speed());
    let mut plot =
        SpeedPlot { mouse: route, ghost: None, span: from..=from + WINDOW, drawn_until: now, now, top_speed };
    if let Some(sprint) = plans.sprint().filter(|_| is_sprinting) {
        (plot.ghost, plot.span) = (ghost.filter(|_| has_ghost), 0.0..=plans.race_seconds().unwrap_or_default());
        (plot.drawn_until, plot.top_speed) = (route.seconds(), sprint.top_speed);
    }
    places::fill(ui, 190.0, |ui| plot.show(ui));
}

/// Two routes that are equally fast may differ by a rounding error.
fn is_home(route: &Route, seconds: f64) -> bool {
    seconds >= route.seconds() - 1e-9
}

/// What is going on: a title, its colour, and a sentence or two.
fn caption(plans: &MousePlans, is_sprinting: bool, seconds: f64) -> (&'static str, Color32, String) {
    match (plans.trouble(), plans.sprint()) {
        (Some(trouble), _) if plans.exploration().is_some_and(|explored| explored.attempt.sprint.is_none()) => {
            let sentence = format!("{trouble} The mouse explores until it is sure of that, and has no run.");
            return ("No way through", theme::colours().alert, sentence);
        }
        (Some(trouble), _) => return ("No run", theme::colours().alert, trouble.into()),
        (_, Some(sprint)) if is_sprinting && (plans.is_explorable() || !plans.is_planning()) => {
            return sprint_caption(plans, &sprint.route, seconds);
        }
        _ => {}
    }
    let phase =
        plans.exploration().filter(|_| !is_sprinting).and_then(|exploration| exploration.phase(seconds.max(0.0)));
    let (title, sentence) = match phase {
        Some(Phase::Scouting) => (
            "Finding the goal",
            "The mouse knows where the goal is, and nothing else. The dashed line is its plan, until it meets a wall.",
        ),
        Some(Phase::Proving) => (
            "Proving the route",
            "It has found the goal, but could there be a faster way? It checks the dashed line: the fastest that the fog could hide.",
        ),
        Some(Phase::Returning) if plans.exploration().is_some_and(|exploration| !exploration.attempt.is_proved) => (
            "Returning",
            "The fog may hide a faster route, but looking for it would cost more than it is likely to gain. It goes back to the start.",
        ),
        Some(Phase::Returning) => (
            "Returning",
            "Proved: whatever is still in the fog, no route can beat this one. It goes back to the start.",
        ),
        None => return ("Thinking", theme::colours().text, plans.progress()),
    };
    (title, theme::colours().text, sentence.into())
}

fn sprint_caption(plans: &MousePlans, mouse: &Route, seconds: f64) -> (&'static str, Color32, String) {
    let sentence = match plans.ghost().map(|ghost| (&ghost.route, ghost.route.seconds() - mouse.seconds())) {
        _ if !plans.is_explorable() => format!(
            "This maze is too large to explore (the limit is {}), so the mouse is given the map.",
            count(Contest::MAX_CELLS as f64, "cell")
        ),
        Some((_, lead)) if plans.missed().is_some() => format!(
            "The mouse stopped exploring early. The ghost takes the route that it missed, which is {} s faster.",
            readable(-lead, if -lead < 0.01 { 4 } else { 2 }),
        ),
        Some((ghost, lead)) if is_home(mouse, seconds) => format!(
            "The fastest route is {} longer than the shortest, and wins by {} s: it spends less time slowing down for turns.",
            count(mouse.moves().saturating_sub(ghost.moves()) as f64, "move"),
            readable(lead, if lead < 0.01 { 4 } else { 2 }),
        ),
        Some(_) => "Full speed on the fastest route. The ghost is the same mouse on the shortest one.".into(),
        None if plans.profile.is_some_and(|profile| profile.motion > Motion::Spin) => {
            "This mouse curves through its turns, so they cost it little. Here the shortest route is also the fastest, and there is no ghost.".into()
        }
        None => "For this mouse the shortest route is also the fastest, so there is no ghost. Try other numbers, or another maze.".into(),
    };
    let title = match seconds {
        _ if is_home(mouse, seconds) => "Goal!",
        ..0.0 => "Ready…",
        _ => "Sprinting",
    };
    (title, theme::colours().accent, sentence)
}

/// One row of the ghost race, which fills as the runner goes. `raced` is the time on the sprint's clock.
fn runner_ui(ui: &mut Ui, name: &str, ink: Colour, route: &Route, raced: Option<f64>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
    let (painter, left, right) = (ui.painter(), rect.left_center(), rect.right_center() - vec2(8.0, 0.0));
    let share = raced.map_or(0.0, |now| (route.cells_until(now).len() - 1) as f32 / route.moves().max(1) as f32);
    painter.rect_filled(rect, 6, theme::tint(theme::colours().control, 0.5));
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 6, colour(ink.faded(0.12)));
    paint_art(painter, Art::MOUSE, ink, Rect::from_center_size(left + vec2(16.0, 0.0), vec2(22.0, 22.0)), FRAC_PI_2);
    painter.text(left + vec2(34.0, 0.0), Align2::LEFT_CENTER, name, theme::plain(13.5), theme::colours().text);
    let seconds = raced.map_or("–".into(), |_| format!("{:.2} s", route.seconds()));
    let seconds = painter.text(right, Align2::RIGHT_CENTER, seconds, theme::bold(14.0), theme::colours().text);
    let moves = raced.map(|_| count(route.moves() as f64, "move")).unwrap_or_default();
    painter.text(
        seconds.left_center() - vec2(18.0, 0.0),
        Align2::RIGHT_CENTER,
        moves,
        theme::plain(13.0),
        theme::colours().muted,
    );
}

/// The scores, once the mouse has made its `run`.
fn scores_ui(ui: &mut Ui, plans: &MousePlans, run: Option<&Route>) {
    let apec = run.and(plans.current_exploration()).and_then(|exploration| exploration.attempt.apec_score());
    let score = |seconds: Option<f64>, caption, hint| {
        let number = BigNumber::new(seconds.map(|seconds| format!("{seconds:.2}")), "s", caption, hint);
        BigNumber { ink: seconds.map_or(number.ink, |_| theme::colours().accent), ..number }
    };
    let scores = [
        score(run.map(Route::seconds), "Japan and UK: the run", "The timed run alone. Lower is better"),
        score(apec, "APEC: run + exploring ÷ 30", "The timed run, plus 1/30 of the time in the maze before it"),
    ];
    numbers_ui(ui, 22.0, &scores);
}
