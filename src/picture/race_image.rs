//! A whole race as one image, drawn without a window.

use resvg::tiny_skia::Pixmap;

use super::{
    lane_card::{CardSize, GAP, LaneCard},
    look::{Layers, Style},
    numbers::Numbers,
    palette::{self, Theme},
    raster::{Sprites, write},
};
use crate::{
    maze::{Cost, Grid, Size},
    platform::{Instant, SLICE, in_parallel},
    race::{Counters, Lane, LaneSettings, MAX_LANES, lane_names},
};

const LEGEND: f32 = 26.0;

/// How a picture looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureStyle {
    /// What is drawn on each board.
    pub layers: Layers,
    /// The colours round the boards.
    pub theme: Theme,
    /// What is written in the cells. The picture grows to make room, so see [`Numbers::MAX_SIDE`].
    pub numbers: Option<Numbers>,
}

impl From<Layers> for PictureStyle {
    fn from(layers: Layers) -> Self {
        Self { layers, theme: Theme::DARK, numbers: None }
    }
}

/// Runs lanes against a clock and draws them side by side.
pub(super) struct RaceImage {
    grid: Grid,
    style: PictureStyle,
    cards: Vec<LaneCard>,
    /// What is kept from one drawing to the next: the cards, their cells, and all of a lane that has ended.
    ground: Pixmap,
    /// The ground with everything else over it.
    image: Pixmap,
    sprites: Sprites,
}

impl RaceImage {
    /// Lanes at the start line, on boards of about `board` pixels along their longer side.
    pub fn new(grid: Grid, lanes: Vec<Lane>, style: PictureStyle, board: f32) -> Self {
        let size = grid.size();
        let scale = board / size.rows().max(size.cols()) as f32;
        let card_size = CardSize::new(size, if scale >= 4.0 { scale.round() } else { scale });
        let [across, down] = card_size.card.map(|side| side + GAP);
        let settings: Vec<LaneSettings> = lanes.iter().map(|lane| *lane.guide().settings()).collect();
        let colours = palette::lanes(&settings);
        let columns = tiling(settings.len(), size, [3.3 * board, 2.4 * board], [0.0, 0.2 * board]);
        let card = |(number, (lane, name)): (usize, (Lane, String))| {
            let corner = [GAP + (number % columns) as f32 * across, GAP + (number / columns) as f32 * down];
            let look = Style::new(style.layers, colours[number], settings[number].algo.is_explorer());
            LaneCard::new(&grid, lane, (name, colours[number]), look, card_size, corner)
        };
        let cards = lanes.into_iter().zip(lane_names(&settings)).enumerate().map(card).collect();
        let [width, height] = [columns as f32 * across, settings.len().div_ceil(columns) as f32 * down];
        let height = (height + GAP) as u32 + style.numbers.map_or(0, |_| LEGEND as u32);
        let [ground, image] = [(); 2].map(|()| Pixmap::new((width + GAP) as u32, height).expect("a size above zero"));
        let mut race_image = Self { grid, style, cards, ground, image, sprites: Sprites::default() };
        race_image.clear();
        race_image
    }

    /// Draws the ground with empty cards.
    fn clear(&mut self) {
        let (PictureStyle { theme, numbers, .. }, ground) = (self.style, &mut self.ground);
        ground.data_mut().as_chunks_mut().0.fill(theme.backdrop.0);
        if let Some(numbers) = numbers {
            let place = [GAP, ground.height() as f32 - GAP];
            write(ground, numbers.legend(), (notosans::REGULAR_TTF, 18.0), theme.text, place, 0.0);
        }
        self.cards.iter().for_each(|card| card.draw_blank(ground, theme));
    }

    /// Puts every lane, once they have all ended, back on the start line.
    pub fn rewind(&mut self) {
        self.cards.iter_mut().for_each(|card| card.rewind(&self.grid));
        self.clear();
    }

    /// Sets the time that [`Self::work`] runs each lane up to.
    pub fn set_clock(&mut self, clock: [Cost; MAX_LANES]) {
        self.cards.iter_mut().zip(clock).for_each(|(card, clock)| card.set_clock(clock));
    }

