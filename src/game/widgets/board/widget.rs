//! The board as a control: what the pointer, the fingers and the keys do to it.

use bevy_egui::egui::{PointerButton, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use super::{
    camera::{Camera, Pan, Zoom},
    cursor,
    lens::Lens,
};
use crate::{
    game::widgets::{action::Action, focus},
    maze::{Pos, Size},
};

/// One maze's place on the screen. It draws nothing: paint through the [`Lens`] that [`Board::show`] gives.
pub struct Board<'a> {
    /// Its name for screen readers and tests. Boards on one screen need different ones.
    pub label: &'a str,
    pub viewport: Rect,
    pub size: Size,
    /// Whether the left and right buttons draw on it, so that only the middle one pans.
    pub is_drawn_on: bool,
    /// Whether the keys of [`Pan`] work. Those of [`Zoom`] always do.
    pub has_pan_keys: bool,
    /// Whether the screen has its own use for the arrows. If not, they point at a cell while it has the focus.
    pub has_own_keys: bool,
    /// A cell that is brought into view whenever it changes. The keys zoom around it.
    pub follows: Option<Pos>,
    /// If its cells would be smaller than this many points, it opens zoomed in.
    pub smallest_cell: f32,
}

/// What happened on a [`Board`] in this frame.
pub struct BoardResponse {
    pub response: Response,
    pub lens: Lens,
    /// The cell under the pointer, unless it is panning.
    pub pointed: Option<Pos>,
    pub clicked: Option<Pos>,
    /// Whether two fingers are on it.
    pub is_pinched: bool,
}

impl<'a> Board<'a> {
    pub fn new(label: &'a str, viewport: Rect, size: Size) -> Self {
        Self {
            label,
            viewport,
            size,
            is_drawn_on: false,
            has_pan_keys: false,
            has_own_keys: false,
            follows: None,
            smallest_cell: 0.0,
        }
    }

    /// Moves `camera` as the user asks. Boards that share a camera move together.
    pub fn show(&self, ui: &Ui, camera: &mut Camera) -> BoardResponse {
        let response = ui.interact(self.viewport, ui.id().with(self.label), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, self.label));
        let before = camera.viewpoint;
        let keyed = match self.has_own_keys {
            true => {
                focus::leave_keys_to_screen(&response);
                None
            }
            false => cursor::cell(&response, &self.lens(ui, camera)),
        };
        self.handle_keys(ui, camera, keyed.or(self.follows));

        let fingers = ui.input(|input| input.multi_touch()).filter(|fingers| self.viewport.contains(fingers.start_pos));
        let is_panning = response.dragged_by(PointerButton::Middle) || (response.dragged() && !self.is_drawn_on);
        if let Some(by) = fingers.map(|fingers| fingers.translation_delta).or(is_panning.then(|| response.drag_delta()))
        {
            camera.viewpoint.pan(&self.lens(ui, camera), by);
        }
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 240.0).exp());
        if let Some(anchor) =
            fingers.map(|fingers| fingers.center_pos).or(response.hover_pos()).filter(|_| factor != 1.0)
        {
            camera.viewpoint.zoom_at(ui, &self.lens(ui, camera), anchor, factor);
            // The wheel must not also scroll the page.
            ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
        }
        if camera.viewpoint != before || response.clicked() {
            ui.ctx().request_repaint();
        }

        let lens = self.lens(ui, camera);
        #[cfg(test)]
        ui.data_mut(|data| data.insert_temp(bevy_egui::egui::Id::new(self.label), lens));
        let pointed = response.hover_pos().filter(|_| !is_panning).and_then(|at| lens.cell_at(at));
        let chosen = keyed.filter(|&pos| cursor::show(&response, &lens, pos));
        let (clicked, pointed) = (clicked(ui, &response, &lens).or(chosen), keyed.or(pointed));
        BoardResponse { clicked, response, lens, pointed, is_pinched: fingers.is_some() }
    }

    /// How the maze lies on the screen through `camera`.
    pub fn lens(&self, ui: &Ui, camera: &Camera) -> Lens {
        camera.viewpoint.lens(ui, self.viewport, self.size)
    }

    fn handle_keys(&self, ui: &Ui, camera: &mut Camera, follows: Option<Pos>) {
        let follows = follows.filter(|&pos| self.size.contains(pos));
        let is_first = !std::mem::replace(&mut camera.has_been_shown, true);
        let opening =
            Some(self.smallest_cell / self.lens(ui, camera).scale()).filter(|&factor| is_first && factor > 1.0);
        let zooms = std::mem::take(&mut camera.zooms).into_iter().chain(Zoom::pressed(ui.ctx()));
        for factor in zooms.map(Zoom::factor).chain(opening) {
            let lens = self.lens(ui, camera);
            let anchor = follows.map_or(self.viewport.center(), |pos| lens.place(pos.into()));
            camera.viewpoint.zoom_at(ui, &lens, anchor, factor);
            camera.followed = None;
        }
        for Pan(to) in if self.has_pan_keys { Pan::pressed(ui.ctx()) } else { Vec::new() } {
            let (down, right) = to.delta();
            camera.viewpoint.pan(&self.lens(ui, camera), Vec2::new(right as f32, down as f32) * -60.0);
        }
        // While the cell stays the same, the user may pan away from it.
        if let Some(pos) = follows.filter(|&pos| camera.followed.replace(pos) != Some(pos)) {
            let (lens, middle) = (self.lens(ui, camera), self.viewport.shrink2(self.viewport.size() * 0.3));
            let at = lens.place(pos.into());
            camera.viewpoint.pan(&lens, at.max(middle.min).min(middle.max) - at);
        }
    }
}

/// A hurried click slips a little. It still counts if it ends on the cell that it began on, and cannot have panned.
fn clicked(ui: &Ui, response: &Response, lens: &Lens) -> Option<Pos> {
    // egui has forgotten where the press was by the time of the release.
    let held = ui.input(|input| input.pointer.press_origin()).and_then(|at| lens.cell_at(at));
    let began = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), held));
    let ended = response.interact_pointer_pos().and_then(|at| lens.cell_at(at));
    let (is_pinched, is_pressed) = ui.input(|input| (input.multi_touch().is_some(), input.pointer.any_pressed()));
    // The first finger of a pinch may hardly move.
    let was_pinched = ui.data_mut(|data| {
        let was_pinched: &mut bool = data.get_temp_mut_or_default(response.id);
        *was_pinched = is_pinched || (*was_pinched && !is_pressed);
        *was_pinched
    });
    let has_slipped = response.drag_stopped() && began == ended && lens.shows_all();
    ended.filter(|_| (response.clicked() || has_slipped) && !was_pinched)
}
