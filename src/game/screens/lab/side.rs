//! The panel of controls: the mazes, the searches and the walker.

use bevy_egui::egui::{Button, CollapsingHeader, DragValue, Popup, TextWrapMode, Ui, Vec2, vec2};

use super::{actions::LabAction, settings::LabSettings};
use crate::{
    experiment::Sweep,
    game::widgets::{self, Hint, action::Action, field, lane_menu, maze_controls, room, theme, typed},
    maze::{
        Size,
        generate::{Recipe, Share},
    },
    picture::palette,
    race::{Course, LaneSettings, MAX_LANES},
    text::readable,
};

/// This step between densities gives a chart about a point to a pixel.
const FINEST_STEP: f64 = 0.002;

pub(super) fn side_ui(ui: &mut Ui, settings: &mut LabSettings, done: &mut Vec<LabAction>) {
    widgets::section(ui, "Course");
    ui.columns_const(|[colby, hendrix]| {
        for (ui, course) in [(colby, Course::Colby), (hendrix, Course::Hendrix)] {
            let (action, own) = (LabAction::Course(course), Recipe { seed: settings.recipe.seed, ..course.recipe() });
            let is_set = settings.brief().lanes() == course.lanes() && settings.recipe == own;
            let button = Button::new(action.binding().label).selected(is_set);
            widgets::act(ui.add_sized(vec2(ui.available_width(), room::target(26.0)), button), action, done);
        }
    });
    widgets::section(ui, "Mazes");
    mazes_ui(ui, settings);
    let new_seed = widgets::primary(LabAction::NewSeed.binding().label);
    widgets::act(ui.add_sized(vec2(ui.available_width(), room::target(28.0)), new_seed), LabAction::NewSeed, done);
    widgets::section(ui, "Searches");
    searches_ui(ui, settings);
    widgets::section(ui, "Walker");
    walker_ui(ui, settings, done);
    widgets::section(ui, "Show");
    let switch = widgets::switch(ui, &mut { settings.is_logarithmic }, LabAction::Logarithmic.binding().label);
    widgets::act(switch, LabAction::Logarithmic, done);
    let switch = widgets::switch(ui, &mut { settings.has_table }, LabAction::Table.binding().label);
    widgets::act(switch, LabAction::Table, done);
    let typical = Button::new(LabAction::Typical.binding().label);
    widgets::act(ui.add_sized(vec2(ui.available_width(), room::target(26.0)), typical), LabAction::Typical, done);
    CollapsingHeader::new(theme::muted("Advanced")).show_unindented(ui, |ui| {
        let lanes = settings.brief().lanes();
        lane_menu::advanced_ui(ui, &mut settings.shared, &lanes);
        widgets::choice(ui, "Ends", "Where each maze's start and goal go", &mut settings.recipe.ends);
    });
}

fn mazes_ui(ui: &mut Ui, settings: &mut LabSettings) {
    maze_controls::kind_ui(ui, &mut settings.recipe.kind);
    maze_controls::size_ui(ui, &mut settings.recipe.size);
    if settings.recipe.kind.has_density() {
        range_ui(ui, &mut settings.densities);
    }
    maze_controls::braid_ui(ui, &mut settings.recipe);
    let hint =
        "The number of mazes for each point. Four times as many make the bands half as wide. Drag, or click and type";
    let pace = (settings.trials as f64 / 100.0).max(0.2);
    let trials =
        DragValue::new(&mut settings.trials).range(1..=Sweep::MAX_TRIALS).speed(pace).update_while_editing(false);
    let parser = typed::parser(ui, "Trials", 1.0..=Sweep::MAX_TRIALS as f64, 0);
    let trials = trials.custom_formatter(|trials, _| readable(trials, 0)).custom_parser(parser);
    field(ui, "Trials", hint, |ui| ui.add_sized(vec2(ui.available_width(), room::target(23.0)), trials).hint(hint));
    maze_controls::seed_ui(ui, &mut settings.recipe.seed);
}

