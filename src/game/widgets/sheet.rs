//! Dialogs, and panels that become dialogs where there is no room for them.

use bevy_egui::egui::{
    Align, Align2, Context, CornerRadius, Frame, Id, Label, Layout, Margin, Modal, Response, ScrollArea, Ui, Vec2, vec2,
};

use super::{
    controls::{icon, icon_button, label, side_panel},
    hint::Hint,
    room::{self, Form},
    theme,
};

/// What a sheet leaves of the screen, so that there is always somewhere outside it to tap.
const OUTSIDE: f32 = 52.0;

/// How a [`Dialog`] was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    /// By its cross, Escape or `Ui::close`.
    Asked,
    /// By a click beside it, which may have been a slip.
    Outside,
}

/// A titled window over the screen. In a compact room it rises from the foot, where a thumb can reach it.
pub struct Dialog<'a> {
    title: &'a str,
    width: f32,
    /// The most of an upright room's height that it takes.
    share: f32,
}

impl<'a> Dialog<'a> {
    pub fn new(title: &'a str, width: f32) -> Self {
        Self { title, width, share: 1.0 }
    }

    /// Shows `contents`, which scroll if they must.
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) -> Option<Dismissal> {
        self.show_fixed(ctx, |ui, height| scroll(ui, height, contents))
    }

    /// For `contents` that keep to the height that they are given.
    pub fn show_fixed(self, ctx: &Context, contents: impl FnOnce(&mut Ui, f32)) -> Option<Dismissal> {
        let (id, window) = (Id::new(("dialog", self.title)), ctx.content_rect().size());
        let usual = Frame::window(&ctx.global_style());
        let sheet = |corners: CornerRadius| {
            let margin = Margin { left: 14, right: 14, top: 4, bottom: 12 };
            usual.fill(theme::colours().card).inner_margin(margin).corner_radius(corners)
        };
        let (frame, anchor, most) = match room::form() {
            Form::Wide => {
                (usual, Align2::CENTER_CENTER, vec2(self.width + 34.0, window.y).min(window - Vec2::splat(40.0)))
            }
            Form::Upright => (
                sheet(CornerRadius { nw: 16, ne: 16, sw: 0, se: 0 }),
                Align2::CENTER_BOTTOM,
                vec2(window.x.min(self.width.max(480.0) + 30.0), (window.y - OUTSIDE).min(window.y * self.share)),
            ),
            Form::Sideways => (
                sheet(CornerRadius { nw: 16, ne: 0, sw: 0, se: 0 }),
                Align2::RIGHT_BOTTOM,
                vec2((window.x - OUTSIDE).min(self.width.max(360.0) + 30.0), window.y - 4.0),
            ),
        };
        let inner = (most - frame.total_margin().sum()).floor().max(Vec2::splat(80.0));
        let area = Modal::default_area(id).anchor(anchor, Vec2::ZERO);
        let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(inner.x);
            let close = title_ui(ui, Label::new(theme::strong(self.title, 18.0)), |_| {});
            label(&close, "Close");
            if close.hint("Close  [Escape]").clicked() {
                ui.close();
            }
            let height = inner.y - ui.min_rect().height() - ui.spacing().item_spacing.y;
            contents(ui, height);
        });
        let how = if shown.backdrop_response.clicked() { Dismissal::Outside } else { Dismissal::Asked };
        shown.should_close().then_some(how).inspect(|_| ctx.request_repaint())
    }
}

/// A panel's first row: its `title`, any `buttons` from the right, and the cross, which it gives back.
pub fn title_ui(ui: &mut Ui, title: Label, buttons: impl FnOnce(&mut Ui)) -> Response {
    let size = vec2(ui.available_width(), room::target(24.0));
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let close = icon_button(ui, icon::CLOSE, 24.0, false);
        buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title.truncate()));
        close
    });
    row.inner
}

/// In a dialog or menu: `contents`, which scroll if they are taller than `height`.
pub fn scroll(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let height = height.max(room::LEAST_TARGET);
    // The bar stands beside the controls, not on them.
    ui.spacing_mut().scroll.floating_allocated_width = 7.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        super::focus::scroll_by_pages(ui);
        contents(ui);
    });
}

/// A panel that is put away behind a button in a compact room. One is open at a time.
#[derive(Clone, Copy)]
pub struct Sheet {
    title: &'static str,
}

/// Which sheet is open, and the last pass that showed it. One that its screen stops showing is closed.
#[derive(Clone, Copy)]
struct OpenSheet(&'static str, u64);

impl Sheet {
    pub const fn new(title: &'static str) -> Self {
        Self { title }
    }

    pub fn open(self, ctx: &Context) {
        self.keep_open(ctx);
        ctx.request_repaint();
    }

    fn keep_open(self, ctx: &Context) {
        let open = OpenSheet(self.title, ctx.cumulative_pass_nr());
        ctx.data_mut(|data| _ = data.insert_temp(Id::NULL, open));
    }

    pub fn is_open(self, ctx: &Context) -> bool {
        let open = ctx.data(|data| data.get_temp(Id::NULL));
        open.is_some_and(|OpenSheet(title, pass)| title == self.title && pass + 1 >= ctx.cumulative_pass_nr())
    }

    /// Lets any control open it.
    pub fn opened_by(self, control: Response) -> Response {
        label(&control, self.title);
        if control.clicked() {
            self.open(&control.ctx);
        }
        control
    }

    /// The sheet, if it is open.
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) {
        if self.is_open(ctx) {
            self.keep_open(ctx);
            // The top of an upright screen stays in view, to show what a change does.
            if (Dialog { title: self.title, width: 360.0, share: 0.72 }).show(ctx, contents).is_some() {
                ctx.data_mut(|data| {
                    if data.get_temp(Id::NULL).is_some_and(|OpenSheet(title, _)| title == self.title) {
                        data.remove::<OpenSheet>(Id::NULL);
                    }
                });
            }
        }
    }

    /// The panel on the left of a wide screen, and else the sheet.
    pub fn side(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        if room::is_wide() { side_panel(ui, contents) } else { self.show(ui.ctx(), contents) }
    }
}
