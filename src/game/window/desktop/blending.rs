//! Blends colours in gamma space, as egui expects.
//!
//! bevy_egui blends in linear light, but egui has multiplied its colours by their opacity in gamma space. Over anything
//! light, whatever is translucent then turns grey: disabled controls, the bands of a chart, and the edge of each shape.

use bevy::{
    camera::CompositingSpace,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, SpecializedRenderPipelines, TextureFormat},
    },
    shader::Shader,
};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey, systems::EguiPipelines};

/// For the camera. Its texture then holds gamma values, and Bevy converts them on their way to the screen.
pub(super) const SPACE: CompositingSpace = CompositingSpace::Srgb;

pub(super) fn plugin(app: &mut App) {
    const TO_LINEAR: &str = "linear_from_gamma_rgb(color_gamma.rgb)";
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let mut shader = shaders.get_mut(&EGUI_SHADER_HANDLE).expect("bevy_egui has loaded its shader");
    assert!(shader.source.as_str().contains(TO_LINEAR), "bevy_egui's shader has changed");
    *shader = Shader::from_wgsl(shader.source.as_str().replace(TO_LINEAR, "color_gamma.rgb"), shader.path.clone());
    drop(shader);
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(Render, draw_in_gamma.in_set(RenderSystems::Prepare));
    }
}

/// bevy_egui takes no notice of the camera's format.
fn draw_in_gamma(
    (mut chosen, mut pipelines): (ResMut<EguiPipelines>, ResMut<SpecializedRenderPipelines<EguiPipeline>>),
    (cache, egui): (Res<PipelineCache>, Res<EguiPipeline>),
) {
    let gamma = pipelines.specialize(&cache, &egui, EguiPipelineKey { target_format: TextureFormat::Rgba8Unorm });
    chosen.0.values_mut().for_each(|pipeline| *pipeline = gamma);
}
