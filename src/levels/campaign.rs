//! Where levels come from (the campaign's files, the date, a seed), and the names that results are saved under.

use std::sync::{Arc, LazyLock};

use super::{Level, LevelInfo, PlayMode};
use crate::{
    maze::{
        Pos, Size,
        generate::{Ends, Kind, Recipe, Share},
    },
    mouse::Preset,
    race::{Algorithm, LaneSettings, MazeSource, Scenario},
};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../assets/levels/", $name, ".legwork")))),*]
    };
}

/// The campaign in order, each level with the name that its medal is saved under.
pub fn campaign() -> &'static [(&'static str, Level)] {
    static LEVELS: LazyLock<Vec<(&str, Level)>> = LazyLock::new(|| {
        let files = files![
            "first-steps",
            "the-commute",
            "dumb-luck",
            "cul-de-sac",
            "the-bog",
            "one-brick",
            "wrong-turn",
            "second-thoughts",
            "far-apart",
            "false-hope",
            "the-stack",
            "the-queue",
            "lowest-first",
            "tie-break",
            "cheapest-first",
            "first-lap",
            "long-way-round",
            "cut-corners",
            "seen-enough",
            "the-final"
        ];
        files.map(|(name, text)| (name, Level::open(text, PlayMode::Fog).expect("the campaign is tested"))).into()
    });
    &LEVELS
}

/// A year, month and day.
pub type Date = (i32, u32, u32);

/// What the results of a day's maze are saved under.
pub fn daily_name((year, month, day): Date) -> String {
    format!("daily-{year}-{month:02}-{day:02}")
}

/// What a level's results are saved under. It is the same whether the level came from the menu or from a link.
pub fn saved_name(level: &Level) -> String {
    let fingerprint = level.fingerprint();
    let date = || {
        let mut parts = level.info().title.strip_prefix("Daily maze ")?.split('-').map(|part| part.parse::<u16>().ok());
        Some((parts.next()??.into(), parts.next()??.into(), parts.next()??.into()))
    };
    let name = campaign().iter().find(|(_, own)| own.fingerprint() == fingerprint).map(|(name, _)| name.to_string());
    name.or(date().filter(|&date| daily(date).fingerprint() == fingerprint).map(daily_name))
        .unwrap_or(format!("{:?}-{fingerprint:08x}", level.mode()).to_lowercase())
}

/// The game of the level whose [`saved_name`] this is.
pub fn mode_of_saved_name(name: &str) -> PlayMode {
    let prefixed = || PlayMode::ALL.into_iter().find(|mode| name.starts_with(&format!("{mode:?}-").to_lowercase()));
    let own = campaign().iter().find(|(own, _)| *own == name).map(|(_, level)| level.mode());
    own.or_else(prefixed).unwrap_or(PlayMode::Fog)
}

/// The walk in fog that everyone gets on this date.
pub fn daily((year, month, day): Date) -> Level {
    let seed = (u64::from(year.unsigned_abs()) * 12 + u64::from(month)) * 31 + u64::from(day);
    let intro = "Everyone gets the same maze on the same day. Share your score, and see who walks less.".into();
    let info = LevelInfo { intro, ..LevelInfo::new(PlayMode::Fog, format!("Daily maze {year}-{month:02}-{day:02}")) };
    // Days are far apart, so that passing over an unplayable seed never reaches the next day's.
    generate(info, 6, seed * 1009)
}

/// A random level. Mazes grow with each `round`, from 1, up to the twelfth.
pub fn endless(mode: PlayMode, round: u32, seed: u64) -> Level {
    generate(LevelInfo::new(mode, format!("Endless, round {round}")), round.min(12), seed)
}

