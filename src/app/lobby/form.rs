//! The page that asks what is needed to host or to join. Until it is sent, no socket is opened.

use super::room::Room;
use crate::app::play::Launch;
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Nav, Signal};
use crate::app::store::Profile;
use crate::app::ui::{self, BackButton, ListEvent, ListWidget, PasteKeys, Row, RowKind, TextField};
use crate::app::versus::Lineup;
use crate::app::wording;
use crate::language::tr;
use crate::net::{Code, DEFAULT_LISTEN_ADDRESS, Entrant, Offer, Session, parse_invitation};
use crate::render::{Face, Painter, TextStyle};
use crate::ruleset::Ruleset;
use crate::versus::MAX_WINS;

const MAX_FIELD_CHARACTERS: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Role,
    Name,
    Wins,
    Listen,
    Address,
    Code,
    Send,
}

const HOST_ITEMS: &[Item] = &[
    Item::Role,
    Item::Name,
    Item::Wins,
    Item::Listen,
    Item::Code,
    Item::Send,
];
const GUEST_ITEMS: &[Item] = &[
    Item::Role,
    Item::Name,
    Item::Address,
    Item::Code,
    Item::Send,
];

pub(super) struct Form {
    /// The game to host, if the menu had one that can be played.
    game: Option<(Launch, Ruleset)>,
    is_host: bool,
    name: TextField,
    wins: u32,
    listen: TextField,
    address: TextField,
    code: TextField,
    list: ListWidget,
    back: BackButton,
    paste_keys: PasteKeys,
}

fn text_field(offered: &str) -> TextField {
    TextField::new(offered, MAX_FIELD_CHARACTERS)
}

impl Form {
    pub fn new(selected: Option<Launch>, context: &mut Context) -> Self {
        let with_rules =
            |launch: Launch| Some((launch.clone(), context.or_report(launch.recipe.load())?));
        let game = selected.and_then(with_rules);
        Self {
            is_host: game.is_some(),
            game,
            name: text_field(""),
            wins: Lineup::USUAL_WINS,
            listen: text_field(DEFAULT_LISTEN_ADDRESS),
            address: text_field(""),
            code: text_field(""),
            list: ListWidget::default(),
            back: BackButton::default(),
            paste_keys: PasteKeys::default(),
        }
    }

    fn items(&self) -> &'static [Item] {
        if self.is_host {
            HOST_ITEMS
        } else {
            GUEST_ITEMS
        }
    }

    fn selected(&self) -> Item {
        self.items()[self.list.selected]
    }

    fn selected_field(&mut self) -> Option<&mut TextField> {
        match self.selected() {
            Item::Name => Some(&mut self.name),
            Item::Listen => Some(&mut self.listen),
            Item::Address => Some(&mut self.address),
            Item::Code => Some(&mut self.code),
            Item::Role | Item::Wins | Item::Send => None,
        }
    }

    fn row(&self, item: Item) -> Row {
        let field = |label, field: &TextField, placeholder| {
            let text = field.row_value(item == self.selected(), placeholder);
            Row::new(RowKind::Plain, label, text)
        };
        let choice = |label, value| Row::new(RowKind::Adjustable, label, value);
        match (item, self.is_host) {
            (Item::Role, true) => choice(tr!("match-role"), tr!("match-role-host")),
            (Item::Role, false) => choice(tr!("match-role"), tr!("match-role-guest")),
            (Item::Name, _) => field(tr!("match-name"), &self.name, tr!("match-optional")),
            (Item::Wins, _) => choice(tr!("match-wins-needed"), self.wins.to_string()),
            (Item::Listen, _) => field(tr!("match-listen"), &self.listen, String::new()),
            (Item::Address, _) => {
                field(tr!("match-address"), &self.address, tr!("match-from-host"))
            }
            (Item::Code, true) => field(tr!("match-code"), &self.code, tr!("match-made-up")),
            (Item::Code, false) => field(tr!("match-code"), &self.code, tr!("match-from-host")),
            (Item::Send, true) => Row::new(RowKind::Button, tr!("match-open-lobby"), ""),
            (Item::Send, false) => Row::new(RowKind::Button, tr!("match-join"), ""),
        }
    }

    /// Handles typing and pasting. Returns whether the signal was a part of that.
    fn edit(&mut self, signal: Signal, context: &mut Context) -> bool {
        if self.paste_keys.signal(signal) {
            return true;
        }
        let is_edit = self.selected_field().is_some_and(|it| it.signal(signal));
        if is_edit {
            self.report_overflow(context);
        }
        is_edit
    }

    fn report_overflow(&mut self, context: &mut Context) {
        if let Some(message) = self.selected_field().and_then(|it| it.overflow_message()) {
            context.notify(message);
        }
    }

    /// What a host has copied fills in the whole form.
    fn insert_pasted(&mut self, text: &str) {
        if let Some((address, code)) = parse_invitation(text) {
            self.is_host = false;
            self.address = text_field(&address.to_string());
            self.code = text_field(&code.to_string());
            self.list.selected = GUEST_ITEMS.len() - 1;
        } else if let Some(field) = self.selected_field() {
            field.insert(text);
        }
    }

    /// Hosts or joins. An error is a sentence for the player.
    fn start_session(&self, context: &Context) -> Result<Session, String> {
        let handling = context.settings.handling_of(Profile::Alone).clone();
        let entrant = Entrant::person(&self.name.text(), handling);
        let code = || self.code.text().parse().map_err(|_| tr!("match-bad-code"));
        let session = if self.is_host {
            let (launch, rules) = self.game.clone().ok_or_else(|| tr!("match-no-game"))?;
            let address = self.listen.text().parse();
            let address =
                address.map_err(|_| tr!("match-bad-listen", example = DEFAULT_LISTEN_ADDRESS))?;
            let code = if self.code.text().is_empty() {
                Code::random()
            } else {
                code()?
            };
            let offer = Offer::new(rules, Box::new(move || launch.setup()), self.wins);
            Session::host(address, code, offer, entrant, context.now)
        } else {
            let address = self.address.text().parse();
            let address = address.map_err(|_| tr!("match-bad-address"))?;
            Session::join(address, code()?, entrant, context.now)
        };
        session.map_err(|error| tr!("match-cannot-start", cause = error.message()))
    }

    /// The paragraphs under the form.
    fn notes(&self, context: &Context) -> Vec<String> {
        let mut notes = Vec::new();
        match &self.game {
            _ if !self.is_host => notes.push(tr!("match-note-guest")),
            None => notes.push(tr!("match-no-game")),
            Some((_, rules)) => {
                let name = wording::translate(rules.name(), rules, context);
                notes.push(tr!("match-note-host", rules = name));
                notes.extend((!rules.has_attack()).then(|| tr!("match-note-no-attack")));
            }
        }
        notes.push(tr!("match-note-network"));
        notes
    }
}

