//! The whole game with no window, driven by the labels on the screen as a person would drive it.

mod fit;
mod touch;

use std::{collections::HashMap, path::Path, time::Duration};

use bevy::{
    ecs::system::RunSystemOnce, input::InputPlugin, prelude::*, time::TimeUpdateStrategy, window::RequestRedraw,
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, accesskit::Role},
};

use super::{
    Launch, Mode, app,
    saved::Storage,
    shell::{CopyText, Screen, Unfinished, Workspace},
    sim::{FrameBudget, Notice, Race, SimCommand},
    widgets::board::Lens,
};
use crate::{maze::Pos, platform::Store};

/// The smallest phone, and a usual one upright and sideways.
pub const PHONES: [[u32; 2]; 3] = [[360, 640], [390, 720], [844, 390]];

/// A piece of text that was drawn, and the part of the window that it was clipped to.
#[derive(Clone, Debug)]
pub struct DrawnText {
    pub text: String,
    pub rect: Rect,
    pub clip: Rect,
    pub is_elided: bool,
    /// Its smallest font.
    pub size: f32,
    /// How many dialogs, menus and tooltips had been drawn before it.
    pub layer: usize,
}

/// Something that egui has laid out.
struct Control {
    name: String,
    role: Role,
    rect: Rect,
    /// The part of it that is not clipped.
    seen: Rect,
    sense: egui::Sense,
    layer: egui::LayerId,
    /// Whether no dialog shuts it off.
    is_reachable: bool,
}

/// One running game.
pub struct Harness {
    pub app: App,
    /// The game time between two frames.
    pub frame_time: Duration,
    /// The text of the last frame.
    pub texts: Vec<DrawnText>,
    /// Every notice so far.
    pub notices: Vec<Notice>,
    /// The last text that was put on the clipboard.
    pub copied: String,
    ctx: egui::Context,
    controls: Vec<Control>,
    window: egui::Vec2,
    density: f32,
    elapsed: Duration,
    is_moving: bool,
    is_working: bool,
}

#[derive(Resource, Default)]
struct Heard {
    notices: Vec<Notice>,
    copied: Option<String>,
    wants_frame: bool,
}

fn listen(
    (mut notices, mut copies): (MessageReader<Notice>, MessageReader<CopyText>),
    (mut redraws, mut commands): (MessageReader<RequestRedraw>, MessageReader<SimCommand>),
    mut heard: ResMut<Heard>,
) {
    heard.notices.extend(notices.read().cloned());
    heard.copied = copies.read().last().map(|copy| copy.text.clone());
    heard.wants_frame = redraws.read().count() + commands.read().count() > 0;
}

impl Harness {
    /// The game as `legwork play --mode` opens it, with nothing stored.
    pub fn on(mode: Mode) -> Self {
        Self::new(Launch { mode, ..default() }, None)
    }

    /// The game in a window of this size with a mouse, at so many pixels a point.
    pub fn sized(launch: Launch, window: [u32; 2], density: u8) -> Self {
        let mut game = Self::new(launch, None);
        game.resize(window, density);
        game
    }

    /// The game on a touch screen.
    pub fn touching(launch: Launch, window: [u32; 2], density: u8) -> Self {
        Self::sized(Launch { has_coarse_pointer: true, ..launch }, window, density)
    }

    /// Changes the window, as turning a phone does.
    pub fn resize(&mut self, [width, height]: [u32; 2], density: u8) {
        (self.window, self.density) = (egui::vec2(width as f32, height as f32), density.into());
        // egui lets lists be dragged once it has heard of a touch screen.
        self.frame(vec![touch::touch(9, egui::TouchPhase::Cancel, Pos2::ZERO)]);
        self.input(Vec::new());
    }

    /// The game with its saved data in `folder`. Two of these are two windows, or a run and a restart.
    pub fn new(launch: Launch, folder: Option<&Path>) -> Self {
        let (mut app, ctx) = (App::new(), egui::Context::default());
        ctx.enable_accesskit();
        ctx.add_plugin(super::access_tests::Recording::default());
        let folder = folder.filter(|_| launch.keeps_data());
        app.insert_resource(launch)
            .insert_resource(Storage(folder.map(Store::in_folder)))
            .add_message::<RequestRedraw>()
            .add_plugins((MinimalPlugins, InputPlugin, app::plugin))
            .init_resource::<Heard>();
        app.world_mut().resource_mut::<FrameBudget>().allowance = Duration::MAX;
        app.add_systems(Last, listen);
        let (texts, notices, copied, controls, elapsed, is_moving, is_working) = default();
        let (frame_time, window, density) = (Duration::from_millis(50), egui::vec2(1280.0, 720.0), 1.0);
        let mut harness = Self {
            app,
            frame_time,
            texts,
            notices,
            copied,
            ctx,
            controls,
            window,
            density,
            elapsed,
            is_moving,
            is_working,
        };
        harness.input(Vec::new());
        harness
    }