fn generate(info: LevelInfo, growth: u32, seed: u64) -> Level {
    use Algorithm::*;
    let pick = |among: usize| (seed % among as u64) as usize;
    let scatter = |rows: u32, cols: u32, density| Recipe {
        size: Size::clamped(rows, cols),
        density: Share::clamped(density),
        start: Some(Pos::new(rows / 2, 1)),
        goals: vec![Pos::new(rows / 2, cols - 2)],
        ..Recipe::default()
    };
    let (recipe, bots, info) = match info.mode {
        PlayMode::Fog => {
            let kind = [Kind::Scatter, Kind::Kruskal, Kind::TunnelsBraided, Kind::Wilson, Kind::Prim][pick(5)];
            let (rows, cols) = (8 + growth, 10 + growth);
            let walled = Recipe { kind, size: Size::clamped(rows, cols), ends: Ends::Usual, ..Recipe::default() };
            let recipe = match kind {
                Kind::Scatter => scatter(rows + 2, cols + 4, 0.33),
                _ => Recipe { braid: Share::clamped(if kind.has_braid() { 0.4 } else { 0.0 }), ..walled },
            };
            (recipe, vec![Scout, Astar, Bfs], info)
        }
        PlayMode::Architect => {
            let opponent = [Astar, Dfs, Greedy, Scout, Bfs][pick(5)];
            let info = LevelInfo { walls: Some(2 + growth as u8 / 3), ..info };
            (scatter(7 + growth / 3, 9 + growth / 2, 0.2), vec![opponent], info)
        }
        PlayMode::Predict => {
            let info = LevelInfo { guesses: Some(10 + 2 * growth as u16), ..info };
            (scatter(7 + growth / 3, 10 + growth / 2, 0.28), vec![[Dfs, Bfs, Astar, Greedy][pick(4)]], info)
        }
        PlayMode::Sprint => {
            let side = (8 + growth / 2 * 2).min(16);
            let info = LevelInfo { mouse: Some([Preset::Beginner, Preset::Champion][pick(2)]), ..info };
            (Recipe { kind: Kind::Contest, size: Size::clamped(side, side), ..Recipe::default() }, Vec::new(), info)
        }
    };
    let playable = |later: u64| {
        let recipe = Recipe { seed: seed.wrapping_add(later), ..recipe.clone() };
        let maze = Arc::new(recipe.generate().ok()?);
        let lanes = bots.iter().copied().map(LaneSettings::of).collect();
        Level::new(Scenario { maze: MazeSource::Generated(recipe), lanes }, maze, info.clone()).ok()
    };
    (0..).find_map(playable).expect("the seeds never run out")
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::{levels::Optimiser, maze::Grid, mouse::Plans, race::Lane};

    fn level(name: &str) -> &'static Level {
        &campaign().iter().find(|(it, _)| *it == name).unwrap().1
    }

    /// Each bot's walk cost and path cost.
    fn costs(name: &str) -> Vec<[f64; 2]> {
        let run = |&bot| Lane::new(bot).run(&Grid::new(level(name).maze()));
        level(name)
            .bots()
            .iter()
            .map(run)
            .map(|run| [run.walk_cost, run.path_cost].map(|cost| cost.unwrap().moves()))
            .collect()
    }

    #[test]
    fn the_figures_in_each_lesson_are_true() {
        let plans = |name| {
            let plans = Plans::new(level(name).maze(), &level(name).profile()).unwrap().unwrap();
            [plans.shortest.moves() as f64, plans.fastest.moves() as f64]
        };
        let (brick, bog) = (Optimiser::new(level("one-brick")).finish(), costs("the-bog"));
        let figures = [
            ("the-commute", costs("the-commute")[2].to_vec()),
            ("the-bog", vec![bog[1][0], bog[2][0], bog[2][1]]),
            ("one-brick", vec![brick.bare.moves(), brick.score.moves()]),
            ("lowest-first", vec![costs("lowest-first")[0][0]]),
            ("tie-break", vec![costs("tie-break")[0][0], costs("lowest-first")[0][0]]),
            ("long-way-round", plans("long-way-round").into()),
            ("the-final", plans("the-final").into()),
        ];
        for (name, figures) in figures {
            let quoted = level(name).info().lesson.split(|letter: char| !letter.is_ascii_digit());
            let quoted: BTreeSet<_> = quoted.filter(|digits| !digits.is_empty()).map(String::from).collect();
            assert_eq!(quoted, figures.iter().map(f64::to_string).collect(), "{name}");
        }
        for name in ["dumb-luck", "cul-de-sac"] {
            assert!(costs(name).is_sorted_by(|better, worse| better[0] < worse[0]), "{name}: {:?}", costs(name));
        }
        assert_eq!(plans("cut-corners"), [11.0; 2]);
    }

    #[test]
    fn each_day_has_its_own_maze() {
        let dates = (1..=12).flat_map(|month| [1, 2, 28].map(|day| (month, day)));
        let mazes: HashSet<_> = dates.map(|(month, day)| daily((2027, month, day)).maze().clone()).collect();
        assert_eq!(mazes.len(), 36);
        assert!(mazes.contains(daily((2027, 1, 2)).maze()));
    }

    #[test]
    fn a_level_has_one_saved_name_however_it_arrives() {
        let shared = |level: &Level| Level::open(&level.share_code(Some(9.0), None).unwrap(), PlayMode::Fog).unwrap();
        for (name, level) in campaign() {
            assert_eq!((&*saved_name(&shared(level)), mode_of_saved_name(name)), (*name, level.mode()));
        }
        assert_eq!(saved_name(&shared(&daily((2027, 1, 4)))), "daily-2027-01-04");
        let released = Level::open(include_str!("../../tests/data/released-daily.code"), PlayMode::Fog).unwrap();
        assert_eq!(saved_name(&released), "daily-2027-01-04");
        // Another maze under a day's title must not win that day's medal.
        let other = generate(daily((2027, 1, 4)).info().clone(), 1, 5);
        assert!(saved_name(&other).starts_with("fog-"));
        for mode in PlayMode::ALL {
            let (level, name) = (endless(mode, 1, 7), saved_name(&endless(mode, 1, 7)));
            assert_eq!((mode_of_saved_name(&name), saved_name(&shared(&level))), (mode, name));
        }
    }

    #[test]
    fn endless_levels_grow_and_can_be_shared() {
        for (mode, seed) in PlayMode::ALL.into_iter().flat_map(|mode| (0..10).map(move |seed| (mode, seed))) {
            let [first, last] = [1, u32::MAX].map(|round| endless(mode, round, seed));
            assert!(first.maze().size().area() < last.maze().size().area());
            assert_eq!(Level::open(&last.share_code(None, None).unwrap(), PlayMode::Fog), Ok(last));
        }
    }
}
