//! The real window. Tests that open it need Xvfb, xdotool and a Vulkan driver, and are ignored by default.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::common::{assert_refused, json, legwork};

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A private X server.
struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    /// Opens the game with its saved data in `home`, and waits for its race to be drawn.
    fn open_game(&self, home: &Path, args: &str) -> Game<'_> {
        let mut game = Command::new(env!("CARGO_BIN_EXE_legwork"));
        game.args(args.split_whitespace())
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", home);
        let written = || std::fs::metadata(home.join("legwork/race.json")).and_then(|file| file.modified()).ok();
        let (before, process) = (written(), Running(game.spawn().unwrap()));
        let window =
            self.xdotool(&format!("search --sync --onlyvisible --all --pid {} --name ^Legwork", process.0.id()));
        let game = Game { display: self, process, window };
        // It stores its race after its first frame.
        wait_for(true, || written() != before);
        game
    }

    fn xdotool(&self, args: &str) -> String {
        let output = Command::new("xdotool")
            .args(args.split(' '))
            .env("DISPLAY", &self.name)
            .output()
            .expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

/// One window, used as a person does: with a rest before each input, and no input twice.
struct Game<'a> {
    display: &'a Display,
    process: Running,
    window: String,
}

impl Game<'_> {
    fn press(&self, keys: &str) {
        self.display.xdotool(&format!("windowraise {0} windowfocus --sync {0} sleep 2 key {keys}", self.window));
    }

    /// A person holds the button for a moment, so the press and the release come in different frames.
    fn click(&self, [x, y]: [u32; 2]) {
        let point = format!("windowraise {0} mousemove --window {0} {x} {y}", self.window);
        self.display.xdotool(&format!("{point} sleep 2 mousedown 1 sleep 0.1 mouseup 1"));
    }

    #[track_caller]
    fn wait_for_title(&self, wanted: &str) {
        wait_for(wanted.to_owned(), || {
            self.display.xdotool(&format!("getwindowname {}", self.window)).replace(',', "")
        });
    }
}