fn range_ui(ui: &mut Ui, (lowest, highest, step): &mut (Share, Share, f64)) {
    fn number(ui: &mut Ui, width: f32, value: &mut f64, least: f64, hint: &str) -> bool {
        let number = DragValue::new(value).range(least..=1.0).speed(0.002).max_decimals(3).update_while_editing(false);
        let number = number.custom_formatter(|value, _| readable(value, 3));
        let number = number.custom_parser(typed::parser(ui, hint, least..=1.0, 3));
        ui.add_sized(vec2(width, room::target(23.0)), number).hint(format!("{hint}: drag, or click and type")).changed()
    }
    let (mut from, mut to) = (lowest.value(), highest.value());
    field(ui, "Density", "Each cell's chance of being an obstacle", |ui| {
        let width = (ui.available_width() - 16.0 - room::text(13.0) * 1.1) / 2.0;
        if number(ui, width, &mut from, 0.0, "The lowest density") {
            to = to.max(from);
        }
        ui.label(theme::muted("to"));
        number(ui, width, &mut to, 0.0, "The highest density");
    });
    (*lowest, *highest) = (Share::clamped(from.min(to)), Share::clamped(to));
    let hint = "The gap between densities";
    field(ui, "Step", hint, |ui| number(ui, ui.available_width(), step, FINEST_STEP, hint));
}

fn searches_ui(ui: &mut Ui, settings: &mut LabSettings) {
    // A small maze of the kind tells the menu which searches cannot run on it.
    let small = Recipe { kind: settings.recipe.kind, size: Size::clamped(8, 8), ..Recipe::default() };
    let menu_ui = |ui: &mut Ui, lane: &mut LaneSettings| {
        small.generate().iter().for_each(|maze| lane_menu::searches_ui(ui, lane, maze.layout()));
    };
    let (lanes, algos) = (settings.brief().lanes(), &mut settings.algos);
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 6.0);
        for (place, &before) in lanes.iter().enumerate() {
            let ink = theme::legible(palette::search(before.algo));
            let title = theme::strong(format!("{} ▾", before.algo.title()), 13.0).color(ink);
            let button = Button::new(title).min_size(Vec2::splat(room::target(0.0))).wrap_mode(TextWrapMode::Extend);
            Popup::menu(&ui.add(button).hint(lane_menu::description(&before, false))).show(|ui| {
                let mut lane = before;
                menu_ui(ui, &mut lane);
                // Picking a search that is already there trades places with it.
                algos.iter_mut().filter(|algo| **algo == lane.algo).for_each(|algo| *algo = before.algo);
                algos[place] = lane.algo;
                ui.separator();
                let remove = ui.add_enabled(lanes.len() > 1, Button::new("Remove"));
                if remove.hint("Leave this search out").clicked() {
                    algos.remove(place);
                }
            });
        }
        let add = ui.add_enabled(lanes.len() < MAX_LANES, Button::new("+").min_size(Vec2::splat(room::target(23.0))));
        widgets::label(&add, "Add a search");
        let hint = "Compare another search; there is room for six";
        Popup::menu(&add.hint(hint).disabled_hint(hint)).show(|ui| {
            let mut lane = lanes.last().copied().unwrap_or_default();
            menu_ui(ui, &mut lane);
            algos.extend(Some(lane.algo).filter(|algo| !algos.contains(algo)));
        });
    });
}

fn walker_ui(ui: &mut Ui, settings: &mut LabSettings, done: &mut Vec<LabAction>) {
    let LabSettings { shared, turn_penalty, .. } = settings;
    let is_mouse = shared.turn_penalty.is_on();
    let switch = widgets::switch(ui, &mut { is_mouse }, theme::strong("Micromouse", 14.5));
    widgets::act(switch, LabAction::Micromouse, done);
    if is_mouse {
        *turn_penalty = shared.turn_penalty;
    }
    ui.add_enabled_ui(is_mouse, |ui| {
        shared.turn_penalty = lane_menu::turn_cost_ui(ui, *turn_penalty).unwrap_or(shared.turn_penalty);
    });
    lane_menu::walk_ui(ui, &mut shared.walk);
}
