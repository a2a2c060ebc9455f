mod discovery;
#[cfg(target_os = "linux")]
mod namespace;
mod router;
