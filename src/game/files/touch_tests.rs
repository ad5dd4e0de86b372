//! The File menu on a phone.

use super::{
    pending::{FileSheet, PendingIo},
    writing,
};
use crate::{
    game::{
        Launch, Panel, View,
        harness::{Harness, PHONES},
        sim::{Notice, Setup},
    },
    maze::Maze,
    picture::ExportProgress,
    platform::Task,
    race::{MazeSource, Scenario, default_lanes, file},
};

fn phone() -> Harness {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    game.tap("Play or pause");
    game
}

fn open_by_touch(game: &mut Harness, text: &str) {
    ["File", "Paste or type…", "Maze or code"].into_iter().for_each(|label| game.tap(label));
    game.paste(text);
    game.tap("Open");
}

#[test]
fn a_pasted_code_opens_by_touch() {
    let maze: Maze = "S5\n#G".parse().unwrap();
    let code = file::share_code(&Scenario { maze: MazeSource::Drawn(maze.clone().into()), lanes: default_lanes() });
    let mut game = phone();
    open_by_touch(&mut game, &code);
    assert_eq!(**game.resource::<Setup>().maze(), maze);
    game.assert_shows("Opened the pasted text");
    game.assert_fits_everywhere("a notice");
}

#[test]
fn the_menu_and_every_dialog_fit() {
    let mut game = phone();
    game.tap("File");
    assert!(!game.text().contains("Ctrl"));
    game.assert_fits_everywhere("the menu");
    game.tap("Save in another format…");
    game.assert_fits_everywhere("the formats");
    game.tap("Close");

    open_by_touch(&mut game, "LW1-damaged");
    game.assert_shows("Could not open");
    game.assert_fits_everywhere("a refusal");
    game.tap("Close");

    open_by_touch(&mut game, "1,0,0,0\n1,1,0,1\n0,1,0,0\n1,1,1,1");
    game.assert_shows("Is this your maze?");
    game.assert_fits_everywhere("a guess");
    game.tap("Open");

    game.app.world_mut().resource_mut::<PendingIo>().sheet = Some(FileSheet::Name("maze.legwork".into()));
    game.assert_fits_everywhere("a name");
    game.tap("Close");
    game.app.world_mut().write_message(Notice::Trouble("A long message, as a reader's notes can be. ".repeat(4)));
    game.assert_fits_everywhere("a long notice");
}

#[test]
fn the_progress_of_an_export_fits() {
    let mut game = phone();
    for (window, density) in PHONES.into_iter().flat_map(|window| [1, 2, 3].map(|density| (window, density))) {
        game.resize(window, density);
        let endless = std::iter::repeat_with(|| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            Some(ExportProgress::Working(0.5))
        });
        let sheet = FileSheet::Export { task: Task::spawn(endless), share: 0.5, path: "race.gif".into() };
        game.app.world_mut().resource_mut::<PendingIo>().sheet = Some(sheet);
        (0..4).for_each(|_| game.frame(Vec::new()));
        game.assert_fits();
        game.tap("Cancel");
    }
}

#[test]
fn the_embed_code_is_a_frame_whose_address_stays_in_its_attribute() {
    let scenario = Launch::opening_race().0;
    let html = writing::as_embed(&scenario, "https://example.org/a&b\"><script>/").text;
    let address = html.strip_prefix("<iframe src=\"").unwrap().split('"').next().unwrap();
    let code = file::share_code(&scenario);
    assert_eq!(address, format!("https://example.org/a&amp;b&quot;&gt;&lt;script&gt;/?show=embed#{code}"));
    assert_eq!(View::of_link(address).unwrap().show, [Panel::Embed]);
    assert!(html.ends_with("></iframe>") && html.matches('<').count() == 2);
}
