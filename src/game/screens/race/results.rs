//! The results: one sentence, the two routes of micromouse mode, the scoreboard, and the plot.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align, Button, Color32, Layout, Rect, RichText, Ui, Vec2, vec2};
use egui_plot::{Line, Points};

use super::{
    Frame, narration, own_search,
    routes::{self, Routes},
    scoreboard,
};
use crate::{
    game::{
        sim::{RouteSummary, SimCommand, Speed},
        widgets::{
            self, Hint,
            axes::{self, PlotAxis},
            room, theme,
        },
    },
    picture::Style,
    race::{Counters, LaneSettings, MAX_LANES, verdict},
    text::{count, readable},
};

const SENTENCE_HEIGHT: f32 = 38.0;
/// What a card has round its contents.
const MARGINS: Vec2 = vec2(24.0, 16.0);
/// The least width of the scoreboard, and the width in which it can also show the counters from before a change.
const TABLE_WIDTHS: [f32; 2] = [600.0, 740.0];

pub(super) fn routes_height(lanes: &[LaneSettings], width: f32) -> f32 {
    if lanes.iter().any(|lane| lane.turn_penalty.is_on()) { routes::height(width) } else { 0.0 }
}

/// The least and the most height of the card under a wide room's boards. At its least, all of it is in one row.
pub(super) fn heights(lanes: &[LaneSettings], Vec2 { x: width, y: height }: Vec2) -> RangeInclusive<f32> {
    let table = MARGINS.y + scoreboard::height(lanes.len(), width).max(104.0);
    let stacked = table + routes_height(lanes, width) + SENTENCE_HEIGHT;
    (if width > if height < 540.0 { 1000.0 } else { 1150.0 } { table } else { stacked })..=stacked + 40.0
}

pub(super) fn results_ui(ui: &mut Ui, frame: &mut Frame) {
    let (whole, routes) = (ui.max_rect(), routes_height(&frame.lanes, ui.max_rect().width()));
    let table_height = scoreboard::height(frame.names.len(), whole.width());
    let is_stacked = whole.height() + 1.0 >= routes + SENTENCE_HEIGHT + table_height;
    let words_width = if is_stacked {
        0.0
    } else if routes > 0.0 {
        476.0
    } else {
        400.0
    };
    let spare = whole.width() - words_width - TABLE_WIDTHS[usize::from(routes > 0.0)];
    let plot_width = if spare > 190.0 { spare.min(whole.width() * 0.27) } else { 0.0 };
    let (left, plot) = whole.split_left_right_at_x(whole.right() - plot_width);
    let (summary, table) = match is_stacked {
        true => left.split_top_bottom_at_y(left.top() + routes + SENTENCE_HEIGHT),
        false => (left.with_max_x(left.left() + words_width - 14.0), left.with_min_x(left.left() + words_width)),
    };
    summary_ui(ui, summary, frame, if is_stacked { 13.5 } else { 15.0 });
    scoreboard::scoreboard_ui(ui, table, frame, &counters(frame));
    if plot.is_positive() {
        plot_ui(ui, plot.with_min_x(plot.left() + 14.0), frame);
    }
}

/// The heights of the sentence, the routes and the scoreboard, one under another in `width`.
fn parts(lanes: &[LaneSettings], width: f32) -> [f32; 3] {
    [
        if width < 500.0 { 54.0 } else { SENTENCE_HEIGHT },
        routes_height(lanes, width),
        scoreboard::height(lanes.len(), width),
    ]
}

/// The height of a card with as many whole parts as fit in `spare`, if any does.
pub(super) fn caption_height(lanes: &[LaneSettings], spare: Vec2) -> Option<f32> {
    let sums = parts(lanes, spare.x - MARGINS.x).into_iter().scan(MARGINS.y, |sum, part| {
        *sum += part;
        Some(*sum)
    });
    sums.take_while(|&sum| sum <= spare.y).last()
}

