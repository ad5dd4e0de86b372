//! The optimiser that sets par for an architect's level.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Level, WallPlacement};
use crate::{
    maze::{Cell, Cost, Grid, Heading, Pos},
    race::Lane,
    walk::LegLog,
};

/// The best that the optimiser could do with a level's walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Par {
    /// The opponent's walk with no walls.
    pub bare: Cost,
    /// Its walk with those of `plan`.
    pub score: Cost,
    /// Where the walls go.
    pub plan: Vec<Pos>,
}

/// How far the [`Optimiser`] has got.
#[derive(Clone, Debug, PartialEq)]
pub enum ParProgress {
    /// The share of its tries that it has made.
    Working(f32),
    /// It has finished.
    Done(Par),
}

/// One placing of the walls, with the opponent's walk and path among them.
#[derive(Clone)]
struct ScoredWalls {
    placement: WallPlacement,
    score: Cost,
    path: Vec<Pos>,
    legs: LegLog,
    has_terrain: bool,
}

impl ScoredWalls {
    /// Its walls with one added or moved: onto the path, beside another wall, or anywhere.
    fn vary(&self, rng: &mut Xoshiro256PlusPlus) -> Option<(WallPlacement, Grid)> {
        let mut pick = |among: usize| rng.random_range(0..among.max(1) as u32) as usize;
        let (mut placement, size) = (self.placement.clone(), self.placement.bare.size());
        let walls = &mut placement.walls;
        let pos = match pick(3) {
            0 => *self.path.get(pick(self.path.len()))?,
            1 => size.neighbour(*walls.get(pick(walls.len()))?, Heading::ALL[pick(8)])?,
            _ => size.pos(Cell(pick(size.area()) as u32)),
        };
        if walls.len() == placement.allowed {
            walls.remove(pick(walls.len()));
        }
        let grid = placement.place(pos).ok()?;
        Some((placement, grid))
    }
}

/// A job for a [`Task`](crate::platform::Task), whose last report has the scores for a level's medals.
///
/// A level that comes with a plan is only scored. Otherwise walls are moved one at a time, and a move is
/// kept unless it loses more than a margin that shrinks to nothing. That is the same on every platform.
pub struct Optimiser {
    opponent: Lane,
    rng: Xoshiro256PlusPlus,
    /// The walls that the opponent is walking among.
    walking: Option<(WallPlacement, Grid)>,
    /// Where those differ from the walls being varied. Until it stands beside one, the opponent repeats that walk's legs.
    changed: Vec<Pos>,
    /// The level's own plan, until it has been tried.
    plan: Option<WallPlacement>,
    /// The walk with no walls, the one being varied, and the best.
    kept: Option<[ScoredWalls; 3]>,
    tries_left: u64,
    tries_per_start: u64,
}

impl Optimiser {
    /// How often it begins from no walls.
    const STARTS: u64 = 4;

    /// Sets out to find par for an architect's level.
    pub fn new(level: &Level) -> Self {
        let (bare, walls) = (level.no_walls(), level.info().plan.clone());
        let tries_per_start = (300_000 / level.maze().size().area() as u64).clamp(20, 2000);
        let mut optimiser = Self {
            opponent: Lane::new(level.bots().first().copied().unwrap_or_default()),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            walking: None,
            changed: Vec::new(),
            kept: None,
            tries_left: if walls.is_empty() { Self::STARTS * tries_per_start } else { 0 },
            tries_per_start,
            plan: Some(WallPlacement { walls, ..bare.clone() }),
        };
        optimiser.try_out(bare, Grid::new(level.maze()));
        optimiser
    }

    /// Runs to the end.
    pub fn finish(self) -> Par {
        let done = |report| if let ParProgress::Done(par) = report { Some(par) } else { None };
        self.flatten().find_map(done).expect("its last report has the par")
    }

    fn try_out(&mut self, placement: WallPlacement, grid: Grid) {
        self.opponent.begin(&grid, None);
        self.changed.clear();
        let legs = self.opponent.leg_log();
        match &self.kept {
            // Terrain decides whether a search stops on seeing the goal, and a wall can cover the last of it.
            Some([_, current, _]) if current.has_terrain == grid.has_terrain() => {
                let (old, new) = (&current.placement.walls, &placement.walls);
                self.changed.extend(old.iter().chain(new).filter(|wall| old.contains(wall) != new.contains(wall)));
                legs.clone_from(&current.legs);
                legs.replay();
            }
            _ => legs.record(),
        }
        self.walking = Some((placement, grid));
    }

    /// Has the opponent make a few stops, and says whether its walk has ended.
    fn walk_on(opponent: &mut Lane, grid: &Grid, changed: &[Pos]) -> bool {
        for _ in 0..16 {
            let here = grid.pos(opponent.pose().cell);
            if changed.iter().any(|wall| matches!(wall.gap(here), (0 | 1, 0 | 1))) {
                opponent.leg_log().diverge();
            }
            opponent.step(grid, Cost::MAX, None, |_| {});
        }
        opponent.guide().ending().is_some()
    }

