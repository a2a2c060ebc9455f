//! The workbench's window.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use egui::{Align, Button, CentralPanel, Context, Frame, Label, Layout, Panel, RichText, ScrollArea, Slider, Ui};
use parlor_server::admin::Change;
use parlor_view::{Palette, Speaker};

use super::door::{Door, Knock};
use super::line::{MOST_JITTER, MOST_LAG, Network};
use super::log_panel::{LogPanel, Tone};
use super::pane;
use super::party::Party;
use super::rebuild::Report;

const BUILD_ERROR: &str = "Build error";
const STAYED: &str = "Only a new match can use this build";

/// The window: a toolbar, the viewers' panes, and beneath them the messages and the log.
pub(super) struct Workbench {
    party: Party,
    network: Network,
    door: Door,
    /// The browser that waits for the room that is being made.
    knock: Option<Knock>,
    reports: Receiver<Report>,
    log: LogPanel,
    speaker: Speaker,
    has_sound: bool,
    /// The viewer who has the keyboard, and whose messages are shown.
    chosen: usize,
    enlarges_chosen: bool,
    /// What became of the last save.
    build: (Tone, String),
    /// A title and a text, which take the log's place.
    trouble: Option<(&'static str, String)>,
}

impl Workbench {
    pub(super) fn new(
        party: Party,
        network: Network,
        door: Door,
        reports: Receiver<Report>,
        log: LogPanel,
        has_sound: bool,
    ) -> Self {
        let speaker = Speaker::new(true);
        let build = (Tone::Quiet, "Save a file to rebuild".into());
        Self {
            party,
            network,
            door,
            knock: None,
            reports,
            log,
            speaker,
            has_sound,
            chosen: 0,
            enlarges_chosen: false,
            build,
            trouble: None,
        }
    }

    pub(super) fn title(&self) -> &str {
        &self.party.manifest().title
    }

    pub(super) fn link(&self) -> &str {
        &self.door.link
    }

    /// The work that goes on whether or not the window can be seen.
    pub(super) fn advance(&mut self, context: &Context) {
        while let Ok(report) = self.reports.try_recv() {
            self.take(report);
        }
        self.party.receive();
        self.answer_the_door();
        if context.input(|input| input.viewport().visible()) == Some(false) {
            self.party.viewers.iter_mut().for_each(|viewer| viewer.tick(context));
            self.play_sounds();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let frame = Frame::new().fill(Palette::of(ui).surface).inner_margin(8);
        Panel::top("toolbar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui));
            ui.horizontal(|ui| self.show_link(ui));
        });
        self.chosen = self.chosen.min(self.party.viewers.len() - 1);
        let journals = Panel::bottom("journals").frame(frame).resizable(true).default_size(190.0).min_size(80.0);
        journals.show(ui, |ui| ui.columns_const(|[left, right]| self.journals(left, right)));
        CentralPanel::default_margins().show(ui, |ui| {
            let rects =
                pane::arrange(ui.max_rect(), self.party.viewers.len(), self.enlarges_chosen.then_some(self.chosen));
            let was_chosen = self.chosen;
            for (index, (viewer, rect)) in self.party.viewers.iter_mut().zip(rects).enumerate() {
                if pane::show(ui, rect, viewer, index == was_chosen) {
                    self.chosen = index;
                }
            }
        });
        self.play_sounds();
    }

    fn answer_the_door(&mut self) {
        if self.knock.is_none()
            && !self.party.is_gathering()
            && let Ok(knock) = self.door.knocks.try_recv()
        {
            self.party.make_room_for_a_guest();
            self.knock = Some(knock);
        }
        if let Some(room) = self.party.room_for_a_guest()
            && let Some(knock) = self.knock.take()
        {
            // A browser that has given up no longer listens.
            _ = knock.send(room);
        }
    }

    fn show_link(&self, ui: &mut Ui) {
        ui.label("To take a seat in a browser, open");
        ui.label(RichText::new(self.link()).font(parlor_view::bold(13.0)));
        if ui.button("Copy").clicked() {
            ui.copy_text(self.link().into());
        }
        if self.door.is_on_the_network {
            ui.menu_button("Show a QR code", |ui| parlor_view::qr_code(ui, self.link(), 200.0));
        } else {
            ui.weak("For a phone, start with --lan");
        }
    }