/// As many whole parts as fit in a card. The plot can do with less room than the scoreboard.
pub(super) fn caption_ui(ui: &mut Ui, frame: &mut Frame) {
    let (whole, (text, ink)) = (ui.max_rect(), sentence(frame));
    let [words, routes, table] = parts(&frame.lanes, whole.width());
    let (words, rest) = whole.split_top_bottom_at_y(whole.top() + words);
    widgets::paragraph(ui, words, &text, theme::plain(15.0), ink);
    if rest.height() + 1.0 >= routes {
        routes_ui(ui, rest.with_max_y(rest.top() + routes), frame);
    }
    if rest.height() + 1.0 >= routes + table {
        scoreboard::scoreboard_ui(ui, rest.with_min_y(rest.top() + routes), frame, &counters(frame));
    } else if rest.height() > routes + 120.0 {
        plot_ui(ui, rest.with_min_y(rest.top() + routes + 4.0), frame);
    }
}

/// All of the results, one part under another.
pub(super) fn sheet_ui(ui: &mut Ui, frame: &mut Frame) {
    let (width, (text, ink)) = (ui.available_width(), sentence(frame));
    let [_, routes, table] = parts(&frame.lanes, width);
    ui.label(RichText::new(text).color(ink));
    let [routes, table] = [routes, table].map(|height| ui.allocate_space(vec2(width, height)).1);
    routes_ui(ui, routes, frame);
    scoreboard::scoreboard_ui(ui, table, frame, &counters(frame));
    if surveyor_offer_ui(ui, frame) {
        ui.close();
    }
    let (_, plot) = ui.allocate_space(vec2(width, 180.0));
    plot_ui(ui, plot, frame);
}

fn counters(frame: &Frame) -> Vec<Counters> {
    (0..frame.names.len()).map(|lane| frame.race.counters(lane)).collect()
}

fn routes_ui(ui: &Ui, rect: Rect, frame: &Frame) {
    if let Some(routes) = Routes::of(frame.race).filter(|_| rect.is_positive()) {
        routes.show(ui, rect, Style::new(frame.settings.layers, frame.race.colour(routes.lane), false).inks.path_line);
    }
}

/// Micromouse mode's two routes, and then one sentence in text of up to `size`.
pub(super) fn summary_ui(ui: &mut Ui, rect: Rect, frame: &mut Frame, size: f32) {
    let (top, words) = rect.split_top_bottom_at_y(rect.top() + routes_height(&frame.lanes, rect.width()));
    routes_ui(ui, top, frame);
    let row = &mut widgets::within(ui, "sentence", words, Layout::right_to_left(Align::Center));
    surveyor_offer_ui(row, frame);
    let (text, ink) = sentence(frame);
    widgets::paragraph(ui, row.available_rect_before_wrap(), &text, theme::plain(size), ink);
}

fn sentence(frame: &Frame) -> (String, Color32) {
    let counters = &counters(frame);
    // Steps pass to another lane once the selected one has ended, and so does the telling.
    let under_way = std::iter::once(frame.screen.selected).chain(0..counters.len()).find(|&lane| {
        counters[lane].ended.is_none() || own_search::mistake_on_show(frame.race, &frame.screen.own, lane).is_some()
    });
    let (race, lane) = (frame.race, under_way.unwrap_or_default());
    // The last step is only worth telling at a speed at which it can be read.
    let is_readable = !race.is_running() || matches!(race.clock.speed, Speed::StepsPerSecond(steps) if steps <= 4.0);
    let longer_walk = Routes::of(race).and_then(|routes| routes.longer_walk(race, &frame.names[routes.lane]));
    if race.frontier.is_awaiting_trace() {
        ("The race starts when your search is ready.".into(), theme::colours().text)
    } else if race.clock.is_finished() {
        (
            longer_walk.unwrap_or_else(|| verdict(&race.lanes(), counters)),
            if counters.iter().any(|result| result.found) { theme::colours().accent } else { theme::colours().alert },
        )
    } else if is_readable && race.clock.target().is_none() && !frame.screen.is_inspecting && frame.line.is_none() {
        (format!("{}: {}", frame.names[lane], narration::last_step(race, lane)), theme::colours().text)
    } else {
        (longer_walk.unwrap_or_else(|| commentary(&frame.names, counters)), theme::colours().text)
    }
}

