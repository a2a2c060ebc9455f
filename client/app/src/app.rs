//! What is on screen, and what the player's intents do to it.

use std::mem;
use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame, Id, Key, Ui, UiBuilder, ViewportCommand};
use parlor_client_core::replay::ReplayLink;
use parlor_client_core::{DeviceLink, Devices, Milestone};
use parlor_connection::Invitation;
use parlor_profile::Settings;
use parlor_protocol::{Alert, ClientMessage};
use parlor_words::say;

use crate::attention::Attention;
use crate::client::{Client, Place, Storage};
use crate::current_host::Cues;
use crate::notifications::Notifications;
use crate::pages::{self, Intent, Page, Pages};
use crate::panels::sidebar::Sidebar;
use crate::panels::top_bar;
use crate::parts::game_dialog::GameDialog;
use crate::parts::invitations;
use crate::parts::profile_dialog::ProfileDialog;
use crate::parts::question::{Answer, Question};
use crate::parts::sign_in::{self, SignInDialog};
use crate::replay::Source;
use crate::{Launch, StartError, appearance, widgets};

/// The whole client. Call [`advance`](Self::advance) at every wake-up, and then [`show`](Self::show) unless the window
/// is hidden.
pub struct App {
    client: Client,
    page: Page,
    pages: Pages,
    sidebar: Sidebar,
    dialog: Option<GameDialog>,
    profile_dialog: Option<ProfileDialog>,
    question: Option<Question>,
    sign_in: SignInDialog,
    may_close: bool,
    attention: Attention,
    notifications: Notifications,
    /// egui's time in the last frame. It stands still while the window is hidden.
    drawn_at: Option<f64>,
}

impl App {
    pub fn new(context: &Context, launch: Launch) -> Result<Self, StartError> {
        let storage = Storage::open(&launch)?;
        Self::with_storage(context, launch, storage)
    }

    pub(crate) fn with_storage(context: &Context, launch: Launch, storage: Storage) -> Result<Self, StartError> {
        widgets::install(context);
        let target = launch.target.clone();
        let mut app = Self {
            client: Client::new(context, launch, storage)?,
            page: Page::Play,
            pages: Pages::default(),
            sidebar: Sidebar::default(),
            dialog: None,
            profile_dialog: None,
            question: None,
            sign_in: SignInDialog::default(),
            may_close: false,
            attention: Attention::default(),
            notifications: Notifications::default(),
            drawn_at: None,
        };
        match target {
            Some(typed) if let Some(link) = ReplayLink::parse(&typed) => app.handle(Intent::Watch(Source::Link(link))),
            Some(typed) if DeviceLink::parse(&typed).is_some() => sign_in::open_link(&mut app.client, typed),
            Some(file) if has_extension(file.as_ref(), "wasm") || has_extension(file.as_ref(), "json") => {
                app.open_file(file.into());
            }
            Some(typed) => match typed.parse::<Invitation>() {
                Ok(invitation) => app.client.accept(invitation),
                Err(_) if Path::new(&typed).is_file() => app.open_file(typed.into()),
                Err(error) => {
                    app.pages.join.reject(typed, error);
                    app.page = Page::Join;
                }
            },
            None => {}
        }
        Ok(app)
    }

    /// Where notifications go from now on.
    pub fn notify_through(&mut self, outlet: std::sync::mpsc::Sender<Alert>) {
        self.notifications.outlet = Some(outlet);
    }

    pub(crate) fn settings(&mut self) -> &mut Settings {
        &mut self.client.profile.settings
    }