    fn take(&mut self, report: Report) {
        match report {
            Report::Waiting(what) => self.build = (Tone::Accent, what),
            Report::Built(version) => {
                self.party.add_version(version);
                self.build = (Tone::Accent, "Waiting for the host and every screen to take the build…".into());
            }
            Report::Installed(change, took) => {
                // A build that changes nothing leaves the match on its old one, if that is where it was.
                self.trouble.take_if(|(title, _)| *title == BUILD_ERROR || !change.unchanged);
                self.build = outcome(&change, took);
                if self.party.follow(change.hash) {
                    self.build = (Tone::Plain, "Built, and this build needs a new match".into());
                } else if let Some(stayed) = change.stayed.first() {
                    self.trouble = Some((STAYED, stayed.reason.clone()));
                    return self.log.add(Tone::Warning, format!("{STAYED}: {}", stayed.reason));
                }
                eprintln!("{}", self.build.1);
                self.log.add(self.build.0, &self.build.1);
            }
            Report::Failed(messages) => {
                self.build = (Tone::Bad, "The build failed, and the match goes on".into());
                self.trouble = Some((BUILD_ERROR, messages));
            }
        }
    }

    fn play_sounds(&mut self) {
        for (index, viewer) in self.party.viewers.iter_mut().enumerate() {
            let heard = viewer.sounds.drain(..).filter(|_| self.has_sound && index == self.chosen);
            self.speaker.play(heard, 1.0);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        if ui.add_enabled(!self.party.is_gathering(), Button::new("New match")).clicked() {
            self.party.new_match();
            self.trouble.take_if(|(title, _)| *title == STAYED);
        }
        ui.separator();
        let mut lag = *self.network.lag.lock();
        for (name, millis, most) in [("Lag", &mut lag.round_trip, MOST_LAG), ("Jitter", &mut lag.jitter, MOST_JITTER)] {
            let label = ui.label(name);
            ui.add(Slider::new(millis, 0..=most).suffix(" ms")).labelled_by(label.id);
        }
        *self.network.lag.lock() = lag;
        ui.separator();
        ui.checkbox(&mut self.enlarges_chosen, "Enlarge").on_hover_text("Gives the chosen viewer most of the room");
        ui.checkbox(&mut self.has_sound, "Sound");
        let mut is_light = ui.ctx().theme() == egui::Theme::Light;
        if ui.checkbox(&mut is_light, "Light").changed() {
            ui.ctx().set_theme(egui::Theme::from_dark_mode(!is_light));
        }
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(self.party.state()).font(parlor_view::bold(13.0))).truncate());
            ui.separator();
            ui.add(Label::new(RichText::new(&self.build.1).color(self.build.0.color(ui))).truncate());
        });
    }

    fn journals(&mut self, left: &mut Ui, right: &mut Ui) {
        let viewer = &self.party.viewers[self.chosen];
        viewer.traffic.show(left, &format!("Messages of {}", viewer.name));
        let Some((title, error)) = &self.trouble else { return self.log.show(right, "Log") };
        let is_dismissed = right.horizontal(|ui| {
            ui.label(RichText::new(*title).font(parlor_view::bold(13.0)).color(Tone::Bad.color(ui)));
            ui.small_button("Show the log").clicked()
        });
        // A compiler's lines point at each other, so they must not wrap.
        let wraps = *title != BUILD_ERROR;
        ScrollArea::new([!wraps, true]).id_salt("error").auto_shrink(false).show(right, |ui| {
            let label = Label::new(RichText::new(format!("{error:.20000}")).monospace());
            ui.add(if wraps { label.wrap() } else { label.extend() });
        });
        if is_dismissed.inner {
            self.trouble = None;
        }
    }
}

fn outcome(change: &Change, took: Duration) -> (Tone, String) {
    let seconds = took.as_secs_f32();
    match change.stayed.first() {
        _ if change.unchanged => (Tone::Quiet, "Built, and the module is the same".into()),
        Some(_) => (Tone::Warning, STAYED.into()),
        None if change.moved == 0 => (Tone::Plain, format!("Built in {seconds:.1} s, for the next match")),
        None => (Tone::Plain, format!("Swapped into the match in {seconds:.1} s")),
    }
}

impl eframe::App for Workbench {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.advance(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
