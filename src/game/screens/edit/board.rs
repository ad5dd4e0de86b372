//! The board: the pointer's strokes, the maze with a run drawn on it, and the tool's preview.

use bevy_egui::egui::{
    Color32, Context, CursorIcon, Event, Key, Mesh, Painter, PointerButton, Popup, Pos2, Rect, Shape, StrokeKind,
    TouchPhase, Ui, Vec2, vec2,
};

use super::{
    frame::EditFrame,
    stroke::{self, End, ToolStroke},
    tools::{Brush, Tool},
};
use crate::{
    game::widgets::{
        art::colour,
        board::{Board, BoardResponse, Lens, paint_figures},
        room,
    },
    maze::Maze,
    picture::{Art, Colour, Figure, Layers, LineStyle, Point, Style, ends, palette},
};

/// The second finger of a pinch comes down within this many seconds of the first.
const SECOND_FINGER: f64 = 0.3;

/// While this holds, a stroke stays out of the undo history, so that a pinch does not lose what could be redone.
pub(super) fn may_become_pinch(ctx: &Context) -> bool {
    let held_for =
        ctx.input(|input| Some(input.time - input.pointer.press_start_time()?).filter(|_| input.any_touches()));
    held_for.is_some_and(|seconds| seconds < SECOND_FINGER)
}

/// Says whether the board is up to date.
pub(super) fn board_ui(ui: &mut Ui, frame: &mut EditFrame, rect: Rect, layers: Layers) -> bool {
    let (size, editor) = (frame.maze().size(), &mut *frame.editor);
    let (is_drawn_on, follows) = (editor.brush.tool != Tool::Pan, editor.cursor.filter(|_| editor.is_keyed));
    let board = Board { is_drawn_on, has_own_keys: true, follows, ..Board::new("Board", rect, size) }
        .show(ui, &mut editor.camera);
    let lens = &board.lens;
    draw(ui, frame, lens);
    // Two fingers are a pinch, so what the first one painted is cancelled.
    if board.is_pinched {
        frame.cancel();
    }

    let (maze, editor) = (frame.maze(), &mut *frame.editor);
    let (latest, lane) = editor.live.drawn();
    let run = latest.run.as_ref().filter(|run| run.size == size);
    let lane_ink = lane.and_then(|lane| palette::lanes(&editor.live.lanes).get(lane).copied());
    let style = style_of(lane_ink, run.is_some_and(|run| !run.counters.found), layers);
    let is_current = editor.texture.paint(ui, lens, frame.race, &maze, run, style);
    let (line, ink) = match lane {
        _ if latest.is_overdue() => (LineStyle::Thin, palette::MUTED),
        Some(_) => (LineStyle::Bold, style.inks.path_line),
        None => (LineStyle::Bold, palette::ACCENT),
    };
    paint_figures(ui, lens, run.iter().flat_map(|run| run.route.figures(line, ink, lens.scale())));
    paint_figures(ui, lens, ends(maze.start(), maze.goals(), &style, lens.scale()));
    preview(ui, frame, &board, &style);
    is_current
}

/// A lane shows where it walked. With no way to the goal, the best path shows what can be reached instead.
fn style_of(lane_ink: Option<Colour>, is_cut_off: bool, layers: Layers) -> Style {
    let plain = Layers { frontier: false, fog: false, tree: false, lab_colours: false, ..Layers::default() };
    if let Some(ink) = lane_ink {
        return Style::new(Layers { lab_colours: layers.lab_colours, ..plain }, ink, false);
    }
    let mut style = Style::new(Layers { expanded: is_cut_off, heat: false, ..plain }, palette::ALERT, false);
    style.inks.expanded = palette::FLOOR.mix(palette::ALERT, 0.16);
    style.inks.path_line = palette::ACCENT.mix(palette::ALERT, 0.4);
    style
}

/// The end that a press at `point` would pick up.
fn end_at(maze: &Maze, lens: &Lens, tool: Tool, point: Point) -> Option<End> {
    // A wall is drawn on a cell's edge, and a marker on a tiny cell is drawn larger than it.
    End::near(maze, point, if tool == Tool::Wall { 0.3 } else { (room::by_input(6.0, 12.0) / lens.scale()).max(0.5) })
}

/// Follows the events one by one, since a slow frame can hold a whole stroke.
fn draw(ui: &Ui, frame: &mut EditFrame, lens: &Lens) {
    let (ctx, brush) = (ui.ctx(), frame.editor.brush);
    let is_free = !Popup::is_any_open(ctx) && ctx.memory(|memory| memory.top_modal_layer().is_none());
    let is_on_board = |at: Pos2| {
        lens.viewport().intersect(lens.maze_rect().expand(14.0)).contains(at)
            && ctx.layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
    };
    let mut points = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        if matches!(event, Event::PointerButton { .. }) {
            drag(frame, &std::mem::take(&mut points));
        }
        match event {
            Event::PointerButton { button: PointerButton::Middle, .. } => {}
            Event::PointerButton { pos, button, pressed: true, modifiers } => {
                if !is_free || !is_on_board(pos) || brush.tool == Tool::Pan {
                    continue;
                }
                let (point, is_erasing) = (lens.point(pos), button == PointerButton::Secondary);
                let can_rule = modifiers.shift && (brush.tool.has_width() || brush.tool == Tool::Wall);
                let ruled_from = frame.editor.last_point.filter(|_| can_rule);
                let grabbed = end_at(&frame.maze(), lens, brush.tool, point).filter(|_| ruled_from.is_none());
                frame.begin(
                    |maze| ToolStroke::begin(maze, brush, is_erasing, ruled_from.unwrap_or(point), grabbed),
                    false,
                );
                points.push(point);
            }
            Event::PointerMoved(pos) => points.push(lens.point(pos)),
            Event::PointerButton { pressed: false, .. } => frame.finish(),
            Event::Key { key: Key::Escape, pressed: true, .. } | Event::Touch { phase: TouchPhase::Cancel, .. } => {
                frame.cancel()
            }
            _ => {}
        }
    }
    drag(frame, &points);
    let (is_down, is_shifted) = ui.input(|input| (input.pointer.any_down(), input.modifiers.shift));
    if frame.editor.stroke.as_ref().is_some_and(|active| !if active.is_by_key { is_shifted } else { is_down }) {
        frame.finish();
    }
}

