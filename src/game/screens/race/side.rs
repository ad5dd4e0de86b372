//! The panel of controls: the maze, the walker, and what is shown.

use bevy_egui::egui::{Button, CollapsingHeader, Ui, vec2};

use super::{
    Frame,
    actions::{self, Setting},
    legend, own_search,
};
use crate::{
    Choice,
    game::{
        sim::Pace,
        widgets::{self, Hint, action::Action, lane_menu, maze_controls, room, theme},
    },
    maze::generate::Recipe,
    race::{Course, LaneSettings, MAX_LANES, MazeSource},
};

pub(super) fn side_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.spacing_mut().item_spacing.y -= 1.0;
    // Nothing above a button comes and goes, so a second click lands on the same button.
    let title = match &frame.race.setup.scenario().maze {
        MazeSource::Drawn(maze) => format!("Your maze, {} × {}", maze.size().rows(), maze.size().cols()),
        MazeSource::Generated(_) => "Maze".into(),
    };
    widgets::section(ui, &title);
    maze_ui(ui, frame);
    widgets::section(ui, "Walker");
    walker_ui(ui, frame);
    widgets::section(ui, "Lanes");
    lanes_ui(ui, frame);
    if room::is_wide() {
        widgets::section(ui, "Show");
        legend::legend_ui(ui, frame);
    }
    CollapsingHeader::new(theme::muted("Advanced")).show_unindented(ui, |ui| advanced_ui(ui, frame));
}

fn maze_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.columns_const(|[left, right]| {
        let size = vec2(left.available_width(), room::target(26.0));
        let new_maze = left.add_sized(size, widgets::primary(Setting::NewMaze.binding().label));
        widgets::act(new_maze, Setting::NewMaze, &mut frame.changes);
        let opening = Button::new(theme::muted(Setting::OpeningRace.binding().label).font(theme::plain(12.5)));
        widgets::act(right.add_sized(size, opening), Setting::OpeningRace, &mut frame.changes);
    });
    if maze_controls::recipe_ui(ui, &mut frame.screen.recipe) {
        frame.generate();
    }
    let solvable_only =
        widgets::switch(ui, &mut frame.settings.solvable_only.clone(), Setting::SolvableOnly.binding().label);
    widgets::act(solvable_only, Setting::SolvableOnly, &mut frame.changes);
}

pub(super) fn micromouse_ui(ui: &mut Ui, frame: &mut Frame) {
    let switch = widgets::switch(ui, &mut frame.turn_penalty().is_some(), theme::strong("Micromouse", 14.5));
    widgets::act(switch, Setting::Micromouse, &mut frame.changes);
}

fn walker_ui(ui: &mut Ui, frame: &mut Frame) {
    // A sheet covers the switch in the bar.
    if !room::is_wide() {
        micromouse_ui(ui, frame);
    }
    ui.add_enabled_ui(frame.turn_penalty().is_some(), |ui| {
        if let Some(penalty) = lane_menu::turn_cost_ui(ui, frame.screen.turn_penalty) {
            actions::set_turn_cost(frame, penalty);
        }
    });
    let mut walk = frame.lanes[frame.screen.selected].walk;
    if lane_menu::walk_ui(ui, &mut walk) {
        frame.lanes.iter_mut().for_each(|lane| lane.walk = walk);
    }
    wide_button(ui, Setting::TimeIt, &mut frame.changes);
}

/// A button as wide as its row.
pub(super) fn wide_button<A: Action>(ui: &mut Ui, action: A, done: &mut Vec<A>) {
    let button = ui.add_sized(vec2(ui.available_width(), room::target(23.0)), Button::new(action.binding().label));
    widgets::act(button, action, done);
}

fn lanes_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.add_enabled_ui(frame.lanes.len() < MAX_LANES, |ui| {
            widgets::button(ui, Setting::AddLane, &mut frame.changes)
        });
        own_search::button_ui(ui, frame);
    });
    widgets::field(
        ui,
        "In step",
        "How the lanes move together: one expanded cell each, or the same walking time. The final numbers are the same",
        |ui| {
            for (pace, title) in [(Pace::Cells, "By cells"), (Pace::Time, "By time")] {
                let button = ui.add(Button::new(title).selected(frame.race.setup.pace() == pace));
                let tooltip = format!("{}  [{}]", pace.help(), Setting::Pace.binding().keys());
                if button.hint(tooltip).clicked() && frame.race.setup.pace() != pace {
                    frame.changes.push(Setting::Pace);
                }
            }
        },
    );
    widgets::field(ui, "Course", "The maze and searches of a university lab, in one click", |ui| {
        for course in [Course::Colby, Course::Hendrix] {
            widgets::button(ui, Setting::Course(course), &mut frame.changes);
        }
    });
}

/// The settings of the selected lane, of which any that is changed is given to every lane.
fn advanced_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.label(theme::muted("For every lane. A lane's own menu sets it alone.").small());
    // The lane `yours` has no settings of its own, and follows the first.
    let before = frame.lanes[Some(frame.screen.selected).filter(|&lane| !frame.is_yours(lane)).unwrap_or(0)];
    let mut after = before;
    lane_menu::advanced_ui(ui, &mut after, &frame.lanes);
    fn adopt<T: PartialEq>(own: T, before: T, after: T) -> T {
        if before == after { own } else { after }
    }
    for lane in &mut frame.lanes {
        *lane = LaneSettings {
            mark: adopt(lane.mark, before.mark, after.mark),
            ties: adopt(lane.ties, before.ties, after.ties),
            heading: adopt(lane.heading, before.heading, after.heading),
            moves: adopt(lane.moves, before.moves, after.moves),
            heuristic: adopt(lane.heuristic, before.heuristic, after.heuristic),
            weight: adopt(lane.weight, before.weight, after.weight),
            queue: adopt(lane.queue, before.queue, after.queue),
            ..*lane
        };
    }
    let mut ends = frame.screen.recipe.ends;
    if widgets::choice(ui, "Ends", "Where a new maze's start and goal go", &mut ends) {
        frame.screen.recipe = Recipe { ends, start: None, goals: Vec::new(), ..frame.screen.recipe.clone() };
        frame.generate();
    }
}
