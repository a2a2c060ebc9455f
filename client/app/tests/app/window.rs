//! A window without a display.

use std::cell::{Cell, RefCell, RefMut};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use clap::Parser;
use egui::{Key, Modifiers, OutputCommand, Role, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use parlor::{App, Launch};
use parlor_sandbox::Sandbox;
use tempfile::TempDir;

pub(crate) const WAIT_TIMEOUT: Duration = Duration::from_secs(60);

/// Compiled once for all the tests, and not by each of them at the same time.
pub(crate) static CODE_CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("app-code-cache");
    let sandbox = Sandbox::new(Some(&folder)).expect("a sandbox");
    for module in parlor_games::ALL.iter().chain([&parlor_test_modules::HOSTILE, &parlor_test_modules::RELAY]) {
        sandbox.load(module).expect("a valid module");
    }
    folder
});

thread_local! {
    /// All of a test's windows run while it waits for any.
    static OPEN: RefCell<Vec<Weak<RefCell<Inner>>>> = RefCell::default();
}

struct Inner {
    harness: Harness<'static, Option<App>>,
    is_hidden: bool,
    commands: Vec<ViewportCommand>,
    clipboard: String,
}

pub(crate) struct Window(Rc<RefCell<Inner>>);

/// A player's data folder, and where their host listens when it is open to friends.
pub(crate) struct Computer {
    pub(crate) data: TempDir,
    pub(crate) address: String,
    pub(crate) system_languages: Vec<String>,
}

impl Computer {
    pub(crate) fn new() -> Self {
        // Below the ports that the system lends out, since this one stays closed until the player starts hosting.
        static NEXT: AtomicU16 = AtomicU16::new(0);
        let first = 20_000 + (std::process::id() % 100) as u16 * 100;
        let mut ports = std::iter::repeat_with(|| first + NEXT.fetch_add(1, Ordering::Relaxed));
        let free =
            ports.find_map(|port| TcpListener::bind(("127.0.0.1", port)).ok()?.local_addr().ok()).expect("a port");
        Self { data: TempDir::new().expect("a folder"), address: free.to_string(), system_languages: Vec::new() }
    }

    pub(crate) fn speaking(locale: &str) -> Self {
        Self { system_languages: vec![locale.into()], ..Self::new() }
    }

    pub(crate) fn arguments(&self) -> Vec<String> {
        let data = self.data.path().display();
        let cache = CODE_CACHE.display();
        let places = [format!("--data={data}"), format!("--code-cache={cache}"), format!("--listen={}", self.address)];
        // So no test finds a real tunnel program.
        let places = places.into_iter().chain([format!("--tunnel-programs={data}")]);
        places.chain(["--no-discovery", "--no-upnp", "--no-sound"].map(String::from)).collect()
    }

    pub(crate) fn start(&self, more: &[&str]) -> Window {
        let arguments = self.arguments();
        let arguments = ["parlor"].into_iter().chain(arguments.iter().map(String::as_str)).chain(more.iter().copied());
        let launch = Launch { system_languages: self.system_languages.clone(), ..Launch::parse_from(arguments) };
        let builder = Harness::builder()
            .with_size(launch.size.unwrap_or(Launch::DEFAULT_SIZE))
            .with_step_dt(0.05)
            .allow_missing_glyphs();
        // The harness runs frames as it is built, and what they ask of the window system would go unnoted.
        let is_built = Rc::new(Cell::new(false));
        let may_run = is_built.clone();
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            None => *app = Some(App::new(ui, launch.clone()).expect("an app")),
            Some(_) if !may_run.get() => {}
            Some(app) => {
                // The harness has a margin of its own, which the real window has not.
                let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(ui.content_rect()));
                ui.set_clip_rect(ui.content_rect());
                app.advance();
                app.show(&mut ui);
            }
        };
        let harness = builder.build_ui_state(frame, None);
        let inner = Inner { harness, is_hidden: false, commands: Vec::new(), clipboard: String::new() };
        let window = Window(Rc::new(RefCell::new(inner)));
        OPEN.with_borrow_mut(|open| open.push(Rc::downgrade(&window.0)));
        is_built.set(true);
        (0..2).for_each(|_| window.step());
        window
    }

    /// A window in its own lobby, with this game installed from the command line.
    pub(crate) fn start_with(&self, nick: &str, module: &[u8]) -> Window {
        let window = self.start(&["--nick", nick, &self.file("game.wasm", module).display().to_string()]);
        window.sees_text("is installed on this computer");
        window
    }

    pub(crate) fn file(&self, name: &str, contents: &[u8]) -> PathBuf {
        let path = self.data.path().join(name);
        std::fs::write(&path, contents).expect("a writable folder");
        path
    }
}

