//! The player's program, without a display.

use clap::Parser;
use egui::{OutputCommand, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use parlor::{App, Launch};
use tempfile::TempDir;

pub(crate) struct Client {
    harness: Harness<'static, Option<App>>,
    pub(crate) clipboard: String,
    _data: TempDir,
}

impl Client {
    /// `target` is a host's address or an invitation.
    pub(crate) fn start(nick: &str, target: &str) -> Self {
        let data = TempDir::new().expect("a folder");
        let folder = data.path().to_str().expect("a plain path");
        let quiet = ["--listen=127.0.0.1:0", "--no-discovery", "--no-upnp", "--no-sound"];
        let launch = Launch::parse_from(["parlor", target, "--nick", nick, "--data", folder].into_iter().chain(quiet));
        let builder = Harness::builder().with_size(launch.size.unwrap_or(Launch::DEFAULT_SIZE)).allow_missing_glyphs();
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            None => *app = Some(App::new(ui, launch.clone()).expect("an app")),
            Some(app) => {
                app.advance();
                app.show(ui);
            }
        };
        Self { harness: builder.build_ui_state(frame, None), clipboard: String::new(), _data: data }
    }

    /// Runs a frame, and looks for the text in it.
    pub(crate) fn shows(&mut self, text: &str) -> bool {
        self.step();
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs a frame, and clicks the button if it is there and enabled.
    pub(crate) fn click(&mut self, name: &str) -> bool {
        self.step();
        let usable = |node: &Node| node.accesskit_node().role() != Role::Label && !node.accesskit_node().is_disabled();
        let clicked = self.harness.query_all_by_label(name).rfind(usable).map(|node| node.click_accesskit());
        self.step();
        clicked.is_some()
    }

    fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }
}
