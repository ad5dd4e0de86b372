//! How the window is shared between the top bar and the open screen.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Context, Event, LayerId, Layout, RawInput, Rect, Ui, UiBuilder, vec2},
};

use crate::game::{
    Launch,
    widgets::{
        room::{self, Form, Room},
        theme,
    },
};

pub(super) fn plugin(app: &mut App) {
    let sets = (UiSet::Looks, UiSet::Shell, UiSet::Screen, UiSet::Overlay, UiSet::Notices, UiSet::Spare).chain();
    let launch = app.world().resource::<Launch>();
    let workspace = Workspace { is_touch: launch.has_coarse_pointer, is_embedded: launch.is_embedded(), ..default() };
    app.insert_resource(workspace)
        .init_resource::<Unfinished>()
        .configure_sets(EguiPrimaryContextPass, sets.run_if(|workspace: Res<Workspace>| workspace.is_ready()))
        .add_systems(EguiPrimaryContextPass, make_way_for_strips.after(UiSet::Spare));
}

/// The least room, in points, in which panels stand side by side.
const WIDE_ROOM: egui::Vec2 = vec2(1060.0, 560.0);
/// With much more room than this, the interface grows.
const USUAL_ROOM: egui::Vec2 = vec2(1140.0, 690.0);
/// In a lecture the same display has fewer points, so everything is larger.
const PRESENT_ROOM: egui::Vec2 = vec2(800.0, 450.0);
/// The short and the long side of the least room that every screen fits in. Larger text never leaves less.
const LEAST_SIDES: egui::Vec2 = vec2(360.0, 640.0);
/// In less room than this, some parts of a screen would have a negative size.
const TINY_ROOM: egui::Vec2 = vec2(280.0, 240.0);

/// The layers of a frame's interface, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSet {
    Looks,
    Shell,
    Screen,
    Overlay,
    Notices,
    /// For what may use the part of the top bar that nothing else needs.
    Spare,
}

/// Set in any frame in which a screen is still working on what it shows. A screenshot waits for it.
#[derive(Resource, Default)]
pub struct Unfinished(pub bool);

/// The parts of the window.
#[derive(Resource, Default)]
pub struct Workspace {
    /// `None` until the fonts are ready; nothing is drawn before that.
    ctx: Option<Context>,
    themed_in_pass: Option<u64>,
    /// Whether the Race screen has the whole display, for a lecture.
    pub is_presenting: bool,
    /// Whether the race is a part of someone's page.
    pub is_embedded: bool,
    /// The part of the top bar that is still empty in this frame.
    pub free_bar: Option<Rect>,
    /// The height that [strips](Self::take_strip) took in the last frame, and have taken so far in this one.
    strips: (f32, f32),
    /// The user's text size; 1 is the usual.
    pub(super) text_scale: Option<f32>,
    /// The size of the window in the last frame.
    size: egui::Vec2,
    is_touch: bool,
    /// Whether the press that is under way, or has just ended, is a finger's.
    press_is_touch: Option<bool>,
}

impl Workspace {
    /// Readies egui for a frame in a window of `size`.
    pub fn attach(&mut self, ctx: &Context, size: egui::Vec2) {
        // egui hears of a new size a frame late, and a still window would draw no more.
        if std::mem::replace(&mut self.size, size) != size {
            ctx.request_repaint();
        }
        self.follow_the_hand(ctx);
        ctx.set_zoom_factor(self.zoom_for(size));
        self.room_of(ctx.viewport_rect().size()).choose();
        theme::set_sizes(ctx);
        let themed = *self.themed_in_pass.get_or_insert_with(|| {
            theme::apply(ctx);
            ctx.add_plugin(LeastRoom);
            ctx.request_repaint();
            ctx.cumulative_pass_nr()
        });
        self.ctx = (themed != ctx.cumulative_pass_nr()).then(|| ctx.clone());
    }

    /// The layout changes only once a press is over, so that nothing moves from under it.
    fn follow_the_hand(&mut self, ctx: &Context) {
        let (is_pressed, is_busy, has_touch) = ctx.input(|input| {
            let has_touch = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            let is_busy = input.pointer.any_down() || input.pointer.any_released();
            (input.pointer.any_pressed(), is_busy, has_touch || input.any_touches())
        });
        if is_pressed {
            self.press_is_touch = Some(has_touch);
        }
        if self.press_is_touch.is_some_and(|is_touch| is_touch != self.is_touch) {
            self.is_touch ^= !is_busy;
            ctx.request_repaint();
        }
    }

