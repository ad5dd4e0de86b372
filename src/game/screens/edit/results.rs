//! The best path and every lane's counters, as the maze stands.

use bevy_egui::egui::{
    Align, Align2, Color32, Layout, Pos2, Rect, ScrollArea, Sense, Spinner, StrokeKind, Ui, Vec2, vec2,
};

use super::{actions::EditAction, frame::EditFrame, live::LiveResults};
use crate::{
    game::widgets::{self, Hint, action::Action, theme},
    picture::palette,
    race::{Counters, lane_names},
    search::Ending,
    text::{count, readable},
};

pub(super) const WIDTH: f32 = 256.0;
const BUTTON_HEIGHT: f32 = 40.0;
const GAP: f32 = 6.0;
/// The height of a result in a small room.
pub(super) const CHIP: f32 = 46.0;

/// What one row says.
#[derive(Default)]
struct RowText {
    figure: String,
    unit: &'static str,
    details: String,
    /// What the last edit did to the figure.
    change: String,
    is_alarm: bool,
}

/// The best path or a lane. A click on it has its run drawn on the board.
struct ResultRow {
    lane: Option<usize>,
    name: String,
    ink: Color32,
    text: RowText,
    is_late: bool,
}

impl ResultRow {
    fn all(live: &LiveResults) -> Vec<Self> {
        let row = |lane, name, ink, text: Option<RowText>, is_late| {
            let text = text.unwrap_or_default();
            Self { lane, name, ink: if text.is_alarm { theme::colours().alert } else { ink }, text, is_late }
        };
        let best = live.best.run.as_ref().map(|run| best_row(&run.counters));
        let mut rows = vec![row(None, "Best path".into(), theme::colours().accent, best, live.best.is_overdue())];
        for (lane, (name, ink)) in lane_names(&live.lanes).into_iter().zip(palette::lanes(&live.lanes)).enumerate() {
            let text = live.runs[lane].run.as_ref().map(|run| lane_row(&run.counters, live.before[lane].as_ref()));
            rows.push(row(Some(lane), name, theme::legible(ink), text, live.runs[lane].is_overdue()));
        }
        rows
    }

    /// Its plate, which has an edge while its run is `shown`.
    fn plate_ui(&self, ui: &mut Ui, size: Vec2, shown: &mut Option<usize>) -> Rect {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        widgets::label(&response, &self.name);
        widgets::speech::set_on(&response, *shown == self.lane);
        let is_lit = response.hovered() || response.has_focus();
        ui.painter().rect_filled(rect, 8, theme::tint(theme::colours().control, if is_lit { 1.0 } else { 0.8 }));
        if *shown == self.lane {
            ui.painter().rect_stroke(rect, 8, (1.5, self.ink), StrokeKind::Inside);
        }
        let what = match self.lane {
            Some(_) => "Draw this lane's path, and make the cells that it walks on most darker",
            None if self.text.is_alarm => "Colour the cells that can be reached from the start",
            None => "Draw the cheapest path from the start to a goal",
        };
        if response
            .hint(format!("{}\n{what}  [{}]", self.text.details, EditAction::ShowNext.binding().keys()))
            .clicked()
        {
            *shown = self.lane;
            ui.ctx().request_repaint();
        }
        rect
    }
}

/// Each result's name over its figure, in rows of `columns`. Gives the details of the one that is drawn.
pub(super) fn chips_ui(ui: &mut Ui, frame: &mut EditFrame, columns: usize) -> String {
    let (rows, shown) = (ResultRow::all(&frame.editor.live), &mut frame.editor.live.shown);
    let width = ((ui.available_width() + 4.0) / columns.min(rows.len()) as f32 - 4.0).floor();
    for line in rows.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for row in line {
                let (rect, mut painter) = (row.plate_ui(ui, vec2(width, CHIP), shown), ui.painter().clone());
                painter.multiply_opacity(if row.is_late { 0.4 } else { 1.0 });
                let ink = if row.text.is_alarm { row.ink } else { theme::colours().text };
                for (text, size, down, ink) in [(&row.name, 14.0, -10.0, row.ink), (&row.text.figure, 18.0, 10.0, ink)]
                {
                    let line = widgets::fitted(ui, text, theme::bold(size), width - 6.0);
                    painter.galley(rect.center() + vec2(0.0, down) - line.size() / 2.0, line, ink);
                }
            }
        });
    }
    let details = |ResultRow { text: RowText { figure, unit, details, change, is_alarm }, .. }: &ResultRow| match change
    {
        _ if *is_alarm || figure.is_empty() => details.clone(),
        change if change.is_empty() => format!("{figure} {unit} · {details}"),
        change => format!("{figure} {unit} ({change}) · {details}"),
    };
    rows.iter().find(|row| row.lane == *shown).map(details).unwrap_or_default()
}

