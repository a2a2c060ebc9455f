//! The app, driven by its labels against real embedded hosts. Nothing here leaves loopback.

mod access;
mod arriving;
mod chat;
mod correspondence;
mod devices;
mod door;
mod fairness;
mod friends;
mod hosting;
mod input;
#[cfg(target_os = "linux")]
mod internet;
mod language;
mod moderation;
#[cfg(target_os = "linux")]
#[path = "../../../lan/tests/lan/namespace.rs"]
mod namespace;
#[cfg(target_os = "linux")]
mod networks;
mod new_address;
mod notifications;
mod outages;
mod playing;
mod practice_options;
mod proofreader;
#[cfg(target_os = "linux")]
mod real_window;
mod replays;
mod results;
mod settings;
mod several_hosts;
#[cfg(target_os = "linux")]
#[path = "../../../lan/tests/lan/stand_in.rs"]
mod stand_in;
#[cfg(target_os = "linux")]
mod wayland;
mod window;
mod window_system;
