//! The sheet for a file in someone else's symbols: the maze as it was read, and a menu for each symbol.

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Key, Modifiers, RichText, Sense, Ui, vec2};

use super::reading::{OpenedMaze, Preview};
use crate::{
    game::widgets::{
        self, Hint,
        board::{Board, BoardView, Camera, paint_figures},
        room, theme, typed,
    },
    maze::format::{Choices, Legend, Role},
    picture::{self, CellArrays, Layers, Style, palette},
    platform::Task,
};

/// The largest cell size that can be typed.
const LARGEST_CELL: u32 = 200;

pub(super) struct ImportSheet {
    preview: Preview,
    /// What the menus show. The preview follows them once the file has been read again.
    choices: Choices,
    /// Why the first reading was only a guess.
    pub doubt: Option<String>,
    /// The text to go back to on Cancel, if it was typed.
    pub typed: Option<String>,
    reading: Task<Preview>,
    view: BoardView,
    camera: Camera,
}

fn title(role: Role) -> String {
    match role {
        Role::Wall => "Wall".into(),
        Role::Free => "Free".into(),
        Role::Start => "Start".into(),
        Role::Goal => "Goal".into(),
        Role::Cost(cost) => format!("Cost {cost}"),
    }
}

impl ImportSheet {
    pub fn new(preview: Preview, typed: Option<String>) -> Self {
        let (choices, doubt) = (preview.choices.clone(), preview.doubt.clone());
        let (reading, view, camera) = Default::default();
        Self { preview, choices, doubt, typed, reading, view, camera }
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_running()
    }

    /// Gives the maze once the user accepts it.
    pub fn ui(&mut self, ui: &mut Ui, height: f32) -> Option<OpenedMaze> {
        if let Some(preview) = self.reading.poll() {
            (self.choices, self.view, self.camera) = (preview.choices.clone(), BoardView::default(), Camera::default());
            self.preview = preview;
        }
        // Enter belongs to a menu or a field while one has the keyboard.
        let is_idle = ui.memory(|memory| memory.focused().is_none());
        let is_entered = is_idle && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let height = height - room::target(30.0) - ui.spacing().item_spacing.y;
        widgets::scroll(ui, height, |ui| {
            let name = &self.preview.source.name;
            match &self.doubt {
                Some(doubt) => ui.colored_label(theme::colours().alert, format!("This is a guess at {name}: {doubt}.")),
                None => ui.label(theme::muted(format!("Legwork worked out how to read {name}. Change what is wrong."))),
            };
            self.maze_ui(ui, (height - if room::is_wide() { 210.0 } else { 290.0 }).clamp(120.0, 300.0));
            let before = self.choices.clone();
            self.choices_ui(ui);
            if self.choices != before {
                let (source, choices) = (self.preview.source.clone(), self.choices.clone());
                self.reading = Task::once(move || Preview::of(source, choices));
            }
        });
        let arrival = self.preview.arrival.as_ref().ok().filter(|_| !self.is_busy());
        let open = ui
            .add_enabled_ui(arrival.is_some(), |ui| ui.add_sized([110.0, room::target(30.0)], widgets::primary("Open")))
            .inner;
        arrival.filter(|_| open.hint("Open this maze  [Enter]").clicked() || is_entered).cloned()
    }

