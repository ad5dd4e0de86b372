//! Writing and then reading keeps all that a format can hold, and no bytes make a reader panic.

use clap::ValueEnum;
use legwork::{
    maze::{
        Layout, Maze, Pos, Size, Tile,
        format::{self, Format, ReadOptions},
        generate::{Kind, Recipe},
    },
    race::{
        Course, MazeSource, Scenario,
        file::{self, FileFormat},
    },
};
use proptest::{prelude::*, sample::Index};

use super::maze;
use crate::common::{mazes, seeded};

/// `maze` with each tile changed.
fn mapped(maze: &Maze, change: impl Fn(Tile) -> Tile) -> Maze {
    let tiles = maze.layout().tiles().iter().copied().map(change).collect();
    Maze::new(Layout::from_tiles(maze.size(), tiles), maze.start(), maze.goals().to_vec()).unwrap()
}

/// `maze` with only what `format` can hold.
fn fitted(maze: &Maze, format: Format) -> Maze {
    match format {
        Format::Text | Format::Csv => mapped(maze, |tile| tile.with_walls(false, false)),
        Format::Walls | Format::Num | Format::Maz => mapped(maze, |tile| tile.with_ground(Tile::FREE)),
        _ => mapped(maze, |tile| if tile.is_free() { Tile::FREE } else { Tile::OBSTACLE }),
    }
}

/// A small file in every format.
fn files() -> Vec<Vec<u8>> {
    let sources = [(Kind::Scatter, 5), (Kind::Prim, 3), (Kind::Contest, 16)].map(|(kind, side)| {
        let recipe = Recipe { kind, size: Size::clamped(side, side), ..Recipe::default() };
        [MazeSource::Drawn(recipe.generate().unwrap().into()), MazeSource::Generated(recipe)]
    });
    let scenarios = sources.into_iter().flatten().map(|maze| Scenario { maze, lanes: Course::Hendrix.lanes() });
    let saved = |scenario| FileFormat::value_variants().iter().flat_map(move |&format| file::save(&scenario, format));
    let mut files: Vec<_> = scenarios.flat_map(saved).map(|file| file.bytes).filter(|file| file.len() < 600).collect();
    files.sort();
    files.dedup();
    files
}

/// Whatever opens must be a maze that can be saved and opened again.
fn check_survives(bytes: &[u8]) {
    match file::open(bytes, &ReadOptions::within(64)) {
        Ok(opened) => {
            let code = file::share_code(&Scenario { maze: opened.source, lanes: Vec::new() });
            assert_eq!(maze(code), *opened.maze);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_format_keeps_every_tile_or_refuses_and_notes_any_end_that_it_drops(any in mazes(7)) {
        for &format in Format::value_variants().iter().filter(|&&format| format != Format::Maz) {
            let fitted = fitted(&any, format);
            prop_assert!(format.check(&fitted).is_ok());
            for original in [&any, &fitted] {
                let Ok(written) = format::write(original, format) else { continue };
                let read = maze(&written.bytes);
                prop_assert_eq!(read.layout(), original.layout(), "{:?}", format);
                prop_assert!(read == *original || !written.notes.is_empty(), "{:?}", format);
                prop_assert!(format != Format::Walls || written.notes.is_empty());
            }
        }
    }

    #[test]
    fn random_bytes_and_random_symbols_never_panic(
        bytes in prop::collection::vec(any::<u8>(), 0..300),
        texts in prop::collection::vec("[-+o|#.SG01 ,\t\r\n█é]{0,40}|[ ,\t\n#S]{0,12}|[-+| \n]{0,30}", 20),
    ) {
        check_survives(&bytes);
        texts.iter().for_each(|text| check_survives(text.as_bytes()));
    }
}

#[test]
fn damaged_files_never_panic() {
    let files = files();
    let byte = prop_oneof![any::<u8>(), prop::sample::select(b" \n\t,|+-.019S".as_slice())];
    proptest!(seeded(60), |(edits in prop::collection::vec((any::<Index>(), byte, 0..3), 1..4))| {
        for mut file in files.clone() {
            for &(at, byte, edit) in &edits {
                let at = at.index(file.len());
                match edit {
                    0 => file[at] = byte,
                    1 => file.insert(at, byte),
                    _ => _ = file.remove(at),
                }
            }
            check_survives(&file);
        }
    });
}

#[test]
fn files_cut_short_anywhere_never_panic() {
    for file in files() {
        (0..file.len()).for_each(|length| check_survives(&file[..length]));
    }
}

#[test]
fn a_maz_file_lists_the_west_column_first_from_the_bottom() {
    let contest = Recipe { kind: Kind::Contest, size: Size::clamped(16, 16), ..Recipe::default() }.generate().unwrap();
    assert_eq!(maze(format::write(&contest, Format::Maz).unwrap().bytes), contest);

    let mut empty = Layout::filled(contest.size(), Tile::FREE);
    empty.set_wall(contest.start(), legwork::maze::Heading::East, true);
    let empty = Maze::new(empty, contest.start(), contest.goals().to_vec()).unwrap();
    let bytes = format::write(&empty, Format::Maz).unwrap().bytes;
    assert_eq!([0, 15, 16, 240, 255].map(|at| bytes[at]), [0x0E, 0x09, 0x0C, 0x06, 0x03]);
}

#[test]
fn block_text_keeps_a_cost_or_the_start_before_a_goal() {
    let crowded = maze("S.5").with_ends(None, &[Pos::new(0, 0), Pos::new(0, 1), Pos::new(0, 2)]).unwrap();
    let written = format::write(&crowded, Format::Text).unwrap();
    assert_eq!(written.bytes, b"SG5\n");
    assert!(written.notes[0].starts_with("dropped the 2 goals"), "{:?}", written.notes);
}
