//! A tile of the level menu: a small picture of the maze, its title and its medal.

use bevy_egui::egui::{Align, Align2, Painter, Rect, StrokeKind, Ui, Vec2, text::LayoutJob, vec2};

use super::{choice::LevelChoice, effects::paint_medal, progress::PlayProgress};
use crate::{
    game::widgets::{
        self,
        art::{colour, paint_art},
        room, theme,
    },
    levels::{Level, campaign},
    maze::{Heading, Pos},
    picture::{
        Art,
        palette::{self, YOU},
    },
};

const ENDLESS: Art = Art(include_str!("../../../../assets/art/endless.svg"));
const OWN_MAZE: Art = Art(include_str!("../../../../assets/art/own-maze.svg"));

/// The best medal of the level saved as `name`, with a note if the map had been seen.
pub(super) fn paint_won_medal(painter: &Painter, rect: Rect, name: &str, progress: &PlayProgress) {
    progress.medal(name).into_iter().for_each(|medal| paint_medal(painter, medal, rect, 1.0));
    if progress.is_won_on_retry(name) {
        let tag = Rect::from_center_size(rect.center_bottom() + vec2(0.0, 6.0), vec2(2.8, 1.3) * room::text(10.5));
        painter.rect_filled(tag, 4, theme::colours().card);
        painter.text(tag.center(), Align2::CENTER_CENTER, "retry", theme::plain(10.5), theme::colours().text);
    }
}

/// Draws a tile, and gives its title and tooltip.
pub(super) fn tile_ui(
    ui: &Ui,
    rect: Rect,
    pick: LevelChoice,
    is_pointed: bool,
    progress: &PlayProgress,
) -> (String, &'static str) {
    let painter = &ui.painter().with_clip_rect(rect);
    let (fill, edge) = if is_pointed {
        (theme::colours().control, theme::colours().accent)
    } else {
        (theme::colours().backdrop, theme::colours().backdrop)
    };
    painter.rect(rect, 8, fill, (2.0, edge), StrokeKind::Inside);
    // A narrow tile has its title on two lines.
    let is_narrow = !room::is_wide() && rect.width() < 124.0;
    let (side, foot) = if is_narrow { (5.0, 42.0) } else { (30.0, 30.0) };
    let picture = rect.shrink2(vec2(side, if is_narrow { 24.0 } else { 12.0 })).with_max_y(rect.bottom() - foot - 3.0);
    let icon = |art| {
        paint_art(
            painter,
            art,
            theme::current().muted,
            Rect::from_center_size(picture.center(), Vec2::splat(42.0)),
            0.0,
        )
    };
    let (title, hint) = match pick {
        LevelChoice::Campaign(number) => {
            let (name, level) = &campaign()[number];
            paint_thumbnail(painter, picture, level, progress.best(name).is_some());
            let side = if is_narrow { 30.0 } else { 38.0 };
            let corner = Rect::from_center_size(rect.right_top() + vec2(-21.0, 2.0 + side / 2.0), Vec2::splat(side));
            paint_won_medal(painter, corner, name, progress);
            painter.text(
                rect.min + vec2(9.0, if is_narrow { 3.0 } else { 6.0 }),
                Align2::LEFT_TOP,
                number + 1,
                theme::bold(12.0),
                theme::colours().muted,
            );
            (level.info().title.clone(), level.info().intro.as_str())
        }
        LevelChoice::Endless(mode) => {
            icon(ENDLESS);
            let round = progress.round(mode);
            let title = if round > 1 { format!("Endless {round}") } else { "Endless".into() };
            (title, "Random levels, which grow with each medal up to round 12")
        }
        LevelChoice::Own(_) | LevelChoice::Daily => {
            icon(OWN_MAZE);
            ("Your maze".into(), "Play on the maze and against the searches of the Race tab")
        }
    };
    let line = if is_narrow {
        let mut job = LayoutJob::simple(title.clone(), theme::bold(13.0), theme::colours().text, rect.width() - 6.0);
        job.halign = Align::Center;
        job.sections[0].format.line_height = Some(17.0);
        painter.layout_job(job)
    } else {
        widgets::fitted(ui, &title, theme::bold(13.0), rect.width() - 8.0)
    };
    let middle = rect.center_bottom() - vec2(0.0, foot / 2.0 + 1.0);
    painter.galley(middle - line.rect.center().to_vec2(), line, theme::colours().text);
    (title, hint)
}

/// A maze that is played in fog is hidden until the level `is_finished`.
fn paint_thumbnail(painter: &Painter, space: Rect, level: &Level, is_finished: bool) {
    let (maze, density) = (level.maze(), painter.pixels_per_point());
    let (layout, cells) = (maze.layout(), vec2(maze.size().cols() as f32, maze.size().rows() as f32));
    let scale = ((space.size() / cells).min_elem() * density).floor().max(1.0) / density;
    let origin = ((space.center() - cells * scale / 2.0) * density).round() / density;
    let square =
        |pos: Pos| Rect::from_min_size(origin + vec2(pos.col as f32, pos.row as f32) * scale, Vec2::splat(scale));
    let is_hidden = !is_finished && level.mode().has_fog();
    let backing = if is_hidden { palette::FOG.mix(palette::WALL, 0.4) } else { palette::WALL };
    painter.rect_filled(Rect::from_min_size(origin, cells * scale).expand(2.0), 3, colour(backing));

    let is_near = |pos: Pos| matches!(pos.gap(maze.start()), (rows, cols) if rows + cols <= 2);
    for pos in layout.free_positions().filter(|&pos| !is_hidden || is_near(pos)) {
        let [east, south] = [Heading::East, Heading::South]
            .map(|side| layout.has_wall(pos, side) && maze.size().neighbour(pos, side).is_some());
        let ground = Rect::from_min_max(square(pos).min, square(pos).max - vec2(east.into(), south.into()));
        let mud = f32::from(layout.tile(pos).entry_cost() - 1) / 8.0;
        painter.rect_filled(ground, 0, colour(palette::FLOOR.mix(palette::MUD, mud).mix(palette::WALL, 0.12)));
    }
    let ends = maze.goals().iter().map(|&goal| (goal, palette::ALERT)).chain([(maze.start(), YOU)]);
    for (pos, ink) in ends {
        painter.circle_filled(square(pos).center(), (scale * 0.5).max(3.0), colour(ink));
    }
}