    /// The maze, or why there is none, in the same room so that the menus stay where they are.
    fn maze_ui(&mut self, ui: &mut Ui, height: f32) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(rect, 10, theme::colours().backdrop);
        let caption = match &self.preview.arrival {
            Ok(arrival) => {
                let maze = &arrival.opened.maze;
                let lens = Board::new("Maze as read", rect.shrink(8.0), maze.size()).show(ui, &mut self.camera).lens;
                let style = Style::new(Layers::default(), palette::ACCENT, false);
                self.view.paint(ui, &lens, Some(&CellArrays { layout: maze.layout(), records: &[] }), style);
                paint_figures(ui, &lens, picture::ends(maze.start(), maze.goals(), &style, lens.scale()));
                let (size, goals) = (maze.size(), crate::text::list(maze.goals().iter().take(3)));
                let more = if maze.goals().len() > 3 { ", and more" } else { "" };
                theme::muted(format!("{} × {}, from {} to {goals}{more}", size.rows(), size.cols(), maze.start()))
            }
            Err(cause) => {
                let text = RichText::new(format!("It cannot be read this way: {cause}.")).color(theme::colours().alert);
                widgets::within(ui, "cause", rect.shrink(16.0), *ui.layout()).label(text);
                theme::muted("No maze")
            }
        };
        ui.label(caption);
    }

    fn choices_ui(&mut self, ui: &mut Ui) {
        let columns = (ui.available_width() / 164.0).max(1.0) as usize;
        Grid::new("symbols").min_col_width(0.0).show(ui, |ui| {
            for row in self.choices.legend.0.chunks_mut(columns) {
                for (symbol, role) in row {
                    let name = Legend::spell(symbol);
                    let shown = format!("{name}  is  {}", title(*role));
                    let menu = ComboBox::from_id_salt(&name).selected_text(shown).width(156.0);
                    let menu = menu.show_ui(ui, |ui| {
                        for option in Role::all() {
                            let row = ui.add(Button::selectable(option == *role, title(option)));
                            widgets::label(&row, &format!("{name}: {}", title(option)));
                            *role = if row.clicked() { option } else { *role };
                        }
                    });
                    let hint = format!("What {name} stands for");
                    widgets::label(&menu.response, &hint);
                    menu.response.hint(hint);
                }
                ui.end_row();
            }
        });
        let has = |wanted: Role| self.choices.legend.0.iter().any(|&(_, role)| role == wanted);
        if has(Role::Wall)
            && has(Role::Free)
            && ui.button("Swap wall and free").hint("Read it the other way round").clicked()
        {
            for (_, role) in &mut self.choices.legend.0 {
                *role = match *role {
                    Role::Wall => Role::Free,
                    Role::Free => Role::Wall,
                    other => other,
                };
            }
        }
        if let Some(size) = &mut self.choices.cell_size {
            let hint = "How many pixels or characters one cell is across";
            widgets::field(ui, "Cell size", hint, |ui| {
                let parser = typed::parser(ui, "Cell size", 1.0..=LARGEST_CELL.into(), 0);
                let field = DragValue::new(size).range(1..=LARGEST_CELL).clamp_existing_to_range(false).speed(0.1);
                ui.add(field.update_while_editing(false).custom_parser(parser)).hint(hint);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::super::{pending::PendingIo, reading::Input};
    use crate::{
        game::{Mode, harness::Harness, sim::Setup},
        maze::{Maze, Size},
        race::{MazeSource, Scenario, file},
    };

    const TITLE: &str = "Is this your maze?";

    fn shown(game: &Harness) -> Maze {
        Maze::clone(game.resource::<Setup>().maze())
    }

    #[test]
    fn a_guess_is_shown_and_each_symbol_can_be_changed() {
        let mut game = Harness::on(Mode::Edit);
        let before = shown(&game);
        game.paste("1,0,0,0\n1,1,0,1\n0,1,0,0\n1,1,1,1");
        game.assert_shows("either 1 or 0 could be the wall");
        assert!(!game.text().contains("--legend") && shown(&game) == before);
        for (symbol, role) in [("0", "Wall"), ("1", "Free")] {
            game.click(&format!("What {symbol} stands for"));
            game.click(&format!("{symbol}: {role}"));
            assert_eq!(game.text().contains("every cell is an obstacle"), symbol == "0");
        }
        game.click("Swap wall and free");
        game.assert_shows("4 × 4, from (0, 1) to (2, 3)");
        game.click("Swap wall and free");
        game.assert_shows("4 × 4, from (0, 0) to (3, 3)");
        game.click("Open");
        assert_eq!(shown(&game), "S###\n..#.\n#.##\n...G".parse().unwrap());
        assert!(!game.text().contains(TITLE));
    }

    #[test]
    fn what_was_worked_out_needs_one_key_and_plain_text_none() {
        let mut game = Harness::on(Mode::Edit);
        game.paste("S.#\n..G");
        assert_eq!(shown(&game).size(), Size::clamped(2, 3));
        let pacman = "%%%%%\n%P  %\n%%% %\n%.  %\n%%%%%";
        game.paste(pacman);
        game.assert_shows(TITLE);
        game.press("Escape");
        assert_eq!(shown(&game).size(), Size::clamped(2, 3));
        game.paste(pacman);
        game.press("Enter");
        assert_eq!(shown(&game), "#####\n#S..#\n###.#\n#G..#\n#####".parse().unwrap());
    }

    #[test]
    fn a_dropped_picture_has_a_cell_size() {
        let rows = ["#.#####", "#...#.#", "###.#.#", "#.....#", "#####.#"];
        let pixel =
            |x: u32, y: u32| image::Luma([255 * u8::from(rows[y as usize / 12].as_bytes()[x as usize / 12] == b'.')]);
        let mut png = Cursor::new(Vec::new());
        image::GrayImage::from_fn(84, 60, pixel).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let mut game = Harness::on(Mode::Edit);
        game.app.world_mut().resource_mut::<PendingIo>().open(Input::File("maze.png".into(), Some(png.into_inner())));
        game.input(Vec::new());
        game.assert_shows("5 × 7, from (0, 1) to (4, 5)");
        game.assert_shows("black  is  Wall");
        game.type_over("12", "6");
        game.assert_shows("10 × 14");
        game.click("Open");
        assert_eq!(shown(&game).size(), Size::clamped(10, 14));
    }

    #[test]
    fn a_link_among_words_opens() {
        let maze: Maze = "S5\n#G".parse().unwrap();
        let code = file::share_code(&Scenario { maze: MazeSource::Drawn(maze.clone().into()), lanes: Vec::new() });
        let mut game = Harness::on(Mode::Edit);
        game.paste(&format!("Here is the maze: https://example.org/#{code} Good luck!"));
        assert_eq!(shown(&game), maze);
    }
}
