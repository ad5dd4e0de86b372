//! Zoom and pan, and the keys and buttons for them.

use bevy_egui::egui::{Align, Key, Layout, Pos2, Rect, Ui, Vec2, vec2};

use super::lens::Lens;
use crate::{
    game::widgets::{
        self,
        action::{Action, Binding},
        icon, room, theme,
    },
    maze::{Heading, Pos, Size},
    picture::Art,
};

/// The largest that zooming makes a cell, in points.
const LARGEST_CELL: f32 = 110.0;

/// What part of a maze is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Viewpoint {
    /// 1 shows the whole maze.
    zoom: f32,
    /// The middle of the view, as a share of the maze's width and height.
    centre: Vec2,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Vec2::splat(0.5) }
    }
}

impl Viewpoint {
    /// The view of a maze of `size` in `viewport`.
    pub fn lens(&self, ui: &Ui, viewport: Rect, size: Size) -> Lens {
        let (cells, density) = (vec2(size.cols() as f32, size.rows() as f32), ui.pixels_per_point());
        let room = (viewport.size() - Vec2::splat(2.0 * Lens::BORDER)).max(Vec2::splat(8.0));
        let fit = (room / cells).min_elem().min(LARGEST_CELL);
        let pixels = (fit * self.zoom).min(LARGEST_CELL) * density;
        // Whole pixels keep the tiles crisp; below this, rounding down would waste too much room.
        let scale = if pixels >= 7.0 { pixels.floor() } else { pixels } / density;
        let slack = ((cells * scale - room) / 2.0).max(Vec2::ZERO);
        let shift = ((self.centre - Vec2::splat(0.5)) * cells * scale).clamp(-slack, slack);
        let origin = ((viewport.center() - cells * scale / 2.0 - shift) * density).round() / density;
        Lens { viewport, size, origin, scale, fit, density }
    }

    /// Moves the maze by `delta` on the screen.
    pub fn pan(&mut self, lens: &Lens, delta: Vec2) {
        self.centre = (lens.viewport.center() - delta - lens.origin) / lens.maze_rect().size();
    }

    /// Zooms by `factor`, keeping what is at `anchor` in its place.
    pub fn zoom_at(&mut self, ui: &Ui, lens: &Lens, anchor: Pos2, factor: f32) {
        let share = (anchor - lens.origin) / lens.maze_rect().size();
        self.zoom = (self.zoom * factor).clamp(1.0, LARGEST_CELL / lens.fit);
        let extent = self.lens(ui, lens.viewport, lens.size).maze_rect().size();
        self.centre = share + (lens.viewport.center() - anchor) / extent;
    }
}

/// What a [`Board`](super::Board) remembers between frames. A new one shows the whole maze.
#[derive(Default)]
pub struct Camera {
    pub(super) viewpoint: Viewpoint,
    /// What buttons have asked for since the board was last shown.
    pub(super) zooms: Vec<Zoom>,
    /// The cell that was last brought into view.
    pub(super) followed: Option<Pos>,
    pub(super) has_been_shown: bool,
}

impl Camera {
    /// A button that does what the key of `zoom` does.
    pub fn zoom_button(&mut self, ui: &mut Ui, zoom: Zoom, side: f32) {
        let art = match zoom {
            Zoom::In => Art(include_str!("../../../../assets/icons/zoom-in.svg")),
            Zoom::Out => Art(include_str!("../../../../assets/icons/zoom-out.svg")),
            Zoom::Fit => icon::FIT,
        };
        widgets::act(widgets::icon_button(ui, art, side, false), zoom, &mut self.zooms);
        if !self.zooms.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    /// A button in the board's corner that shows the whole maze again, while only part of it is in view.
    pub fn fit_button(&mut self, ui: &mut Ui, lens: &Lens) {
        if !lens.shows_all() {
            let side = room::target(28.0);
            let corner = Rect::from_min_size(lens.viewport.right_top() + vec2(-6.0 - side, 6.0), Vec2::splat(side));
            ui.painter().rect_filled(corner, 6, theme::colours().card);
            self.zoom_button(&mut widgets::within(ui, "fit", corner, Layout::top_down(Align::Min)), Zoom::Fit, 28.0);
        }
    }
}

/// The keys that zoom every board.
#[derive(Clone, Copy, PartialEq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

impl Zoom {
    pub(super) fn factor(self) -> f32 {
        match self {
            Self::In => 1.5,
            Self::Out => 1.0 / 1.5,
            Self::Fit => 0.0,
        }
    }
}

impl Action for Zoom {
    const ALL: &'static [Self] = &[Self::In, Self::Out, Self::Fit];

    fn binding(self) -> Binding {
        match self {
            Self::In => Binding::new(Key::Plus, "Zoom in", "Larger cells"),
            Self::Out => Binding::new(Key::Minus, "Zoom out", "Smaller cells"),
            Self::Fit => Binding::new(Key::Num0, "Whole maze", "Zoom out to the whole maze"),
        }
    }
}

/// The keys that pan a board.
#[derive(Clone, Copy, PartialEq)]
pub struct Pan(pub Heading);

impl Action for Pan {
    const ALL: &'static [Self] =
        &[Self(Heading::North), Self(Heading::West), Self(Heading::South), Self(Heading::East)];

    fn binding(self) -> Binding {
        match self.0 {
            Heading::North => Binding::new(Key::W, "Look up", "Move the view up"),
            Heading::South => Binding::new(Key::S, "Look down", "Move the view down"),
            Heading::West => Binding::new(Key::A, "Look left", "Move the view left"),
            _ => Binding::new(Key::D, "Look right", "Move the view right"),
        }
    }
}
