//! Finding PostgreSQL's programs, and running them as a user that they accept.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::Ran;

pub(super) fn program(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let cache = directories::ProjectDirs::from("", "", "parlor").map(|own| own.cache_dir().join("postgresql"));
        let roots = cache.into_iter().chain([PathBuf::from("/")]).map(|root| root.join("usr/lib/postgresql"));
        let debians = roots.flat_map(fs::read_dir).flatten().flatten().map(|version| version.path().join("bin"));
        let path = env::var_os("PATH").unwrap_or_default();
        let mut folders = debians.chain(env::split_paths(&path));
        let found = folders.find(|folder| folder.join("initdb").with_extension(env::consts::EXE_EXTENSION).is_file());
        found.expect("these tests need PostgreSQL's server programs; `./x test` installs them")
    });
    FOLDER.join(name)
}

/// Returns its output.
pub(super) fn run(command: &mut Command) -> String {
    Ran::of(command).success().trim().into()
}

/// The server refuses to run as root, so root runs it as `nobody`.
#[cfg(unix)]
fn other_user() -> Option<u32> {
    use std::os::unix::fs::MetadataExt;
    let own = tempfile::tempfile().and_then(|file| file.metadata()).expect("a temporary file");
    (own.uid() == 0).then_some(65534)
}

pub(super) fn server_command(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    command.current_dir(env::temp_dir());
    #[cfg(unix)]
    if let Some(user) = other_user() {
        use std::os::unix::process::CommandExt;
        command.uid(user).gid(user);
    }
    command
}

/// Makes a file or folder the server's alone.
pub(super) fn give_to_server(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{PermissionsExt, chown};
        let private = fs::Permissions::from_mode(if path.is_dir() { 0o700 } else { 0o600 });
        fs::set_permissions(path, private).and(chown(path, other_user(), other_user())).expect("a file of ours");
    }
}
