//! What a solver has drawn: colours, walls and text.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Ui, Vec2};
use rustc_hash::FxHashMap;

use crate::{
    game::widgets::{art::colour, board::Lens, room},
    maze::Pos,
    mouse::mms::Drawing,
    picture::{Colour, palette},
};

/// mms's colours are made for a dark floor.
pub(super) const FLOOR: Colour = palette::BACKDROP;
/// Past this many in view, cells are specks, and drawing them all would slow the frame.
const MOST_DRAWN: usize = 40_000;
/// In a smaller cell, in points, text cannot be read.
const SMALLEST_LETTERED: f32 = 17.0;

fn is_in_view(lens: &Lens) -> impl Fn(Pos) -> bool {
    let (first, last) = lens.visible();
    move |pos| (first.row..=last.row).contains(&pos.row) && (first.col..=last.col).contains(&pos.col)
}

/// The coloured cells, and the walls that the solver has declared.
pub(super) fn paint_ground(ui: &Ui, lens: &Lens, drawing: &Drawing) {
    let (painter, is_in_view, scale) = (lens.painter(ui), is_in_view(lens), lens.scale());
    for (pos, [red, green, blue]) in drawing.colours().filter(|&(pos, _)| is_in_view(pos)).take(MOST_DRAWN) {
        let ink = Color32::from_rgb(red, green, blue);
        painter.rect_filled(lens.cell_rect(pos).shrink(0.08 * scale), 0, ink);
    }
    let thickness = (0.13 * scale).max(1.5);
    for (pos, side) in drawing.walls().filter(|&(pos, _)| is_in_view(pos)).take(MOST_DRAWN) {
        let (down, right) = side.delta();
        let outward = Vec2::new(right as f32, down as f32);
        let size = (Vec2::ONE - outward.abs()) * scale + Vec2::splat(thickness);
        let wall = Rect::from_center_size(lens.cell_rect(pos).center() + outward * scale / 2.0, size);
        painter.rect_filled(wall, 0, colour(palette::ALERT));
    }
}

/// Each cell's label, in two rows of five as mms has it.
pub(super) fn paint_texts(ui: &Ui, lens: &Lens, drawing: &Drawing) {
    if lens.scale() < SMALLEST_LETTERED {
        return;
    }
    let (painter, is_in_view) = (lens.painter(ui), is_in_view(lens));
    let fills: FxHashMap<Pos, [u8; 3]> = drawing.colours().filter(|&(pos, _)| is_in_view(pos)).collect();
    for (pos, text) in drawing.texts().filter(|&(pos, _)| is_in_view(pos)) {
        let letters: Vec<char> = text.chars().collect();
        let rows: Vec<String> = letters.chunks(5).map(String::from_iter).collect();
        let size = lens.scale() * if letters.len() <= 3 { 0.36 } else { 0.27 };
        let font = FontId::monospace(size.round().max(room::text(0.0)));
        // A small room has no small text, so there a label waits for its cell to be zoomed in on.
        if 0.6 * font.size * letters.len().min(5) as f32 > lens.scale() {
            continue;
        }
        let ink = colour(fills.get(&pos).map_or(FLOOR, |&[red, green, blue]| Colour([red, green, blue, 255])).ink());
        painter.text(lens.cell_rect(pos).center(), Align2::CENTER_CENTER, rows.join("\n"), font, ink);
    }
}
