//! The card with the pseudocode, the variables and the frontier.

use bevy_egui::egui::{Align, Align2, Button, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::{super::Frame, actions::LectureAction, line::LineView};
use crate::{
    game::{
        sim::Race,
        widgets::{self, Hint, action::Action, room, theme},
    },
    race::ShownEntry,
    text::readable,
};

pub const WIDTH: f32 = 400.0;
/// For the sentence, the variables and the frontier.
const DETAILS_HEIGHT: f32 = 150.0;

/// The card's first row, with `buttons` from the right.
fn title_ui(ui: &mut Ui, frame: &mut Frame, after: &str, buttons: impl FnOnce(&mut Ui, &mut Vec<LectureAction>)) {
    let lane = frame.screen.selected;
    let title = theme::strong(format!("{}{after}", frame.lanes[lane].algo.title()), 16.0);
    let title = Label::new(title.color(theme::legible(frame.race.colour(lane))));
    let close = widgets::title_ui(ui, title, |ui| buttons(ui, &mut frame.lecturing));
    widgets::label(&close, "Close");
    frame
        .lecturing
        .extend(close.hint(LectureAction::Code.binding().tooltip()).clicked().then_some(LectureAction::Code));
}

fn run_to_button(frame: &Frame) -> Button<'static> {
    let is_picking = frame.screen.lecture.is_picking;
    Button::new(room::wording(if is_picking { "Click a cell" } else { LectureAction::RunToCell.binding().label }))
        .selected(is_picking)
}

/// The card in a compact room. The buttons and the sentence stay, and the rest scrolls after the present line.
pub fn dock_ui(ui: &mut Ui, frame: &mut Frame) {
    title_ui(ui, frame, "", |ui, asked| {
        widgets::act(ui.add_sized([80.0, room::LEAST_TARGET], widgets::primary("Next")), LectureAction::Next, asked);
        widgets::button(ui, LectureAction::Back, asked);
    });
    let run_to = run_to_button(frame);
    let Some(view) = &frame.line else { return no_code_ui(ui) };
    let (step, colours) = (view.step(), theme::colours());
    let (_, told) = ui.allocate_space(vec2(ui.available_width(), 52.0));
    widgets::paragraph(ui, told, &step.sentence, theme::bold(14.0), colours.accent);
    let id = ui.id();
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, usize::MAX), step.line)) != step.line;
    ScrollArea::vertical().id_salt("code").auto_shrink(false).show(ui, |ui| {
        widgets::focus::scroll_by_keys(ui, "Lines of code");
        for (number, line) in view.code.lines().iter().enumerate() {
            let (indent, is_lit) = (5.0 + 12.0 * line.depth as f32, number == step.line);
            let ink = if is_lit { colours.backdrop } else { colours.text };
            let text =
                ui.painter().layout(line.text.clone(), theme::plain(14.0), ink, ui.available_width() - indent - 30.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), text.size().y + 2.0));
            if is_lit {
                paint_light(ui, view, row, 14.0);
            }
            if is_lit && has_moved {
                ui.scroll_to_rect(row.expand(20.0), None);
            }
            ui.painter().galley(row.min + vec2(indent, 1.0), text, ink);
        }
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.separator();
        ui.label(RichText::new(variables(view)).font(theme::plain(14.0)));
        ui.label(theme::muted(frontier(frame.race, view)).font(theme::plain(14.0)));
        ui.horizontal(|ui| {
            widgets::act(ui.add(run_to), LectureAction::RunToCell, &mut frame.lecturing);
            widgets::button(ui, LectureAction::ShareMoment, &mut frame.lecturing);
        });
    });
}

pub fn code_ui(ui: &mut Ui, frame: &mut Frame) {
    title_ui(ui, frame, ", line by line", |ui, asked| widgets::button(ui, LectureAction::ShareMoment, asked));
    let Some(view) = &frame.line else { return no_code_ui(ui) };
    let rest = ui.available_rect_before_wrap();
    let (lines, rest) = rest.split_top_bottom_at_y(rest.bottom() - DETAILS_HEIGHT - 40.0);
    let (details, buttons) = rest.split_top_bottom_at_y(rest.bottom() - 34.0);
    paint_lines(ui, view, lines, 14.5);
    details_ui(&mut widgets::within(ui, "details", details, Layout::top_down(Align::Min)), frame.race, view, 14.5);

    let ui = &mut widgets::within(ui, "steps", buttons, Layout::left_to_right(Align::Center));
    let run_to = run_to_button(frame);
    for (button, action) in [
        (Button::new("Back"), LectureAction::Back),
        (widgets::primary("Next"), LectureAction::Next),
        (run_to, LectureAction::RunToCell),
    ] {
        widgets::act(ui.add_sized(vec2((buttons.width() - 16.0) / 3.0, 30.0), button), action, &mut frame.lecturing);
    }
}