    /// Runs one frame with `events`.
    pub fn frame(&mut self, events: Vec<Event>) {
        self.elapsed += self.frame_time;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(self.frame_time)).update();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window / self.ctx.zoom_factor()));
        let mut input = RawInput { events, screen_rect, time: Some(self.elapsed.as_secs_f64()), ..default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.density);
        // As on a real graphics card. egui assumes less than a dense screen needs.
        input.max_texture_side = Some(8192);
        let world = self.app.world_mut();
        let mut output = self.ctx.run_ui(input, |ui| {
            world.resource_mut::<Workspace>().attach(ui.ctx(), self.window);
            world.run_schedule(EguiPrimaryContextPass);
        });
        output.textures_delta.clear();

        self.texts.clear();
        let mut layer = 0;
        output.shapes.iter().for_each(|it| collect_texts(&it.shape, it.clip_rect, &mut layer, &mut self.texts));
        let nodes = output.platform_output.accesskit_update.into_iter().flat_map(|update| update.nodes);
        self.controls = controls_of(&self.ctx, &nodes.collect());

        let heard = std::mem::take(&mut *world.resource_mut::<Heard>());
        self.notices.extend(heard.notices);
        self.copied = heard.copied.unwrap_or(std::mem::take(&mut self.copied));
        let is_unfinished = std::mem::take(&mut world.resource_mut::<Unfinished>().0);
        self.is_working = is_unfinished || self.read(|race| race.is_busy() || race.forecast.is_working());
        self.is_moving = heard.wants_frame || self.ctx.has_requested_repaint() || self.read(|race| race.is_running());
    }

    /// Runs a frame with `events`, and more until no screen has work in hand. A race that is running goes on running.
    pub fn input(&mut self, events: Vec<Event>) {
        self.frame(events);
        self.run_while(|harness| harness.is_working);
    }

    /// Runs frames until nothing moves.
    pub fn run_to_rest(&mut self) {
        self.run_while(|harness| harness.is_working || harness.is_moving);
    }

    /// Runs until `is_busy` has been false for a few frames, since a message takes a frame to arrive.
    fn run_while(&mut self, is_busy: fn(&Self) -> bool) {
        let mut quiet = 0;
        for _ in 0..200_000 {
            self.frame(Vec::new());
            quiet = if is_busy(self) { 0 } else { quiet + 1 };
            if quiet == 3 {
                return;
            }
            if self.is_working {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        panic!("the screen never comes to rest: {:?}", self.ctx.repaint_causes());
    }

    /// Where the control or text with exactly this label is; the first from the top left if there are several.
    #[track_caller]
    pub fn find(&self, label: &str) -> Rect {
        let first = |rects: Vec<Rect>| rects.into_iter().min_by_key(|rect| (rect.top() as i32, rect.left() as i32));
        let controls = |is_reachable| {
            let named = self.controls.iter().filter(|it| it.name == label && it.is_reachable == is_reachable);
            first(named.map(|control| control.rect).collect())
        };
        let text = || first(self.texts.iter().filter(|drawn| drawn.text == label).map(|drawn| drawn.rect).collect());
        let Some(rect) = controls(true).or_else(|| controls(false)).or_else(text) else {
            panic!("nothing is labelled {label:?} in:\n{}", self.text())
        };
        rect
    }

    /// Where the middle of a cell is on the board with this label.
    pub fn cell(&self, board: &str, pos: Pos) -> Pos2 {
        let lens = self.ctx.data(|data| data.get_temp::<Lens>(egui::Id::new(board)));
        lens.unwrap_or_else(|| panic!("no board is labelled {board:?}")).place(pos.into())
    }

    /// Clicks what has this label.
    pub fn click(&mut self, label: &str) {
        self.click_at(self.find(label).center());
    }

    /// Clicks a place on the screen.
    pub fn click_at(&mut self, pos: Pos2) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: default() };
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![button(true)]);
        self.input(vec![button(false)]);
    }

    /// Presses keys in turn, by egui's names for them: "E 3 Left Ctrl+Shift+S".
    pub fn press(&mut self, keys: &str) {
        keys.split_whitespace().for_each(|chord| self.input(key_events(chord)));
    }

    /// Pastes `text`.
    pub fn paste(&mut self, text: &str) {
        self.input(vec![Event::Paste(text.into())]);
    }

    /// Sends the simulation a command, as a screen would.
    pub fn send(&mut self, command: SimCommand) {
        self.app.world_mut().write_message(command);
        self.input(Vec::new());
    }

    /// All the text on the screen, a line for each piece.
    pub fn text(&self) -> String {
        self.texts.iter().map(|drawn| drawn.text.clone() + "\n").collect()
    }

    /// Checks that `words` are on the screen.
    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.text().contains(words), "{words:?} is not in:\n{}", self.text());
    }

    /// Checks that no text is cut off at the side or lies over other text.
    #[track_caller]
    pub fn assert_text_is_whole(&self) {
        let seen: Vec<_> = self
            .texts
            .iter()
            .filter(|drawn| !drawn.text.is_empty() && drawn.rect.intersect(drawn.clip).is_positive())
            .collect();
        for (number, DrawnText { text, rect, clip, .. }) in seen.iter().copied().enumerate() {
            // Rows of a list that scrolls are cut at its top and foot.
            assert!(
                clip.expand(1.0).x_range().contains(rect.left()) && clip.expand(1.0).x_range().contains(rect.right()),
                "{text:?} is cut"
            );
            let under = seen[..number].iter().find(|other| {
                other.rect.intersect(other.clip).shrink(1.0).intersects(rect.intersect(*clip).shrink(1.0))
            });
            assert!(under.is_none(), "{text:?} lies over {under:?}");
        }
    }

    /// Clicks the field that shows `shown`, types `text` in its place and presses Enter.
    pub fn type_over(&mut self, shown: &str, text: &str) {
        self.click(shown);
        self.press("Ctrl+A");
        self.input(vec![Event::Text(text.into())]);
        self.press("Enter");
    }

    /// The open screen.
    pub fn screen(&self) -> Screen {
        **self.resource::<State<Screen>>()
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    /// Looks at the race.
    pub fn read<T: 'static>(&mut self, look: impl Fn(&Race) -> T + Send + Sync + 'static) -> T {
        self.app.world_mut().run_system_once(move |race: Race| look(&race)).unwrap()
    }
}