    fn score_walk(&mut self, placement: WallPlacement, grid: &Grid) {
        let (result, path) = (self.opponent.counters(grid), self.opponent.guide().path(grid).unwrap_or_default());
        let score = result.walk_cost.filter(|_| result.found).unwrap_or_default();
        let (path, mut legs) =
            (path.into_iter().map(|cell| grid.pos(cell)).collect(), std::mem::take(self.opponent.leg_log()));
        legs.diverge();
        let scored = ScoredWalls { placement, score, path, legs, has_terrain: grid.has_terrain() };
        let [_, current, best] = self.kept.get_or_insert_with(|| std::array::from_fn(|_| scored.clone()));
        if score > best.score {
            best.clone_from(&scored);
        }
        let margin = Cost(current.score.0 / 8 / self.tries_per_start * (self.tries_left % self.tries_per_start));
        if score + margin >= current.score {
            *current = scored;
        }
    }
}

impl Iterator for Optimiser {
    type Item = Option<ParProgress>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((_, grid)) = &self.walking {
            if Self::walk_on(&mut self.opponent, grid, &self.changed) {
                let (placement, grid) = self.walking.take()?;
                self.score_walk(placement, &grid);
            }
        } else if let Some(plan) = self.plan.take() {
            let grid = Grid::new(&plan.maze());
            self.try_out(plan, grid);
        } else if self.tries_left > 0 {
            let [bare, current, _] = self.kept.as_mut()?;
            if self.tries_left.is_multiple_of(self.tries_per_start) {
                current.clone_from(bare);
            }
            self.tries_left -= 1;
            if let Some((placement, grid)) = current.vary(&mut self.rng) {
                self.try_out(placement, grid);
            }
            let share = 1.0 - (self.tries_left + 1) as f32 / (Self::STARTS * self.tries_per_start) as f32;
            return Some(Some(ParProgress::Working(share)));
        } else {
            let [bare, _, best] = self.kept.take()?;
            return Some(Some(ParProgress::Done(Par {
                bare: bare.score,
                score: best.score,
                plan: best.placement.walls,
            })));
        }
        Some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels::{PlayMode, WallError};

    fn level(walls: u8) -> Level {
        let maze = "[drawn]\nstart = [1, 0]\ngoals = [[1, 3]]\ncells = \"\"\"\n....\n....\n#...\n\"\"\"";
        Level::open(&format!("legwork = 1\n{maze}\n[extra]\nmode = 'architect'\nwalls = {walls}"), PlayMode::Fog)
            .unwrap()
    }

    #[test]
    fn a_wall_never_cuts_the_goal_off() {
        let mut placement = level(2).no_walls();
        let tried = [(1, 1), (0, 0), (1, 3), (2, 0), (2, 2), (2, 3), (1, 1), (0, 0)];
        let refusals = tried.map(|pos| placement.toggle(pos.into()).err());
        use WallError::*;
        assert_eq!(refusals, [None, Some(CutsOff), Some(OnAnEnd), Some(NotGround), None, Some(NoneLeft), None, None]);
        assert_eq!(placement.walls(), [Pos::new(2, 2), Pos::new(0, 0)]);
    }

    #[test]
    fn par_is_the_best_of_all_placings_on_a_small_board() {
        let level = level(2);
        let score = |walls: &[Pos]| {
            let mut placement = level.no_walls();
            walls.iter().try_for_each(|&wall| placement.toggle(wall)).ok()?;
            Lane::new(level.bots()[0]).run(&Grid::new(&placement.maze())).walk_cost
        };
        let cells = level.maze().size().positions();
        let best = cells.clone().flat_map(|one| cells.clone().filter_map(move |other| score(&[one, other]))).max();
        let par = Optimiser::new(&level).finish();
        assert_eq!((Some(par.score), score(&par.plan), Some(par.bare)), (best, best, score(&[])));
        assert!(par.score > par.bare);
    }

    #[test]
    fn a_try_that_repeats_earlier_legs_scores_as_a_fresh_walk_does() {
        let grounds = ["..3..9.\n.5.#.1.\n2..7..4\n..#.8..\n6...2..", ".......\n...#...\n....2..\n..#....\n......."];
        let lanes =
            ["algo = 'astar'", "algo = 'dijkstra'\nturn-penalty = 2", "algo = 'bfs'\nwalk = 'tree'", "algo = 'dfs'"];
        for (cells, lane) in grounds.into_iter().flat_map(|cells| lanes.map(|lane| (cells, lane))) {
            let maze = format!("[drawn]\nstart = [0, 0]\ngoals = [[4, 5]]\ncells = '''\n{cells}\n'''");
            let level = Level::open(&format!("legwork = 1\n{maze}\n[[lane]]\n{lane}"), PlayMode::Architect).unwrap();
            let mut optimiser = Optimiser::new(&level);
            for _ in 0..1500 {
                let walked = optimiser.walking.clone();
                optimiser.next();
                if let (Some((_, grid)), None) = (walked, &optimiser.walking) {
                    assert_eq!(optimiser.opponent.counters(&grid), Lane::new(level.bots()[0]).run(&grid), "{lane}");
                }
            }
        }
    }
}
