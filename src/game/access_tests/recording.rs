//! What the last frame painted and what it told a screen reader.

use std::collections::HashMap;

use bevy_egui::egui::{
    Color32, ColorImage, Context, FullOutput, ImageData, Mesh, Plugin, Pos2, Rect, Shape, TextureId, WidgetRect,
    accesskit::{Node, NodeId},
    epaint::{ClippedShape, Tessellator, Vertex},
};

use crate::game::{harness::Harness, shell::Workspace};

#[derive(Clone, Default)]
pub struct Recording {
    /// Most tests have no use for the copies.
    pub is_on: bool,
    /// From the bottom up.
    pub shapes: Vec<ClippedShape>,
    pub nodes: HashMap<NodeId, Node>,
    pub widgets: Vec<WidgetRect>,
    textures: HashMap<TextureId, std::sync::Arc<ColorImage>>,
}

impl Plugin for Recording {
    fn debug_name(&self) -> &'static str {
        "recording"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        if self.is_on {
            self.shapes.clear();
            output.shapes.iter().for_each(|clipped| self.add(&clipped.shape, clipped.clip_rect));
            self.nodes =
                output.platform_output.accesskit_update.iter().flat_map(|update| update.nodes.clone()).collect();
            self.widgets = ctx.viewport(|it| it.prev_pass.widgets.layers().flat_map(|(_, all)| all).copied().collect());
        }
        // The default texture holds the letters.
        for (&id, deltas) in output.textures_delta.set.iter().filter(|(id, _)| **id != TextureId::default()) {
            for delta in deltas {
                let ImageData::Color(patch) = &delta.image;
                let Some([left, top]) = delta.pos else {
                    self.textures.insert(id, patch.clone());
                    continue;
                };
                let image = std::sync::Arc::make_mut(self.textures.get_mut(&id).unwrap());
                for (row, pixels) in patch.pixels.chunks(patch.width()).enumerate() {
                    let first = (top + row) * image.width() + left;
                    image.pixels[first..first + pixels.len()].copy_from_slice(pixels);
                }
            }
        }
    }
}

impl Recording {
    pub fn of(game: &Harness) -> Self {
        game.ctx().plugin::<Self>().lock().clone()
    }

    fn add(&mut self, shape: &Shape, clip_rect: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.add(shape, clip_rect)),
            _ => self.shapes.push(ClippedShape { shape: shape.clone(), clip_rect }),
        }
    }

    pub fn node(&self, widget: &WidgetRect) -> Option<&Node> {
        self.nodes.get(&widget.id.accesskit_id())
    }

    /// The colour at each of `points` when the first `count` shapes are painted on `backdrop`, without their text.
    pub fn colours(&self, points: &[Pos2], count: usize, backdrop: Color32) -> Vec<Color32> {
        let (area, mut colours) = (Rect::from_points(points), vec![backdrop; points.len()]);
        // As on a dense screen, where a thin line has its full colour.
        let mut tessellator = Tessellator::new(4.0, Default::default(), [1, 1], Vec::new());
        for ClippedShape { shape, clip_rect } in &self.shapes[..count] {
            if matches!(shape, Shape::Text(_)) || !shape.visual_bounding_rect().intersect(*clip_rect).intersects(area) {
                continue;
            }
            let mut mesh = Mesh::default();
            tessellator.tessellate_shape(shape.clone(), &mut mesh);
            let triangles = mesh.triangles().map(|corners| corners.map(|index| mesh.vertices[index as usize]));
            let near: Vec<_> =
                triangles.filter(|it| Rect::from_points(&it.map(|it| it.pos)).intersects(area)).collect();
            for (&point, colour) in points.iter().zip(&mut colours).filter(|(point, _)| clip_rect.contains(**point)) {
                let paint = near.iter().find_map(|corners| self.paint_at(point, corners, mesh.texture_id));
                *colour = colour.blend(paint.unwrap_or(Color32::TRANSPARENT));
            }
        }
        colours
    }

    fn paint_at(&self, point: Pos2, corners: &[Vertex; 3], texture: TextureId) -> Option<Color32> {
        let facing = |at: usize| (corners[(at + 1) % 3].pos - point).rot90().dot(corners[(at + 2) % 3].pos - point);
        let areas = [0, 1, 2].map(facing);
        let weights = Some(areas.map(|area| area / areas.iter().sum::<f32>()));
        let weights = weights.filter(|weights| weights.iter().all(|&weight| (0.0..=1.0).contains(&weight)))?;
        let mean = |part: &dyn Fn(&Vertex) -> f32| (0..3).map(|at| weights[at] * part(&corners[at])).sum::<f32>();
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|part| mean(&|it| it.color[part].into()).round() as u8);
        let texel = self.textures.get(&texture).map_or(Color32::WHITE, |image| {
            let along = |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
            image[(along(mean(&|it| it.uv.x), image.width()), along(mean(&|it| it.uv.y), image.height()))]
        });
        Some(Color32::from_rgba_premultiplied(red, green, blue, alpha) * texel)
    }
}

impl Harness {
    pub(super) fn has(&self, label: &str) -> bool {
        let is_named = Recording::of(self).nodes.values().any(|node| node.label() == Some(label));
        is_named || self.texts.iter().any(|drawn| drawn.text == label)
    }

    pub(super) fn ctx(&self) -> Context {
        self.resource::<Workspace>().ctx().clone()
    }
}