#[track_caller]
fn wait_for<T: PartialEq + std::fmt::Debug>(wanted: T, look: impl Fn() -> T) {
    let began = Instant::now();
    while look() != wanted {
        assert!(began.elapsed() < Duration::from_secs(90), "{:?} never became {wanted:?}", look());
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The content of a saved document, or null.
fn stored(home: &Path, name: &str) -> serde_json::Value {
    let bytes = std::fs::read(home.join(format!("legwork/{name}.json"))).unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(&bytes).unwrap_or_default()["content"].take()
}

const MICROMOUSE_SWITCH: [u32; 2] = [308, 688];

/// The title of a finished race, from what `solve` says, with no separators in its numbers.
fn title(args: &str) -> String {
    title_of(&format!("--seed 40 {args}"))
}

fn title_of(args: &str) -> String {
    let solved = json(&mut legwork(&format!("solve {args}")));
    let cost = |run: usize| solved["runs"][run]["walk_cost"].to_string();
    format!("Legwork - walk cost: DFS {} / BFS {} / A* {}", cost(0), cost(1), cost(2))
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_micromouse_switch_changes_the_cost_by_click_and_by_key() {
    let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
    let game = display.open_game(home.path(), "");
    let (plain, mouse) = (title(""), title("--turn-penalty 2"));
    assert_ne!(plain, mouse);

    game.press("e");
    game.wait_for_title(&plain);
    // The window is idle now, and draws no frame during the rest before the click.
    game.click(MICROMOUSE_SWITCH);
    game.press("e");
    game.wait_for_title(&mouse);
    game.press("m e");
    game.wait_for_title(&plain);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_windows_keep_their_own_drawings_and_both_their_settings_when_they_are_killed() {
    let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
    let (home, drawings) = (home.path(), || stored(home.path(), "drawings")["list"].as_array().map_or(0, Vec::len));
    let first = display.open_game(home, "play --mode edit --size 9x9 --density 0 --start 0,0 --goal 8,8");
    first.click([600, 360]);
    wait_for(1, drawings);
    let drawn = stored(home, "drawings")["list"][0]["code"].clone();

    let second = display.open_game(home, "play --mode edit");
    second.press("c");
    second.click([500, 250]);
    wait_for(2, drawings);
    second.press("F1 t");
    first.press("F1 o");
    wait_for(Some((true, false)), || {
        let settings = stored(home, "settings");
        settings["layers"]["tree"].as_bool().zip(settings["solvable_only"].as_bool())
    });

    drop((first, second));
    let again = display.open_game(home, "");
    again.press("e");
    again.wait_for_title(&title_of(drawn.as_str().unwrap()));
    assert_eq!(drawings(), 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_levels_maze_opens_on_the_screen_that_is_asked_for() {
    let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
    let game = display.open_game(home.path(), "play assets/levels/one-brick.legwork --mode edit --algo dfs,bfs,astar");
    game.press("Return e");
    game.wait_for_title(&title_of("assets/levels/one-brick.legwork --algo dfs,bfs,astar"));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn every_screen_can_be_saved_as_a_screenshot() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let mut pictures = Vec::new();
    for args in ["race", "race --at 80", "edit", "lab", "mouse", "fog", "architect", "predict", "sprint"] {
        let mut play = legwork(&format!("play --window 1024x640 --screenshot shot.png --mode {args}"));
        play.current_dir(&folder).env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY");
        play.timeout(Duration::from_secs(300)).assert().success();
        let picture = image::open(folder.path().join("shot.png")).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (1024, 640));
        assert!(!pictures.contains(&picture), "{args} looks like an earlier screen");
        pictures.push(picture);
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_screenshot_has_the_pixels_that_were_asked_for_on_a_scaled_screen() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    for (option, size) in [("--window 1001x641", (1001, 641)), ("", (1280, 720))] {
        let mut play = legwork(&format!("play --screenshot shot.png {option}"));
        play.current_dir(&folder).env("DISPLAY", &display.name).env_remove("WAYLAND_DISPLAY");
        play.env("WINIT_X11_SCALE_FACTOR", "1.5").timeout(Duration::from_secs(300)).assert().success();
        assert_eq!(image::image_dimensions(folder.path().join("shot.png")).unwrap(), size);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn no_screen_panics_in_a_window_of_one_pixel() {
    let (display, home) = (Display::start(), tempfile::tempdir().unwrap());
    let mut game = display.open_game(home.path(), "");
    game.press("e");
    game.wait_for_title(&title(""));
    display.xdotool("search --name ^Legwork windowsize %1 1 1");
    for keys in ["i", "F2", "F3", "F4", "F5", "Return", "Right", "question", "Escape", "F1"] {
        display.xdotool(&format!("key {keys} sleep 0.3"));
    }
    assert!(game.process.0.try_wait().unwrap().is_none(), "the game has ended");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_graphics_driver_is_one_sentence() {
    let display = Display::start();
    let mut play = legwork("play");
    play.env("DISPLAY", &display.name)
        .env_remove("WAYLAND_DISPLAY")
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none");
    assert_refused(&mut play, 1, "no graphics driver");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_one_sentence_that_names_what_still_works() {
    let mut play = legwork("");
    let refusal =
        play.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").assert().code(1);
    let complaint = String::from_utf8_lossy(&refusal.get_output().stderr).into_owned();
    assert!(
        complaint.lines().count() == 1 && complaint.contains("no display") && complaint.contains("solve"),
        "{complaint}"
    );
}

#[test]
fn what_is_past_the_limits_of_the_window_is_refused_before_it_opens() {
    assert_refused(&mut legwork("play --size 1025x10"), 2, "limit of 1024x1024");
    assert_refused(&mut legwork("play --algo dfs,dfs,dfs,dfs,dfs,dfs,dfs"), 2, "limit of 6");
    assert_refused(&mut legwork("play --screenshot race.jpg"), 2, ".png");
}