impl Inner {
    fn step(&mut self) {
        if self.is_hidden {
            let context = self.harness.ctx.clone();
            let input = self.harness.input().clone();
            let output = context.run_logic(&input, |_| self.harness.state_mut().iter_mut().for_each(App::advance));
            self.commands.extend(output.viewport_commands.get(&ViewportId::ROOT).cloned().unwrap_or_default());
            return;
        }
        self.harness.step();
        let output = self.harness.output();
        self.commands.extend(output.viewport_output[&ViewportId::ROOT].commands.clone());
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }
}

impl Window {
    pub(crate) fn harness(&self) -> RefMut<'_, Harness<'static, Option<App>>> {
        RefMut::map(self.0.borrow_mut(), |inner| &mut inner.harness)
    }

    pub(crate) fn step(&self) {
        self.0.borrow_mut().step();
    }

    /// As when it is minimised: it gets no frames.
    pub(crate) fn set_hidden(&self, is_hidden: bool) {
        self.0.borrow_mut().is_hidden = is_hidden;
    }

    #[track_caller]
    pub(crate) fn until(&self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        loop {
            let open = OPEN.with_borrow(|open| open.iter().filter_map(Weak::upgrade).collect::<Vec<_>>());
            open.iter().for_each(|inner| inner.borrow_mut().step());
            if holds(self) {
                return;
            }
            assert!(started.elapsed() < WAIT_TIMEOUT, "waited in vain for {what}, with {:#?}", self.labels());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        self.harness().root().children_recursive().filter_map(|node| label(&node)).collect()
    }

    pub(crate) fn shows(&self, wanted: &str) -> bool {
        self.labels().iter().any(|label| label == wanted)
    }

    #[track_caller]
    pub(crate) fn sees(&self, wanted: &str) {
        self.until(wanted, |window| window.shows(wanted));
    }

    /// Waits for a label that contains this, and returns it.
    #[track_caller]
    pub(crate) fn sees_text(&self, part: &str) -> String {
        let find = |window: &Self| window.labels().into_iter().find(|label| label.contains(part));
        self.until(part, |window| find(window).is_some());
        find(self).unwrap_or_default()
    }

    /// Waits for an enabled control with this name. Of several, it takes the topmost.
    #[track_caller]
    pub(crate) fn with(&self, name: &str, act: impl Fn(&Node<'_>)) {
        self.until(name, |window| {
            let harness = window.harness();
            let usable =
                |node: &Node<'_>| node.accesskit_node().role() != Role::Label && !node.accesskit_node().is_disabled();
            harness.query_all_by_label(name).rfind(usable).inspect(&act).is_some()
        });
        self.step();
    }

    #[track_caller]
    pub(crate) fn click(&self, name: &str) {
        self.with(name, |node| node.click_accesskit());
    }

    #[track_caller]
    pub(crate) fn choose(&self, menu: &str, choice: &str) {
        self.click(menu);
        self.click(choice);
    }

    /// Replaces the text of a box.
    #[track_caller]
    pub(crate) fn fill(&self, name: &str, text: &str) {
        self.with(name, |node| node.focus());
        self.harness().key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness().event(egui::Event::Text(text.into()));
        self.step();
    }

    pub(crate) fn press(&self, key: Key) {
        self.harness().key_press(key);
        self.step();
    }

    /// Real clicks, which all reach the window in one frame, with the pointer moving on after them.
    pub(crate) fn click_in_one_frame(&self, places: &[egui::Pos2]) {
        let events = places.iter().flat_map(|&pos| {
            let button = egui::PointerButton::Primary;
            let change = |pressed| egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            [egui::Event::PointerMoved(pos), change(true), change(false), egui::Event::PointerMoved(egui::Pos2::ZERO)]
        });
        self.harness().input_mut().events.extend(events);
    }

    #[track_caller]
    pub(crate) fn rect(&self, name: &str) -> egui::Rect {
        let rect = Cell::new(egui::Rect::NOTHING);
        self.with(name, |node| rect.set(node.rect()));
        rect.get()
    }

    /// The name of the control that has the keyboard.
    pub(crate) fn focused(&self) -> Option<String> {
        self.harness().root().children_recursive().find(|node| node.is_focused()).and_then(|node| label(&node))
    }

    pub(crate) fn drop_file(&self, path: PathBuf) {
        self.harness().input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.step();
    }

    pub(crate) fn clipboard(&self) -> String {
        self.0.borrow().clipboard.clone()
    }

    /// Whether it has asked this of the window system.
    pub(crate) fn has_asked(&self, command: &ViewportCommand) -> bool {
        self.0.borrow().commands.contains(command)
    }

    pub(crate) fn start_hosting(&self) {
        self.click("Host");
        self.click("Start hosting");
        self.click("Go and play");
        self.sees("Hosting");
    }

    /// Makes a public room, and returns its invitation.
    pub(crate) fn make_room(&self, game: &str) -> String {
        self.click(&format!("New room: {game}"));
        self.click("Make the room");
        self.click("Copy invitation");
        self.clipboard()
    }
}

pub(crate) fn label(node: &Node<'_>) -> Option<String> {
    let node = node.accesskit_node();
    if node.role() == Role::Label { node.value() } else { node.label() }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
