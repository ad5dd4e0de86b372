//! The big counters on a lane's card.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Ui, pos2, vec2};

use super::{Frame, cards::CounterPlace};
use crate::{
    game::widgets::{self, room, theme},
    search::Ending,
    text::{count, readable},
};

/// What they need of the row that they share with the lane's name.
pub(super) const BRIEF_WIDTH: f32 = 112.0;

pub(super) fn counters_ui(ui: &Ui, frame: &Frame, lane: usize, rect: Rect, place: CounterPlace) {
    let is_column = place == CounterPlace::Beside;
    let (counters, painter) = (frame.race.counters(lane), ui.painter().with_clip_rect(rect));
    let is_mouse = frame.lanes[lane].turn_penalty.is_on();
    // In micromouse mode the lesson is the route, so its cost takes the place of the walk once it is found.
    let route_cost = counters.path_cost.filter(|_| is_mouse);
    let (headline, unit) = match (route_cost, counters.walk_steps) {
        (Some(cost), _) => (cost.moves(), "path cost"),
        (None, Some(steps)) => (steps as f64, if steps == 1 { "step" } else { "steps" }),
        (None, None) => (counters.expanded as f64, "expanded"),
    };
    let (status, ink) = match (counters.ended, counters.path_moves) {
        (_, Some(moves)) => (format!("path: {}", count(moves as f64, "move")), theme::legible(frame.race.colour(lane))),
        (Some(Ending::Circling), _) => ("in circles".into(), theme::colours().alert),
        (Some(_), _) => ("no path".into(), theme::colours().alert),
        (None, _) => (String::new(), theme::colours().muted),
    };
    let steps = counters
        .walk_steps
        .filter(|_| route_cost.is_some())
        .map(|steps| format!("walked {}", count(steps as f64, "step")));
    let details: Vec<String> =
        steps.into_iter().chain(counters.walk_turns.map(|turns| count(turns.quarters(), "turn"))).collect();

    let number = readable(headline, 2);
    if place == CounterPlace::Above || (place == CounterPlace::Below && !room::is_wide()) {
        let second = if status.is_empty() { details.last().cloned().unwrap_or_default() } else { status };
        return brief_ui(ui, rect, [&number, unit, &second], ink);
    }
    let number =
        widgets::fitted(ui, &number, theme::bold(26.0), if is_column { rect.width() } else { rect.width() * 0.42 });
    let place = Align2::LEFT_BOTTOM.anchor_size(rect.min + vec2(0.0, 36.0), number.size());
    painter.galley(place.min, number, theme::colours().text);
    let small = |at: Pos2, anchor: Align2, text: &str, ink| {
        let line = widgets::fitted(ui, text, theme::plain(13.0), rect.right() - at.x);
        let place = anchor.anchor_size(at, line.size());
        painter.galley(place.min, line, ink);
        place
    };
    if is_column {
        let beside = pos2(place.right() + 5.0, rect.top() + 32.0);
        let fits_beside = rect.right() - beside.x > 66.0;
        if fits_beside {
            small(beside, Align2::LEFT_BOTTOM, unit, theme::colours().muted);
        }
        // The result comes before the details, which a short card leaves out.
        let lines =
            (!fits_beside).then(|| (unit.to_owned(), theme::colours().muted)).into_iter().chain([(status, ink)]);
        let expanded = counters.walk_steps.map(|_| format!("{} expanded", readable(counters.expanded as f64, 0)));
        let lines = lines.chain(details.into_iter().chain(expanded).map(|line| (line, theme::colours().muted)));
        for (row, (line, ink)) in
            lines.filter(|(line, _)| !line.is_empty()).take(((rect.height() - 34.0) / 19.0) as usize).enumerate()
        {
            small(rect.min + vec2(0.0, 34.0 + 19.0 * row as f32), Align2::LEFT_TOP, &line, ink);
        }
        return;
    }
    let unit = small(pos2(place.right() + 5.0, rect.top() + 32.0), Align2::LEFT_BOTTOM, unit, theme::colours().muted);
    // On a narrow card the result takes the place of the details, which the scoreboard has too.
    if rect.width() < 250.0 && !status.is_empty() {
        small(rect.min + vec2(0.0, 34.0), Align2::LEFT_TOP, &status, ink);
        return;
    }
    small(rect.min + vec2(0.0, 34.0), Align2::LEFT_TOP, &details.join(" · "), theme::colours().muted);
    if !status.is_empty() {
        let status = widgets::fitted(ui, &status, theme::bold(12.5), rect.right() - unit.right() - 20.0);
        let pill =
            Align2::RIGHT_CENTER.anchor_size(pos2(rect.right(), rect.top() + 20.0), status.size() + vec2(16.0, 4.0));
        painter.rect_filled(pill, 11, ink);
        painter.galley(pill.min + vec2(8.0, 2.0), status, theme::colours().backdrop);
    }
}

/// At the right of `rect`: the number and its unit, over one more line if there is room.
fn brief_ui(ui: &Ui, rect: Rect, [number, unit, second]: [&str; 3], ink: Color32) {
    let (painter, has_second) = (ui.painter(), rect.height() > 40.0);
    let foot = pos2(rect.right(), rect.top() + if has_second { 26.0 } else { 29.0 });
    let number = widgets::fitted(ui, number, theme::bold(19.0), rect.width());
    let unit = painter.layout_no_wrap(unit.into(), theme::plain(13.0), theme::colours().muted);
    // The number matters more than its unit.
    let unit_width = Some(unit.size().x + 4.0).filter(|width| width + number.size().x <= rect.width() + 4.0);
    if unit_width.is_some() {
        painter.galley(foot - unit.size() - vec2(0.0, 1.0), unit, theme::colours().muted);
    }
    painter.galley(foot - number.size() - vec2(unit_width.unwrap_or(0.0), 0.0), number, theme::colours().text);
    if has_second {
        let line = widgets::fitted(ui, second, theme::plain(13.0), rect.width());
        painter.galley(foot - vec2(line.size().x, 2.0), line, ink);
    }
}
