//! Turning the user's scenario into a file, clipboard text or a picture.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{dialogs, document::Origin, home::MazeFile};
use crate::{
    game::{
        shell::CopyText,
        sim::{MazeId, YourTrace},
    },
    maze::{
        Grid, Maze,
        format::{self, Format},
    },
    picture::{self, Export, ExportProgress, Layers},
    race::{
        MazeSource, Scenario,
        file::{self, FileFormat},
    },
    text::count,
};

/// A file to make.
#[derive(Clone, Copy)]
pub(super) enum OutputKind {
    /// In this format, unless the name that is chosen asks for another.
    Maze(FileFormat),
    Picture(Export),
}

impl OutputKind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Maze(format) => format.extension(),
            Self::Picture(Export::Png(_)) => "png",
            Self::Picture(Export::Gif) => "gif",
        }
    }

    /// Whether `path` has its extension.
    pub fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

/// The maze that the File menu acts on: the one on the screen.
#[derive(Clone)]
pub(super) struct ShownMaze {
    pub scenario: Scenario,
    pub maze: Arc<Maze>,
    /// `None` for the Mouse screen's maze.
    pub id: Option<MazeId>,
    /// The trace that races beside the scenario's lanes. Only a picture has it.
    pub yours: Option<YourTrace>,
}

/// A maze file that has been written.
pub(super) struct Saved {
    pub home: MazeFile,
    /// The maze and its new origin, if the file holds all of the maze, its start and goals too.
    pub whole: Option<(MazeId, Origin)>,
    pub news: String,
}

/// Writes the file, or leaves any old one as it was.
pub(super) fn save(
    ShownMaze { scenario, maze, id, .. }: ShownMaze,
    wanted: FileFormat,
    path: PathBuf,
) -> Result<Saved, String> {
    let refusal = |cause: String| format!("Nothing was written to {}: {cause}.", path.display());
    // Three formats share .txt, so the one that was picked comes before the extension.
    let format = Some(wanted).filter(|_| OutputKind::Maze(wanted).suits(&path)).or(FileFormat::of_path(&path));
    let format = format.ok_or_else(|| refusal("no format has that ending. The File menu lists them".into()))?;
    let drops_lanes = matches!(format, FileFormat::Maze(_)) && !scenario.lanes.is_empty();
    let (written, lanes) = match format {
        FileFormat::Maze(format) => (format::write(&maze, format).map_err(|error| refusal(error.to_string()))?, None),
        _ => (file::save(&scenario, format).map_err(|error| refusal(error.to_string()))?, Some(scenario.lanes)),
    };
    let delivered = dialogs::deliver(&path, &written.bytes)?;

    let dropped = drops_lanes.then_some("the lanes and their settings are not in it; a .legwork file keeps them");
    let notes = written.notes.iter().map(String::as_str).chain(dropped);
    let news = delivered + &notes.map(|note| format!("\nNote: {note}.")).collect::<String>();
    let home = MazeFile::new(path, &written.bytes);
    let origin = Origin { home: Some(home.clone()), lanes, ..Origin::unedited(&maze) };
    Ok(Saved { home, whole: id.filter(|_| written.notes.is_empty()).map(|id| (id, origin)), news })
}

/// The maze for the clipboard, and what to say: plain text, or a `.legwork` file's if that would lose anything.
pub(super) fn as_text(scenario: Scenario, maze: Arc<Maze>) -> CopyText {
    let (written, news) = match format::write(&maze, Format::Text) {
        Ok(written) if written.notes.is_empty() => (written, "Copied the maze as text."),
        _ => {
            let drawn = Scenario { maze: MazeSource::Drawn(maze), ..scenario };
            let written = file::save(&drawn, FileFormat::Legwork).expect("a .legwork file holds any scenario");
            (written, "Copied the maze as the text of a .legwork file, since plain text cannot hold all of it.")
        }
    };
    CopyText { text: format::decode(&written.bytes).into(), news: news.into() }
}

/// The share code for the clipboard, in a browser as a link to the page, and what to say.
pub(super) fn as_code(scenario: &Scenario) -> CopyText {
    let code = file::share_code(scenario);
    #[cfg(target_arch = "wasm32")]
    let (text, what) = (format!("{}#{code}", crate::platform::browser::page()), "link");
    #[cfg(not(target_arch = "wasm32"))]
    let (text, what) = (code, "share code");
    let length = count(text.len() as f64, "character");
    CopyText {
        text,
        news: format!("Copied a {what} of {length}. Paste it into Legwork to get this maze and its settings."),
    }
}

/// HTML that shows the race inside another page, where Legwork's own is `page`.
#[cfg(any(test, target_arch = "wasm32"))]
pub(super) fn as_embed(scenario: &Scenario, page: &str) -> CopyText {
    use crate::game::{Panel, View};

    let link = View { show: vec![Panel::Embed], ..View::default() }.link(page, &file::share_code(scenario));
    let frame = maud::html! { iframe src=(link) title="A maze race in Legwork" width="100%" height="400" style="border: 0" loading="lazy" {} };
    CopyText { text: frame.into_string(), news: "Copied the embed code. Paste it into the HTML of your page.".into() }
}

/// A job that draws the race. Even setting it up is left to the job, since that is slow on a large maze.
pub(super) fn picture(
    ShownMaze { scenario, maze, yours, .. }: ShownMaze,
    layers: Layers,
    kind: Export,
) -> impl Iterator<Item = Option<ExportProgress>> + Send {
    std::iter::once_with(move || {
        let lanes = scenario.lanes.iter().copied().chain(yours.as_ref().map(|_| scenario.lanes[0].yours()));
        let lanes = lanes.map(|settings| YourTrace::lane(yours.as_ref(), settings)).collect();
        picture::export(Grid::new(&maze), lanes, layers.into(), kind)
    })
    .flatten()
    .map(Some)
}
