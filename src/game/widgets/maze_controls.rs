//! The controls that describe a generated maze.

use bevy_egui::egui::{DragValue, Key, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::{Hint, field, room, theme, typed};
use crate::{
    game::{sim::MAX_SIDE, widgets},
    maze::{
        Size,
        generate::{Kind, Recipe, Share},
    },
};

/// Kind, size, density or loops, and seed. Says whether any changed.
pub fn recipe_ui(ui: &mut Ui, recipe: &mut Recipe) -> bool {
    let before = recipe.clone();
    kind_ui(ui, &mut recipe.kind);
    size_ui(ui, &mut recipe.size);
    if recipe.kind.has_density() {
        share_ui(ui, "Density", "Each cell's chance of being an obstacle", &mut recipe.density);
    }
    braid_ui(ui, recipe);
    seed_ui(ui, &mut recipe.seed);
    if (recipe.kind, recipe.size) != (before.kind, before.size) {
        (recipe.start, recipe.goals) = (None, Vec::new());
    }
    *recipe != before
}

/// The menu of generators.
pub fn kind_ui(ui: &mut Ui, kind: &mut Kind) {
    widgets::choice_of(ui, "Kind", "How the maze is built", kind, |kind| kind.title().into(), |_| None);
}

/// The share of loops, if the recipe's kind can be braided.
pub fn braid_ui(ui: &mut Ui, recipe: &mut Recipe) {
    if recipe.kind.has_braid() {
        share_ui(ui, "Loops", "How many of the dead ends are opened to make loops", &mut recipe.braid);
    }
}

/// A slider from 0 to 1.
fn share_ui(ui: &mut Ui, label: &str, hint: &str, share: &mut Share) {
    let mut value = share.value();
    let slider = Slider::new(&mut value, 0.0..=1.0).min_decimals(2).max_decimals(4).clamping(SliderClamping::Edits);
    let slider = slider.custom_parser(typed::parser(ui, label, 0.0..=1.0, 4));
    if field(ui, label, hint, |ui| ui.add(slider.update_while_editing(false)).hint(hint).changed()) {
        *share = Share::clamped(value);
    }
}

/// Rows and columns, within the window's limit.
pub fn size_ui(ui: &mut Ui, size: &mut Size) {
    let (mut rows, mut cols) = (size.rows(), size.cols());
    field(ui, "Size", "Rows and columns, up to 1024", |ui| {
        let width = (ui.available_width() - if room::is_wide() { 24.0 } else { 26.0 }) / 2.0;
        let side = |ui: &mut Ui, value, name| {
            let field = DragValue::new(value).range(1..=MAX_SIDE).speed(0.3).update_while_editing(false);
            let field = field.custom_parser(typed::parser(ui, "Size", 1.0..=MAX_SIDE.into(), 0));
            let field = ui.add_sized(vec2(width, room::target(23.0)), field);
            super::speech::name(&field.hint(format!("{name}: drag, or click and type")), name);
        };
        side(ui, &mut rows, "Rows");
        ui.label(theme::muted("×"));
        side(ui, &mut cols, "Columns");
    });
    *size = Size::clamped(rows, cols);
}

/// A text field, since a number field holds a float and would round a large seed.
pub fn seed_ui(ui: &mut Ui, seed: &mut u64) {
    let (id, hint) = (ui.id().with("seed"), "The same seed always gives the same maze. Type one and press Enter");
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| seed.to_string());
    let response = field(ui, "Seed", hint, |ui| {
        let editor =
            TextEdit::singleline(&mut text).background_color(theme::colours().control).margin(theme::field_margin());
        ui.add(editor.desired_width(f32::INFINITY)).hint(hint)
    });
    if response.has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(id, text));
    } else if ui.data_mut(|data| data.remove_temp::<String>(id)).is_some()
        && !ui.input(|input| input.key_pressed(Key::Escape))
    {
        match text.trim().parse() {
            Ok(typed) => *seed = typed,
            Err(_) => typed::refuse(ui.ctx(), "Seed", &text, "a whole number of up to 19 digits"),
        }
    }
}
