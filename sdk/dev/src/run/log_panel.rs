//! The workbench's lists of log lines and of traffic.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use egui::{Color32, Context, Label, RichText, ScrollArea, TextStyle, Ui};
use parking_lot::Mutex;
use parlor_model::printable;
use parlor_view::Palette;

use crate::build::Profile;

const LINES: usize = 2000;
/// How much of a line the list shows, and how much its tooltip. A click copies all of it.
const LIST_CHARS: usize = 300;
const TOOLTIP_CHARS: usize = 2000;
const BLAME: &str = "The quick profile may be the cause, since it needs more fuel. Try `parlor-dev run --release`.";

/// The latest lines of a log. Its clones share them.
#[derive(Clone, Default)]
pub(super) struct LogPanel {
    lines: Arc<Mutex<VecDeque<(Tone, String)>>>,
    profile: Option<Profile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    Quiet,
    Accent,
    Warning,
    Bad,
}

impl Tone {
    pub(super) fn color(self, ui: &Ui) -> Color32 {
        let palette = Palette::of(ui);
        match self {
            Self::Plain => palette.text,
            Self::Quiet => palette.muted,
            Self::Accent => palette.accent,
            Self::Warning => palette.warning,
            Self::Bad => palette.bad,
        }
    }
}

impl LogPanel {
    /// One that says when the profile may have caused a line.
    pub(super) fn of_builds_with(profile: Profile) -> Self {
        Self { profile: Some(profile), ..Self::default() }
    }

    pub(super) fn add(&self, tone: Tone, line: impl AsRef<str>) {
        let mut lines = self.lines.lock();
        lines.push_back((tone, printable(line.as_ref())));
        if self.profile.is_some_and(|profile| profile.may_cause(line.as_ref())) {
            lines.push_back((Tone::Warning, BLAME.into()));
        }
        let surplus = lines.len().saturating_sub(LINES);
        lines.drain(..surplus);
    }

    /// From now on it gets the module's log, and the host's warnings.
    pub(super) fn take_tracing(&self, context: &Context) -> anyhow::Result<()> {
        let panel = self.clone();
        let context = context.clone();
        let writer = move || TracingWriter { panel: panel.clone(), context: context.clone() };
        let subscriber = tracing_subscriber::fmt().with_writer(writer).without_time().with_target(false);
        // Not `init`, which would also take egui's `log` lines, written while it holds the lock that a repaint needs.
        let subscriber = subscriber.with_ansi(false).with_env_filter("parlor=warn,module=debug").finish();
        Ok(tracing::subscriber::set_global_default(subscriber)?)
    }

    pub(super) fn show(&self, ui: &mut Ui, title: &str) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).font(parlor_view::bold(13.0)));
            if ui.small_button("Clear").accessible_name(format!("Clear: {title}")).clicked() {
                self.lines.lock().clear();
            }
        });
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        let count = self.lines.lock().len();
        let area = ScrollArea::vertical().id_salt(title).auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, height, count, |ui, rows| {
            let lines: Vec<_> = self.lines.lock().iter().skip(rows.start).take(rows.len()).cloned().collect();
            for (tone, line) in lines {
                let text = RichText::new(format!("{line:.LIST_CHARS$}")).monospace().color(tone.color(ui));
                let label = Label::new(text).truncate().show_tooltip_when_elided(false).selectable(false);
                let response = ui.add(label.sense(egui::Sense::CLICK)).on_hover_ui(|ui| {
                    ui.monospace(format!("{line:.TOOLTIP_CHARS$}"));
                    ui.weak("Click to copy");
                });
                if response.clicked() {
                    ui.ctx().copy_text(line);
                }
            }
        });
    }
}

/// The subscriber writes each event whole, with its level first.
struct TracingWriter {
    panel: LogPanel,
    context: Context,
}

impl io::Write for TracingWriter {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = String::from_utf8_lossy(event);
        let tone = match line.split_whitespace().next() {
            Some("ERROR") => Tone::Bad,
            Some("WARN") => Tone::Warning,
            _ => Tone::Plain,
        };
        self.panel.add(tone, line.trim());
        self.context.request_repaint();
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
