//! The tools on the left, and the bar under the board.

use bevy_egui::egui::{Align, Align2, Button, Label, Layout, Rect, Sense, Slider, Ui, Vec2, vec2};

use super::{
    actions::{EditAction, Rewind},
    frame::EditFrame,
    reshape,
    tools::{Brush, Tool},
};
use crate::{
    game::widgets::{
        self, Hint, action::Action, art::paint_art, board::Zoom, field, maze_controls, room, theme, typed,
    },
    maze::Tile,
    picture::Art,
};

pub(super) const BAR_HEIGHT: f32 = 46.0;

const UNDO: Art = Art(include_str!("../../../../assets/icons/undo.svg"));
const REDO: Art = Art(include_str!("../../../../assets/icons/redo.svg"));

const TIPS: [(&str, &str); 5] = [
    ("Drag", "the start or a goal to move it"),
    ("Right button", "takes away"),
    ("Shift and click", "draws a line"),
    ("Wheel", "zooms in and out"),
    ("Arrows and Space", "draw by key"),
];
const TOUCH_TIPS: [(&str, &str); 3] = [
    ("Drag", "the start or a goal to move it"),
    ("Tap", "a block or a wall to take it away"),
    ("Two fingers", "zoom and move the view"),
];

pub(super) fn side_ui(ui: &mut Ui, frame: &mut EditFrame) {
    let (drawing, placing) = Tool::ALL.split_at(4);
    widgets::section(ui, "Draw");
    tools_ui(ui, frame, drawing, 62.0);
    ui.add_space(2.0);
    brush_ui(ui, &mut frame.editor.brush);
    widgets::section(ui, "Move");
    tools_ui(ui, frame, placing, 62.0);
    widgets::section(ui, "Maze");
    maze_ui(ui, frame);
    tips_ui(ui);
}

/// What changes the whole maze at once.
pub(super) fn maze_ui(ui: &mut Ui, frame: &mut EditFrame) {
    size_ui(ui, frame);
    ui.horizontal(|ui| {
        let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, room::target(28.0)).max(Vec2::ZERO);
        let fill = match frame.editor.brush.tool {
            Tool::Wall => "Fill: walls",
            Tool::Terrain => "Fill: terrain",
            _ => "Fill: blocks",
        };
        for (command, label) in [(EditAction::Clear, "Clear"), (EditAction::Fill, fill)] {
            widgets::act(ui.add_sized(size, Button::new(label)), command, &mut frame.asked);
        }
    });
}

pub(super) fn tips_ui(ui: &mut Ui) {
    ui.add_space(6.0);
    widgets::section(ui, "Good to know");
    ui.spacing_mut().interact_size.y = 0.0;
    for &(what, does) in room::by_input(&TIPS[..], &TOUCH_TIPS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.label(theme::strong(what, 12.0));
            ui.add(Label::new(theme::muted(does).font(theme::plain(12.0))).truncate());
        });
    }
}

pub(super) fn tools_ui(ui: &mut Ui, frame: &mut EditFrame, tools: &[Tool], height: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ((ui.available_width() + 4.0) / tools.len() as f32 - 4.0).floor().max(1.0);
        for &tool in tools {
            let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
            let is_held = frame.editor.brush.tool == tool;
            let fill = if is_held { theme::colours().accent } else { ui.style().interact(&response).weak_bg_fill };
            let ink = if is_held { theme::current().on_accent } else { theme::current().text };
            ui.painter().rect_filled(rect, 8, fill);
            widgets::speech::set_on(&response, is_held);
            let picture =
                Rect::from_center_size(rect.center() - vec2(0.0, 9.5), Vec2::splat((height - 26.0).min(26.0)));
            paint_art(ui.painter(), tool.icon(), ink, picture, 0.0);
            let (font, ink) = if is_held {
                (theme::bold(11.5), theme::colours().backdrop)
            } else {
                (theme::plain(11.5), theme::colours().muted)
            };
            let foot = rect.center_bottom() - vec2(0.0, ((height - 44.0) / 3.0).max(3.0));
            ui.painter().text(foot, Align2::CENTER_BOTTOM, tool.binding().label, font, ink);
            widgets::act(response, tool, &mut frame.tools);
        }
    });
}

