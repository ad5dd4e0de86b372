//! The top bar, the tabs, and the space that they leave for a screen.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Button, Context, Key, LayerId, Layout, Rect, Ui, UiBuilder, vec2},
};

use super::{
    AddHelp, UiSet,
    action::{Action, Binding},
    help::Help,
    theme,
    widgets::{self, icon},
};
use crate::{
    game::{Launch, Mode, sim::SimCommand, view::paint_art},
    picture::{Art, palette},
};

pub(super) fn plugin(app: &mut App) {
    let screen = match app.world().resource::<Launch>().mode {
        Mode::Race => Screen::Race,
        Mode::Edit => Screen::Edit,
        Mode::Lab => Screen::Lab,
        Mode::Mouse => Screen::Mouse,
        Mode::Fog | Mode::Architect | Mode::Predict | Mode::Sprint => Screen::Play,
    };
    app.insert_resource(screen)
        .init_resource::<Workspace>()
        .init_resource::<Unfinished>()
        .add_help::<ShellAction>("Everywhere", None)
        .configure_sets(
            EguiPrimaryContextPass,
            (UiSet::Screen, UiSet::Overlay).run_if(|workspace: Res<Workspace>| workspace.ctx.is_some()),
        )
        .add_systems(EguiPrimaryContextPass, (shell_ui, leave_screen).chain().in_set(UiSet::Shell));
}

const BAR_HEIGHT: f32 = 44.0;
/// The space, in points, that every screen fits in.
const LEAST_ROOM: egui::Vec2 = vec2(1140.0, 690.0);

/// The tab that is open. Any system may set it.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Race,
    Edit,
    Lab,
    Mouse,
    Play,
}

/// A run condition for a screen's systems.
pub fn on(screen: Screen) -> impl Fn(Res<Screen>) -> bool + Clone {
    move |open| *open == screen
}

/// Set in any frame in which a screen is still working on what it shows. A screenshot waits for it.
#[derive(Resource, Default)]
pub struct Unfinished(pub bool);

/// The parts of the window that the shell leaves to others.
#[derive(Resource, Default)]
pub struct Workspace {
    /// `None` until the fonts are ready; no screen runs before that.
    ctx: Option<Context>,
    screen: Option<Rect>,
    menus: Option<Rect>,
}

