//! The real program under a Wayland compositor, with a sound server. It needs Sway, wl-clipboard and PulseAudio.

mod compositor;
mod devices;
mod null_sink;

use std::fs;

use parlor_test_support::wait_until;

use self::compositor::Compositor;
use self::devices::{Key, SCREEN};
use self::null_sink::NullSink;
use crate::real_window::{FRENCH_KEYS, Running, logged, parlor, settings, until_saved};
use crate::window::Computer;

#[test]
fn a_match_is_played_under_wayland_and_sounds_as_loud_as_is_set() {
    let computer = Computer::new();
    // A window without a display leaves a room behind, and tells where its buttons are.
    let window = computer.start(&["--nick=Ann", "--size=800x600"]);
    window.start_hosting();
    let invitation = window.make_room("Tetris");
    window.click("Add a bot");
    window.sees("Remove Bot 1");
    let [copy, start] = ["Copy invitation", "Start"].map(|name| window.rect(name).center());
    drop(window);

    let (sway, mut sink) = (Compositor::new("fr"), NullSink::new());
    let mut command = parlor(&computer);
    sink.admit(sway.admit(&mut command));
    let log = logged(&computer, &mut command);
    let mut program = Running(command.arg("--size=800x600").spawn().unwrap());
    wait_until("the room", || sway.has_title("Tetris "));
    assert_eq!(sway.window()["app_id"], "parlor", "the desktop finds the icon by this");
    wait_until("the invitation in the clipboard", || {
        sway.devices.click(copy);
        sway.clipboard() == invitation
    });
    sway.picture("wayland-room");
    sway.devices.click(start);

    let set_volume = |volume: f32| {
        let saved = fs::read_to_string(settings(&computer)).unwrap();
        let others: Vec<&str> = saved.lines().filter(|line| !line.starts_with("volume")).collect();
        let edited = computer.file("edited", format!("volume = {volume:?}\n{}\n", others.join("\n")).as_bytes());
        fs::rename(edited, settings(&computer)).unwrap();
    };
    let level_at = |sink: &NullSink, volume| {
        set_volume(volume);
        let before = sink.position();
        sway.devices.press(Key::Z);
        sink.peak_since(before)
    };
    // A turn of the piece may come too early, or together with another sound.
    wait_until("a quarter of the amplitude at half the volume", || {
        let [full, half] = [1.0, 0.5].map(|volume| level_at(&sink, volume));
        (0.05..0.5).contains(&full) && (half / full - 0.25).abs() < 0.005
    });
    sway.picture("wayland-match");
    sink.restart();
    wait_until("sound from the new server", || level_at(&sink, 1.0) > 0.05);

    wait_until("silence", || level_at(&sink, 0.0) == 0.0);
    let muted = sink.position();
    wait_until("the end of the match", || {
        sway.devices.press(Key::Space);
        sway.has_title("Bot 1 won ")
    });
    assert_eq!(sink.peak_since(muted), 0.0);

    sway.swaymsg("kill");
    wait_until("the program's end", || program.0.try_wait().unwrap().inspect(|end| assert!(end.success())).is_some());
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains(FRENCH_KEYS) && !log.contains("panicked"), "{log}");
}

#[test]
fn a_wayland_window_keeps_its_size_through_full_screen_a_new_scale_and_a_restart() {
    let computer = Computer::new();
    let sway = Compositor::new("us");
    let open = |more: &[&str]| {
        let program = Running(sway.admit(&mut parlor(&computer)).arg("--nick=Ann").args(more).spawn().unwrap());
        wait_until("the lobby", || sway.has_title("Parlor – Ann"));
        program
    };
    let mut program = open(&["--size=800x600"]);
    sway.swaymsg("resize set 700 500");
    until_saved(&computer, "window_size = [700, 500]");
    for size in [SCREEN, [700, 500]] {
        sway.devices.press(Key::F11);
        sway.until_size(size);
    }
    sway.swaymsg(&format!("output * mode {}x{} scale 2", 2 * SCREEN[0], 2 * SCREEN[1]));
    sway.swaymsg("kill");
    wait_until("the program's end", || program.0.try_wait().unwrap().is_some());

    let mut program = open(&[]);
    sway.until_size([700, 500]);

    // As under GNOME, the title bar is now the program's own. It takes its height from the page.
    sway.swaymsg("border csd");
    until_saved(&computer, "window_size = [700, 465]");
    sway.swaymsg("move position 0 0");
    sway.picture("wayland-title-bar");
    wait_until("the title bar's last button to close it", || {
        sway.devices.click(egui::pos2(682.0, 17.0));
        program.0.try_wait().unwrap().is_some_and(|end| end.success())
    });
}