pub(super) fn brush_ui(ui: &mut Ui, brush: &mut Brush) {
    let keys = |down: EditAction, up: EditAction| format!("  [{} and {}]", down.binding().keys(), up.binding().keys());
    ui.add_enabled_ui(brush.tool.has_width(), |ui| {
        let hint = format!("How many cells wide the brush is{}", keys(EditAction::Width(-1), EditAction::Width(1)));
        let slider = slider(ui, "Brush", &mut brush.width, 1..=Brush::WIDEST).logarithmic(true);
        field(ui, "Brush", &hint, |ui| ui.add(slider).hint(&hint));
    });
    ui.add_enabled_ui(brush.tool == Tool::Terrain, |ui| {
        let hint = format!(
            "The cost to enter a cell of this terrain. Plain ground has 1{}",
            keys(EditAction::Cost(-1), EditAction::Cost(1))
        );
        let slider = slider(ui, "Cost to enter", &mut brush.cost, 2..=Tile::MAX_COST);
        field(ui, "To enter", &hint, |ui| ui.add(slider).hint(&hint));
    });
}

fn slider<'a>(ui: &Ui, name: &str, value: &'a mut u8, range: std::ops::RangeInclusive<u8>) -> Slider<'a> {
    let parser = typed::parser(ui, name, (*range.start()).into()..=(*range.end()).into(), 0);
    Slider::new(value, range).update_while_editing(false).custom_parser(parser)
}

/// The maze is cut only when a field is let go, so that dragging down and up again loses nothing.
fn size_ui(ui: &mut Ui, frame: &mut EditFrame) {
    let mut size = frame.editor.wanted_size.unwrap_or(frame.maze().size());
    maze_controls::size_ui(ui, &mut size);
    let is_dragged = size != frame.maze().size() && ui.ctx().dragged_id().is_some();
    frame.editor.wanted_size = is_dragged.then_some(size);
    if !is_dragged && size != frame.maze().size() {
        frame.apply(|maze| reshape::resized(maze, size));
    }
}

pub(super) fn rewind_ui(ui: &mut Ui, frame: &mut EditFrame) {
    for (rewind, art, is_possible) in
        [(Rewind::Undo, UNDO, frame.race.setup.can_undo()), (Rewind::Redo, REDO, frame.race.setup.can_redo())]
    {
        let button = ui.add_enabled_ui(is_possible, |ui| widgets::icon_button(ui, art, 32.0, false));
        widgets::act(button.inner, rewind, &mut frame.rewinds);
    }
}

pub(super) fn bar_ui(ui: &mut Ui, frame: &mut EditFrame, rect: Rect) {
    let mut ui = widgets::within(ui, "bar", rect.with_min_y(rect.top() + 6.0), Layout::left_to_right(Align::Center));
    ui.spacing_mut().item_spacing.x = 2.0;
    rewind_ui(&mut ui, frame);
    ui.add_space(8.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for zoom in [Zoom::Fit, Zoom::In, Zoom::Out] {
            frame.editor.camera.zoom_button(ui, zoom, 32.0);
        }
        ui.add_space(8.0);
        if let Some(pos) = frame.pointed {
            let cost = frame.maze().layout().tile(pos).entry_cost();
            let cost = if cost > 1 { format!(" cost to enter {cost}") } else { String::new() };
            ui.label(theme::strong(format!("{pos}{cost}"), 12.5).color(theme::colours().muted));
            ui.add_space(6.0);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(theme::muted(frame.editor.brush.tool.binding().hint).size(13.0)).truncate());
        });
    });
}