fn drag(frame: &mut EditFrame, points: &[Point]) {
    frame.editor.is_keyed &= points.is_empty();
    if let Some(active) = frame.editor.stroke.as_mut().filter(|active| !active.is_by_key) {
        active.stroke.extend(points);
    }
}

/// Shows what a click would do.
fn preview(ui: &Ui, frame: &mut EditFrame, board: &BoardResponse, style: &Style) {
    let BoardResponse { response, lens, .. } = board;
    let (maze, editor, brush) = (frame.maze(), &*frame.editor, frame.editor.brush);
    let cursor = editor.cursor.filter(|&pos| editor.is_keyed && maze.size().contains(pos));
    let pointer =
        response.hover_pos().filter(|_| board.pointed.is_some() || response.dragged()).map(|at| lens.point(at));
    let pointer = pointer.filter(|_| !board.is_pinched);
    let Some(point) = cursor.map(|pos| brush.tool.cursor_point(pos)).or(pointer) else { return };
    let (pos, side) = stroke::nearest_side(maze.size(), point);
    frame.pointed = Some(pos);

    let painter = lens.painter(ui).with_clip_rect(lens.maze_rect().expand(Lens::BORDER));
    let is_carrying = editor.stroke.as_ref().map(|active| active.stroke.carries_an_end());
    let can_grab = cursor.is_none() && is_carrying.is_none() && end_at(&maze, lens, brush.tool, point).is_some();
    let ghost = |art, ink: Colour| {
        let side = (17.0 / lens.scale()).max(0.86);
        paint_figures(
            ui,
            lens,
            [Figure::Sprite { art, colour: ink.faded(0.55), centre: pos.into(), side, angle: 0.0 }],
        );
    };
    match brush.tool {
        _ if is_carrying == Some(true) => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
        _ if can_grab => ui.ctx().set_cursor_icon(CursorIcon::Grab),
        Tool::Pan => ui.ctx().set_cursor_icon(if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab }),
        Tool::Start => ghost(Art::START, style.inks.start),
        Tool::Goal | Tool::AddGoal => ghost(Art::GOAL, style.inks.goal),
        Tool::Wall if cursor.is_some() || is_carrying.is_some() => {
            let post = lens.place(Point { x: point.x.round(), y: point.y.round() });
            painter.circle(post, (lens.scale() * 0.16).clamp(3.0, 8.0), colour(palette::WALL), (2.0, Color32::WHITE));
        }
        Tool::Wall => {
            let (down, right) = side.delta();
            let (across, thickness) = (vec2(right as f32, down as f32), (lens.scale() * 0.16).clamp(3.0, 10.0));
            let middle = lens.place(pos.into()) + across * lens.scale() / 2.0;
            let edge = Rect::from_center_size(middle, across.rot90().abs() * lens.scale() + Vec2::splat(thickness));
            painter.rect(edge, 1, colour(palette::WALL.faded(0.55)), (2.0, Color32::WHITE), StrokeKind::Outside);
        }
        Tool::Obstacle | Tool::Terrain | Tool::Eraser => paint_brush(&painter, lens, brush, point),
    }
    if let Some(pos) = cursor {
        let cell = Rect::from_center_size(lens.place(pos.into()), Vec2::splat(lens.scale().max(9.0)));
        lens.painter(ui).rect_stroke(cell, 3, (4.5, colour(palette::INK)), StrokeKind::Middle);
        lens.painter(ui).rect_stroke(cell, 3, (2.0, colour(palette::ACCENT)), StrokeKind::Middle);
    }
}

fn paint_brush(painter: &Painter, lens: &Lens, brush: Brush, point: Point) {
    let fill = match brush.tool {
        Tool::Obstacle => palette::WALL.faded(0.5),
        Tool::Terrain => palette::MUD.faded(0.6),
        _ => palette::WHITE.faded(0.6),
    };
    let (mut mesh, mut left, mut right) = (Mesh::default(), Vec::new(), Vec::new());
    for (row, cols) in brush.rows(brush.corner(point)) {
        let post = |row: i32, col: i32| lens.place(Point { x: col as f32, y: row as f32 });
        let span = Rect::from_min_max(post(row, cols.start), post(row + 1, cols.end));
        mesh.add_colored_rect(span, colour(fill));
        left.extend([span.left_top(), span.left_bottom()]);
        right.extend([span.right_top(), span.right_bottom()]);
    }
    let mut outline: Vec<Pos2> = right.into_iter().chain(left.into_iter().rev()).collect();
    outline.dedup();
    painter.add(mesh);
    for (width, ink) in [(4.0, Color32::WHITE), (2.0, colour(palette::INK))] {
        painter.add(Shape::closed_line(outline.clone(), (width, ink)));
    }
}
