//! For the build scripts of the three programs: what Windows reads from a program's file.

use std::{env, io};

/// All three are two folders below the root.
const FOLDER: &str = "../../host/deploy/windows";
/// The main thread's, as on Linux and macOS. Screens run there, and Windows would give it one or two MiB.
const STACK_BYTES: usize = 8 << 20;

/// Links the icon and the version. Explorer, Task Manager and the firewall show the title.
pub(crate) fn describe(title: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let variable = |name| env::var(name).expect("cargo sets it for a build script");
    if variable("CARGO_CFG_TARGET_OS") != "windows" {
        return Ok(());
    }
    let flag = if variable("CARGO_CFG_TARGET_ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    let program = variable("CARGO_PKG_NAME");
    winresource::WindowsResource::new()
        .set("ProductName", "Parlor")
        .set("FileDescription", title)
        .set("OriginalFilename", &format!("{program}.exe"))
        .set_icon(&format!("{FOLDER}/parlor.ico"))
        .compile_for(&program)
}
