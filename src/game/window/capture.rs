//! Takes a picture of the window.

use bevy::{prelude::*, window::RequestRedraw};

use crate::game::{
    shell::{CaptureWindow, WindowCaptured},
    sim::Notice,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ReadPixels>().add_systems(Update, capture).add_observer(encode);
}

/// Asks the renderer for this frame's pixels.
#[derive(Message)]
pub(super) struct ReadPixels;

/// The renderer's answer. `None` if they could not be read.
#[derive(Event)]
pub(super) struct PixelsRead(pub Option<image::DynamicImage>);

/// Enough for the menu that asked to close, and for egui's layout and fades to settle.
const FRAMES_BEFORE: u32 = 12;

fn capture(mut asked: MessageReader<CaptureWindow>, mut countdown: Local<u32>, mut commands: Commands) {
    *countdown = if asked.read().count() > 0 { FRAMES_BEFORE } else { countdown.saturating_sub(1) };
    if *countdown == 1 {
        commands.write_message(ReadPixels);
    }
    if *countdown > 0 {
        commands.write_message(RequestRedraw);
    }
}

fn encode(read: On<PixelsRead>, mut commands: Commands) {
    let mut png = std::io::Cursor::new(Vec::new());
    match read.0.as_ref().and_then(|pixels| pixels.to_rgb8().write_to(&mut png, image::ImageFormat::Png).ok()) {
        Some(()) => _ = commands.write_message(WindowCaptured(png.into_inner())),
        None => _ = commands.write_message(Notice::Trouble("No picture was made: the window cannot be read.".into())),
    }
    commands.write_message(RequestRedraw);
}
