//! Figures and text as pixels, for pictures that are drawn without a window.

use ab_glyph::{Font, FontRef, ScaleFont};
use resvg::tiny_skia::{
    FilterQuality, Paint, PathBuilder, Pattern, Pixmap, PixmapRef, Rect, SpreadMode, StrokeDash, Transform,
};
use rustc_hash::FxHashMap;

use super::{
    art::Art,
    figures::{Figure, Point},
    palette::Colour,
    tiles::{pen, rounded, stroke},
};

/// Art that has been rendered, by its colour and side.
pub(super) type Sprites = FxHashMap<(Art, Colour, u32), Pixmap>;

/// Draws `source` moved, scaled and turned by `transform`.
pub(super) fn draw_image(image: &mut Pixmap, source: PixmapRef, transform: Transform) {
    draw_part(image, source, [0, 0, source.width(), source.height()], transform);
}

/// The same for only the pixels of `source` between a left, a top, a right and a bottom.
pub(super) fn draw_part(image: &mut Pixmap, source: PixmapRef, part: [u32; 4], transform: Transform) {
    let [left, top, right, bottom] = part.map(|edge| edge as f32);
    let shader = Pattern::new(source, SpreadMode::Pad, FilterQuality::Bilinear, 1.0, Transform::identity());
    if let Some(part) = Rect::from_ltrb(left, top, right, bottom) {
        image.fill_rect(part, &Paint { shader, anti_alias: false, ..Paint::default() }, transform, None);
    }
}

/// Draws on a board that has this top left corner, and `scale` pixels a cell.
pub(super) fn draw_figure(
    image: &mut Pixmap,
    sprites: &mut Sprites,
    figure: Figure,
    [left, top]: [f32; 2],
    scale: f32,
) {
    let place = |point: Point| (left + point.x * scale, top + point.y * scale);
    match figure {
        Figure::Line { points, width, colour, dash } => {
            let mut line = PathBuilder::new();
            for (x, y) in points.into_iter().map(place) {
                if line.is_empty() { line.move_to(x, y) } else { line.line_to(x, y) }
            }
            let mut pen = pen(width * scale);
            pen.dash = dash.and_then(|dash| StrokeDash::new(vec![dash * scale * 0.6, dash * scale * 1.1], 0.0));
            stroke(image, line.finish(), &pen, colour);
        }
        Figure::Outline { centre, side, width, colour, round } => {
            let ((x, y), half) = (place(centre), side * scale / 2.0);
            let outline = rounded([x - half, y - half, x + half, y + half], [if round { half } else { half * 0.4 }; 4]);
            stroke(image, outline, &pen(width * scale), colour);
        }
        Figure::Sprite { art, colour, centre, side, angle } => {
            // Twice the size, so that it stays sharp when turned.
            let ((x, y), side) = (place(centre), (2.0 * side * scale) as u32);
            let sprite = sprites.entry((art, colour, side)).or_insert_with(|| art.render(colour, side));
            let centred = Transform::from_translate(side as f32 / -2.0, side as f32 / -2.0).post_scale(0.5, 0.5);
            draw_image(image, sprite.as_ref(), centred.post_rotate(angle.to_degrees()).post_translate(x, y));
        }
    }
}

/// Writes on a baseline. `anchor` is 0 to begin at `x`, and 1 to end there.
pub(super) fn write(
    image: &mut Pixmap,
    text: &str,
    (font, size): (&[u8], f32),
    colour: Colour,
    [x, y]: [f32; 2],
    anchor: f32,
) {
    let font = FontRef::try_from_slice(font).expect("the font is valid");
    let font = font.as_scaled(size);
    let advance = |letter| font.h_advance(font.glyph_id(letter));
    let mut x = x - anchor * text.chars().map(advance).sum::<f32>();
    let width = image.width();
    let pixels: &mut [[u8; 4]] = image.data_mut().as_chunks_mut().0;
    for letter in text.chars() {
        if let Some(glyph) = font.outline_glyph(font.glyph_id(letter).with_scale_and_position(size, (x, y))) {
            let corner = glyph.px_bounds().min;
            glyph.draw(|right, down, cover| {
                let (x, y) = (corner.x as u32 + right, corner.y as u32 + down);
                if let Some(pixel) = pixels.get_mut((y * width + x) as usize).filter(|_| x < width) {
                    *pixel = Colour(*pixel).mix(colour, cover.min(1.0)).0;
                }
            });
        }
        x += advance(letter);
    }
}
