//! The student's program: the fields that name it, and its process. It is typed by the user, and never stored.

use std::{sync::Arc, time::Duration};

use bevy_egui::egui::{ComboBox, Key, RichText, TextEdit, Ui};

use crate::{
    check::{CannotRun, Lab, Rule, Running, Search, Submission, TIME_LIMIT, Trace},
    game::{
        YourSearch,
        widgets::{self, Hint, theme},
    },
    maze::Maze,
    platform::{files, process},
    race::Course,
};

#[derive(Default)]
pub(super) struct Program {
    /// The lab whose Java the folder holds, in place of a command.
    course: Option<Course>,
    command: String,
    folder: String,
    /// What the fields lacked when the user last ran them.
    complaint: Option<&'static str>,
    /// The fields as they were when the user last ran them. This is what runs on each new maze.
    submission: Option<Submission>,
    time_limit: Option<Duration>,
    running: Option<Running>,
}

impl Program {
    pub const CAN_RUN: bool = true;

    pub fn launched(yours: &YourSearch) -> Self {
        let Some((submission, time_limit)) = yours.program.clone() else { return Self::default() };
        let (course, command) = match &submission {
            Submission::Command(program) => (None, program.line()),
            Submission::Lab(lab) => (Some(lab.course), String::new()),
        };
        let folder = submission.folder().map(|folder| folder.display().to_string()).unwrap_or_default();
        Self { course, command, folder, submission: Some(submission), time_limit: Some(time_limit), ..Self::default() }
    }

    /// Takes the fields as the program to run. Says whether they name one.
    pub fn submit(&mut self, rule: &mut Option<Rule>) -> bool {
        self.complaint = self.named(rule).map(|submission| self.submission = Some(submission)).err();
        self.complaint.is_none()
    }

    /// A lab needs a `rule`, and gets that of BFS if there is none.
    fn named(&self, rule: &mut Option<Rule>) -> Result<Submission, &'static str> {
        let folder = files::typed_path(&self.folder);
        Ok(match (self.course, &self.submission) {
            (Some(course), last) => {
                let search = rule.get_or_insert(Rule::of(Search::Bfs)).search;
                let class = match last {
                    Some(Submission::Lab(lab)) if lab.course == course => lab.class.clone(),
                    _ => None,
                };
                Submission::Lab(Lab { course, folder: folder.unwrap_or_else(|| ".".into()), search, class })
            }
            (None, _) if self.command.trim().is_empty() => return Err("Type the command that starts your program."),
            (None, _) => {
                let program = process::Program::from_line(&self.command).ok_or("The command has an open quote.")?;
                Submission::Command(program.in_folder(folder))
            }
        })
    }

    /// A lab holds several searches, and `rule` picks one. Says whether that makes it another program.
    pub fn choose(&mut self, rule: Option<Rule>) -> bool {
        let (Some(Submission::Lab(lab)), Some(Rule { search, .. })) = (&mut self.submission, rule) else {
            return false;
        };
        std::mem::replace(&mut lab.search, search) != search
    }

    pub fn is_submitted(&self) -> bool {
        self.submission.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn start(&mut self, maze: &Arc<Maze>) {
        let time_limit = self.time_limit.unwrap_or(TIME_LIMIT);
        self.running = self.submission.clone().map(|submission| submission.spawn(maze.clone(), time_limit));
    }

    pub fn poll(&mut self) -> Option<Result<Trace, CannotRun>> {
        self.running.as_mut()?.poll().inspect(|_| self.stop())
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Stops it, and does not run it on the next maze.
    pub fn forget(&mut self) {
        (self.running, self.submission) = (None, None);
    }

    /// Says whether Enter was pressed in a field.
    pub fn fields_ui(&mut self, ui: &mut Ui) -> bool {
        let title = |course| match course {
            None => "Any program",
            Some(Course::Colby) => "Colby lab, in Java",
            Some(Course::Hendrix) => "Hendrix lab, in Java",
        };
        let hint = "A program that prints what it does, or your solution of a course lab just as it is";
        widgets::field(ui, "Code", hint, |ui| {
            let menu = ComboBox::from_id_salt("code").selected_text(title(self.course)).show_ui(ui, |ui| {
                for course in [None, Some(Course::Colby), Some(Course::Hendrix)] {
                    ui.selectable_value(&mut self.course, course, title(course));
                }
            });
            menu.response.hint(hint);
        });
        let command = "The program and its arguments, with quotes around any that has a space. No shell sees it";
        let fields = [
            ("Command", &mut self.command, if cfg!(windows) { "py search.py" } else { "python3 search.py" }, command),
            ("Folder", &mut self.folder, "the current folder", "The folder that your code is in"),
        ];
        let mut is_entered = false;
        for (label, text, example, hint) in fields.into_iter().skip(self.course.is_some().into()) {
            // It wraps, so that all of what will run can be read.
            let editor = TextEdit::multiline(text).desired_rows(1).return_key(None);
            let editor = editor.hint_text(example).background_color(theme::colours().control);
            let editor = editor.margin(theme::field_margin()).desired_width(f32::INFINITY);
            let editor = widgets::field(ui, label, hint, |ui| ui.add(editor).hint(hint));
            if editor.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                editor.surrender_focus();
                is_entered = true;
            }
            self.complaint.take_if(|_| editor.changed());
        }
        if let Some(complaint) = self.complaint {
            ui.label(RichText::new(complaint).font(theme::plain(12.5)).color(theme::colours().alert));
        }
        is_entered
    }
}
