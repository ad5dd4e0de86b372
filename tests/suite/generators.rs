//! What each generator promises.

use std::collections::HashMap;

use clap::ValueEnum;
use legwork::maze::{
    Heading, Layout, Maze, Moves, Pos, Size, Turn,
    generate::{Ends, GenerateError, Kind, Recipe, Share},
};
use pathfinding::prelude::{bfs, bfs_reach};

use crate::common::open_moves;

const THIN: [Kind; 5] = [Kind::Backtracker, Kind::Prim, Kind::Kruskal, Kind::Wilson, Kind::Division];
const SIZES: [(u32, u32); 9] = [(1, 2), (2, 1), (2, 2), (1, 40), (40, 1), (3, 17), (8, 9), (15, 14), (30, 30)];

fn recipe(kind: Kind, (rows, cols): (u32, u32), seed: u64) -> Recipe {
    Recipe { kind, size: Size::clamped(rows, cols), seed, ..Recipe::default() }
}

fn samples(kind: Kind) -> impl Iterator<Item = Maze> {
    SIZES.into_iter().flat_map(move |size| (0..4).map(move |seed| recipe(kind, size, seed).generate().unwrap()))
}

fn neighbours(layout: &Layout, pos: Pos) -> Vec<Pos> {
    open_moves(layout, pos, Moves::Four).into_iter().map(|(_, next, _)| next).collect()
}

fn is_connected(maze: &Maze) -> bool {
    bfs_reach(maze.start(), |&pos| neighbours(maze.layout(), pos)).count() as u64 == maze.layout().free_cells()
}

/// How many more passages a connected maze has than a tree.
fn loops(layout: &Layout) -> u64 {
    let passages = layout.free_positions().map(|pos| neighbours(layout, pos).len() as u64).sum::<u64>() / 2;
    passages + 1 - layout.free_cells()
}

fn dead_ends(layout: &Layout) -> usize {
    layout.free_positions().filter(|&pos| neighbours(layout, pos).len() == 1).count()
}

/// The 2×2 blocks that can be walked round, by their top left cells.
fn open_blocks(layout: &Layout) -> Vec<Pos> {
    let is_open = |&pos: &Pos| open_moves(layout, pos, Moves::Eight).iter().any(|step| step.0 == Heading::SouthEast);
    layout.free_positions().filter(is_open).collect()
}

#[test]
fn perfect_mazes_are_connected_and_have_no_loops() {
    for kind in THIN.into_iter().chain([Kind::Tunnels]) {
        for maze in samples(kind) {
            assert!(is_connected(&maze), "{kind:?} {}", maze.size());
            assert_eq!(loops(maze.layout()), 0, "{kind:?} {}", maze.size());
        }
    }
}

#[test]
fn block_kinds_are_connected_and_run_from_the_first_free_cell_to_the_last() {
    for kind in [Kind::Tunnels, Kind::TunnelsBraided, Kind::Caves, Kind::Rooms] {
        for maze in samples(kind) {
            let free: Vec<Pos> = maze.layout().free_positions().collect();
            assert!(is_connected(&maze) && !maze.layout().has_thin_walls(), "{kind:?} {}", maze.size());
            assert_eq!((maze.start(), maze.goals()), (free[0], &free[free.len() - 1..]));
        }
    }
}

#[test]
fn tunnels_start_in_the_corner_and_have_no_open_block() {
    for maze in samples(Kind::Tunnels).chain(samples(Kind::TunnelsBraided)) {
        assert_eq!((maze.start(), open_blocks(maze.layout())), (Pos::new(0, 0), vec![]));
    }
    assert!(loops(recipe(Kind::TunnelsBraided, (30, 30), 1).generate().unwrap().layout()) > 20);
}

#[test]
fn braiding_opens_its_share_of_dead_ends() {
    for kind in THIN {
        let [none, half, all] = [0.0, 0.5, 1.0].map(|share| {
            let braided = Recipe { braid: Share::clamped(share), ..recipe(kind, (30, 30), 3) };
            dead_ends(braided.generate().unwrap().layout())
        });
        assert!(all == 0 && (none / 3..none * 3 / 5).contains(&half), "{kind:?}: {none}, {half}, {all}");
    }
}