    fn room_of(&self, size: egui::Vec2) -> Room {
        Room::new(size, if self.is_presenting { PRESENT_ROOM } else { WIDE_ROOM }, self.is_touch)
    }

    /// Large windows grow the interface a little. Only a wide room lets the user shrink it.
    fn zoom_for(&self, size: egui::Vec2) -> f32 {
        let in_steps = |zoom: f32| (zoom * 20.0).floor() / 20.0;
        let wanted = if self.is_presenting {
            in_steps((size / PRESENT_ROOM).min_elem())
        } else {
            let growth = ((size / USUAL_ROOM).min_elem() - 1.1).max(0.0) * 0.55;
            in_steps((1.0 + growth).min(2.5)) * self.text_scale.unwrap_or(1.0)
        };
        let zoom = wanted.min(in_steps((vec2(size.min_elem(), size.max_elem()) / LEAST_SIDES).min_elem()));
        if self.room_of(size).form == Form::Wide { zoom } else { zoom.max(1.0) }
    }

    /// Whether there is a top bar, and with it the tabs and the File menu.
    pub fn has_bar(&self) -> bool {
        !self.is_presenting && !self.is_embedded
    }

    pub(super) fn is_ready(&self) -> bool {
        self.ctx.is_some()
    }

    pub fn ctx(&self) -> &Context {
        self.ctx.as_ref().expect("nothing is drawn before the fonts are ready")
    }

    /// What can be seen.
    pub(super) fn window(&self) -> Rect {
        self.ctx().viewport_rect()
    }

    /// All of the window but the top bar and the margins.
    fn below_bar(&self) -> Rect {
        let (margin, bar) = if room::is_wide() { (theme::GAP, 44.0) } else { (6.0, 48.0) };
        self.window().shrink(margin).with_min_y(if self.has_bar() { bar } else { margin })
    }

    /// All of the window that the top bar and the strips leave.
    pub fn screen_rect(&self) -> Rect {
        let (all, strips) = (self.below_bar(), self.strips.0);
        if room::is_wide() { all.with_max_y(all.bottom() - strips) } else { all.with_min_y(all.top() + strips) }
    }

    /// The width of a strip.
    pub fn strip_width(&self) -> f32 {
        self.below_bar().width()
    }

    /// A strip across the window for this frame, which the screen makes way for. A compact room has it at the top, so
    /// that the controls at the foot stay under the thumb.
    pub fn take_strip(&mut self, height: f32) -> Rect {
        let (all, taken) = (self.below_bar(), self.strips.1);
        self.strips.1 += height + if room::is_wide() { theme::GAP } else { 4.0 };
        let top = if room::is_wide() { all.bottom() - taken - height } else { all.top() + taken };
        Rect::from_x_y_ranges(all.x_range(), top..=top + height)
    }

    /// The open screen's space.
    pub fn screen_ui(&self, name: &'static str) -> Ui {
        self.ui(name, self.screen_rect(), Layout::top_down(Align::Min))
    }

    /// The empty part of the top bar, filled from the right.
    pub fn menu_ui(&self, name: &'static str) -> Ui {
        self.ui(name, self.free_bar.unwrap_or(Rect::ZERO), Layout::right_to_left(Align::Center))
    }

    pub(super) fn bar_ui(&self) -> Ui {
        let margin = if room::is_wide() { vec2(14.0, 6.0) } else { vec2(6.0, 2.0) };
        let bar = self.window().with_max_y(self.below_bar().top()).shrink2(margin);
        self.ui("bar", bar, Layout::left_to_right(Align::Center))
    }

    pub fn ui(&self, name: &'static str, rect: Rect, layout: Layout) -> Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect).layout(layout);
        Ui::new(self.ctx().clone(), name.into(), builder)
    }
}

/// Lays out for the [`TINY_ROOM`] at least. A smaller window shows the top left of that.
struct LeastRoom;

impl egui::Plugin for LeastRoom {
    fn debug_name(&self) -> &'static str {
        "least room"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.screen_rect = input.screen_rect.map(|rect| Rect::from_min_size(rect.min, rect.size().max(TINY_ROOM)));
    }
}

fn make_way_for_strips(mut workspace: ResMut<Workspace>) {
    let (before, now) = workspace.strips;
    workspace.strips = (now, 0.0);
    if let Some(ctx) = workspace.ctx.as_ref().filter(|_| before != now) {
        ctx.request_repaint();
    }
}
