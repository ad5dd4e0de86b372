//! Type, spacing and colours for every panel.

use std::cell::Cell;

use bevy_egui::egui::{
    self, Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, Shadow, Stroke, Style, TextStyle,
    style::HandleShape, vec2,
};

use super::{art::colour, focus::Focus, fonts, room};
use crate::picture::{Colour, palette::Theme};

thread_local! {
    /// A frame's whole interface is drawn on one thread, and tests run a game on each of several.
    static THEME: Cell<Theme> = const { Cell::new(Theme::DARK) };
}

/// Draws in the light or the dark theme from now on.
pub fn choose(ctx: &Context, is_light: bool) {
    THEME.set(if is_light { Theme::LIGHT } else { Theme::DARK });
    ctx.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
}

/// The theme of this frame, for tinting art.
pub fn current() -> Theme {
    THEME.get()
}

/// A [`Theme`] in egui's colours.
pub struct Colours {
    pub backdrop: Color32,
    pub card: Color32,
    pub control: Color32,
    pub outline: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub alert: Color32,
    /// For what has gone right.
    pub good: Color32,
}

impl From<Theme> for Colours {
    fn from(theme: Theme) -> Self {
        let Theme { backdrop, card, control, outline, text, muted, accent, alert, good, .. } = theme;
        let [backdrop, card, control, outline, text, muted, accent, alert, good] =
            [backdrop, card, control, outline, text, muted, accent, alert, good].map(colour);
        Self { backdrop, card, control, outline, text, muted, accent, alert, good }
    }
}

/// The colours of this frame.
pub fn colours() -> Colours {
    current().into()
}

/// A search's or a medal's colour, as text or a thin line on a card.
pub fn legible(ink: Colour) -> Color32 {
    colour(current().legible(ink))
}

/// A translucent band round a line of `ink`. A dark ink would make it grey, so it has the same hue at its brightest.
pub fn band(ink: Color32) -> Color32 {
    let bright = egui::ecolor::HsvaGamma { v: 1.0, ..ink.into() };
    Color32::from(bright).gamma_multiply(0.22)
}

/// A card with this `share` of `ink` mixed in.
pub fn tint(ink: Color32, share: f32) -> Color32 {
    colours().card.lerp_to_gamma(ink, share)
}

/// The space between cards.
pub const GAP: f32 = 8.0;
/// The width of the panel of controls on the left of a screen.
pub const SIDE_WIDTH: f32 = 240.0;

/// The bold face, whose digits are all one width.
pub fn bold(size: f32) -> FontId {
    FontId::new(room::text(size), fonts::bold())
}

/// The regular face.
pub fn plain(size: f32) -> FontId {
    FontId::proportional(room::text(size))
}

/// The face for code.
pub fn mono(size: f32) -> FontId {
    FontId::monospace(room::text(size))
}

/// What makes a text field of one line as high as the other controls.
pub fn field_margin() -> Margin {
    Margin::symmetric(9, if room::is_wide() { 2 } else { 13 })
}

/// Text in the bold face.
pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size))
}

/// A label or hint.
pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(colours().muted)
}

/// A rounded panel on the backdrop.
pub fn card() -> Frame {
    Frame::NONE.fill(colours().card).corner_radius(10).inner_margin(Margin::symmetric(12, 8))
}

/// Sets the fonts and style. They take effect from the next frame.
pub fn apply(ctx: &Context) {
    fonts::install(ctx);
    ctx.add_plugin(Focus::default());
    // The interface is scaled to the window, and + and - zoom the board.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(egui::Theme::Dark, |style| set_style(style, Theme::DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| set_style(style, Theme::LIGHT));
}

/// Sizes text and controls for the room.
pub fn set_sizes(ctx: &Context) {
    let (is_wide, height) = (room::is_wide(), ctx.content_rect().height());
    // A finger rolls as it taps.
    ctx.options_mut(|options| options.input_options.max_click_dist = room::by_input(6.0, 12.0));
    ctx.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, plain(if is_wide { 13.5 } else { 15.0 })),
            (TextStyle::Button, plain(if is_wide { 13.5 } else { 15.0 })),
            (TextStyle::Small, plain(11.5)),
            (TextStyle::Monospace, mono(13.0)),
            (TextStyle::Heading, plain(18.0)),
        ]);
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) = match is_wide {
            true => (vec2(8.0, 5.0), vec2(9.0, 2.0), vec2(40.0, 23.0)),
            false => (vec2(8.0, 6.0), vec2(11.0, 2.0), vec2(56.0, room::LEAST_TARGET)),
        };
        (spacing.slider_rail_height, spacing.icon_width) = if is_wide { (4.0, 14.0) } else { (6.0, 20.0) };
        (spacing.tooltip_width, spacing.combo_height) = (320.0, (height - 40.0).min(420.0));
        // egui makes a round handle as high as its row.
        style.visuals.handle_shape =
            if is_wide { HandleShape::Circle } else { HandleShape::Rect { aspect_ratio: 0.5 } };
    });
}

fn set_style(style: &mut Style, theme: Theme) {
    let Colours { backdrop, control, outline, text, muted, accent, alert, .. } = theme.into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    (spacing.window_margin, spacing.menu_margin) = (Margin::same(16), Margin::same(9));

    let is_dark = theme == Theme::DARK;
    let (visuals, stronger) = (&mut style.visuals, |share| colour(theme.control.mix(theme.text, share)));
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (backdrop, colour(theme.card.mix(theme.control, 0.3)), backdrop);
    (visuals.faint_bg_color, visuals.hyperlink_color, visuals.error_fg_color) =
        (colour(theme.card.mix(theme.control, 0.4)), accent, alert);
    (visuals.warn_fg_color, visuals.text_cursor.stroke.color) = (accent, text);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(12), CornerRadius::same(8));
    // Hinting at these sizes joins the dot of an i to its stem.
    visuals.text_options.font_hinting = false;
    visuals.window_stroke = Stroke::new(1.0, stronger(0.1));
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: Color32::from_black_alpha(if is_dark { 110 } else { 50 }),
    };
    visuals.window_shadow = visuals.popup_shadow;
    (visuals.selection.bg_fill, visuals.selection.stroke) = (accent, Stroke::new(1.0, colour(theme.on_accent)));
    (visuals.slider_trailing_fill, visuals.weak_text_color) = (true, Some(muted));
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, control),
        (&mut widgets.inactive, control),
        (&mut widgets.hovered, colour(theme.lit)),
        (&mut widgets.active, colour(theme.lit)),
        (&mut widgets.open, colour(theme.lit)),
    ];
    for (look, fill) in looks {
        (look.bg_fill, look.weak_bg_fill, look.bg_stroke) =
            (fill.lerp_to_gamma(text, 0.08), fill, Stroke::new(1.0, outline));
        (look.fg_stroke, look.corner_radius, look.expansion) = (Stroke::new(1.3, text), CornerRadius::same(6), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, control);
}
