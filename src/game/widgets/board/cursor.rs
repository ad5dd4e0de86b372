//! Pointing at a cell with the keys.

use bevy_egui::egui::{Key, Rect, Response, Vec2};

use super::lens::Lens;
use crate::{
    game::widgets::{focus, speech},
    maze::Pos,
};

/// The cell that the arrows have moved to, while the board has the focus. It begins in the middle of the view.
pub(super) fn cell(response: &Response, lens: &Lens) -> Option<Pos> {
    let [right, down] = focus::arrows(response);
    let id = response.has_focus().then_some(response.id.with("cursor"))?;
    let from = response.ctx.data(|data| data.get_temp(id)).unwrap_or(lens.nearest_cell(lens.viewport().center()));
    let along = |at: u32, by: i32, cells: u32| at.saturating_add_signed(by).min(cells - 1);
    let Pos { row, col } = from;
    let pos = Pos::new(along(row, down, lens.size().rows()), along(col, right, lens.size().cols()));
    response.ctx.data_mut(|data| _ = data.insert_temp(id, pos));
    Some(pos)
}

/// Rings the cell and has it read out. Says whether Enter or Space has chosen it.
pub(super) fn show(response: &Response, lens: &Lens, pos: Pos) -> bool {
    focus::ring_part(response, Rect::from_center_size(lens.place(pos.into()), Vec2::splat(lens.scale().max(8.0))));
    speech::announce(&response.ctx, "cursor", &format!("Row {}, column {}.", pos.row, pos.col));
    response.ctx.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space))
}
