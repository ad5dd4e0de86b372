//! Paints egui's triangles with WebGL. All that we draw is egui's, and Bevy's renderer would double the download.

use std::sync::Arc;

use bevy::{camera::RenderTargetInfo, prelude::*};
use bevy_egui::{EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, EguiRenderOutput};
use egui_glow::{Painter, glow};

use crate::{
    game::{
        widgets::theme,
        window::capture::{PixelsRead, ReadPixels},
    },
    platform::browser,
};

pub(super) fn plugin(app: &mut App) {
    #[expect(clippy::arc_with_non_send_sync, reason = "the painter asks for an Arc, and a page has one thread")]
    let graphics = Arc::new(glow::Context::from_webgl2_context(browser::graphics()));
    let painter = Painter::new(graphics, "", None, false).expect("the page has checked that WebGL 2 works");
    // bevy_egui takes its size from a camera.
    app.world_mut().spawn(Camera::default());
    app.insert_non_send(painter)
        .add_systems(PreUpdate, follow_window.before(EguiPreUpdateSet::InitContexts))
        .add_systems(PostUpdate, paint.in_set(EguiPostUpdateSet::PostProcessOutput));
}

fn follow_window(window: Single<&Window>, painter: NonSend<Painter>, camera: Single<(&mut Camera, &mut EguiInput)>) {
    let (mut camera, mut input) = camera.into_inner();
    camera.computed.target_info =
        Some(RenderTargetInfo { physical_size: window.physical_size(), scale_factor: window.scale_factor() });
    input.max_texture_side = Some(painter.max_texture_side());
}

fn paint(
    (window, egui): (Single<&Window>, Single<(&mut EguiRenderOutput, &EguiOutput)>),
    mut painter: NonSendMut<Painter>,
    mut asked: MessageReader<ReadPixels>,
    mut commands: Commands,
) {
    let size @ [width, height] = window.physical_size().max(UVec2::ONE).to_array();
    let (mut frame, output) = egui.into_inner();
    let EguiRenderOutput { paint_jobs, textures_delta } = &mut *frame;
    browser::resize(width, height);
    painter.clear(size, theme::colours().backdrop.to_normalized_gamma_f32());
    painter.paint_and_update_textures(size, output.pixels_per_point, paint_jobs, textures_delta);
    if asked.read().count() > 0 {
        let pixels = painter.read_screen_rgba(size).as_raw().to_vec();
        commands.trigger(PixelsRead(image::RgbaImage::from_raw(width, height, pixels).map(Into::into)));
    }
}