    /// Does a short slice of the race, and says whether every lane has caught up with the clock.
    pub fn work(&mut self) -> bool {
        let mut behind: Vec<_> = self.cards.iter_mut().filter(|card| !card.is_settled).collect();
        let (grid, began) = (&self.grid, Instant::now());
        in_parallel(&mut behind, |card| while !card.work(grid) && began.elapsed() < SLICE {});
        behind.iter().all(|card| card.is_settled)
    }

    /// The least share of the free cells that a lane which is still running has expanded.
    pub fn share_expanded(&self) -> f32 {
        let running = self.cards.iter().filter(|card| !card.is_settled);
        let least = running.map(|card| card.lane().guide().driver().tally().expanded).min();
        least.map_or(1.0, |least| (least as f32 / self.grid.free_cells() as f32).min(1.0))
    }

    /// The time of the latest footstep of any lane.
    pub fn latest_footstep(&self) -> Cost {
        self.cards.iter().map(|card| card.lane().odometer().cost).max().unwrap_or_default()
    }

    /// Each lane's counters now.
    pub fn counters(&self) -> Vec<Counters> {
        self.cards.iter().map(|card| card.lane().counters(&self.grid)).collect()
    }

    /// Draws the race as it stands.
    pub fn draw(&mut self) -> &Pixmap {
        let Self { grid, style, cards, ground, image, sprites } = self;
        for card in cards.iter_mut().filter(|card| !card.is_in_ground) {
            card.draw_cells(ground);
            card.is_in_ground = card.lane().guide().ending().is_some();
            if card.is_in_ground {
                card.draw_over(ground, sprites, grid, style.theme, style.numbers);
            }
        }
        if cards.iter().all(|card| card.is_in_ground) {
            return ground;
        }
        image.data_mut().copy_from_slice(ground.data());
        for card in cards.iter().filter(|card| !card.is_in_ground) {
            card.draw_over(image, sprites, grid, style.theme, style.numbers);
        }
        image
    }
}

/// How many columns of `lanes` cards make the boards largest in `space`, when each card needs
/// `trim` around its board. Both are a width and a height.
pub fn tiling(lanes: usize, maze: Size, space: [f32; 2], trim: [f32; 2]) -> usize {
    let scale = |columns: usize| {
        let (width, height) = (space[0] / columns as f32, space[1] / lanes.div_ceil(columns) as f32);
        ((width - trim[0]) / maze.cols() as f32).min((height - trim[1]) / maze.rows() as f32)
    };
    (1..=lanes).rev().max_by(|&one, &other| scale(one).total_cmp(&scale(other))).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        maze::generate::Recipe,
        race::{Algorithm, default_lanes},
        walk::WalkRule,
    };

    fn draw_at(race: &mut RaceImage, clock: Cost) -> Vec<u8> {
        race.set_clock([clock; MAX_LANES]);
        while !race.work() {}
        race.draw().data().into()
    }

    #[test]
    fn a_replay_that_redraws_only_its_changes_looks_like_a_new_race() {
        let unwalked = LaneSettings { walk: WalkRule::None, ..LaneSettings::of(Algorithm::Bfs) };
        let settings = [default_lanes(), vec![unwalked, LaneSettings::of(Algorithm::Scout)]].concat();
        // Whole tiles, stretched tiles, and several cells to a pixel.
        for board in [96.0, 40.0, 11.0] {
            let recipe = Recipe { size: Size::clamped(20, 24), seed: 3, ..Recipe::default() };
            let grid = Grid::new(&recipe.first_solvable().unwrap().1);
            let lanes: Vec<_> = settings.iter().copied().map(Lane::new).collect();
            let mut logged = lanes.clone();
            logged.iter_mut().for_each(|lane| lane.leg_log().record());
            let mut replay = RaceImage::new(grid.clone(), logged, Layers::default().into(), board);
            draw_at(&mut replay, Cost::MAX);
            let (length, counters) = (replay.latest_footstep(), replay.counters());
            replay.rewind();
            for clock in [0.0, 0.003, 0.02, 0.3, 1.0].map(|share| Cost::from_moves(share * length.moves())) {
                let mut fresh = RaceImage::new(grid.clone(), lanes.clone(), Layers::default().into(), board);
                assert!(draw_at(&mut replay, clock) == draw_at(&mut fresh, clock), "{board} pixels at {clock:?}");
            }
            assert_eq!(replay.counters(), counters);
        }
    }
}
