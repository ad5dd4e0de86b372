//! A level: a maze, the bots on it, and what the player is asked to do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PlayMode, WallError, WallPlacement};
use crate::{
    maze::{
        Grid, Heading, Maze, Moves, Pos, Size, TurnPenalty,
        format::{FormatError, ReadOptions},
    },
    mouse::{Contest, PlanError, Preset, Profile},
    race::{
        Algorithm, Lane, LaneSettings, Scenario,
        file::{self, SaveError},
    },
    search::QueueKind,
    walk::WalkRule,
};

/// What a level adds to a scenario: the `[extra]` table of its `.legwork` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LevelInfo {
    /// The game.
    pub mode: PlayMode,
    /// Its name.
    #[serde(default)]
    pub title: String,
    /// What the player is told first.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub intro: String,
    /// What the results card explains.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lesson: String,
    /// The architect's walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walls: Option<u8>,
    /// Where the [`Optimiser`](super::Optimiser) put them, so that it need not be run again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plan: Vec<Pos>,
    /// The most expansions to predict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guesses: Option<u16>,
    /// The mouse that both sprinters drive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mouse: Option<Preset>,
    /// The best score of whoever shared the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_beat: Option<f64>,
    /// The score of their first try in fog, if that was not their best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_try: Option<f64>,
    /// Keys that win gold: `N`, `S`, `E` and `W` for the arrows, `_` for Space and `!` for Enter.
    #[serde(default, skip_serializing)]
    pub solution: String,
}

impl LevelInfo {
    /// Only a game and a name.
    pub fn new(mode: PlayMode, title: impl Into<String>) -> Self {
        Self { mode, title: title.into(), ..Self::default() }
    }
}

/// Why something cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LevelError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Mouse(#[from] PlanError),
    #[error("{0} is past the limit of {max}x{max} for a level", max = Level::MAX_SIDE)]
    TooLarge(Size),
    #[error("its goal cannot be reached from its start")]
    Unsolvable,
    #[error("its start is so near its goal that there is nothing to play for")]
    TooShort,
    #[error("a level has 1 to {max} walls, not {0}", max = Level::MAX_WALLS)]
    Walls(u8),
    #[error("its plan cannot be built at {0}: {1}")]
    Plan(Pos, WallError),
    #[error("its title is past the limit of {MAX_TITLE} characters, or a text past {MAX_TEXT}")]
    TooWordy,
}

const MAX_TITLE: usize = 60;
const MAX_TEXT: usize = 600;

/// Something that can be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    scenario: Scenario,
    maze: Arc<Maze>,
    info: LevelInfo,
}

impl Level {
    /// The most rows or columns.
    pub const MAX_SIDE: u32 = 100;
    /// The most walls that an architect can be given.
    const MAX_WALLS: u8 = 30;
    /// The most bots in fog.
    const MAX_RIVALS: usize = 4;

    /// Checks that `info` can be played on `maze`, and keeps the scenario's lanes that suit its game.
    pub fn new(mut scenario: Scenario, maze: Arc<Maze>, info: LevelInfo) -> Result<Self, LevelError> {
        let size = maze.size();
        if size.rows().max(size.cols()) > Self::MAX_SIDE {
            return Err(LevelError::TooLarge(size));
        }
        let texts = [(&info.title, MAX_TITLE), (&info.intro, MAX_TEXT), (&info.lesson, MAX_TEXT)];
        if texts.into_iter().any(|(text, most)| text.chars().count() > most) {
            return Err(LevelError::TooWordy);
        }
        if let Some(walls) = info.walls.filter(|walls| !(1..=Self::MAX_WALLS).contains(walls)) {
            return Err(LevelError::Walls(walls));
        }
        if !Grid::new(&maze).is_solvable() {
            return Err(LevelError::Unsolvable);
        }
        scenario.lanes = suitable_lanes(info.mode, &scenario.lanes);
        let [to_beat, first_try] = [info.to_beat, info.first_try].map(|it| it.filter(|it| (0.0..1e12).contains(it)));
        let info = LevelInfo { to_beat, first_try, ..info };
        let level = Self { scenario, maze, info };
        let has_no_question = level.mode() == PlayMode::Predict && level.guesses() == 0;
        if has_no_question || level.maze.goals().contains(&level.maze.start()) {
            return Err(LevelError::TooShort);
        }
        if level.mode() == PlayMode::Sprint {
            Contest::new(&level.maze, &level.profile())?;
        }
        let mut placement = level.no_walls();
        for &pos in &level.info.plan {
            placement.toggle(pos).map_err(|refusal| LevelError::Plan(pos, refusal))?;
        }
        Ok(level)
    }