impl Workspace {
    /// A workspace of 1280 by 720 points for driving a screen with no window.
    #[cfg(test)]
    pub fn new(ctx: Context) -> Self {
        theme::apply(&ctx);
        Self { ctx: Some(ctx), screen: Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(1280.0, 720.0))), menus: None }
    }

    pub fn ctx(&self) -> &Context {
        self.ctx.as_ref().expect("screens run after the shell")
    }

    /// All of the window below the top bar.
    pub fn screen_ui(&self, name: &'static str) -> Ui {
        self.ui(name, self.screen, Layout::top_down(Align::Min))
    }

    /// The free part of the top bar, filled from the right.
    pub fn menu_ui(&self) -> Ui {
        self.ui("menus", self.menus, Layout::right_to_left(Align::Center))
    }

    fn ui(&self, name: &'static str, rect: Option<Rect>, layout: Layout) -> Ui {
        let rect = rect.unwrap_or(Rect::ZERO);
        Ui::new(
            self.ctx().clone(),
            name.into(),
            UiBuilder::new().layer_id(LayerId::background()).max_rect(rect).layout(layout),
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ShellAction {
    Open(Screen),
    Help,
}

impl Action for ShellAction {
    const ALL: &'static [Self] = &[
        Self::Open(Screen::Race),
        Self::Open(Screen::Edit),
        Self::Open(Screen::Lab),
        Self::Open(Screen::Mouse),
        Self::Open(Screen::Play),
        Self::Help,
    ];

    fn binding(self) -> Binding {
        match self {
            Self::Open(Screen::Race) => Binding::new(Key::F1, "Race", "Watch searches race on one maze"),
            Self::Open(Screen::Edit) => Binding::new(Key::F2, "Edit", "Draw your own maze"),
            Self::Open(Screen::Lab) => Binding::new(Key::F3, "Lab", "Run thousands of mazes and chart them"),
            Self::Open(Screen::Mouse) => Binding::new(Key::F4, "Mouse", "A micromouse run, in real seconds"),
            Self::Open(Screen::Play) => Binding::new(Key::F5, "Play", "You against the algorithms"),
            Self::Help => Binding::new(Key::Questionmark, "Help", "What this screen does, and every key"),
        }
    }
}

/// Small windows shrink the interface to keep all of it in view, and large ones grow it a little.
fn zoom_for(window: egui::Vec2) -> f32 {
    let fit = (window / LEAST_ROOM).min_elem();
    let zoom = if fit < 1.0 { fit.max(0.3) } else { (1.0 + (fit - 1.1).max(0.0) * 0.55).min(2.5) };
    (zoom * 20.0).floor() / 20.0
}

fn shell_ui(
    mut contexts: EguiContexts,
    (mut workspace, mut screen, mut help): (ResMut<Workspace>, ResMut<Screen>, ResMut<Help>),
    window: Single<&Window>,
    mut themed_in_pass: Local<Option<u64>>,
) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    ctx.set_zoom_factor(zoom_for(vec2(window.width(), window.height())));
    let themed = *themed_in_pass.get_or_insert_with(|| {
        theme::apply(ctx);
        ctx.cumulative_pass_nr()
    });
    // A tiny window shows a corner of the interface, so no screen ever has less room than it is made for.
    let whole = Rect::from_min_size(egui::Pos2::ZERO, ctx.viewport_rect().size().max(LEAST_ROOM));

    if themed == ctx.cumulative_pass_nr() {
        return ctx.request_repaint();
    }

    let (bar, below) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
    workspace.ctx = Some(ctx.clone());
    workspace.screen =
        Some(Rect::from_min_max(below.min + vec2(theme::GAP, 0.0), below.max - vec2(theme::GAP, theme::GAP)));
    let mut ui = workspace.ui("bar", Some(bar.shrink2(vec2(14.0, 6.0))), Layout::left_to_right(Align::Center));
    let mut done = ShellAction::pressed(ctx);

    let (logo, _) = ui.allocate_exact_size(vec2(28.0, 28.0), egui::Sense::hover());
    paint_art(ui.painter(), Art::WALKER, palette::ACCENT, logo, std::f32::consts::FRAC_PI_2);
    ui.label(theme::strong("Legwork", 19.0));
    ui.add_space((theme::SIDE_WIDTH + theme::GAP - ui.cursor().left()).max(0.0));
    ui.spacing_mut().button_padding = vec2(14.0, 4.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    for &action in ShellAction::ALL.iter().filter(|&&action| action != ShellAction::Help) {
        let is_open = action == ShellAction::Open(*screen);
        let title =
            theme::strong(action.binding().label, 14.5).color(if is_open { theme::ACCENT } else { theme::MUTED });
        widgets::act(ui.add(Button::new(title).frame_when_inactive(is_open)), action, &mut done);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets::act(widgets::icon_button(ui, icon::HELP, 30.0, false), ShellAction::Help, &mut done);
        workspace.menus = Some(ui.available_rect_before_wrap());
    });
    for action in done {
        match action {
            ShellAction::Open(tab) => _ = screen.set_if_neq(tab),
            ShellAction::Help => help.is_open = true,
        }
    }
}

/// No race runs on behind a screen that does not show it, and a play mode's race ends with its screen.
fn leave_screen(screen: Res<Screen>, mut last: Local<Option<Screen>>, mut commands: MessageWriter<SimCommand>) {
    let Some(left) = last.replace(*screen).filter(|&last| last != *screen) else { return };
    // Arriving at the Race screen stops nothing, since the screen that was left may have just started it.
    if *screen != Screen::Race || left == Screen::Play {
        commands.write_batch([SimCommand::Play(false), SimCommand::Host(None)]);
    }
}
