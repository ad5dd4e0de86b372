//! Going back in time: restore a checkpoint, and let the clock replay from there.

use std::sync::Arc;

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::{
    cells::{ActiveMaze, CHUNK, CellIndex, LaneRecords, Visit},
    clock::Clock,
    frontier::{Frontier, FrontierLane},
    pace::{LegTiming, Pace},
    schedule::FrameBudget,
    setup::Setup,
    target::{LaneProgress, Target},
    walker::{StepCurve, Walker, WalkerBundle, WalkerLeg, WalkerOdometer, WalkerPose},
};
use crate::{
    maze::Cost,
    picture::Polyline,
    race::{Algorithm, LaneSettings, Record, Records},
};

/// All checkpoints together stay within about this, unless a single one is larger.
const CHECKPOINT_BYTES: usize = 180 << 20;
/// A record, and about 12 bytes in the lane's search and navigator.
const BYTES_PER_CELL_AND_LANE: usize = size_of::<Record>() + 12;
/// What a scout or a surveyor keeps besides, for each cell. With a turn penalty it is four times this.
const PLANNER_BYTES_PER_CELL: usize = 32;
const MOST_CHECKPOINTS: usize = 32;

/// A race at one moment.
struct RaceCheckpoint {
    time: Cost,
    progress: Vec<LaneProgress>,
    lanes: Vec<FrontierLane>,
    walkers: Vec<WalkerBundle>,
    /// Each cell's record for each lane, cell after cell.
    records: Vec<Record>,
}

/// Records on their way between the cells and a checkpoint, which on a large board takes frames.
enum Copying {
    Out(RaceCheckpoint),
    /// `None` is the start line.
    Back {
        from: Option<Arc<RaceCheckpoint>>,
        done: usize,
    },
}

#[derive(Resource, Default)]
pub(super) struct Checkpoints {
    /// In order of time.
    saved: Vec<Arc<RaceCheckpoint>>,
    copying: Option<Copying>,
    /// Rounds run since a checkpoint was last made or restored.
    work: u64,
}

impl Checkpoints {
    /// Whether a checkpoint is part way to being made or restored.
    pub fn is_copying(&self) -> bool {
        self.copying.is_some()
    }

    /// Whether the cells are part way from one moment to another.
    pub fn is_restoring(&self) -> bool {
        matches!(self.copying, Some(Copying::Back { .. }))
    }

    /// Drops checkpoints until there are `room`, keeping them close together near `now` and far
    /// apart away from it.
    fn thin_out(&mut self, room: usize, now: Cost) {
        while self.saved.len() > room {
            let time = |at: usize| self.saved.get(at).map(|checkpoint| checkpoint.time.moves());
            // The gap that dropping it would leave, relative to its distance from the present.
            let worth = |at: usize| {
                let own = time(at).unwrap_or_default();
                let gap =
                    time(at + 1).unwrap_or(own.max(now.moves())) - at.checked_sub(1).and_then(time).unwrap_or_default();
                gap / ((now.moves() - own).abs() + 1.0)
            };
            let least = (0..self.saved.len()).min_by(|&one, &other| worth(one).total_cmp(&worth(other)));
            self.saved.remove(least.unwrap_or_default());
        }
    }
}

pub(super) fn begin_new_race(world: &mut World) {
    world.insert_resource(Checkpoints::default());
    let setup = world.resource::<Setup>();
    // The games count a player's time, so their bots keep to it.
    let pace = if setup.hosted().is_some() { Pace::Time } else { setup.pace };
    let mut clock = world.resource_mut::<Clock>();
    (clock.furthest, clock.pace) = (Cost::ZERO, pace);
    restore(world, None);
}

/// Restores the latest moment from which `target` can be reached, unless going on from the present is quicker.
pub(super) fn jump_towards(world: &mut World, target: Target) {
    let (clock, checkpoints) = (world.resource::<Clock>(), world.resource::<Checkpoints>());
    let best = checkpoints.saved.iter().rfind(|checkpoint| target.is_ahead_of(checkpoint.time, &checkpoint.progress));
    if !target.is_ahead_of(clock.now(), &clock.lanes) || best.is_some_and(|best| best.time > clock.now()) {
        restore(world, best.cloned());
    }
}

fn restore(world: &mut World, from: Option<Arc<RaceCheckpoint>>) {
    let grid = world.resource::<ActiveMaze>().grid.clone();
    let mut frontier = world.resource_mut::<Frontier>();
    let (time, progress, walkers) = if let Some(checkpoint) = &from {
        frontier.lanes.clone_from(&checkpoint.lanes);
        (checkpoint.time, checkpoint.progress.clone(), checkpoint.walkers.clone())
    } else {
        let at_start = |(number, lane): (usize, &mut FrontierLane)| {
            (lane.last_step, lane.result, lane.path) = (Vec::new(), None, Polyline::default());
            let pose = WalkerPose(lane.guide.begin(&grid, Some(&mut lane.last_step)));
            (
                Walker { lane: number },
                pose,
                WalkerLeg::default(),
                WalkerOdometer::default(),
                StepCurve::default(),
                LegTiming::default(),
            )
        };
        let walkers: Vec<WalkerBundle> = frontier.lanes.iter_mut().enumerate().map(at_start).collect();
        (Cost::ZERO, vec![LaneProgress::default(); walkers.len()], walkers)
    };
    let old: Vec<Entity> = world.query_filtered::<Entity, With<Walker>>().iter(world).collect();
    old.into_iter().for_each(|walker| _ = world.despawn(walker));
    world.spawn_batch(walkers);
    let mut clock = world.resource_mut::<Clock>();
    (clock.now, clock.lanes, clock.is_settled) = (time, progress, false);
    let mut checkpoints = world.resource_mut::<Checkpoints>();
    (checkpoints.copying, checkpoints.work) = (Some(Copying::Back { from, done: 0 }), 0);
}

