//! The typefaces, and the order in which they are tried for a character.

use bevy_egui::egui::{
    Context, FontData, FontDefinitions, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

/// The family of the bold face.
pub fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// Each family with its own face. Every face is also a fallback for the others: Hack has the arrows.
fn faces() -> [(FontFamily, &'static [u8]); 3] {
    [
        (FontFamily::Proportional, notosans::REGULAR_TTF),
        (FontFamily::Monospace, epaint_default_fonts::HACK_REGULAR),
        (bold(), notosans::BOLD_TTF),
    ]
}

/// Sets the fonts. They take effect from the next frame.
pub fn install(ctx: &Context) {
    let (mut fonts, names) = (FontDefinitions::empty(), faces().map(|(family, _)| family.to_string()));
    for (family, file) in faces() {
        let mut order = names.to_vec();
        order.sort_by_key(|name| *name != family.to_string());
        fonts.font_data.insert(family.to_string(), FontData::from_static(file).into());
        fonts.families.insert(family, order);
    }
    ctx.set_fonts(fonts);
    // The file dialog's icons. A browser has its own dialog, and is spared the download.
    #[cfg(not(target_arch = "wasm32"))]
    for (name, file, scale) in
        [("emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR, 0.81), ("icons", epaint_default_fonts::EMOJI_ICON, 0.9)]
    {
        let tweak = bevy_egui::egui::FontTweak { scale, ..Default::default() };
        add_fallback(ctx, name, FontData::from_static(file).tweak(tweak));
    }
}

/// Adds a font for the characters that all the others lack. Any thread may call this, at any time.
pub fn add_fallback(ctx: &Context, name: &str, font: FontData) {
    let families = faces().map(|(family, _)| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new(name, font, families.into()));
    ctx.request_repaint();
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use ab_glyph::{Font, FontRef};

    use super::*;

    #[test]
    fn the_fonts_of_the_browser_have_every_character_of_our_own_text() {
        let fonts = faces().map(|(_, file)| FontRef::try_from_slice(file).unwrap());
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let files = ["src", "assets"].into_iter().flat_map(|folder| walkdir::WalkDir::new(root.join(folder)));
        let mut lacking = Vec::new();
        for path in files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
            // The symbols there are read from users' files, and tests make up users' text.
            if path.starts_with(root.join("src/maze/format")) || path.ends_with("tests.rs") {
                continue;
            }
            // A picture is not text.
            let text = String::from_utf8(std::fs::read(&path).unwrap()).unwrap_or_default();
            let letters = text.split("\nmod tests {").next().unwrap().chars().filter(|letter| !letter.is_ascii());
            let unknown = letters.filter(|&letter| fonts.iter().all(|font| font.glyph_id(letter).0 == 0));
            lacking.extend(unknown.map(|letter| (path.clone(), letter)));
        }
        assert_eq!(lacking, []);
    }
}