    /// Opens a level file, share code or link. A plain maze is played as `otherwise`.
    pub fn open(text: &str, otherwise: PlayMode) -> Result<Self, LevelError> {
        let (opened, info) = file::open_with::<LevelInfo>(text.as_bytes(), &ReadOptions::within(Self::MAX_SIDE))?;
        let scenario = Scenario { maze: opened.source, lanes: opened.lanes.unwrap_or_default() };
        Self::new(scenario, opened.maze, info.unwrap_or_else(|| LevelInfo::new(otherwise, "Pasted maze")))
    }

    /// A code for [`Self::open`], with the scores that its reader is to beat.
    pub fn share_code(&self, best: Option<f64>, first_try: Option<f64>) -> Result<String, SaveError> {
        let first_try = first_try.filter(|_| first_try != best);
        file::share_code_with(&self.scenario, &LevelInfo { to_beat: best, first_try, ..self.info.clone() })
    }

    /// A hash of all that decides a score. The texts, and a friend's scores, are no part of it.
    pub(super) fn fingerprint(&self) -> u32 {
        let LevelInfo { mode, walls, guesses, mouse, plan, .. } = self.info.clone();
        let rules = LevelInfo { mode, walls, guesses, mouse, plan, ..LevelInfo::default() };
        let text = file::legwork_text_with(&self.scenario, &rules).unwrap_or_default();
        // FNV-1a. The standard library's hash may change between releases, and this one is saved.
        text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// The maze.
    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    /// What is asked.
    pub fn info(&self) -> &LevelInfo {
        &self.info
    }

    /// The game.
    pub fn mode(&self) -> PlayMode {
        self.info.mode
    }

    /// The rivals in fog, the one opponent of an architect or predictor, and none in a sprint.
    pub fn bots(&self) -> &[LaneSettings] {
        &self.scenario.lanes
    }

    /// The lane of a player on foot, who starts and pays as the bots do.
    pub fn player(&self) -> LaneSettings {
        let LaneSettings { heading, turn_penalty, .. } = self.bots().first().copied().unwrap_or_default();
        LaneSettings { heading, turn_penalty, ..LaneSettings::of(Algorithm::Scout) }
    }

    /// What a sprinter's mouse can do.
    pub fn profile(&self) -> Profile {
        self.info.mouse.unwrap_or_default().profile()
    }

    /// How many walls an architect has.
    pub fn walls(&self) -> usize {
        self.info.walls.unwrap_or(4).into()
    }

    /// The maze before an architect has placed any wall.
    pub fn no_walls(&self) -> WallPlacement {
        WallPlacement::new(self.maze.clone(), self.walls())
    }

    /// How many expansions there are to predict. That of the start is given.
    pub fn guesses(&self) -> u64 {
        let Some(&search) = self.bots().first() else { return 0 };
        let counters = Lane::new(LaneSettings { walk: WalkRule::None, ..search }).run(&Grid::new(&self.maze));
        counters.expanded.saturating_sub(1).min(self.info.guesses.unwrap_or(20).into())
    }
}

/// The lanes that take part in `mode`. All walk, and make the player's four moves at the same costs.
fn suitable_lanes(mode: PlayMode, lanes: &[LaneSettings]) -> Vec<LaneSettings> {
    let first = lanes.first().copied().unwrap_or_default();
    let heading = if first.heading.is_diagonal() { Heading::North } else { first.heading };
    // With a turn penalty a cell waits once for each heading, which a click cannot tell apart.
    let turn_penalty = if mode == PlayMode::Predict { TurnPenalty::default() } else { first.turn_penalty };
    let (most, stand_ins): (usize, &[Algorithm]) = match mode {
        PlayMode::Fog => (Level::MAX_RIVALS, &[Algorithm::Astar, Algorithm::Dfs, Algorithm::Bfs]),
        PlayMode::Architect | PlayMode::Predict => (1, &[Algorithm::Astar]),
        PlayMode::Sprint => (0, &[]),
    };
    let suits = |lane: &&LaneSettings| match mode {
        PlayMode::Predict => lane.walks() && lane.algo.is_textbook(),
        // The optimiser makes thousands of walks, and the surveyor's proofs would take minutes.
        PlayMode::Architect => lane.walks() && lane.algo != Algorithm::Surveyor,
        PlayMode::Fog | PlayMode::Sprint => lane.walks(),
    };
    let mut kept: Vec<LaneSettings> = lanes.iter().filter(suits).take(most).copied().collect();
    if kept.is_empty() {
        kept.extend(stand_ins.iter().copied().map(LaneSettings::of));
    }
    kept.into_iter()
        .map(|lane| LaneSettings { heading, turn_penalty, moves: Moves::Four, queue: QueueKind::Array, ..lane })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        levels::{Optimiser, campaign},
        race::MazeSource,
    };