fn commentary(names: &[String], counters: &[Counters]) -> String {
    let walkers =
        || names.iter().zip(counters).filter_map(|(name, counters)| Some((name, counters, counters.walk_steps?)));
    let winner = walkers().filter(|(_, counters, _)| counters.found).min_by_key(|&(.., steps)| steps);
    match (winner, walkers().filter(|(_, counters, _)| counters.ended.is_none()).max_by_key(|&(.., steps)| steps)) {
        (Some((winner, _, least)), Some((laggard, _, most))) if least > 0 && most >= 2 * least => {
            format!(
                "{winner} needed {}. {laggard} has walked {}× as far, and is still going.",
                count(least as f64, "step"),
                most / least
            )
        }
        (Some((winner, _, least)), _) => format!("{winner} reached the goal in {}.", count(least as f64, "step")),
        _ => "A search can jump to any cell in its frontier. Its walker has to walk there.".into(),
    }
}

/// Offers the surveyor, if it would prove the best path in fewer steps than any lane took to find it.
/// Says whether the offer was taken.
fn surveyor_offer_ui(ui: &mut Ui, frame: &mut Frame) -> bool {
    let counters = counters(frame);
    let Some((surveyor, Counters { found: true, walk_steps: Some(steps), .. })) = frame
        .race
        .forecast
        .outcomes()
        .surveyor
        .filter(|_| frame.race.clock.is_finished() && !frame.race.frontier.is_awaiting_trace())
    else {
        return false;
    };
    let outcomes = frame.race.forecast.outcomes();
    let is_as_good = |(result, best): (&Counters, &Option<RouteSummary>)| {
        result.walk_steps.is_some_and(|walked| walked <= steps)
            && result.path_cost == best.as_ref().map(|best| best.figures.cost)
    };
    if frame.lanes.len() == MAX_LANES || frame.is_presenting || counters.iter().zip(&outcomes.cheapest).any(is_as_good)
    {
        return false;
    }
    let text = RichText::new(format!("The best path in {}?\nRace the surveyor", count(steps as f64, "step")))
        .font(theme::plain(12.0))
        .line_height(Some(room::text(12.0) + 2.0));
    let hint = "The surveyor is made for walking. It finds the cheapest path, and goes back and forth much less";
    let size = vec2(if room::is_wide() { 0.0 } else { ui.available_width() }, room::target(34.0));
    let is_taken = ui.add(Button::new(text).min_size(size)).hint(hint).clicked();
    if is_taken {
        frame.lanes.push(surveyor);
        frame.commands.push(SimCommand::Play(true));
    }
    is_taken
}

fn plot_ui(ui: &mut Ui, rect: Rect, frame: &Frame) {
    let (ui, counters) = (&mut widgets::within(ui, "plot", rect, Layout::top_down(Align::Min)), &counters(frame));
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(theme::muted("Steps walked, by cells expanded").font(theme::plain(12.0)));
    let most = |value: fn(&Counters) -> u64| {
        counters.iter().filter(|lane| lane.walk_steps.is_some()).map(value).fold(10, u64::max) as f64
    };
    let axis = |top, gaps| PlotAxis::round(0.0..=top, gaps, |value| readable(value, 0)).padded(0.04);
    let (across, up) = (
        axis(most(|lane| lane.expanded), 4.0),
        axis(most(|lane| lane.walk_steps.unwrap_or(0)), (rect.height() / 32.0).min(4.5)),
    );
    axes::plot(ui, &across, &up, |plot| {
        for (lane, counters) in counters.iter().enumerate() {
            let Some(steps) = counters.walk_steps else { continue };
            let (name, head) = (&frame.names[lane], [counters.expanded as f64, steps as f64]);
            let points: Vec<[f64; 2]> =
                [[0.0; 2]].iter().chain(frame.race.curve(lane).points()).copied().chain([head]).collect();
            plot.line(Line::new(name, points).color(theme::legible(frame.race.colour(lane))).width(2.0));
            plot.points(Points::new(name, head).color(theme::legible(frame.race.colour(lane))).radius(3.5));
        }
    });
}
