//! WCAG AA: 4.5 to 1 for text, and 3 to 1 for what shows a control, its state or its focus.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    Color32, Event, Pos2, Rect, Shape, WidgetRect,
    accesskit::{Role, Toggled},
    vec2,
};

use super::{recording::Recording, scenes};
use crate::{game::widgets::theme, picture::Colour};

fn contrast(one: Color32, other: Color32) -> f32 {
    Colour(one.to_array()).contrast(Colour(other.to_array()))
}

/// Each piece of text in `area` that is too faint on what was painted before it. Disabled controls are exempt.
fn faint_texts(frame: &Recording, area: Rect) -> Vec<String> {
    let mut faults = Vec::new();
    for (number, clipped) in frame.shapes.iter().enumerate() {
        let Shape::Text(text) = &clipped.shape else { continue };
        for row in &text.galley.rows {
            let Some(vertex) = row.visuals.mesh.vertices.get(row.visuals.glyph_vertex_range.start) else { continue };
            let rect = row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2());
            let is_disabled = |it: &WidgetRect| !it.enabled && it.rect.contains(rect.center());
            if !clipped.clip_rect.intersect(area).contains_rect(rect) || frame.widgets.iter().any(is_disabled) {
                continue;
            }
            let own = if vertex.color == Color32::PLACEHOLDER { text.fallback_color } else { vertex.color };
            let ink = text.override_text_color.unwrap_or(own).gamma_multiply(text.opacity_factor);
            let points = [0.2, 0.5, 0.8].map(|across| rect.lerp_inside([across, 0.5]));
            let fills = frame.colours(&points, number, theme::colours().backdrop).into_iter();
            let worst = fills.map(|fill| (contrast(fill.blend(ink), fill), fill)).min_by(|a, b| a.0.total_cmp(&b.0));
            let worst = worst.filter(|&(ratio, _)| ratio < 4.5);
            faults.extend(worst.map(|(ratio, fill)| format!("{ink:?} on {fill:?} is {ratio:.2}: {:?}", row.text())));
        }
    }
    faults
}

/// A button may be known by its text alone. An icon, a field, a slider, a switch or a chosen button needs a clear shape.
fn faint_controls(frame: &Recording, game: &crate::game::harness::Harness) -> Vec<String> {
    let ctx = game.ctx();
    let fault = |control: &WidgetRect| {
        let (node, rect) = (frame.node(control)?, control.rect);
        let is_on_top = ctx.layer_id_at(rect.center()).is_none_or(|layer| layer == control.layer_id);
        let has_text = game.texts.iter().any(|drawn| rect.contains(drawn.rect.center()));
        let needs_shape = match node.role() {
            Role::Button => !has_text || node.toggled() == Some(Toggled::True),
            // The file dialog shows this field by a magnifying glass.
            Role::TextInput if node.label() == Some("Search") => false,
            role => !matches!(role, Role::Label | Role::Pane | Role::Unknown | Role::Image | Role::ComboBox),
        };
        if !needs_shape
            || !is_on_top
            || control.interact_rect != rect
            || ctx.layer_id_at(rect.min) != ctx.layer_id_at(rect.max)
        {
            return None;
        }
        // Just outside it, and then along lines through it. An icon has thin strokes.
        let lines = (30..=70).step_by(if has_text || rect.width() > 60.0 { 20 } else { 2 });
        let across = |down| {
            (0..=2 * rect.width() as u32)
                .map(move |half| rect.lerp_inside([0.0, down]) + vec2(half as f32 / 2.0 + 0.2, 0.0))
        };
        let points: Vec<Pos2> = [rect.min - vec2(0.4, 0.4)]
            .into_iter()
            .chain(lines.map(|percent| percent as f32 / 100.0).flat_map(across))
            .collect();
        let colours = frame.colours(&points, frame.shapes.len(), theme::colours().backdrop);
        let best = colours.iter().map(|&colour| contrast(colour, colours[0])).fold(1.0, f32::max);
        (best < 3.0).then(|| format!("the {:?} {:?} is {best:.2} on {:?}", node.role(), node.label(), colours[0]))
    };
    super::keyboard::controls(frame, game).iter().filter_map(fault).collect()
}

fn check(is_light: bool, window: [u32; 2]) {
    let (mut faults, mut pointed_at) = (BTreeMap::new(), std::collections::HashSet::new());
    scenes::for_each(is_light, window, |game, scene| {
        let frame = Recording::of(game);
        let mut found = [faint_texts(&frame, Rect::EVERYTHING), faint_controls(&frame, game)].concat();
        for control in super::keyboard::controls(&frame, game).into_iter().filter(|it| pointed_at.insert(it.id)) {
            game.frame(vec![Event::PointerMoved(control.rect.center())]);
            game.frame(Vec::new());
            // A tooltip that is fading in is above every control.
            if game.ctx().memory(|memory| {
                memory
                    .areas()
                    .top_layer_id(bevy_egui::egui::Order::Tooltip)
                    .is_none_or(|it| !memory.areas().is_visible(&it))
            }) {
                found.extend(faint_texts(&Recording::of(game), control.rect));
            }
        }
        found.into_iter().for_each(|fault| _ = faults.entry(fault).or_insert(scene.to_owned()));
    });
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_dark_theme_has_enough_contrast() {
    check(false, [1280, 720]);
}

#[test]
fn the_light_theme_has_enough_contrast() {
    check(true, [1280, 720]);
}

#[test]
fn both_themes_have_enough_contrast_in_a_narrow_window() {
    [false, true].into_iter().for_each(|is_light| check(is_light, [390, 720]));
}