    /// All that must go on without frames: the connection's news, the screen's wake-ups, sounds and saving.
    pub fn advance(&mut self) {
        let context = self.client.context.clone();
        let was_signing_in = self.client.identity.is_signing_in();
        for milestone in self.client.advance() {
            match milestone {
                Milestone::Welcomed if was_signing_in => self.turn_to(Page::Play),
                Milestone::EnteredRoom if matches!(self.page, Page::Join | Page::Matches) => self.page = Page::Play,
                Milestone::HoldsSeats if self.page == Page::Play && self.dialog.is_none() => self.page = Page::Matches,
                Milestone::SteppedOut if self.page == Page::Play => self.page = Page::Matches,
                Milestone::Awaited => self.call_player(),
                Milestone::OwnMatchStarted => {
                    self.profile_dialog = None;
                    self.client.host.iter_mut().for_each(|host| host.moderation = None);
                    self.question.take_if(|question| matches!(question, Question::Resign | Question::Forfeit));
                    self.call_player();
                    (self.page, self.dialog) = (Page::Play, None);
                    // The keyboard goes to the game, unless the player is in the middle of a sentence.
                    if !self.sidebar.has_draft() {
                        context.memory_mut(|memory| memory.stop_text_input());
                        self.sidebar.make_room(&context);
                    }
                }
                // A new nick was refused, and the first page asks for another.
                Milestone::Ended if self.page == Page::Settings => self.turn_to(Page::Play),
                Milestone::Welcomed
                | Milestone::HoldsSeats
                | Milestone::SteppedOut
                | Milestone::EnteredRoom
                | Milestone::Ended => {}
            }
        }
        let host = self.client.host.as_ref();
        self.question.take_if(|question| match question {
            Question::Resign | Question::Forfeit => !host.is_some_and(|host| host.is_playing()),
            Question::GiveUpSeat => !host.is_some_and(|host| host.keeps_seat()),
            Question::StopHosting | Question::CloseTunnel | Question::Quit => false,
        });
        let is_in_front = self.is_in_front();
        self.notifications.update(&mut self.client, is_in_front);
        if self.is_hidden() {
            self.run_unseen_screen();
        }
        if context.input(|input| input.viewport().close_requested())
            && !self.may_close
            && (self.client.risks_rating() || !self.client.guests().is_empty())
        {
            self.question = Some(Question::Quit);
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)] {
                context.send_viewport_cmd(command);
            }
        }
        // Not at each step of a slider's drag.
        if !context.egui_is_using_pointer() {
            self.client.sync_profile();
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        appearance::apply(ui, &mut self.client.profile.settings);
        let dropped: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        dropped.into_iter().for_each(|path| self.open_file(path));

        let mut intents = Vec::new();
        let is_new = self.client.profile.settings.nick.is_none();
        if !is_new {
            intents.extend(self.show_panels(ui));
        }
        CentralPanel::default().frame(Frame::new().fill(ui.visuals().panel_fill)).show(ui, |ui| {
            let page = if is_new { Page::Play } else { self.page };
            // An id of its own, or its controls would lose the focus and a click when the chat comes or goes.
            ui.scope_builder(UiBuilder::new().scope_id(Id::unique("page")), |ui| {
                intents.extend(pages::show(ui, page, &mut self.pages, &mut self.client));
            });
        });
        self.dialog.take_if(|dialog| !dialog.show(ui, &mut self.client));
        self.show_challenges(ui);
        self.sign_in.show(ui, &mut self.client);
        match self.question.map(|question| (question, question.show(ui, &self.client))) {
            Some((question, Answer::Yes)) => self.carry_out(question),
            Some((_, Answer::No)) => self.question = None,
            Some((_, Answer::NotYet)) | None => {}
        }
        intents.into_iter().for_each(|intent| self.handle(intent));
        crate::notices::show(ui, &mut self.client.notices);

        self.run_unseen_screen();
        self.drawn_at = Some(ui.input(|input| input.time));
    }

    fn show_panels(&mut self, ui: &mut Ui) -> Option<Intent> {
        let is_inside = self.client.host.as_ref().is_some_and(|host| host.is_inside());
        let has_sidebar = is_inside && self.client.is_in_company();
        let intent = top_bar::show(ui, &self.client, self.page, has_sidebar.then_some(&mut self.sidebar));
        if has_sidebar && !widgets::is_dialog_open(ui) && ui.input(|input| input.key_pressed(Key::F2)) {
            self.sidebar.start_typing();
        }
        let host = self.client.host.as_mut().filter(|_| has_sidebar && self.sidebar.is_open(ui));
        let profile = host.and_then(|host| self.sidebar.show(ui, host, &mut self.client.profile.settings));
        intent.or(profile.map(Intent::Profile))
    }

    /// Shows the open profile or form of moderation, and the challenges of others.
    fn show_challenges(&mut self, ui: &Ui) {
        let Some(host) = self.client.host.as_mut().filter(|host| host.is_inside()) else { return };
        let closed = self.profile_dialog.take_if(|dialog| !dialog.show(ui, host));
        crate::parts::moderation::show(ui, host);
        if invitations::show(ui, host, &self.client.profile.settings) || closed.is_some_and(|it| it.has_challenged()) {
            self.turn_to(Page::Play);
        }
    }

    fn handle(&mut self, intent: Intent) {
        self.client.context.request_repaint();
        match intent {
            Intent::Show(page) => self.turn_to(page),
            Intent::Open(dialog) => self.dialog = Some(dialog),
            Intent::OpenFile(path) => self.open_file(path),
            Intent::Watch(source) => {
                if self.page == Page::Join {
                    // It would go on looking for hosts nearby.
                    self.pages.reset();
                }
                let opened_from = mem::replace(&mut self.page, Page::History);
                self.pages.watch(&self.client, source, opened_from);
            }
            Intent::Profile(nick) => {
                self.profile_dialog = self.client.host.as_mut().map(|host| ProfileDialog::open(host, nick));
            }
            Intent::Enter(code) => {
                self.client.host.iter_mut().for_each(|host| host.join(code));
                self.turn_to(Page::Play);
            }
            Intent::LeaveRoom if self.client.host.as_ref().is_some_and(|host| host.keeps_seat()) => {
                self.question = Some(Question::GiveUpSeat);
            }
            Intent::Resign => self.question = Some(Question::Resign),
            Intent::LeaveRoom if self.client.host.as_ref().is_some_and(|host| host.is_playing()) => {
                self.question = Some(Question::Forfeit);
            }
            Intent::LeaveRoom => self.carry_out(Question::Forfeit),
            Intent::StopHosting if self.client.guests().is_empty() => self.carry_out(Question::StopHosting),
            Intent::StopHosting => self.question = Some(Question::StopHosting),
            Intent::CloseTunnel
                if self.client.own_host.tunnel.address().is_none() || self.client.guests().is_empty() =>
            {
                self.carry_out(Question::CloseTunnel);
            }
            Intent::CloseTunnel => self.question = Some(Question::CloseTunnel),
        }
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.pages.reset();
        if let Some(host) = &mut self.client.host {
            host.records.expire();
            host.devices.iter_mut().for_each(Devices::put_away);
            // Settings may be for the match, so it leads back there.
            if !matches!(page, Page::Play | Page::Settings) {
                host.send(ClientMessage::StepOut);
            }
        }
    }

    fn carry_out(&mut self, question: Question) {
        self.question = None;
        match question {
            Question::Forfeit | Question::GiveUpSeat => {
                self.client.host.iter().for_each(|host| host.send(ClientMessage::LeaveRoom));
                self.turn_to(Page::Play);
            }
            Question::Resign => self.client.host.iter().for_each(|host| host.send(ClientMessage::Resign)),
            Question::StopHosting => {
                let settings = &mut self.client.profile.settings;
                (settings.hosting, settings.upnp) = (false, false);
                self.client.own_host.tunnel.close();
            }
            Question::CloseTunnel => self.client.own_host.tunnel.close(),
            Question::Quit => {
                self.may_close = true;
                self.client.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        self.client.context.request_repaint();
    }

    fn open_file(&mut self, path: PathBuf) {
        if has_extension(&path, "wasm") {
            self.client.own_host.install(path);
            if self.client.place != Place::OwnHost {
                self.client.notices.tell(say!("install-own-host-only"));
            }
        } else {
            self.handle(Intent::Watch(Source::File(path)));
        }
    }

    fn is_hidden(&self) -> bool {
        self.drawn_at == Some(self.client.context.input(|input| input.time))
    }

    /// Runs the match's screen unless this frame has drawn it, and passes on what it asks for either way.
    fn run_unseen_screen(&mut self) {
        let Client { context, host, modules, profile, speaker, .. } = &mut self.client;
        if let Some(host) = host {
            if !mem::take(&mut host.screen.was_shown) {
                host.tick_screen(context, modules, &profile.settings);
            }
            let Cues { sounds, attention } = mem::take(&mut host.screen.cues);
            speaker.play(sounds, profile.settings.volume);
            host.drop_unused_modules(modules);
            if attention {
                self.call_player();
            }
        }
        self.attention.update(&self.client, self.is_watched());
    }

    fn is_watched(&self) -> bool {
        self.page == Page::Play && self.is_in_front()
    }

    fn is_in_front(&self) -> bool {
        !self.is_hidden() && self.client.context.input(|input| input.raw.focused)
    }

    /// Tells a player who is looking elsewhere that the match needs them.
    fn call_player(&mut self) {
        if !self.is_watched() {
            self.attention.call(&self.client);
        }
        if self.page != Page::Play {
            self.client.notices.tell(say!("room-waits"));
        }
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
