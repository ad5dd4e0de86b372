//! The legend, whose entries also switch their layer on and off.

use bevy_egui::egui::{Align2, Painter, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::{Frame, actions::Viewing};
use crate::{
    game::widgets::{
        self, Hint,
        action::Action,
        art::{colour, paint_art},
        room, theme,
    },
    picture::{Art, Colour, Style, palette},
};

#[derive(Clone, Copy)]
enum Swatch {
    Fill(Colour),
    Heat,
    Frontier,
    Tree,
    Stop,
    Path,
    Numbers,
    Marker(Art, Colour),
}

pub(super) fn legend_ui(ui: &mut Ui, frame: &mut Frame) {
    let has_explorer = frame.lanes.iter().any(|lane| lane.algo.is_explorer());
    let style = Style::new(frame.settings.layers, frame.race.colour(frame.screen.selected), false);
    let (inks, layers) = (style.inks, &mut frame.settings.layers);
    let (heat, tree) = (Viewing::Heat.binding().tooltip(), Viewing::Tree.binding().tooltip());
    let mut entries = vec![
        (Swatch::Marker(Art::START, inks.start), "Start", "Where every walker begins", None),
        (Swatch::Marker(Art::GOAL, inks.goal), "Goal", "The cell that every walker must reach", None),
        (Swatch::Frontier, "Frontier", "Cells that have been seen and wait to be expanded", Some(&mut layers.frontier)),
        (
            Swatch::Fill(inks.expanded),
            "Expanded",
            "Cells whose neighbours the search has looked at",
            Some(&mut layers.expanded),
        ),
        (
            Swatch::Stop,
            "Next stop",
            "The cell that the search expands next, and the walker's way there",
            Some(&mut layers.leg),
        ),
        (Swatch::Heat, "Walked", &heat, Some(&mut layers.heat)),
        (Swatch::Path, "Path", "The path that the search found", Some(&mut layers.path)),
        (Swatch::Tree, "Tree", &tree, Some(&mut layers.tree)),
        (
            Swatch::Fill(palette::WALL),
            "Obstacle",
            "Obstacles and thin walls. Brown ground has a higher cost to enter",
            None,
        ),
        (
            Swatch::Numbers,
            "g, h, f",
            "Zoomed in, each cell shows its path cost so far (g), the estimate of the rest (h) and their sum (f)",
            Some(&mut frame.settings.numbers),
        ),
    ];
    if has_explorer {
        entries.push((Swatch::Fill(palette::FOG), "Fog", "Hide what an explorer has not seen", Some(&mut layers.fog)));
    }
    let size = vec2(ui.available_width() / 2.0, room::target(22.0));
    let (area, _) = ui.allocate_exact_size(size * vec2(2.0, entries.len().div_ceil(2) as f32), Sense::hover());
    for (number, (swatch, label, hint, shown)) in entries.into_iter().enumerate() {
        let rect = Rect::from_min_size(area.min + size * vec2((number % 2) as f32, (number / 2) as f32), size);
        let response =
            ui.interact(rect, ui.id().with(label), if shown.is_some() { Sense::click() } else { Sense::hover() });
        let mut painter = ui.painter().clone();
        let (mut hint, is_off) = (hint.to_owned(), shown.as_deref() == Some(&false));
        if let Some(shown) = shown {
            *shown ^= response.clicked();
            response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *shown, label));
            if response.hovered() || response.has_focus() {
                painter.rect_filled(rect, 6, theme::colours().control);
            }
            painter.set_opacity(if *shown { 1.0 } else { 0.35 });
            hint += if *shown { "\nClick to hide" } else { "\nClick to show" };
        }
        let square = Rect::from_center_size(rect.left_center() + vec2(11.0, 0.0), vec2(16.0, 16.0));
        paint_swatch(&painter, square, swatch, &style);
        if response.sense.senses_click() {
            ui.painter().rect_stroke(square, 3, (1.0, theme::colours().outline), StrokeKind::Inside);
        }
        let ink = if is_off { theme::colours().muted } else { theme::colours().text };
        let corner = rect.left_center() + vec2(26.0, 0.0);
        let words = ui.painter().text(corner, Align2::LEFT_CENTER, label, theme::plain(13.0), ink);
        if is_off {
            ui.painter().hline(words.x_range(), words.center().y + 1.0, (1.0, ink));
        }
        response.hint(hint);
    }
    let lab_colours =
        widgets::switch(ui, &mut frame.settings.layers.lab_colours.clone(), Viewing::LabColours.binding().label);
    widgets::act(lab_colours, Viewing::LabColours, &mut frame.viewing);
}

fn paint_swatch(painter: &Painter, rect: Rect, swatch: Swatch, style: &Style) {
    let (inks, middle) = (style.inks, rect.center());
    let ground = match swatch {
        Swatch::Marker(art, ink) => return paint_art(painter, art, ink, rect.expand(1.0), 0.0),
        Swatch::Fill(ink) => ink,
        Swatch::Path => inks.path_cells.unwrap_or(inks.expanded),
        _ => palette::FLOOR,
    };
    painter.rect(rect, 3, colour(ground), (1.0, colour(ground.mix(palette::MUTED, 0.3))), StrokeKind::Inside);
    match swatch {
        Swatch::Heat => {
            for (band, footfalls) in [1, 4, 16, 256].into_iter().enumerate() {
                let band = Rect::from_min_size(rect.min + vec2(4.0 * band as f32, 0.0), vec2(4.0, rect.height()));
                painter.rect_filled(band, 1, colour(style.heat(footfalls)));
            }
        }
        Swatch::Frontier => _ = painter.circle(middle, 3.5, colour(palette::WHITE), (2.0, colour(inks.frontier))),
        Swatch::Tree => {
            painter.hline(rect.x_range(), middle.y, (1.5, colour(inks.tree)));
            painter.vline(middle.x, rect.top()..=middle.y, (1.5, colour(inks.tree)));
        }
        Swatch::Stop => _ = painter.rect_stroke(rect.shrink(3.0), 2, (2.0, colour(inks.current)), StrokeKind::Inside),
        Swatch::Path => {
            painter.hline(rect.x_range(), middle.y, (6.0, colour(palette::INK)));
            painter.hline(rect.x_range(), middle.y, (3.0, colour(inks.path_line)));
        }
        Swatch::Numbers => {
            _ = painter.text(middle, Align2::CENTER_CENTER, "7", theme::bold(12.0), colour(palette::INK))
        }
        Swatch::Fill(_) | Swatch::Marker(..) => {}
    }
}
