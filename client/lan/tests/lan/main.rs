mod discovery;
#[cfg(target_os = "linux")]
mod namespace;
mod router;
#[cfg(target_os = "linux")]
mod stand_in;
#[cfg(target_os = "linux")]
mod tunnel;
#[cfg(windows)]
mod windows_tunnel;