impl Screen for Form {
    fn title(&self) -> String {
        if self.is_host {
            tr!("match-title-host", address = self.listen.text())
        } else {
            tr!("match-title-join", address = self.address.text())
        }
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if self.back.is_activated_by(signal) {
            return Transition::Back;
        }
        if self.edit(signal, context) {
            return Transition::Stay;
        }
        let item_count = self.items().len();
        if signal.nav() == Some(Nav::Next) {
            self.list.selected = (self.list.selected + 1) % item_count;
        }
        match (self.list.signal(signal, item_count), self.selected()) {
            (Some(ListEvent::Confirmed | ListEvent::Clicked), Item::Send) => {
                match self.start_session(context) {
                    Ok(session) => return Transition::Open(Box::new(Room::new(session, None))),
                    Err(sentence) => context.notify(sentence),
                }
            }
            (Some(ListEvent::Confirmed), _) => self.list.selected += 1,
            (Some(ListEvent::Sideways(_)), Item::Role) => self.is_host = !self.is_host,
            (Some(ListEvent::Sideways(step)), Item::Wins) => {
                self.wins = self.wins.saturating_add_signed(step).clamp(1, MAX_WINS);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        let Some(pasted) = self.paste_keys.poll() else {
            return;
        };
        context.redraw = true;
        match pasted {
            Ok(text) => self.insert_pasted(&text),
            Err(error) => context.notify(error.message()),
        }
        self.report_overflow(context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        let hints: [(&str, &str); 4] = [
            ("↑ ↓", &tr!("hint-choose")),
            ("← →", &tr!("hint-change")),
            ("Ctrl+V", &tr!("match-paste")),
            ("Esc", &tr!("hint-back")),
        ];
        let (mut header, body) = ui::page(painter, &tr!("match-network"), &hints);
        self.back.draw(painter, &mut header);
        let unit = ui::unit(painter);
        let mut body = body.centered(unit.pixels(24.0), body.h);
        let large = unit.scaled(1.3);
        let padding = unit.pixels(0.4);
        let list_height = self.items().len() as i32 * ListWidget::row_height(large);
        let panel = body.cut_top(list_height + 2 * padding);
        painter.draw_panel(panel, padding);
        let rows: Vec<_> = self.items().iter().map(|&item| self.row(item)).collect();
        self.list
            .draw(painter, panel.inset(padding, padding), large, &rows, true);
        let style = TextStyle::new(Face::Regular, unit.pixels(0.62), painter.theme().muted);
        let mut notes_area = body.inset(2 * padding, 0);
        for note in self.notes(context) {
            notes_area.cut_top(unit.pixels(0.7));
            let height = painter.draw_paragraph(notes_area, &note, style);
            notes_area.cut_top(height);
        }
    }
}