/// The card on the right of a wide room.
pub(super) fn results_ui(ui: &mut Ui, frame: &mut EditFrame) {
    let whole = ui.max_rect();
    let (list, foot) = whole.split_top_bottom_at_y(whole.bottom() - BUTTON_HEIGHT - 4.0);
    let mut top = widgets::within(ui, "rows", list.with_max_y(list.bottom() - GAP), Layout::top_down(Align::Min));
    widgets::section(&mut top, "As you draw");
    let live = &mut frame.editor.live;
    let height = (top.available_height() / (live.lanes.len() + 1) as f32 - GAP).clamp(68.0, 92.0).floor();
    ScrollArea::vertical().auto_shrink(false).show(&mut top, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        ResultRow::all(live).iter().for_each(|row| row_ui(ui, row, &mut live.shown, height));
    });
    let mut foot = widgets::within(ui, "race", foot, Layout::top_down(Align::Min));
    let size = vec2(foot.available_width(), BUTTON_HEIGHT).max(Vec2::ZERO);
    let button = foot.add_sized(size, widgets::primary(EditAction::Race.binding().label));
    widgets::act(button, EditAction::Race, &mut frame.asked);
}

fn best_row(best: &Counters) -> RowText {
    let (Some(moves), Some(turns), Some(cost)) = (best.path_moves, best.path_turns, best.path_cost) else {
        let details = "The goal cannot be reached.".into();
        return RowText { figure: "No path".into(), details, is_alarm: true, ..RowText::default() };
    };
    let cost = (cost.moves() != moves as f64).then(|| format!(" · path cost {}", readable(cost.moves(), 2)));
    RowText {
        figure: readable(moves as f64, 0),
        unit: if moves == 1 { "move" } else { "moves" },
        details: count(turns.quarters(), "turn") + &cost.unwrap_or_default(),
        ..RowText::default()
    }
}

fn lane_row(result: &Counters, before: Option<&Counters>) -> RowText {
    let figure = |lane: &Counters| lane.walk_steps.unwrap_or(lane.expanded);
    let path = match (result.path_moves, result.ended) {
        (Some(moves), _) => format!("path {}", readable(moves as f64, 0)),
        (None, Some(Ending::Circling)) => "in circles".into(),
        (None, _) => "no path".into(),
    };
    let cost = result.walk_cost.filter(|cost| Some(cost.moves()) != result.walk_steps.map(|steps| steps as f64));
    let effort = match (cost, result.walk_turns) {
        (Some(cost), _) => Some(format!("walk cost {}", readable(cost.moves(), 2))),
        (None, turns) => turns.map(|turns| count(turns.quarters(), "turn")),
    };
    let expanded = result.walk_steps.map(|_| format!("{} expanded", readable(result.expanded as f64, 0)));
    let change = before.map(|before| figure(result) as f64 - figure(before) as f64).filter(|&change| change != 0.0);
    RowText {
        figure: readable(figure(result) as f64, 0),
        unit: result.walk_steps.map_or("expanded", |steps| if steps == 1 { "step" } else { "steps" }),
        details: [Some(path), expanded, effort].into_iter().flatten().collect::<Vec<_>>().join(" · "),
        change: change
            .map_or_else(String::new, |by| format!("{}{}", if by > 0.0 { "+" } else { "−" }, readable(by.abs(), 0))),
        is_alarm: false,
    }
}

fn row_ui(ui: &mut Ui, result: &ResultRow, shown: &mut Option<usize>, height: f32) {
    let rect = result.plate_ui(ui, vec2(ui.available_width(), height), shown);
    let &ResultRow { ref name, ink, text: ref row, is_late, .. } = result;
    let inner = rect.shrink2(vec2(12.0, (height - 58.0) / 3.5));
    let mut painter = ui.painter().with_clip_rect(rect.shrink2(vec2(4.0, 0.0)));
    painter.text(inner.left_top(), Align2::LEFT_TOP, name, theme::bold(13.5), ink);
    if is_late {
        Spinner::new().paint_at(ui, Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(15.0), inner));
        painter.multiply_opacity(0.4);
    } else {
        painter.text(inner.right_top(), Align2::RIGHT_TOP, &row.change, theme::bold(13.0), theme::colours().accent);
    }
    let write = |place: Pos2, anchor: Align2, text: &str, font, ink| {
        let line = widgets::fitted(ui, text, font, inner.right() - place.x);
        let rect = anchor.anchor_size(place, line.size());
        painter.galley(rect.min, line, ink);
        rect
    };
    let (bright, muted) = if row.is_alarm { (ink, ink) } else { (theme::colours().text, theme::colours().muted) };
    let font = theme::bold(if height > 80.0 { 27.0 } else { 21.0 });
    let figure = write(inner.left_center(), Align2::LEFT_CENTER, &row.figure, font, bright);
    write(figure.right_center() + vec2(6.0, 3.5), Align2::LEFT_CENTER, row.unit, theme::plain(13.0), muted);
    write(inner.left_bottom(), Align2::LEFT_BOTTOM, &row.details, theme::plain(12.5), muted);
}
