//! A PNG with a pixel for each cell.

use std::io::Cursor;

use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, Limits,
    codecs::png::{PngDecoder, PngEncoder},
};

use super::{
    FormatError, ReadOptions, blocks,
    draft::{Custom, Draft},
};
use crate::maze::{Layout, Tile};

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Draft, FormatError> {
    let damaged = |error| FormatError::new(format!("the PNG cannot be read: {error}"));
    // The decoder takes memory for a row at once, so the size is checked in the header's own bytes.
    let side = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?).into());
    if let (Some(b"IHDR"), Some(cols), Some(rows)) = (bytes.get(12..16), side(16), side(20)) {
        options.size(rows, cols).map_err(|error| FormatError::new(format!("at a pixel for each cell, {error}")))?;
    }
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    let size = options.size(rows.into(), cols.into())?;
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_luma_alpha8();

    // A pixel is judged as it looks on white paper.
    let tile = |&[light, opacity]: &[u8; 2]| {
        if u16::from(255 - light) * u16::from(opacity) > 127 * 255 { Tile::OBSTACLE } else { Tile::FREE }
    };
    let tiles = pixels.as_chunks().0.iter().map(tile).collect();
    Ok(Draft::unmarked(Layout::from_tiles(size, tiles), Custom::FirstToLast))
}

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let (mut file, pixels) = (Vec::new(), blocks::two_tone(layout, [255, 0], "", ""));
    PngEncoder::new(&mut file)
        .write_image(&pixels, layout.size().cols(), layout.size().rows(), ExtendedColorType::L8)
        .expect("writing to memory cannot fail");
    file
}