    #[test]
    fn a_share_code_brings_back_the_level_and_a_score_but_not_the_solution() {
        for (_, level) in campaign() {
            let opened = Level::open(&level.share_code(Some(12.5), Some(20.0)).unwrap(), PlayMode::Fog).unwrap();
            let info =
                LevelInfo { to_beat: Some(12.5), first_try: Some(20.0), solution: String::new(), ..level.info.clone() };
            assert_eq!(opened, Level { info, ..level.clone() });
        }
    }

    #[test]
    fn a_stored_plan_is_as_good_as_the_optimiser_finds() {
        let par = |level: &Level| Optimiser::new(level).finish().score;
        campaign().iter().filter(|(_, level)| level.mode() == PlayMode::Architect).for_each(|(name, level)| {
            let unplanned = Level { info: LevelInfo { plan: Vec::new(), ..level.info.clone() }, ..level.clone() };
            assert_eq!(par(level), par(&unplanned), "{name}");
        });
    }

    #[test]
    fn what_cannot_be_played_is_refused_with_its_cause() {
        let refusal = |rows: &str, info| {
            let maze: Arc<Maze> = Arc::new(rows.parse().unwrap());
            Level::new(Scenario { maze: MazeSource::Drawn(maze.clone()), lanes: Vec::new() }, maze, info).unwrap_err()
        };
        let info = |mode| LevelInfo::new(mode, "");
        assert_eq!(refusal("S#G", info(PlayMode::Fog)), LevelError::Unsolvable);
        assert_eq!(refusal("SG.", info(PlayMode::Predict)), LevelError::TooShort);
        assert_eq!(refusal("S.G", LevelInfo { walls: Some(0), ..info(PlayMode::Architect) }), LevelError::Walls(0));
        assert_eq!(refusal("S.G", LevelInfo::new(PlayMode::Fog, "x".repeat(61))), LevelError::TooWordy);
        let outside = Pos::new(7, 7);
        let planned = LevelInfo { plan: vec![outside], ..info(PlayMode::Architect) };
        assert_eq!(refusal("S.G", planned), LevelError::Plan(outside, WallError::NotGround));
        let field = format!("S{}G\n{}", ".".repeat(98), format!("{}\n", ".".repeat(100)).repeat(99));
        assert_eq!(refusal(&field, info(PlayMode::Sprint)), LevelError::Mouse(PlanError::TooLargeToExplore(10_000)));
        let wide = format!("S{}G", ".".repeat(99));
        assert_eq!(refusal(&wide, info(PlayMode::Fog)).to_string(), "1x101 is past the limit of 100x100 for a level");
    }

    #[test]
    fn rivals_walk_at_the_costs_of_the_player() {
        let turn_penalty = TurnPenalty::nearest(2.0);
        let leaper = LaneSettings { turn_penalty, ..LaneSettings::of(Algorithm::Jps) };
        let diagonal = LaneSettings { moves: Moves::Eight, ..LaneSettings::of(Algorithm::Bfs) };
        let fair = LaneSettings { turn_penalty, ..LaneSettings::of(Algorithm::Bfs) };
        assert_eq!(suitable_lanes(PlayMode::Fog, &[leaper, diagonal]), [fair]);
    }
}
