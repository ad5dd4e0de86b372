//! A lane's stack, queue or heap, drawn as it lies in memory.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{room, theme};
use crate::{
    game::sim::FrontierLane,
    maze::{Cell, Grid, Pos},
    race::Algorithm,
    search::{Driver, Event, Rank, Reached, Structure, Waiting},
    text::{count, readable},
};

/// The structure that a lane runs on. The next stop has already been taken from it.
#[derive(Clone, Copy)]
pub struct FrontierView<'a> {
    pub grid: &'a Grid,
    pub lane: &'a FrontierLane,
    /// What the last step's additions are shown in.
    pub colour: Color32,
    /// A cell whose entries are outlined.
    pub lit: Option<Pos>,
}

/// Whether the lane's last step saw a goal and stopped there, so that the goal never waited in the frontier.
pub fn stopped_on_sight(grid: &Grid, lane: &FrontierLane) -> bool {
    matches!(lane.last_step.last(), Some(Event::Taken(stop)) if grid.is_goal(stop.cell))
        && lane.guide.settings().stops_on_sight(grid)
}

impl FrontierView<'_> {
    /// The entry that the last step took out, above what still waits. Gives its cell if it is pointed at.
    pub fn taken_ui(self, ui: &mut Ui) -> Option<Pos> {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 25.0), Sense::hover());
        let Some(&Event::Taken(taken)) = self.lane.last_step.last() else { return None };
        let (pos, plate) = (self.grid.pos(taken.cell), row.shrink2(plate_margin()));
        let role = if stopped_on_sight(self.grid, self.lane) { "goal seen" } else { "taken" };
        caption(ui, plate.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, role, true);
        ui.painter().rect(plate, 5, theme::colours().control, (1.5, theme::colours().accent), StrokeKind::Inside);
        let text = format!("{}, {}", pos.row, pos.col);
        ui.painter().text(plate.center(), Align2::CENTER_CENTER, text, theme::bold(12.5), theme::colours().text);
        let rank = taken.rank(&self.lane.guide.settings().rules(), self.grid);
        // The settings of the lane `yours` do not say how it ranks cells.
        let rank = rank.filter(|_| self.lane.guide.settings().algo != Algorithm::Yours);
        if let (Some(Rank { f, .. }), Some(Structure::Heap { .. })) = (rank, self.lane.guide.driver().structure()) {
            caption(
                ui,
                plate.right_center() + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                format!("f = {}", readable(f.moves(), 1)),
                false,
            );
        }
        ui.rect_contains_pointer(plate).then_some(pos)
    }

    /// Fills `ui`, which should be at least 260 points wide, and should scroll in a compact room.
    /// Gives the cell of the entry that is pointed at.
    pub fn show(self, ui: &mut Ui) -> Option<Pos> {
        let mut drawing = FrontierPainter { view: self, driver: self.lane.guide.driver(), pointed: None };
        match drawing.driver.structure()? {
            Structure::Stack { size } => drawing.stack_ui(ui, size),
            Structure::Circular { slots, front, size } => drawing.circular_ui(ui, slots, front, size),
            Structure::Linked { front, size, .. } => drawing.linked_ui(ui, front, size),
            Structure::Heap { size } => drawing.heap_ui(ui, size),
        }
        drawing.pointed
    }
}

struct FrontierPainter<'a> {
    view: FrontierView<'a>,
    driver: &'a dyn Driver,
    pointed: Option<Pos>,
}

/// Lays `items` out in rows of `columns`, and calls `draw` for those that are scrolled into view.
fn grid(ui: &mut Ui, items: usize, columns: usize, height: f32, mut draw: impl FnMut(&mut Ui, usize, Rect)) {
    let mut rows_ui = |ui: &mut Ui| {
        let (rows, size) = (items.div_ceil(columns), vec2(ui.available_width() / columns as f32, height));
        let (all, _) = ui.allocate_exact_size(size * vec2(columns as f32, rows as f32), Sense::hover());
        let row_at = |y: f32| ((y - all.top()) / height) as usize;
        let (first, last) = (row_at(ui.clip_rect().top()), row_at(ui.clip_rect().bottom()));
        for item in first * columns..items.min((last + 1) * columns) {
            let corner = all.min + size * vec2((item % columns) as f32, (item / columns) as f32);
            draw(ui, item, Rect::from_min_size(corner, size));
        }
    };
    // A finger cannot work one scrolling list inside another.
    if !room::is_wide() {
        return rows_ui(ui);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        super::focus::scroll_by_keys(ui, "Frontier's cells");
        rows_ui(ui);
    });
}

