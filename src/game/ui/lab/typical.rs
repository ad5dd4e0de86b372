//! Taking a maze from a sweep over to the Race screen.

use std::sync::Arc;

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    game::{
        sim::{Notice, SimCommand, Target},
        ui::{Screen, UiSet},
    },
    maze::{
        Maze,
        generate::{GenerateError, Recipe},
    },
    platform::Task,
    race::{LaneSettings, MazeSource, Scenario},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RaceTypical>().add_systems(EguiPrimaryContextPass, hand_over.in_set(UiSet::Overlay));
}

/// Opens the Race screen on this maze, running.
#[derive(Message, Clone)]
pub(super) struct RaceTypical {
    pub recipe: Recipe,
    pub lanes: Vec<LaneSettings>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Building(Task<Result<(Scenario, Arc<Maze>), GenerateError>>),
    /// The shell pauses the race when the screen changes, so it is started one pass later.
    Arriving,
}

fn hand_over(
    mut asked: MessageReader<RaceTypical>,
    mut stage: Local<Stage>,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    if let Some(RaceTypical { recipe, lanes }) = asked.read().last().cloned() {
        let scenario = Scenario { maze: MazeSource::Generated(recipe), lanes };
        *stage = Stage::Building(Task::once(|| scenario.maze.maze().map(|maze| (scenario, maze))));
    }
    match &mut *stage {
        Stage::Idle => return,
        Stage::Building(task) => match task.poll() {
            Some(Ok((scenario, maze))) => {
                commands.write_message(SimCommand::Load(scenario, maze));
                commands.write_message(SimCommand::Seek(Target::START));
                (*screen, *stage) = (Screen::Race, Stage::Arriving);
            }
            Some(Err(error)) => {
                commands.write_message(Notice::Trouble(format!("No maze: {error}.")));
                *stage = Stage::Idle;
            }
            None => {}
        },
        Stage::Arriving => {
            commands.write_message(SimCommand::Play(true));
            *stage = Stage::Idle;
        }
    }
    commands.write_message(RequestRedraw);
}
