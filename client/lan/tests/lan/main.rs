mod discovery;
#[cfg(target_os = "linux")]
mod namespace;
mod router;
#[cfg(target_os = "linux")]
mod stand_in;
#[cfg(target_os = "linux")]
mod tunnel;
#[cfg(any(target_os = "linux", windows))]
mod waiting;
#[cfg(windows)]
mod windows_tunnel;
