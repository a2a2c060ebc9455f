//! Private folders and lasting names, as Windows has them.

use std::fs::{self, File};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::{io, ptr};

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::SECURITY_ATTRIBUTES;
use windows_sys::Win32::Storage::FileSystem::{CreateDirectoryW, FILE_FLAG_BACKUP_SEMANTICS};
use windows_sys::core::{PCWSTR, w};

/// Nothing is inherited from above. The system, the administrators and the owner may do all, here and further in.
const PRIVATE: PCWSTR = w!("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)(A;OICI;FA;;;OW)");

/// A plain folder outside the user's own, such as `C:\parlor`, is open to all who use the computer.
#[expect(unsafe_code, reason = "the standard library cannot give a folder an access list")]
pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let (parent, name) = folder.parent().zip(folder.file_name()).ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(parent)?;
    // A canonical path may have any length.
    let wide = Vec::from_iter(parent.canonicalize()?.join(name).as_os_str().encode_wide().chain([0]));
    let mut attributes = SECURITY_ATTRIBUTES { nLength: size_of::<SECURITY_ATTRIBUTES>() as u32, ..Default::default() };
    // SAFETY: Both strings end in a zero. The first call allocates the descriptor, which is freed after its only use.
    unsafe {
        let descriptor = &raw mut attributes.lpSecurityDescriptor;
        let is_made =
            ConvertStringSecurityDescriptorToSecurityDescriptorW(PRIVATE, SDDL_REVISION_1, descriptor, ptr::null_mut())
                != 0
                && CreateDirectoryW(wide.as_ptr(), &raw const attributes) != 0;
        let error = io::Error::last_os_error();
        LocalFree(attributes.lpSecurityDescriptor);
        // Another process may have made it meanwhile.
        if is_made || folder.is_dir() { Ok(()) } else { Err(error) }
    }
}

/// It takes the right to write to the folder, and a file system that can do it, so a refusal is no failure.
pub(super) fn sync_folder(folder: &Path) {
    _ = File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(folder).and_then(|it| it.sync_all());
}
