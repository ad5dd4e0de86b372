//! The Race screen: lanes side by side, with their controls, scoreboard and timeline.

mod actions;
mod boards;
mod cards;
mod cell_details;
mod counters;
mod header;
mod inspector;
mod lecture;
mod legend;
mod narration;
mod own_search;
mod panels;
mod present;
mod results;
mod routes;
mod scoreboard;
mod side;
mod spoken;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod touch_tests;
mod transport;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{
    actions::{Control, Setting, Viewing},
    lecture::{Lecture, LectureAction, LineView},
    own_search::{OwnAction, OwnSearch},
};
use crate::{
    game::{
        saved::Settings,
        shell::{AddHelp, OpenInMouse, Screen, UiSet, Unfinished, Workspace},
        sim::{Race, SimCommand, Target},
        widgets::{
            action::Action,
            board::{Camera, LaneViews, Pan, Zoom},
            room,
        },
    },
    maze::{Pos, TurnPenalty, generate::Recipe},
    race::{Algorithm, LaneSettings, MazeSource, lane_names},
    text::readable,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RaceScreen>()
        .add_introduction(
            Screen::Race,
            "Each lane runs one search on the same maze. A search jumps from cell to cell, but its walker has to walk, and \
             every step is counted. Drag a board to move it, and use the wheel to zoom. Point at a cell for its numbers, and click \
             a lane (or press 1 to 6) to select it.",
        )
        .add_touch_introduction(
            Screen::Race,
            "Each lane runs one search on the same maze. A search jumps from cell to cell, but its walker has to walk, and \
             every step is counted. Pinch a board to zoom, and drag to move it. Tap a cell for its numbers, and the name of \
             a lane to change it.",
        )
        .add_help::<Control>("Clock", Some(Screen::Race))
        .add_help::<Setting>("Maze and lanes", Some(Screen::Race))
        .add_help::<Viewing>("View", Some(Screen::Race))
        .add_help::<Zoom>("Zoom", Some(Screen::Race))
        .add_help::<Pan>("Look around", Some(Screen::Race))
        .add_plugins(own_search::plugin)
        .add_systems(EguiPrimaryContextPass, race_ui.run_if(in_state(Screen::Race)).in_set(UiSet::Screen))
        .add_plugins(lecture::plugin)
        .add_systems(EguiPrimaryContextPass, spoken::speak.run_if(in_state(Screen::Race)).in_set(UiSet::Overlay))
        .add_systems(Update, show_result_in_title);
}

/// What the screen remembers that is no part of the race.
#[derive(Resource)]
struct RaceScreen {
    selected: usize,
    camera: Camera,
    /// Whether the selected lane has all the room.
    is_focused: bool,
    is_inspecting: bool,
    /// The cell pointed at in the last frame, on a board or in the inspector.
    pointed: Option<Pos>,
    /// The lane and the cell whose numbers a tap has asked for.
    tapped: Option<(usize, Pos)>,
    /// Whether the selected lane's sheet is open.
    shows_lane_sheet: bool,
    sorting: scoreboard::Sorting,
    lecture: Lecture,
    /// What the maze controls show, which is ahead of the race while a maze is being generated.
    recipe: Recipe,
    /// What the Micromouse switch turns on.
    turn_penalty: TurnPenalty,
    own: OwnSearch,
    /// What has been asked of the student's search since the last frame.
    own_actions: Vec<OwnAction>,
}

impl Default for RaceScreen {
    fn default() -> Self {
        Self {
            selected: 0,
            camera: Camera::default(),
            is_focused: false,
            is_inspecting: false,
            pointed: None,
            tapped: None,
            shows_lane_sheet: false,
            sorting: default(),
            lecture: default(),
            recipe: Recipe::default(),
            turn_penalty: TurnPenalty::nearest(2.0),
            own: default(),
            own_actions: Vec::new(),
        }
    }
}

impl RaceScreen {
    fn close_docks(&mut self) {
        (self.is_inspecting, self.lecture.shows_code, self.own.is_open) = (false, false, false);
    }
}

/// One frame of the screen: what its panels read, and what they ask for.
struct Frame<'a, 'w, 's> {
    race: &'a Race<'w, 's>,
    screen: &'a mut RaceScreen,
    settings: &'a mut Settings,
    /// The running lanes' settings. Panels change them here, and the race follows.
    lanes: Vec<LaneSettings>,
    names: Vec<String>,
    /// The cell pointed at in this frame.
    pointed: Option<Pos>,
    controls: Vec<Control>,
    changes: Vec<Setting>,
    viewing: Vec<Viewing>,
    lecturing: Vec<LectureAction>,
    /// The selected lane at a line of its pseudocode, if that is shown.
    line: Option<LineView>,
    /// The cell that was clicked in this frame.
    picked: Option<Pos>,
    is_presenting: bool,
    is_embedded: bool,
    commands: Vec<SimCommand>,
    opens_mouse_screen: bool,
}

