//! An animated GIF, written a frame at a time.

use std::collections::VecDeque;

use gif::{Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use crate::platform::{Pending, spare_cores};

/// The transparent palette entry, which leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = 255;
/// Frames are compared this many pixels at a time, since few change.
const RUN: usize = 32;

/// Writes each frame as its difference from the one before.
pub(super) struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<[u8; 4]>,
    nearest: FxHashMap<[u8; 4], u8>,
    previous: Vec<[u8; 4]>,
    /// Frames that are being compressed while the next are drawn.
    compressing: VecDeque<Pending<Frame<'static>>>,
    most_compressing: usize,
}

impl GifWriter {
    /// A GIF with the size and the colours of `sample`.
    pub fn new(sample: &Pixmap) -> Self {
        // Flat art has few colours, so the commonest stay exact; a quantiser would shift them all.
        let mut uses = FxHashMap::<[u8; 4], u32>::default();
        sample.data().as_chunks().0.iter().for_each(|&pixel| *uses.entry(pixel).or_default() += 1);
        let mut colours: Vec<_> = uses.into_iter().collect();
        colours.sort_unstable_by_key(|&(colour, uses)| (std::cmp::Reverse(uses), colour));
        let mut palette: Vec<[u8; 4]> = Vec::new();
        for (colour, _) in colours {
            let apart = if palette.len() < 64 { 0 } else { 150 };
            if palette.len() < UNCHANGED.into() && palette.iter().all(|&taken| difference(taken, colour) > apart) {
                palette.push(colour);
            }
        }
        let mut table: Vec<u8> = palette.iter().flat_map(|colour| &colour[..3]).copied().collect();
        table.resize(3 * 256, 0);
        let mut encoder =
            Encoder::new(Vec::new(), sample.width() as u16, sample.height() as u16, &table).expect("writing to memory");
        encoder.set_repeat(Repeat::Infinite).expect("writing to memory");
        let (previous, most_compressing) = (vec![[0; 4]; sample.pixels().len()], spare_cores().get() + 1);
        Self {
            encoder,
            palette,
            nearest: FxHashMap::default(),
            previous,
            compressing: VecDeque::new(),
            most_compressing,
        }
    }

    /// Adds a frame that is shown for `delay` hundredths of a second.
    pub fn add(&mut self, image: &Pixmap, delay: u16) {
        let indices = self.changes(image.data().as_chunks().0);
        let mut frame =
            Frame::from_indexed_pixels(image.width() as u16, image.height() as u16, indices, Some(UNCHANGED));
        frame.delay = delay;
        self.write_all_but(self.most_compressing - 1);
        self.compressing.push_back(Pending::start(move || {
            frame.make_lzw_pre_encoded();
            frame
        }));
    }

    /// The file's bytes.
    pub fn finish(mut self) -> Vec<u8> {
        self.write_all_but(0);
        self.encoder.into_inner().expect("writing to memory")
    }

    fn write_all_but(&mut self, newest: usize) {
        for frame in self.compressing.drain(..self.compressing.len().saturating_sub(newest)) {
            self.encoder.write_lzw_pre_encoded_frame(&frame.wait()).expect("writing to memory");
        }
    }

    /// The palette entry of each pixel.
    fn changes(&mut self, pixels: &[[u8; 4]]) -> Vec<u8> {
        let (Self { palette, nearest, previous, .. }, mut indices) = (self, vec![UNCHANGED; pixels.len()]);
        let runs = indices.chunks_mut(RUN).zip(pixels.chunks(RUN).zip(previous.chunks_mut(RUN)));
        for (indices, (now, before)) in runs.filter(|(_, (now, before))| now != before) {
            for (index, (&pixel, before)) in indices.iter_mut().zip(now.iter().zip(before)) {
                if pixel != std::mem::replace(before, pixel) {
                    let closest = || (0..palette.len()).min_by_key(|&at| difference(palette[at], pixel));
                    *index = *nearest.entry(pixel).or_insert_with(|| closest().unwrap_or_default() as u8);
                }
            }
        }
        indices
    }
}

fn difference(one: [u8; 4], other: [u8; 4]) -> u32 {
    (0..4).map(|channel| (i32::from(one[channel]) - i32::from(other[channel])).pow(2)).sum::<i32>() as u32
}
