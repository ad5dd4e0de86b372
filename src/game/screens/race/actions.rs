//! Everything that a key or a button does on the Race screen.

use bevy_egui::egui::{Key, Modifiers, Ui};

use super::Frame;
use crate::{
    game::{
        Launch,
        sim::{Counter, MAX_SIDE, Pace, SimCommand, Speed, Target, YourLane},
        widgets::{
            Sheet,
            action::{Action, Binding, Sign},
            room,
        },
    },
    maze::{
        Size, TurnPenalty,
        generate::{Recipe, Share},
    },
    platform,
    race::{Algorithm, Course, LaneSettings, MAX_LANES, MazeSource},
};

/// The side panel in a compact room.
pub(super) const SETTINGS: Sheet = Sheet::new("Settings");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    PlayOrPause,
    Step(Sign),
    Leap(Sign),
    Restart,
    Finish,
    Speed(Sign),
}

impl Action for Control {
    const ALL: &'static [Self] = &[
        Self::PlayOrPause,
        Self::Step(1),
        Self::Step(-1),
        Self::Leap(1),
        Self::Leap(-1),
        Self::Restart,
        Self::Finish,
        Self::Speed(1),
        Self::Speed(-1),
    ];

    fn binding(self) -> Binding {
        match self {
            Self::PlayOrPause => Binding::new(Key::Space, "Play or pause", "Run the race, or stop it"),
            Self::Step(1) => Binding::new(Key::ArrowRight, "One step on", "The selected lane's walker takes one step"),
            Self::Step(_) => {
                Binding::new(Key::ArrowLeft, "One step back", "The selected lane's walker goes back one step")
            }
            Self::Leap(1) => {
                Binding::new(Key::ArrowRight, "One expansion on", "The selected lane expands its next cell")
                    .with(Modifiers::SHIFT)
            }
            Self::Leap(_) => {
                Binding::new(Key::ArrowLeft, "One expansion back", "The selected lane goes back one expanded cell")
                    .with(Modifiers::SHIFT)
            }
            Self::Restart => Binding::new(Key::R, "Restart", "Go back to the start of the race"),
            Self::Finish => Binding::new(Key::E, "Skip to the end", "Skip to the end of the race"),
            Self::Speed(1) => Binding::new(Key::ArrowUp, "Faster", "Double the speed"),
            Self::Speed(_) => Binding::new(Key::ArrowDown, "Slower", "Halve the speed"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    NewMaze,
    NextSeed,
    OpeningRace,
    Size(Sign),
    Density(Sign),
    SolvableOnly,
    Micromouse,
    TurnCost(Sign),
    TimeIt,
    Pace,
    AddLane,
    RemoveLane,
    Course(Course),
}

impl Action for Setting {
    const ALL: &'static [Self] = &[
        Self::NewMaze,
        Self::NextSeed,
        Self::OpeningRace,
        Self::Size(1),
        Self::Size(-1),
        Self::Density(1),
        Self::Density(-1),
        Self::SolvableOnly,
        Self::Micromouse,
        Self::TurnCost(1),
        Self::TurnCost(-1),
        Self::TimeIt,
        Self::Pace,
        Self::AddLane,
        Self::RemoveLane,
        Self::Course(Course::Colby),
        Self::Course(Course::Hendrix),
    ];

    fn binding(self) -> Binding {
        match self {
            Self::NewMaze => Binding::new(Key::N, "New maze", "Another maze like this one, from a new seed"),
            Self::NextSeed => Binding::new(Key::N, "Next seed", "The maze of the next seed").with(Modifiers::SHIFT),
            Self::OpeningRace => Binding::new(
                Key::Home,
                "Opening race",
                "Go back to the maze, lanes and speed that Legwork first opens with",
            ),
            Self::Size(1) => Binding::new(Key::PageUp, "Larger maze", "More rows and columns").with(Modifiers::SHIFT),
            Self::Size(_) => {
                Binding::new(Key::PageDown, "Smaller maze", "Fewer rows and columns").with(Modifiers::SHIFT)
            }
            Self::Density(1) => {
                Binding::new(Key::Period, "More obstacles", "More obstacles, or more loops in a maze of passages")
            }
            Self::Density(_) => {
                Binding::new(Key::Comma, "Fewer obstacles", "Fewer obstacles, or fewer loops in a maze of passages")
            }
            Self::SolvableOnly => Binding::new(Key::O, "Solvable only", "Skip mazes whose goal cannot be reached"),
            Self::Micromouse => {
                Binding::new(Key::M, "Micromouse", "Give each turn a cost, and search again in the same maze")
            }
            Self::TurnCost(1) => {
                Binding::new(Key::CloseBracket, "Higher turn cost", "Raise the turn cost of a quarter turn")
            }
            Self::TurnCost(_) => {
                Binding::new(Key::OpenBracket, "Lower turn cost", "Lower the turn cost of a quarter turn")
            }
            Self::TimeIt => {
                Binding::new(Key::M, "Time it in seconds", "Open this maze on the Mouse screen, with real acceleration")
                    .with(Modifiers::SHIFT)
            }
            Self::Pace => {
                Binding::new(Key::K, "Keep in step", "Move the lanes together: by cells expanded, or by time")
            }
            Self::AddLane => Binding::new(Key::L, "Add a lane", "Race another search; there is room for six"),
            Self::Course(Course::Colby) => Binding::new(
                Key::C,
                "Colby",
                "The Colby CS231 lab: scattered obstacles, marked on discovery, ties as in its heap",
            )
            .with(Modifiers::SHIFT),
            Self::Course(Course::Hendrix) => {
                Binding::new(Key::H, "Hendrix", "The Hendrix CSCI 151 lab: tunnels with loops, marked on expansion")
                    .with(Modifiers::SHIFT)
            }
            Self::RemoveLane => Binding::new(Key::Delete, "Remove the lane", "Remove this lane"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Viewing {
    Settings,
    Inspect,
    Focus,
    Tree,
    Heat,
    LabColours,
}

impl Action for Viewing {
    const ALL: &'static [Self] =
        &[Self::Settings, Self::Inspect, Self::Focus, Self::Tree, Self::Heat, Self::LabColours];

    fn binding(self) -> Binding {
        match self {
            Self::Settings => {
                Binding::new(Key::Q, "Settings", "Show the settings of the maze, the walkers and the lanes")
            }
            Self::Inspect => Binding::new(Key::I, "Look inside", "Show the selected lane's stack, queue or heap"),
            Self::Focus => {
                Binding::new(Key::F, "One lane only", "Give the selected lane all the room, or show every lane again")
            }
            Self::Tree => Binding::new(Key::T, "Parent tree", "Lines from each cell to the cell that discovered it"),
            Self::Heat => {
                Binding::new(Key::H, "Times walked", "A cell is darker if the walker has stepped on it more often")
            }
            Self::LabColours => {
                Binding::new(Key::C, "Lab colours", "The Colby lab's colours: visited yellow, tree red, path green")
            }
        }
    }
}

/// Carries out what the frame's keys and buttons asked for.
pub(super) fn perform(ui: &Ui, frame: &mut Frame) {
    let lane_keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
    let picked = lane_keys[..frame.names.len()].iter().position(|&key| ui.input(|input| input.key_pressed(key)));
    if let Some(lane) = picked.filter(|_| !ui.ctx().text_edit_focused()) {
        frame.screen.selected = lane;
    }
    // A clicker's "blank screen" button sends a full stop, which must not replace the maze.
    frame.changes.retain(|setting| !(frame.is_presenting && matches!(setting, Setting::Density(_))));
    std::mem::take(&mut frame.changes).into_iter().for_each(|setting| change(frame, setting));
    std::mem::take(&mut frame.controls).into_iter().for_each(|action| control(frame, action));
    std::mem::take(&mut frame.viewing).into_iter().for_each(|viewing| view(ui, frame, viewing));
}

fn control(frame: &mut Frame, control: Control) {
    let (clock, lane) = (&frame.race.clock, frame.screen.selected);
    if control == Control::Restart {
        frame.screen.lecture.forget_line();
    }
    let command = match control {
        Control::PlayOrPause if clock.is_finished() => {
            frame.commands.push(SimCommand::Play(true));
            SimCommand::Seek(Target::START)
        }
        Control::PlayOrPause => SimCommand::Play(!frame.race.is_moving()),
        Control::Step(sign) => SimCommand::Step { lane, counter: Counter::Steps, by: sign.into() },
        Control::Leap(sign) => SimCommand::Step { lane, counter: Counter::Expansions, by: sign.into() },
        Control::Restart => SimCommand::Seek(Target::START),
        Control::Finish => SimCommand::Seek(Target::FINISH),
        Control::Speed(sign) => {
            // Several presses can fall in one frame, and each builds on the one before.
            let speed =
                if let Some(&SimCommand::SetSpeed(asked)) = frame.commands.last() { asked } else { clock.speed };
            SimCommand::SetSpeed(Speed::nearest(speed.per_second() * f64::from(sign).exp2()))
        }
    };
    frame.commands.push(command);
}

fn change(frame: &mut Frame, setting: Setting) {
    let (recipe, lanes) = (&mut frame.screen.recipe, &mut frame.lanes);
    let is_mouse = lanes.iter().any(|lane| lane.turn_penalty.is_on());
    match setting {
        Setting::NewMaze => (recipe.seed, recipe.start, recipe.goals) = (platform::random_seed(), None, Vec::new()),
        Setting::NextSeed => recipe.seed = recipe.seed.wrapping_add(1),
        Setting::Size(sign) => {
            let resized = |side: u32| {
                side.saturating_add_signed(i32::from(sign) * (side as i32 / 25 * 5).max(5)).clamp(2, MAX_SIDE)
            };
            (recipe.size, recipe.start, recipe.goals) =
                (Size::clamped(resized(recipe.size.rows()), resized(recipe.size.cols())), None, Vec::new());
        }
        Setting::Density(sign) => {
            let share = if recipe.kind.has_braid() { &mut recipe.braid } else { &mut recipe.density };
            *share = Share::clamped((share.value() * 20.0 + f64::from(sign)).round() / 20.0);
        }
        Setting::Course(course) => {
            (*recipe, *lanes) = (Recipe { seed: recipe.seed, ..course.recipe() }, course.lanes())
        }
        Setting::SolvableOnly => {
            frame.settings.solvable_only ^= true;
            let is_generated = matches!(frame.race.setup.scenario().maze, MazeSource::Generated(_));
            if !frame.settings.solvable_only || !is_generated || frame.race.active.grid.is_solvable() {
                return;
            }
        }
        Setting::OpeningRace => {
            frame.screen.own.dismiss();
            let (scenario, maze) = Launch::opening_race();
            let commands = [
                SimCommand::Load(scenario, maze),
                SimCommand::SetSpeed(Speed::default()),
                SimCommand::SetPace(Pace::Cells),
                SimCommand::Play(true),
            ];
            return frame.commands.extend(commands);
        }
        Setting::Micromouse => {
            let penalty = if is_mouse { TurnPenalty::default() } else { frame.screen.turn_penalty };
            lanes.iter_mut().for_each(|lane| lane.turn_penalty = penalty);
            return frame.commands.push(SimCommand::Play(true));
        }
        Setting::TurnCost(sign) => {
            let cost = frame.screen.turn_penalty.value();
            let penalty = TurnPenalty::nearest((cost + 0.5 * f64::from(sign)).max(cost.min(0.5)));
            return set_turn_cost(frame, penalty);
        }
        Setting::Pace => {
            let pace = if frame.race.setup.pace() == Pace::Cells { Pace::Time } else { Pace::Cells };
            // The selected lane stays where it is, and the others move to keep in step with it.
            let lane = frame.screen.selected;
            let moment = Target::Count(lane, Counter::Expansions, frame.race.counters(lane).expanded);
            let moment = if frame.race.clock.is_finished() { Target::FINISH } else { moment };
            return frame.commands.extend([SimCommand::SetPace(pace), SimCommand::Seek(moment)]);
        }
        Setting::TimeIt => return frame.opens_mouse_screen = true,
        Setting::AddLane => {
            let fresh = [
                Algorithm::Dfs,
                Algorithm::Bfs,
                Algorithm::Astar,
                Algorithm::Surveyor,
                Algorithm::Scout,
                Algorithm::Greedy,
                Algorithm::Dijkstra,
            ];
            let like = lanes[frame.screen.selected.min(lanes.len() - 1)];
            let mut candidates = fresh.into_iter().map(|algo| LaneSettings { algo, ..like });
            let lane = candidates.find(|new| new.check().is_ok() && lanes.iter().all(|lane| lane.algo != new.algo));
            return lanes.extend((lanes.len() < MAX_LANES).then_some(lane.unwrap_or(like)));
        }
        Setting::RemoveLane => {
            let lane = frame.screen.selected.min(lanes.len() - 1);
            if frame.is_yours(lane) {
                frame.screen.own.dismiss();
                frame.commands.push(SimCommand::SetYours(YourLane::Absent));
            } else if frame.can_remove(lane) {
                frame.lanes.remove(lane);
            }
            return;
        }
    }
    frame.generate();
}

/// Changes the cost of turning in the lanes that pay for it.
pub(super) fn set_turn_cost(frame: &mut Frame, penalty: TurnPenalty) {
    frame.screen.turn_penalty = penalty;
    frame.lanes.iter_mut().filter(|lane| lane.turn_penalty.is_on()).for_each(|lane| lane.turn_penalty = penalty);
}

fn view(ui: &Ui, frame: &mut Frame, viewing: Viewing) {
    let (screen, layers) = (&mut *frame.screen, &mut frame.settings.layers);
    match viewing {
        Viewing::Settings if !room::is_wide() => SETTINGS.open(ui.ctx()),
        Viewing::Settings => {
            frame.settings.shows_race_panel =
                std::mem::take(&mut screen.own.is_open) || !frame.settings.shows_race_panel
        }
        Viewing::Inspect => (screen.is_inspecting, screen.lecture.shows_code) = (!screen.is_inspecting, false),
        Viewing::Focus => screen.is_focused ^= true,
        Viewing::Tree => layers.tree ^= true,
        Viewing::Heat => layers.heat ^= true,
        // The lab's display always has the tree.
        Viewing::LabColours => (layers.lab_colours, layers.tree) = (!layers.lab_colours, !layers.lab_colours),
    }
    ui.ctx().request_repaint();
}