#[test]
fn wilson_gives_every_loop_free_maze_equally_often() {
    let mut counts = HashMap::new();
    for seed in 0..3000 {
        *counts.entry(recipe(Kind::Wilson, (2, 3), seed).generate().unwrap()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 15);
    assert!(counts.values().all(|count| (155..=245).contains(count)), "{:?}", counts.values());
}

#[test]
fn random_ends_move_the_ends_and_nothing_else() {
    for &kind in Kind::value_variants().iter().filter(|&&kind| kind != Kind::Scatter) {
        let usual = recipe(kind, (16, 16), 5);
        let random = Recipe { ends: Ends::Random, ..usual.clone() }.generate().unwrap();
        let usual = usual.generate().unwrap();
        assert_eq!(random.layout(), usual.layout());
        assert!(random.start() != usual.start() && !random.goals().contains(&random.start()), "{kind:?}");
    }
}

#[test]
fn a_single_cell_is_refused_by_every_kind() {
    for &kind in Kind::value_variants() {
        assert!(recipe(kind, (1, 1), 0).generate().is_err(), "{kind:?}");
    }
}

fn follower_wins(maze: &Maze, hand: Turn, other: Turn) -> bool {
    let step = |&(pos, facing): &(Pos, Heading)| {
        let sides = [hand, Turn::STRAIGHT, other, Turn::ABOUT].map(|turn| facing.turned(turn));
        let side = sides.into_iter().find(|&side| !maze.layout().has_wall(pos, side))?;
        Some((maze.size().neighbour(pos, side)?, side))
    };
    bfs_reach((maze.start(), Heading::North), step).any(|(pos, _)| maze.goals().contains(&pos))
}

#[test]
fn contest_mazes_obey_the_rules() {
    for (size, seeds) in
        [((4, 5), 30), ((5, 4), 30), ((6, 6), 30), ((4, 21), 9), ((9, 9), 9), ((16, 16), 20), ((32, 32), 2)]
    {
        for seed in 0..seeds {
            let maze = recipe(Kind::Contest, size, seed).generate().unwrap();
            let (layout, start, room) = (maze.layout(), maze.start(), maze.goals());
            assert_eq!((start, neighbours(layout, start)), (Pos::new(size.0 - 1, 0), vec![Pos::new(size.0 - 2, 0)]));
            assert!(room.len() == 4 && room.contains(&Pos::new(size.0 / 2, size.1 / 2)));
            assert!(room.contains(&Pos::new((size.0 - 1) / 2, (size.1 - 1) / 2)));
            assert_eq!(open_blocks(layout), [room[0]], "only the middle post is bare");
            assert_eq!(
                room.iter().flat_map(|&pos| neighbours(layout, pos)).filter(|pos| !room.contains(pos)).count(),
                1
            );
            assert!(is_connected(&maze));
            assert!(!follower_wins(&maze, Turn::LEFT, Turn::RIGHT) && !follower_wins(&maze, Turn::RIGHT, Turn::LEFT));

            let route = |layout: &Layout| bfs(&start, |&pos| neighbours(layout, pos), |pos| room.contains(pos));
            let can_be_avoided = |step: &[Pos]| {
                let mut barred = layout.clone();
                barred.set_wall(step[0], step[0].heading_to(step[1]).unwrap(), true);
                route(&barred).is_some()
            };
            assert!(route(layout).unwrap().windows(2).any(can_be_avoided), "one route in {size:?}, seed {seed}");
        }
    }
}

#[test]
fn a_contest_maze_that_cannot_obey_the_rules_is_refused() {
    for size in [(4, 4), (3, 30), (30, 2)] {
        let recipe = recipe(Kind::Contest, size, 0);
        assert_eq!(recipe.generate(), Err(GenerateError::TooSmallForContest(recipe.size)));
    }
}

/// FNV-1a over everything in the maze.
fn fingerprint(maze: &Maze) -> u32 {
    let tiles = maze.layout().tiles().iter();
    let tiles = tiles.flat_map(|tile| [tile.entry_cost().into(), tile.south_wall().into(), tile.east_wall().into()]);
    let ends = [maze.start()].into_iter().chain(maze.goals().iter().copied()).flat_map(|pos| [pos.row, pos.col]);
    tiles.chain(ends).fold(0x811C_9DC5, |hash, value: u32| (hash ^ value).wrapping_mul(0x0100_0193))
}

/// Saved files and share codes hold only a seed, so these numbers must never change.
#[test]
fn a_seed_gives_the_same_maze_in_every_release() {
    let prints = |kind| {
        let other = Recipe { braid: Share::clamped(0.4), ends: Ends::Random, ..recipe(kind, (17, 45), u64::MAX) };
        (kind, [recipe(kind, (30, 30), 1), other].map(|recipe| fingerprint(&recipe.generate().unwrap())))
    };
    let found: Vec<_> = Kind::value_variants().iter().copied().map(prints).collect();
    let expected = [
        (Kind::Scatter, [0xB62C_0090, 0x404C_BA90]),
        (Kind::Tunnels, [0x1288_0A6B, 0x92D4_8E52]),
        (Kind::TunnelsBraided, [0x5AE5_7B13, 0x9222_8BA5]),
        (Kind::Caves, [0x8D73_6732, 0x115B_C6E4]),
        (Kind::Rooms, [0xAB22_3CCA, 0x2351_C40C]),
        (Kind::Backtracker, [0x3569_7184, 0x8D0D_BC77]),
        (Kind::Prim, [0x8BC6_22B4, 0x1F3D_0D72]),
        (Kind::Kruskal, [0xF62D_9B62, 0x436E_2A59]),
        (Kind::Wilson, [0x2236_CBE4, 0xF45B_D117]),
        (Kind::Division, [0x445D_385A, 0xBCF3_3B47]),
        (Kind::Contest, [0xB3D6_30DA, 0x5096_F151]),
    ];
    assert_eq!(found, expected);
}