pub(super) fn note_work(world: &mut World, rounds: u64) {
    world.resource_mut::<Checkpoints>().work += rounds;
}

fn bytes_per_cell(lane: &LaneSettings) -> usize {
    BYTES_PER_CELL_AND_LANE
        + match lane.algo {
            Algorithm::Scout | Algorithm::Surveyor if lane.turn_penalty.is_on() => 4 * PLANNER_BYTES_PER_CELL,
            Algorithm::Scout | Algorithm::Surveyor => PLANNER_BYTES_PER_CELL,
            _ => 0,
        }
}

/// Begins a checkpoint if replaying from the last would take several times longer than making one.
pub(super) fn begin_checkpoint_if_due(world: &mut World) -> bool {
    let (cells, frontier) = (world.resource::<CellIndex>().entities().len(), world.resource::<Frontier>());
    // A player's moves cannot be replayed.
    if frontier.has_player || world.resource::<Checkpoints>().work < (cells as u64 / 8).max(300) {
        return false;
    }
    let (lanes, clock) = (frontier.lanes.len(), world.resource::<Clock>());
    let (time, progress) = (clock.now(), clock.lanes.clone());
    let bytes = cells * frontier.lanes.iter().map(|lane| bytes_per_cell(lane.guide.settings())).sum::<usize>();
    let mut checkpoints = world.resource_mut::<Checkpoints>();
    checkpoints.work = 0;
    if checkpoints.saved.iter().any(|checkpoint| checkpoint.time == time) {
        return false;
    }
    // Room is made first, so that the peak stays within the bound too.
    checkpoints.thin_out((CHECKPOINT_BYTES / bytes).clamp(1, MOST_CHECKPOINTS) - 1, time);

    let mut walkers = world.query::<(&Walker, &WalkerPose, &WalkerLeg, &WalkerOdometer, &StepCurve, &LegTiming)>();
    let walkers = walkers.iter(world).map(|(walker, pose, leg, odometer, curve, timing)| {
        (*walker, *pose, leg.clone(), *odometer, curve.clone(), *timing)
    });
    let checkpoint = RaceCheckpoint {
        time,
        progress,
        lanes: Vec::new(),
        walkers: walkers.collect(),
        records: Vec::with_capacity(cells * lanes),
    };
    world.resource_mut::<Checkpoints>().copying = Some(Copying::Out(checkpoint));
    true
}

/// Goes on with any copying. Says whether it is finished, so that the race can move.
pub(super) fn finish_copying(world: &mut World) -> bool {
    !world.resource::<Checkpoints>().is_copying() || world.run_system_once(copy_records).expect("its resources exist")
}

fn copy_records(
    (active, index, frontier, budget): (Res<ActiveMaze>, Res<CellIndex>, Res<Frontier>, Res<FrameBudget>),
    mut checkpoints: ResMut<Checkpoints>,
    mut visits: Query<&'static mut Visit>,
) -> bool {
    let (entities, lanes) = (index.entities(), frontier.lanes.len());
    while let Some(copying) = checkpoints.copying.take() {
        checkpoints.copying = match copying {
            Copying::Out(mut checkpoint) if checkpoint.lanes.len() < lanes => {
                checkpoint.lanes.push(frontier.lanes[checkpoint.lanes.len()].clone());
                Some(Copying::Out(checkpoint))
            }
            Copying::Out(mut checkpoint) if checkpoint.records.len() < entities.len() * lanes => {
                for visit in visits.iter_many(entities[checkpoint.records.len() / lanes..].iter().take(CHUNK)) {
                    checkpoint.records.extend_from_slice(&visit.0[..lanes]);
                }
                Some(Copying::Out(checkpoint))
            }
            Copying::Out(checkpoint) => {
                let at = checkpoints.saved.partition_point(|earlier| earlier.time < checkpoint.time);
                checkpoints.saved.insert(at, Arc::new(checkpoint));
                None
            }
            Copying::Back { from, done } if done < entities.len() => {
                for (cell, &entity) in entities.iter().enumerate().skip(done).take(CHUNK) {
                    let mut saved = Visit::default();
                    if let Some(checkpoint) = &from {
                        saved.0[..lanes].copy_from_slice(&checkpoint.records[cell * lanes..][..lanes]);
                    }
                    visits.get_mut(entity).expect("every cell has an entity").set_if_neq(saved);
                }
                Some(Copying::Back { from, done: done + CHUNK })
            }
            Copying::Back { from: Some(_), .. } => None,
            Copying::Back { from: None, .. } => {
                for (lane, FrontierLane { last_step, .. }) in frontier.lanes.iter().enumerate() {
                    let mut records = LaneRecords { index: &index, visits: &mut visits, lane };
                    last_step.iter().for_each(|&event| records.note(&active.grid, event, 0));
                }
                None
            }
        };
        if checkpoints.copying.is_some() && budget.is_spent() {
            return false;
        }
    }
    true
}
