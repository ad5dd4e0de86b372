//! The panel of controls: the maze, the walker, and what is shown.

use bevy_egui::egui::{Align, CollapsingHeader, DragValue, Layout, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::{
    Frame,
    actions::{self, Setting},
    lane_menu, legend,
};
use crate::{
    Choice,
    game::{
        sim::MAX_SIDE,
        ui::{
            action::Action,
            theme,
            widgets::{self, field},
        },
    },
    maze::{
        Size, TurnPenalty,
        generate::{Recipe, Share},
    },
    race::{Course, LaneSettings, MAX_LANES, MazeSource},
};

pub(super) fn side_ui(ui: &mut Ui, frame: &mut Frame) {
    widgets::section(ui, "Maze");
    maze_ui(ui, frame);
    widgets::section(ui, "Walker");
    walker_ui(ui, frame);
    widgets::section(ui, "Show");
    legend::legend_ui(ui, frame);
    widgets::section(ui, "Lanes");
    lanes_ui(ui, frame);
    CollapsingHeader::new(theme::muted("Advanced")).show_unindented(ui, |ui| advanced_ui(ui, frame));
}

fn maze_ui(ui: &mut Ui, frame: &mut Frame) {
    if let MazeSource::Drawn(maze) = &frame.race.setup.scenario().maze {
        ui.label(format!("Your own maze, {} × {}", maze.size().rows(), maze.size().cols()));
    }
    let before = frame.screen.recipe.clone();
    let recipe = &mut frame.screen.recipe;
    widgets::choice_of(ui, "Kind", "How the maze is built", &mut recipe.kind, |kind| kind.title().into(), |_| None);
    size_ui(ui, recipe);
    let share = match recipe.kind {
        kind if kind.has_density() => Some(("Density", "Each cell's chance of being an obstacle", &mut recipe.density)),
        kind if kind.has_braid() => {
            Some(("Loops", "The share of dead ends that are opened into loops", &mut recipe.braid))
        }
        _ => None,
    };
    if let Some((label, hint, share)) = share {
        let mut value = share.value();
        let slider = Slider::new(&mut value, 0.0..=1.0).min_decimals(2).max_decimals(2).clamping(SliderClamping::Edits);
        if field(ui, label, hint, |ui| ui.add(slider).on_hover_text(hint).changed()) {
            *share = Share::clamped(value);
        }
    }
    seed_ui(ui, &mut recipe.seed);
    if *recipe != before {
        if recipe.size != before.size || recipe.kind != before.kind {
            (recipe.start, recipe.goals) = (None, Vec::new());
        }
        frame.generate();
    }

    let mut solvable_only = frame.settings.solvable_only;
    widgets::act(
        widgets::switch(ui, &mut solvable_only, Setting::SolvableOnly.binding().label),
        Setting::SolvableOnly,
        &mut frame.changes,
    );
    let new_maze = ui.add_sized(vec2(ui.available_width(), 28.0), widgets::primary(Setting::NewMaze.binding().label));
    widgets::act(new_maze, Setting::NewMaze, &mut frame.changes);
}

fn size_ui(ui: &mut Ui, recipe: &mut Recipe) {
    let (mut rows, mut cols) = (recipe.size.rows(), recipe.size.cols());
    field(ui, "Size", "Rows and columns, up to 1024", |ui| {
        let width = (ui.available_width() - 24.0) / 2.0;
        let side = |ui: &mut Ui, value, hint| {
            let field = DragValue::new(value).range(1..=MAX_SIDE).speed(0.3).update_while_editing(false);
            ui.add_sized(vec2(width, 23.0), field).on_hover_text(hint);
        };
        side(ui, &mut rows, "Rows: drag, or click and type");
        ui.label(theme::muted("×"));
        side(ui, &mut cols, "Columns: drag, or click and type");
    });
    recipe.size = Size::clamped(rows, cols);
}

/// A text field, since a number field holds a float and would round a large seed.
fn seed_ui(ui: &mut Ui, seed: &mut u64) {
    let (id, hint) = (ui.id().with("seed"), "The same seed always gives the same maze. Type one and press Enter");
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| seed.to_string());
    let response = field(ui, "Seed", hint, |ui| {
        let editor =
            TextEdit::singleline(&mut text).char_limit(20).background_color(theme::CONTROL).margin(vec2(9.0, 2.0));
        ui.add(editor.desired_width(f32::INFINITY)).on_hover_text(hint)
    });
    if response.has_focus() {
        text.retain(|letter| letter.is_ascii_digit());
        ui.data_mut(|data| _ = data.insert_temp(id, text));
    } else if ui.data_mut(|data| data.remove_temp::<String>(id)).is_some() {
        *seed = text.parse().unwrap_or(*seed);
    }
}

fn walker_ui(ui: &mut Ui, frame: &mut Frame) {
    let penalty = frame.lanes.iter().map(|lane| lane.turn_penalty).find(|penalty| penalty.is_on());
    frame.screen.turn_penalty = penalty.unwrap_or(frame.screen.turn_penalty);
    let switch = widgets::switch(ui, &mut penalty.is_some(), theme::strong("Micromouse", 14.5));
    widgets::act(switch, Setting::Micromouse, &mut frame.changes);
    ui.add_enabled_ui(penalty.is_some(), |ui| {
        if let Some(penalty) = turn_cost_ui(ui, frame.screen.turn_penalty) {
            actions::set_turn_cost(frame, penalty);
        }
    });
    let mut walk = frame.lanes[frame.screen.selected].walk;
    if lane_menu::walk_ui(ui, &mut walk) {
        frame.lanes.iter_mut().for_each(|lane| lane.walk = walk);
    }
}

/// The slider for what a turn costs. Gives the new cost when it is moved.
pub(super) fn turn_cost_ui(ui: &mut Ui, penalty: TurnPenalty) -> Option<TurnPenalty> {
    let (mut value, hint) =
        (penalty.value(), "A quarter turn takes as long as this many steps. Type a number for up to 1000");
    let slider = Slider::new(&mut value, 0.1..=20.0).logarithmic(true).clamping(SliderClamping::Never).max_decimals(2);
    let changed =
        field(ui, "Turn cost", hint, |ui| ui.add(slider.update_while_editing(false)).on_hover_text(hint).changed());
    changed.then(|| TurnPenalty::nearest(value.max(0.01)))
}

fn lanes_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let add = ui.add_enabled(frame.lanes.len() < MAX_LANES, bevy_egui::egui::Button::new("+ Add"));
        widgets::act(add, Setting::AddLane, &mut frame.changes);
        for (course, title) in [(Course::Colby, "Colby"), (Course::Hendrix, "Hendrix")] {
            if ui.button(title).on_hover_text(format!("Use this lab's settings. {}", course.help())).clicked() {
                frame.screen.recipe = Recipe { seed: frame.screen.recipe.seed, ..course.recipe() };
                frame.screen.selected = 0;
                frame.commands.push(crate::game::sim::SimCommand::SetLanes(course.lanes()));
                frame.generate();
            }
        }
    });
}

/// The settings of the selected lane, of which any that is changed is given to every lane.
fn advanced_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.label(theme::muted("For every lane. A lane's own menu sets it alone.").small());
    let before = frame.lanes[frame.screen.selected];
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
