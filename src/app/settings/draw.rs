//! Drawing the settings screen.

use super::keys::{self, KeysRow};
use super::setting::Setting;
use super::{Activity, Entry, SettingsPage, Tab};
use crate::app::screen::Context;
use crate::app::store::{Action, Profile, Settings};
use crate::app::ui::{self, ListWidget, Row, RowKind};
use crate::app::wording;
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};

impl SettingsPage {
    pub(super) fn draw_page(&mut self, painter: &mut Painter, context: &Context) {
        let settings = &context.settings;
        let hints = self.hints();
        let (mut header, mut body) =
            ui::page(painter, &tr!("settings-title"), &ui::borrowed(&hints));
        self.back_button.draw(painter, &mut header);
        let unit = ui::unit(painter);

        let tabs = Tab::ALL.map(|tab| Row::new(RowKind::Plain, tab.label(), ""));
        self.tab_bar.selected = self.tab as usize;
        let tab_line = body.cut_top(ListWidget::row_height(unit));
        self.tab_bar.draw(painter, tab_line, unit, &tabs, false);
        body.cut_top(unit.pixels(0.3));

        let list_area = ui::section(
            painter,
            body.cut_left(body.w * 3 / 5),
            &self.heading(context),
        );
        let has_focus = !matches!(self.activity, Activity::Trying);
        let rows = self.rows(settings);
        self.list.draw(painter, list_area, unit, &rows, has_focus);

        body.cut_left(unit.pixels(0.4));
        self.draw_side_panel(painter, body, context);
        if let Activity::Rebinding(action) = self.activity {
            draw_key_prompt(painter, action, self.profile, settings);
        }
    }

    fn hints(&self) -> Vec<(String, String)> {
        let hint = |key: &str, what| (key.to_owned(), what);
        let mut hints = match (&self.activity, self.selected_entry()) {
            (Activity::Trying, _) => return vec![hint("Esc", tr!("settings-hint-stop"))],
            (Activity::Typing(_), _) => {
                return vec![
                    hint("Enter", tr!("settings-hint-set")),
                    hint("Esc", tr!("hint-cancel")),
                ];
            }
            (_, Entry::Keys(KeysRow::Action(_))) => vec![
                hint("Enter", tr!("settings-hint-bind")),
                hint("Delete", tr!("settings-hint-clear")),
            ],
            (_, Entry::Keys(KeysRow::Restore)) => vec![hint("Enter", tr!("hint-choose"))],
            (_, Entry::Keys(KeysRow::Profile)) => vec![hint("← →", tr!("hint-change"))],
            (_, Entry::Setting(_)) => vec![
                hint("← →", tr!("hint-change")),
                hint("Delete", tr!("settings-hint-reset")),
            ],
        };
        if self.tab == Tab::Handling {
            hints.push(hint("Enter", tr!("settings-hint-try")));
        }
        hints.push(hint("Tab", tr!("settings-hint-next")));
        hints.push(hint("Esc", tr!("hint-back")));
        hints
    }

    /// Says whose keys or handling the list shows, and on which rules.
    fn heading(&self, context: &Context) -> String {
        let whose = keys::profile_label(self.profile);
        let heading = match self.tab {
            Tab::Keys => whose,
            Tab::Handling => {
                let game = wording::translate(self.rules.name(), &self.rules, context);
                format!("{whose}  ·  {game}")
            }
            Tab::LooksAndSound => self.tab.label(),
            Tab::Figures => tr!("settings-figures-heading"),
        };
        heading.to_uppercase()
    }

    fn rows(&self, settings: &Settings) -> Vec<Row> {
        let to_row = |entry| match entry {
            Entry::Keys(row) => KeysRow::to_row(row, self.profile, settings),
            Entry::Setting(setting) => {
                let value = Setting::format_value(setting, self.subject(), settings);
                Row::new(RowKind::Adjustable, setting.label(), value)
            }
        };
        let mut rows: Vec<_> = self.tab.entries().into_iter().map(to_row).collect();
        if let Activity::Typing(typed) = &self.activity {
            rows[self.list.selected].value = format!("{typed}_");
        }
        rows
    }

    /// Draws what there is to say about the selected row, and under it the board.
    fn draw_side_panel(&mut self, painter: &mut Painter, rect: Rect, context: &Context) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        painter.draw_panel(rect, unit.pixels(0.4));
        let mut inside = rect.inset(unit.pixels(0.6), unit.pixels(0.5));
        let (text, color) = match self.warning(&context.settings) {
            Some(warning) => (warning, theme.danger),
            None => (self.help(&context.settings), theme.text),
        };
        let style = TextStyle::new(Face::Regular, unit.pixels(0.56), color);
        painter.draw_paragraph(inside.cut_top(unit.pixels(5.0)), &text, style);

        self.board_area = Rect::default();
        if let Some(board) = self.board.as_mut().filter(|_| self.tab != Tab::Figures) {
            self.board_area = inside;
            board.draw(painter, inside, context);
        }
        if let Activity::Trying = self.activity {
            painter
                .scene
                .stroke_rounded(rect, unit.pixels(0.4), unit.pixels(0.1), theme.accent);
        }
    }

    fn warning(&self, settings: &Settings) -> Option<String> {
        let Entry::Keys(KeysRow::Action(action)) = self.selected_entry() else {
            return None;
        };
        keys::describe_conflict(action, self.profile, settings)
    }

    fn help(&self, settings: &Settings) -> String {
        let setting = match (&self.activity, self.selected_entry()) {
            (Activity::Trying, _) => return tr!("settings-trying-help"),
            (_, Entry::Keys(row)) => return row.help(),
            (_, Entry::Setting(setting)) => setting,
        };
        let mut lines = vec![setting.help()];
        if let Setting::Handling(key) = setting
            && let Some(frames) =
                key.format_frames(&self.subject().value_of(key, settings), &self.rules)
        {
            lines.push(frames);
        }
        lines.join("\n")
    }
}

/// Draws the dialog that asks for a key to bind to `action`.
fn draw_key_prompt(painter: &mut Painter, action: Action, profile: Profile, settings: &Settings) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::dialog(painter, 17.0, 7.4);
    let bindings = keys::describe_bindings(action, profile, settings);
    let help = match action {
        Action::Pause => tr!("settings-prompt-help-click"),
        _ => tr!("settings-prompt-help"),
    };

    let mut draw_line = |text: &str, face, size: f32, color| {
        let style = TextStyle::new(face, unit.pixels(size), color).centered();
        painter.draw_text(area.cut_top(unit.pixels(size + 0.75)), text, style);
    };
    draw_line(&tr!("settings-prompt"), Face::Regular, 0.6, theme.muted);
    draw_line(&action.label(), Face::Display, 1.3, theme.text);
    draw_line(&bindings, Face::Bold, 0.6, theme.accent);
    draw_line(&help, Face::Regular, 0.5, theme.muted);
}