pub fn no_code_ui(ui: &mut Ui) {
    ui.label(theme::muted(
        "There is pseudocode for DFS, BFS, A*, Dijkstra and greedy search. Select one of those lanes.",
    ));
}

/// The lines, as large as fits in `rect` up to `largest`, with the present one lit.
pub fn paint_lines(ui: &Ui, view: &LineView, rect: Rect, largest: f32) {
    let (lines, step, painter) = (view.code.lines(), view.step(), ui.painter());
    // Each line leaves room for its answer.
    let ems = |line: &crate::race::CodeLine| {
        let width = painter.layout_no_wrap(line.text.clone(), theme::bold(10.0), theme::colours().text).size().x / 10.0;
        0.6 + line.depth as f32 * 1.1 + width + if line.text.contains(':') { 2.4 } else { 0.4 }
    };
    let height = (rect.height() / lines.len() as f32).min(largest * 1.75);
    let size = ((rect.width() / lines.iter().map(ems).fold(1.0, f32::max)).min(height / 1.25).min(largest) * 2.0)
        .floor()
        / 2.0;
    for (number, line) in lines.iter().enumerate() {
        let row = Rect::from_min_size(rect.min + vec2(0.0, height * number as f32), vec2(rect.width(), height));
        let (font, ink) = if number == step.line {
            (theme::bold(size), theme::colours().backdrop)
        } else {
            (theme::plain(size), theme::colours().text)
        };
        if number == step.line {
            paint_light(ui, view, row, size);
        }
        painter.text(
            row.left_center() + vec2(size * (0.5 + 1.1 * line.depth as f32), 0.0),
            Align2::LEFT_CENTER,
            &line.text,
            font,
            ink,
        );
    }
}

/// Lights the present line's `row`, and writes the answer to its question there.
fn paint_light(ui: &Ui, view: &LineView, row: Rect, size: f32) {
    ui.painter().rect_filled(row, 5, theme::colours().accent);
    let is_loop = view.code.lines()[view.step().line].statement == crate::race::Statement::ForEachNeighbour;
    if let Some(answer) = view.step().answer.filter(|_| !is_loop) {
        let (at, word) = (row.right_center() - vec2(size * 0.4, 0.0), if answer { "yes" } else { "no" });
        ui.painter().text(at, Align2::RIGHT_CENTER, word, theme::plain(size), theme::colours().backdrop);
    }
}

fn variables(view: &LineView) -> String {
    let pairs = view.step().variables.iter().map(|(name, value)| format!("{name} = {value}").replace(' ', "\u{a0}"));
    pairs.collect::<Vec<_>>().join("     ")
}

/// The step in a sentence, then the variables, then the frontier.
pub fn details_ui(ui: &mut Ui, race: &Race, view: &LineView, size: f32) {
    let (step, is_wide) = (view.step(), ui.available_width() > 600.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = size;
    // A fixed height, so that nothing jumps about as the sentence changes length.
    let (room, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), size * if is_wide { 2.7 } else { 4.2 }), Sense::hover());
    widgets::within(ui, "sentence", room, Layout::top_down(Align::Min)).add(
        Label::new(theme::strong(&step.sentence, size).line_height(Some(size * 1.3)).color(theme::colours().accent))
            .wrap(),
    );

    let (room, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), size * if is_wide { 1.4 } else { 3.9 }), Sense::hover());
    let variables = variables(view);
    let mut row = widgets::within(ui, "variables", room, Layout::top_down(Align::Min));
    match is_wide {
        true => row.add(Label::new(widgets::fitted(ui, &variables, theme::plain(size), room.width()))),
        false => row.add(Label::new(RichText::new(variables).font(theme::plain(size - 1.0))).wrap()),
    };

    ui.add(Label::new(theme::muted(frontier(race, view)).font(theme::plain(size - 1.0))).truncate());
}

fn frontier(race: &Race, view: &LineView) -> String {
    let entry = |node: &ShownEntry| match (node.rank, view.code.priority_name()) {
        (Some(rank), Some(name)) => format!("{node} {name}={}", readable(rank.f.moves(), 1)),
        _ => node.to_string(),
    };
    let entries = match view.frontier(race) {
        Some(nodes) if nodes.is_empty() => "empty".into(),
        Some(nodes) => nodes.iter().take(20).map(entry).collect::<Vec<_>>().join("   "),
        None => "too long to list".into(),
    };
    let first = match view.code.frontier_name() {
        "stack" => "top",
        "queue" => "front",
        _ => "lowest",
    };
    format!("{}, {first} first:  {entries}", view.code.frontier_name())
}