/// The room round an entry that has a row to itself, for the captions on both sides.
fn plate_margin() -> Vec2 {
    vec2(5.6 * room::text(11.0), 1.5)
}

/// With a turn cost a cell has an entry for each heading, and with trails one for each cost.
fn is_entry(reached: &Reached, entry: Waiting) -> bool {
    reached.cell == entry.cell
        && entry.heading.is_none_or(|heading| reached.via == Some(heading))
        && entry.rank.is_none_or(|rank| reached.g == Some(rank.g))
}

fn caption(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString, is_pointer: bool) {
    let (font, ink) = if is_pointer {
        (theme::bold(11.0), theme::colours().accent)
    } else {
        (theme::plain(11.0), theme::colours().muted)
    };
    ui.painter().text(at, anchor, text, font, ink);
}

impl FrontierPainter<'_> {
    fn pos(&self, cell: Cell) -> Pos {
        self.view.grid.pos(cell)
    }

    fn label(&self, entry: Waiting) -> String {
        let Pos { row, col } = self.pos(entry.cell);
        let arrow = entry.heading.map(|heading| format!(" {}", heading.letters())).unwrap_or_default();
        format!("{row}, {col}{arrow}")
    }

    fn was_updated(&self, entry: Waiting) -> bool {
        let is_it = |event: &Event| matches!(event, Event::Reparented(reached) if is_entry(reached, entry));
        self.view.lane.last_step.iter().any(is_it)
    }

    /// Whether the last step added this entry. An earlier copy of the same cell may be waiting too.
    fn is_new(&self, slot: usize, entry: Waiting) -> bool {
        let mut added = self.view.lane.last_step.iter().filter_map(|event| match event {
            Event::Discovered(reached) | Event::Repeated(reached) => Some(reached),
            _ => None,
        });
        // A stack or queue has its newest entries at its end.
        let newer = match self.driver.structure() {
            Some(Structure::Stack { size }) => size - 1 - slot,
            Some(Structure::Circular { slots, front, size }) => (front + size - 1 + slots - slot) % slots,
            _ => std::iter::successors(entry.next, |&next| self.driver.slot(next)?.next).take(8).count(),
        };
        newer < added.clone().count() && added.any(|reached| is_entry(reached, entry))
    }

    /// One slot. What the last step added is in the lane's colour, and what it updated in gold.
    fn slot_ui(&mut self, ui: &mut Ui, rect: Rect, slot: usize, text: impl FnOnce(&Self, Waiting) -> String) {
        let Some(entry) = self.driver.slot(slot) else {
            ui.painter().rect_stroke(rect, 5, (1.0, theme::colours().control), StrokeKind::Inside);
            return;
        };
        let fill = match (self.was_updated(entry), self.is_new(slot, entry)) {
            (true, _) => theme::colours().control.lerp_to_gamma(theme::colours().accent, 0.45),
            (_, true) => theme::colours().control.lerp_to_gamma(self.view.colour, 0.45),
            _ => theme::colours().control,
        };
        let pos = self.pos(entry.cell);
        if ui.rect_contains_pointer(rect) {
            self.pointed = Some(pos);
        }
        let outline = if self.view.lit == Some(pos) { theme::colours().accent } else { fill };
        ui.painter().rect(rect, 5, fill, (1.5, outline), StrokeKind::Inside);
        let text = text(self, entry);
        let size = (rect.width() / (0.52 * text.len() as f32)).clamp(8.0, 12.5).floor();
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, theme::plain(size), theme::colours().text);
    }

    fn stack_ui(&mut self, ui: &mut Ui, size: usize) {
        ui.label(theme::muted(format!(
            "Still in the stack: {}. The last one in is the first one out.",
            count(size as f64, "cell")
        )));
        grid(ui, size, 1, 25.0, |ui, depth, rect| {
            let (slot, plate) = (size - 1 - depth, rect.shrink2(plate_margin()));
            caption(ui, plate.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, slot, false);
            if depth == 0 {
                caption(ui, plate.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, "← top", true);
            }
            self.slot_ui(ui, plate, slot, Self::label);
        });
    }

    fn circular_ui(&mut self, ui: &mut Ui, slots: usize, front: usize, size: usize) {
        let wrapped =
            if front + size > slots { "The back has gone past the end, to slot 0." } else { "It doubles when full." };
        ui.label(theme::muted(format!("front {front}, size {size}, {slots} slots. {wrapped}")));
        grid(ui, slots, if room::is_wide() || ui.available_width() > 320.0 { 4 } else { 3 }, 44.0, |ui, slot, rect| {
            let (is_front, is_back) = (slot == front, size > 0 && slot == (front + size - 1) % slots);
            let role = if is_front {
                " front"
            } else if is_back {
                " back"
            } else {
                ""
            };
            caption(ui, rect.min + vec2(3.0, 17.0), Align2::LEFT_BOTTOM, format!("{slot}{role}"), is_front || is_back);
            self.slot_ui(ui, rect.with_min_y(rect.top() + 17.0).shrink(1.5), slot, Self::label);
        });
    }

    fn linked_ui(&mut self, ui: &mut Ui, front: Option<usize>, size: usize) {
        ui.label(theme::muted(format!("{}, each pointing to the next.", count(size as f64, "node"))));
        let nodes: Vec<usize> = std::iter::successors(front, |&slot| self.driver.slot(slot)?.next).collect();
        grid(ui, size, if room::is_wide() { 3 } else { 2 }, 44.0, |ui, place, rect| {
            let role = [(place == 0, "front"), (place + 1 == size, "back")]
                .into_iter()
                .filter(|(is, _)| *is)
                .map(|(_, role)| role);
            caption(ui, rect.min + vec2(3.0, 17.0), Align2::LEFT_BOTTOM, role.collect::<Vec<_>>().join(", "), true);
            let node = Rect::from_min_max(rect.min + vec2(0.0, 18.0), rect.max - vec2(2.2 * room::text(11.0), 1.0));
            self.slot_ui(ui, node, nodes[place], Self::label);
            if place + 1 < size {
                ui.painter().arrow(
                    node.right_center() + vec2(2.0, 0.0),
                    vec2(19.0, 0.0),
                    (1.5, theme::colours().muted),
                );
            } else {
                caption(ui, node.right_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, "null", false);
            }
        });
    }

    fn heap_ui(&mut self, ui: &mut Ui, size: usize) {
        ui.label(theme::muted(format!(
            "Still in the heap: {size}. No f is lower than its parent's, so the lowest is on top."
        )));
        let (tree, _) = ui.allocate_exact_size(vec2(ui.available_width(), 124.0), Sense::hover());
        let centre = |slot: usize| {
            let level = (slot + 1).ilog2();
            let across = ((slot + 1 - (1 << level)) as f32 + 0.5) / (1 << level) as f32;
            pos2(tree.left() + tree.width() * across, tree.top() + 13.0 + 32.0 * level as f32)
        };
        for slot in (0..size.min(15)).rev() {
            if slot > 0 {
                ui.painter().line_segment(
                    [centre(slot), centre((slot - 1) / 2)],
                    (1.0, theme::colours().muted.gamma_multiply(0.6)),
                );
            }
            let f = |_: &Self, entry: Waiting| readable(entry.rank.unwrap_or_default().f.moves(), 1);
            self.slot_ui(ui, Rect::from_center_size(centre(slot), Vec2::new(30.0, 21.0)), slot, f);
        }

        let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
        let edge = |row: Rect, share: f32| pos2(row.left() + row.width() * share, row.center().y);
        for (title, share) in [("slot", 0.11), ("cell", 0.3), ("g", 0.6), ("h", 0.77), ("f", 0.94)] {
            caption(ui, edge(heading, share), Align2::RIGHT_CENTER, title, false);
        }
        grid(ui, size, 1, 23.0, |ui, slot, row| {
            self.slot_ui(ui, row.shrink2(vec2(0.0, 1.0)), slot, |_, _| String::new());
            let Some(entry) = self.driver.slot(slot) else { return };
            let rank = entry.rank.unwrap_or_default();
            caption(ui, edge(row, 0.11), Align2::RIGHT_CENTER, slot, false);
            let updated = if self.was_updated(entry) { " ↑" } else { "" };
            ui.painter().text(
                edge(row, 0.17),
                Align2::LEFT_CENTER,
                self.label(entry) + updated,
                theme::plain(12.5),
                theme::colours().text,
            );
            for (cost, share, font) in [
                (rank.g, 0.6, theme::plain(12.5)),
                (rank.h, 0.77, theme::plain(12.5)),
                (rank.f, 0.94, theme::bold(12.5)),
            ] {
                ui.painter().text(
                    edge(row, share),
                    Align2::RIGHT_CENTER,
                    readable(cost.moves(), 1),
                    font,
                    theme::colours().text,
                );
            }
        });
    }
}