/// The press and release of a key such as "Ctrl+S".
pub fn key_events(chord: &str) -> Vec<Event> {
    let (held, name) = chord.rsplit_once('+').unwrap_or(("", chord));
    let (command, shift) = (held.contains("Ctrl"), held.contains("Shift"));
    let modifiers = Modifiers { command, ctrl: command, shift, ..default() };
    let key = Key::from_name(name).unwrap_or_else(|| panic!("no key is called {name}"));
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn controls_of(ctx: &egui::Context, nodes: &HashMap<egui::accesskit::NodeId, egui::accesskit::Node>) -> Vec<Control> {
    let widgets: Vec<egui::WidgetRect> =
        ctx.viewport(|state| state.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets.to_vec()).collect());
    let control = |widget: egui::WidgetRect| {
        let node = nodes.get(&widget.id.accesskit_id());
        Control {
            name: node.and_then(|node| node.label()).unwrap_or_default().into(),
            role: node.map_or(Role::Unknown, |node| node.role()),
            rect: widget.rect,
            seen: widget.interact_rect,
            sense: widget.sense,
            layer: widget.layer_id,
            is_reachable: ctx.memory(|memory| memory.allows_interaction(widget.layer_id)),
        }
    };
    widgets.into_iter().map(control).collect()
}

fn collect_texts(shape: &Shape, clip: Rect, layer: &mut usize, texts: &mut Vec<DrawnText>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_texts(shape, clip, layer, texts)),
        // Only what floats has a shadow.
        Shape::Rect(shadow) if shadow.blur_width > 0.0 => *layer += 1,
        Shape::Text(text) => {
            let size = text.galley.job.sections.iter().map(|part| part.format.font_id.size).fold(f32::MAX, f32::min);
            let rect = text.visual_bounding_rect();
            texts.push(DrawnText {
                text: text.galley.text().into(),
                rect,
                clip,
                is_elided: text.galley.elided,
                size,
                layer: *layer,
            })
        }
        _ => {}
    }
}

#[test]
fn every_tab_opens_its_screen() {
    let mut game = Harness::on(Mode::Edit);
    for screen in [Screen::Mouse, Screen::Play, Screen::Race, Screen::Edit] {
        game.click(&format!("{screen:?}"));
        assert_eq!(game.screen(), screen);
    }
}
