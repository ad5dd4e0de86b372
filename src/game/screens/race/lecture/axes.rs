//! Row and column numbers along a board, since a lecture names cells by them.

use bevy_egui::egui::{Align2, Ui, pos2};

use crate::{
    game::widgets::{board::Lens, room, theme},
    maze::Pos,
};

/// The room for row and column numbers, to the left of a board and above it.
pub fn axis_width() -> f32 {
    if room::is_wide() { 20.0 } else { 26.0 }
}

/// Numbers the rows and columns that can be seen: all of them if there is room, else every 2nd, 5th, 10th and so on.
pub fn paint_axes(ui: &Ui, lens: &Lens) {
    let ((first, last), seen) = (lens.visible(), lens.maze_rect().intersect(lens.viewport()));
    let digits = last.row.max(last.col).to_string().len() as f32;
    let size = room::text((lens.scale() * 0.55).clamp(11.0, 16.0).min(axis_width() / (0.6 * digits)).floor());
    let room = size * (0.6 * digits + 0.6);
    let every =
        [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(|&every| every as f32 * lens.scale() >= room).unwrap_or(500);
    let write =
        |at, anchor, number: u32| _ = ui.painter().text(at, anchor, number, theme::bold(size), theme::colours().muted);
    for number in (0..=last.row.max(last.col)).step_by(every) {
        let middle = lens.cell_rect(Pos::new(number, number)).center();
        if (first.row..=last.row).contains(&number) && seen.y_range().contains(middle.y) {
            write(pos2(seen.left() - 6.0, middle.y), Align2::RIGHT_CENTER, number);
        }
        if (first.col..=last.col).contains(&number) && seen.x_range().contains(middle.x) {
            write(pos2(middle.x, seen.top() - 3.0), Align2::CENTER_BOTTOM, number);
        }
    }
}
