//! A race as a PNG or an animated GIF, made a slice at a time.

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use resvg::tiny_skia::Pixmap;

use super::{
    gif_writer::GifWriter,
    race_image::{PictureStyle, RaceImage},
};
use crate::{
    maze::{Cost, Grid},
    race::{Counters, Lane, MAX_LANES},
};

/// The kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// The race when each lane has walked for this long.
    Png([Cost; MAX_LANES]),
    /// The whole race. It speeds up as it goes, so that short walks and long ones can both be seen.
    Gif,
}

impl Export {
    /// A PNG of the finish.
    pub const FINISH: Self = Self::Png([Cost::MAX; MAX_LANES]);
}

/// How far an export has got.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportProgress {
    /// The share done, from 0 to 1.
    Working(f32),
    /// The file's bytes.
    Done(Vec<u8>),
}

const MOST_FRAMES: u32 = 240;
/// In hundredths of a second, as GIF counts them.
const FRAME_DELAY: u16 = 5;
const LAST_FRAME_DELAY: u16 = 350;
/// The part of a long race's GIF that goes on running it for the first time.
const FIRST_RUN: f32 = 0.75;

/// A job that draws `lanes` racing on `grid`. Its last item is [`ExportProgress::Done`].
pub fn export(grid: Grid, mut lanes: Vec<Lane>, style: PictureStyle, kind: Export) -> ExportJob {
    let side = grid.size().rows().max(grid.size().cols()) as f32;
    let (board, clock) = match kind {
        Export::Png(clock) => ((side * 4.0).clamp(480.0, 1024.0), clock),
        Export::Gif => {
            lanes.iter_mut().for_each(|lane| lane.leg_log().record());
            ((side * 2.0).clamp(300.0, 400.0), [Cost::MAX; MAX_LANES])
        }
    };
    let board = board.max(style.numbers.map_or(0.0, |numbers| side * numbers.room()));
    let mut race_image = RaceImage::new(grid, lanes, style, board);
    race_image.set_clock(clock);
    ExportJob { race_image, kind, animation: None, raced: 0.0, is_done: false }
}

/// A picture that is being made.
pub struct ExportJob {
    race_image: RaceImage,
    kind: Export,
    animation: Option<Animation>,
    /// The share of the job that the first run has done.
    raced: f32,
    is_done: bool,
}

impl ExportJob {
    /// Each lane's counters at the moment that was drawn last.
    pub fn counters(&self) -> Vec<Counters> {
        self.race_image.counters()
    }

    /// Does a slice of the job, and gives the file if that was the last.
    fn work(&mut self) -> Option<Vec<u8>> {
        let Self { race_image, kind, animation, raced, .. } = self;
        match (race_image.work(), *kind, animation.as_mut()) {
            (false, _, Some(_)) => {}
            (false, Export::Png(_), None) => *raced = race_image.share_expanded(),
            (false, Export::Gif, None) => *raced = race_image.share_expanded() * FIRST_RUN,
            (true, Export::Png(_), _) => return Some(png(race_image.draw())),
            // The first run to the end gives the length of the race, and the colours that it needs.
            (true, Export::Gif, None) => {
                let length = race_image.latest_footstep();
                let frames = ((length.moves() * 4.0) as u32).clamp(1, MOST_FRAMES);
                *animation = Some(Animation { gif: GifWriter::new(race_image.draw()), length, frames, added: 0 });
                race_image.rewind();
            }
            (true, Export::Gif, Some(running)) => match running.add(race_image.draw()) {
                Some(clock) => race_image.set_clock([clock; MAX_LANES]),
                None => return animation.take().map(|animation| animation.gif.finish()),
            },
        }
        None
    }
}

impl Iterator for ExportJob {
    type Item = ExportProgress;

    fn next(&mut self) -> Option<ExportProgress> {
        if self.is_done {
            return None;
        }
        let file = self.work();
        self.is_done = file.is_some();
        let drawn = self.animation.as_ref().map_or(0.0, |animation| animation.added as f32 / animation.frames as f32);
        Some(file.map_or(ExportProgress::Working(self.raced + (1.0 - self.raced) * drawn), ExportProgress::Done))
    }
}

pub(super) fn png(image: &Pixmap) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new(&mut file);
    encoder
        .write_image(image.data(), image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("writing to memory");
    file
}

/// The frames of a race that lasts for `length`.
struct Animation {
    gif: GifWriter,
    length: Cost,
    frames: u32,
    added: u32,
}

impl Animation {
    /// Adds a frame, and gives the clock time of the next unless this was the last.
    fn add(&mut self, image: &Pixmap) -> Option<Cost> {
        let is_last = self.added == self.frames;
        self.gif.add(image, if is_last { LAST_FRAME_DELAY } else { FRAME_DELAY });
        self.added += 1;

        // Half a move a frame at first, and then ever faster to fit the rest in.
        let (share, length) = (f64::from(self.added) / f64::from(self.frames), self.length.moves());
        let steady = (f64::from(self.frames) * 0.5).min(length);
        let next = Cost::from_moves(steady * share + (length - steady) * share.powi(4));
        (!is_last).then_some(if self.added == self.frames { self.length } else { next })
    }
}
