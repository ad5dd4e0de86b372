//! What one screen, or the File menu, asks of another. They meet here, so that none imports another.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{check::Trace, maze::Maze, mouse::Route, race::MazeSource};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SharedLevel>()
        .add_message::<AskToPaste>()
        .add_message::<OpenInMouse>()
        .add_message::<OpenTrace>()
        .add_message::<CopyText>()
        .add_message::<ShowView>()
        .add_message::<CaptureWindow>()
        .add_message::<WindowCaptured>()
        .init_resource::<MouseMaze>()
        .init_resource::<MouseRoute>();
}

/// Asks to play the level in this text: a file, share code or link that has a play payload.
#[derive(Message, Clone, Debug)]
pub struct SharedLevel(pub String);

/// Asks the File menu for its field to paste or type into.
#[derive(Message)]
pub struct AskToPaste;

/// Asks the Race screen to race this trace on the user's maze.
#[derive(Message, Clone, Debug)]
pub struct OpenTrace(pub Arc<Trace>);

/// Switches to the Mouse screen, and puts the mouse in this maze.
#[derive(Message, Clone, Debug)]
pub struct OpenInMouse(pub MazeSource, pub Arc<Maze>);

/// Asks the Race screen for a moment and its panels.
#[derive(Message, Clone, Debug)]
pub struct ShowView(pub crate::game::View);

/// The maze that the Mouse screen shows, which the File menu acts on there.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct MouseMaze(pub Option<(MazeSource, Arc<Maze>)>);

/// The route that the Mouse screen shows, which the File menu can export.
#[derive(Resource, Default)]
pub struct MouseRoute(pub Option<ShownRoute>);

/// A route under its name, with the fastest route if it may be another.
#[derive(Clone)]
pub struct ShownRoute {
    pub title: &'static str,
    pub route: Arc<Route>,
    pub fastest: Option<Arc<Route>>,
}

/// Asks for a picture of the window. The answer is a [`WindowCaptured`].
#[derive(Message)]
pub struct CaptureWindow;

/// The window as a PNG file.
#[derive(Message)]
pub struct WindowCaptured(pub Vec<u8>);

/// Asks for `text` to be put on the clipboard. The user is told `news` only if that works.
#[derive(Message, Clone, Debug)]
pub struct CopyText {
    pub text: String,
    pub news: String,
}
