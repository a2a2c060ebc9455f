//! A host inside the test's own process, so that its store can be on a [`Disk`].

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use parlor_server::{Config, Host};
use parlor_test_support::code_cache;

use crate::disk::Disk;

/// No seat is given up for the time that it takes a busy machine to come back.
fn config(data: &Path) -> Config {
    Config {
        listen: (Ipv4Addr::LOCALHOST, 0).into(),
        data: data.into(),
        code_cache: Some(code_cache()),
        seat_hold_seconds: Some(3600),
        waiting_hold_seconds: 3600,
        recovery_grace_seconds: 0,
        ..Config::default()
    }
}

pub(crate) async fn start_on(disk: &Disk, modules: &[&[u8]]) -> Result<Host> {
    Ok(Host::start_on(config(disk.folder()), modules, Arc::new(disk.open()?)).await?)
}