impl Frame<'_, '_, '_> {
    fn is_yours(&self, lane: usize) -> bool {
        self.race.frontier.your_number() == Some(lane)
    }

    /// Whether a compact room has a panel beside its board.
    fn has_dock(&self) -> bool {
        !room::is_wide() && (self.screen.is_inspecting || self.screen.lecture.shows_code || self.screen.own.is_open)
    }

    fn shown_lanes(&self) -> std::ops::Range<usize> {
        let RaceScreen { selected, is_focused, .. } = *self.screen;
        if is_focused || self.screen.lecture.shows_code || self.has_dock() {
            selected..selected + 1
        } else {
            0..self.names.len()
        }
    }

    /// A scenario needs a lane, and `yours` is no part of it.
    fn can_remove(&self, lane: usize) -> bool {
        self.is_yours(lane) || self.lanes.iter().filter(|lane| lane.algo != Algorithm::Yours).count() > 1
    }

    /// The turn cost of the first lane that has one.
    fn turn_penalty(&self) -> Option<TurnPenalty> {
        self.lanes.iter().map(|lane| lane.turn_penalty).find(|penalty| penalty.is_on())
    }

    fn generate(&mut self) {
        self.commands
            .push(SimCommand::Generate { recipe: self.screen.recipe.clone(), solvable: self.settings.solvable_only });
    }
}

fn race_ui(
    (mut workspace, race, mut messages): (ResMut<Workspace>, Race, Commands),
    (mut screen, mut settings, mut views): (ResMut<RaceScreen>, ResMut<Settings>, ResMut<LaneViews>),
    (mut unfinished, mut commands, mut mouse_screen): (
        ResMut<Unfinished>,
        MessageWriter<SimCommand>,
        MessageWriter<OpenInMouse>,
    ),
) {
    let (mut ui, ctx, lanes) = (workspace.screen_ui("race"), &workspace.ctx().clone(), race.lanes());
    if lanes.is_empty() || race.setup.hosted().is_some() {
        ui.centered_and_justified(|ui| ui.spinner());
        return ctx.request_repaint();
    }
    screen.selected = screen.selected.min(lanes.len() - 1);
    if let MazeSource::Generated(recipe) = &race.setup.scenario().maze
        && !race.setup.is_generating()
        && !ctx.egui_is_using_pointer()
        && !ctx.text_edit_focused()
    {
        screen.recipe = recipe.clone();
    }
    screen.own_actions.extend(OwnAction::pressed(ctx));
    screen.tapped.take_if(|_| ctx.input(|input| input.pointer.any_pressed()));
    let selected = screen.selected;
    let mut frame = Frame {
        line: screen.lecture.view(&race, selected),
        lecturing: LectureAction::pressed(ctx),
        picked: None,
        is_presenting: workspace.is_presenting,
        is_embedded: workspace.is_embedded,
        race: &race,
        screen: &mut screen,
        settings: &mut settings,
        names: lane_names(&lanes),
        lanes: lanes.clone(),
        pointed: None,
        controls: Control::pressed(ctx),
        changes: Setting::pressed(ctx),
        viewing: Viewing::pressed(ctx),
        commands: Vec::new(),
        opens_mouse_screen: false,
    };

    frame.screen.turn_penalty = frame.turn_penalty().unwrap_or(frame.screen.turn_penalty);
    if frame.is_embedded {
        // A visitor watches the race, and cannot change it or open a panel.
        (frame.changes, frame.viewing, frame.lecturing, frame.screen.own_actions) = default();
    }

    unfinished.0 |= !match frame.is_presenting && room::is_wide() {
        true => present::present_ui(&mut ui, &mut frame, &mut views),
        false => panels::panels_ui(&mut ui, &mut frame, &mut views),
    };
    if std::mem::take(&mut frame.screen.shows_lane_sheet) && !room::is_wide() {
        header::sheet_ui(&ui, &mut frame);
    }
    // A compact room has one dock, and the panel that was last asked for gets it.
    if !room::is_wide() && !frame.screen.own.is_open && frame.screen.own_actions.contains(&OwnAction::Panel) {
        frame.screen.close_docks();
    }
    if !frame.lecturing.is_empty() || frame.screen.lecture.is_working() {
        unfinished.0 = true;
        ctx.request_repaint();
    }
    lecture::perform(&mut frame, &mut views, &mut messages);
    workspace.is_presenting = frame.is_presenting;
    actions::perform(&ui, &mut frame);

    if frame.lanes != lanes {
        // A paused race stays at its moment, so that the counters show what the change did.
        let moment = if race.clock.is_finished() { Target::FINISH } else { Target::Time(race.clock.now()) };
        let stays = !race.clock.is_playing() && frame.commands.is_empty();
        frame.commands.extend(stays.then(|| SimCommand::Seek(race.clock.target().unwrap_or(moment))));
        frame.commands.insert(0, SimCommand::SetLanes(frame.lanes));
    }
    if std::mem::replace(&mut frame.screen.pointed, frame.pointed) != frame.pointed
        || !frame.screen.own_actions.is_empty()
    {
        ctx.request_repaint();
    }
    commands.write_batch(frame.commands);
    mouse_screen.write_batch(
        frame.opens_mouse_screen.then(|| OpenInMouse(race.setup.scenario().maze.clone(), race.setup.maze().clone())),
    );
}

/// A finished race's costs go in the title, where a task bar or a screen reader can show them.
fn show_result_in_title(race: Race, mut window: Single<&mut Window>) {
    let mut title = String::from("Legwork");
    if race.clock.is_finished() && race.setup.hosted().is_none() && !race.frontier.is_awaiting_trace() {
        let cost = |(lane, name)| Some(format!("{name} {}", readable(race.counters(lane).walk_cost?.moves(), 2)));
        let costs: Vec<String> = lane_names(&race.lanes()).iter().enumerate().filter_map(cost).collect();
        if !costs.is_empty() {
            title = format!("Legwork - walk cost: {}", costs.join(" / "));
        }
    }
    if window.title != title {
        #[cfg(target_arch = "wasm32")]
        crate::platform::browser::set_title(&title);
        window.title = title;
    }
}
