//! One cell's numbers: drawn on it when zoomed in, and in full when it is pointed at.

use bevy_egui::egui::{Align2, Grid, PopupAnchor, Response, Tooltip, Ui, vec2};

use crate::{
    game::widgets::{
        art::colour,
        board::{Lens, paint_figures},
        room, speech, theme,
    },
    maze::Pos,
    picture::{Cells, Colour, Figure, LaneScene, LineStyle, Polyline, Style, palette},
    race::Mark,
    text::readable,
};

/// The smallest cell that has room for its numbers, as a multiple of their size.
const ROOM_FOR_NUMBERS: f32 = 3.77;
const TRAIL: Colour = Colour::hex(0xFFD43B);

pub(super) fn paint_numbers(ui: &Ui, lens: &Lens, cells: &impl Cells, scene: &LaneScene, style: &Style) {
    if lens.scale() < ROOM_FOR_NUMBERS * room::text(9.0) || scene.guide.settings().algo.is_explorer() {
        return;
    }
    let (painter, (first, last)) = (lens.painter(ui), lens.visible());
    let size = (lens.scale() * 0.2).round().clamp(9.0, 15.0);
    for pos in (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Pos::new(row, col))) {
        let (tile, record) = cells.cell(pos);
        if record.mark == Mark::Unseen {
            continue;
        }
        let rect = lens.cell_rect(pos).shrink2(vec2(0.08, 0.04) * lens.scale());
        let ground = style.ground(tile, record);
        let write = |corner: Align2, value: f64, font| {
            let text = painter.layout_no_wrap(readable(value, usize::from(value < 100.0)), font, colour(ground.ink()));
            let at = corner.align_size_within_rect(text.size(), rect).min;
            // The cell's own colour, which shows only where a walker or a line is in the way.
            painter.rect_filled(text.mesh_bounds.translate(at.to_vec2()).expand(1.0), 2, colour(ground));
            painter.galley(at, text, colour(ground.ink()));
        };
        write(Align2::LEFT_TOP, record.g.into(), theme::plain(size));
        if let Some(rank) = record.rank(scene.guide.settings(), scene.grid, pos) {
            write(Align2::RIGHT_TOP, rank.h.moves(), theme::plain(size));
            write(Align2::RIGHT_BOTTOM, rank.f.moves(), theme::bold(size));
        }
    }
}

/// Lights up the cell, and its parents all the way back to the start.
pub(super) fn paint_trail(ui: &Ui, lens: &Lens, cells: &impl Cells, pos: Pos) {
    let parent = |&pos: &Pos| cells.size().neighbour(pos, cells.cell(pos).1.parent?);
    let trail = Polyline::through(std::iter::successors(Some(pos), parent).take(cells.size().area()));
    let (side, width) = ((10.0 / lens.scale()).max(1.0), 1.0 / lens.scale());
    let outline = |width, colour| Figure::Outline { centre: pos.into(), side, width, colour, round: false };
    let frame = [outline(4.0 * width, palette::INK), outline(2.0 * width, TRAIL)];
    paint_figures(ui, lens, trail.figures(LineStyle::Bold, TRAIL, lens.scale()).into_iter().chain(frame));
}

pub(super) fn tooltip(board: &Response, lens: &Lens, cells: &impl Cells, scene: &LaneScene, pos: Pos) {
    let (tile, record) = cells.cell(pos);
    let state = match record.mark {
        _ if !tile.is_free() => "obstacle",
        Mark::Unseen => "not seen yet",
        Mark::Frontier if scene.grid.goals().contains(&pos) => "goal",
        Mark::Frontier => "in the frontier",
        Mark::Expanded => "expanded",
    };
    let mut rows = Vec::new();
    rows.extend((tile.entry_cost() > 1).then(|| ("cost to enter", tile.entry_cost().to_string())));
    if record.mark != Mark::Unseen {
        rows.push(("g, path cost from the start", readable(record.g.into(), 2)));
        if let Some(rank) = record.rank(scene.guide.settings(), scene.grid, pos) {
            rows.extend([
                ("h, estimate to the goal", readable(rank.h.moves(), 2)),
                ("f, priority", readable(rank.f.moves(), 2)),
            ]);
        }
        rows.extend(
            record.parent.and_then(|way| cells.size().neighbour(pos, way)).map(|parent| ("parent", parent.to_string())),
        );
        rows.extend((record.expansion > 0).then(|| ("expansion number", readable(record.expansion.into(), 0))));
        rows.push(("times walked on", readable(record.footfalls.into(), 0)));
    }
    let mut anchor = room::by_input(PopupAnchor::Pointer, PopupAnchor::ParentRect(lens.cell_rect(pos)));
    if board.has_focus() {
        anchor = PopupAnchor::ParentRect(lens.cell_rect(pos));
        let figures: String = rows.iter().map(|(name, value)| format!(" {name}: {value}.")).collect();
        speech::announce(&board.ctx, pos, &format!("{state}.{figures}"));
    }
    Tooltip::always_open(board.ctx.clone(), board.layer_id, board.id, anchor).gap(18.0).show(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal(|ui| {
            ui.label(theme::strong(format!("Row {}, column {}", pos.row, pos.col), 13.5));
            ui.label(theme::muted(state));
        });
        if rows.is_empty() {
            return;
        }
        Grid::new("cell").min_row_height(0.0).spacing([16.0, 1.0]).show(ui, |ui| {
            for (name, value) in rows {
                ui.label(theme::muted(name));
                ui.label(value);
                ui.end_row();
            }
        });
    });
}
