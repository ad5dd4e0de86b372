//! Finds a font when a title or file name has characters that ours lack.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontRef};
use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{Context, Shape},
};

use crate::platform::Task;

pub(super) fn plugin(app: &mut App) {
    let when = notice_missing.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, when);
}

/// Each character is looked for once.
fn notice_missing(
    egui: Single<(&mut EguiContext, &EguiFullOutput)>,
    (mut seen, mut search): (Local<BTreeSet<char>>, Local<Task<()>>),
) {
    let (mut context, EguiFullOutput(Some(output))) = egui.into_inner() else { return };
    let (ctx, mut new) = (context.get_mut(), String::new());
    search.poll();
    if search.is_running() {
        return ctx.request_repaint();
    }
    for clipped in &output.shapes {
        visit_texts(&clipped.shape, &mut |text| {
            new.extend(text.chars().filter(|&letter| !letter.is_ascii() && seen.insert(letter)));
        });
    }
    if !new.is_empty() {
        // egui's own `has_glyph` denies every character of the font that has the empty box.
        for data in ctx.fonts(|fonts| fonts.definitions().font_data.clone()).values() {
            remove_drawn(&mut new, &data.font, data.index);
        }
    }
    if !new.is_empty() {
        *search = find_fonts(ctx.clone(), new);
    }
}

fn visit_texts(shape: &Shape, visit: &mut impl FnMut(&str)) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| visit_texts(shape, visit)),
        Shape::Text(text) => visit(text.galley.text()),
        _ => {}
    }
}

/// Takes out the `letters` that a font has outlines for, and says whether there were any. egui cannot draw bitmaps.
fn remove_drawn(letters: &mut String, file: &[u8], index: u32) -> bool {
    let Ok(font) = FontRef::try_from_slice_and_index(file, index) else { return false };
    let before = letters.len();
    letters.retain(|letter| {
        let glyph = font.glyph_id(letter);
        glyph.0 == 0 || (font.outline(glyph).is_none() && !letter.is_whitespace())
    });
    letters.len() < before
}

fn find_fonts(ctx: Context, missing: String) -> Task<()> {
    Task::once(move || {
        let mut installed = fontdb::Database::new();
        installed.load_system_fonts();
        add_fonts_for(&ctx, missing, &installed);
    })
}

fn add_fonts_for(ctx: &Context, mut missing: String, installed: &fontdb::Database) {
    // The Last Resort font of macOS has a box for every character.
    let mut faces: Vec<_> = installed.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    faces.sort_by_key(|face| {
        let (name, is_odd) = (&face.post_script_name, face.style != fontdb::Style::Normal || face.monospaced);
        (is_odd, face.weight.0.abs_diff(400), !name.starts_with("NotoSans"), !name.contains("Sans"), name.len(), name)
    });
    for face in faces {
        installed.with_face_data(face.id, |file, index| {
            if !missing.is_empty() && remove_drawn(&mut missing, file, index) {
                // egui would copy an owned file each time that it clears its glyphs, and a Chinese font has 20 MB.
                let font = bevy_egui::egui::FontData::from_static(file.to_vec().leak());
                let font = bevy_egui::egui::FontData { index, ..font };
                crate::game::widgets::fonts::add_fallback(ctx, &face.post_script_name, font);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::FontDefinitions;

    use super::*;

    #[test]
    fn only_the_plainest_font_that_has_a_missing_character_is_added() {
        let mut installed = fontdb::Database::new();
        for file in
            [notosans::BOLD_TTF, notosans::ITALIC_TTF, notosans::REGULAR_TTF, epaint_default_fonts::HACK_REGULAR]
        {
            installed.load_font_data(file.into());
        }
        let added = |missing: &str| {
            let ctx = Context::default();
            ctx.set_fonts(FontDefinitions::empty());
            add_fonts_for(&ctx, missing.into(), &installed);
            ctx.run_ui(default(), |_| {}).textures_delta.clear();
            ctx.fonts(|fonts| fonts.definitions().font_data.keys().cloned().collect::<Vec<_>>())
        };
        assert_eq!(added("Жệ"), ["NotoSans"]);
        assert_eq!(added("Ж▾迷"), ["Hack-Regular", "NotoSans"]);
        assert_eq!(added("迷"), [""; 0]);
    }
}
