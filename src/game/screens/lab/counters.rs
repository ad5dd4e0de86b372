//! Each search's mean at the marked density, in its own colour, so that they are also the chart's key.

use bevy_egui::egui::{Color32, Ui, vec2};

use crate::{
    experiment::{Measure, Row},
    game::widgets::theme,
    report::caption,
};

/// Fills `ui` with them, at the largest size that fits, on as many lines as that takes.
pub(super) fn paint_counters(ui: &Ui, rows: &[Row], searches: &[(String, Color32)], measure: Measure) {
    let (rect, painter) = (ui.max_rect(), ui.painter());
    let lay_out = |scale: f32| {
        let (big, word) =
            (theme::bold((24.0 * scale).round()), |text, font, ink| painter.layout_no_wrap(text, font, ink));
        let mut groups: Vec<Vec<_>> = Vec::new();
        for (row, (name, ink)) in rows.iter().zip(searches) {
            let value = row.estimate(measure).map_or("–".into(), |mean| caption::value(measure, mean.value));
            let name = word(name.clone(), theme::bold((13.0 * scale.sqrt()).round()), *ink);
            groups.push(vec![word(value, big.clone(), theme::colours().text), name]);
        }
        let density = rows[0].density.map(|density| format!("at density {}", density.value()));
        groups.extend(density.map(|text| vec![word(text, theme::plain(12.5), theme::colours().muted)]));

        let (mut words, line) = (Vec::new(), (big.size * 1.14).round());
        let mut pen = vec2(0.0, line - 2.0);
        for group in groups {
            if pen.x > 0.0 && pen.x + group.iter().map(|word| word.size().x + 5.0).sum::<f32>() - 5.0 > rect.width() {
                pen = vec2(0.0, pen.y + line);
            }
            for word in group {
                // Words of different sizes share a baseline, about a fifth of the way up.
                let corner = rect.min + pen - vec2(0.0, 0.785 * word.size().y);
                pen.x += word.size().x + 5.0;
                words.push((corner, word));
            }
            pen.x += 16.0 * scale - 5.0;
        }
        (pen.y + 2.0 <= rect.height(), words)
    };
    let fitting = [1.0, 0.85, 0.7].into_iter().map(lay_out).find(|&(fits, _)| fits);
    for (corner, word) in fitting.unwrap_or_else(|| lay_out(0.58)).1 {
        painter.galley(corner, word, theme::colours().text);
    }
}
