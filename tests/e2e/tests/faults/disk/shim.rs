//! Puts a [`Medium`] between SQLite and the files of one folder. Other files are not affected.

#![expect(unsafe_code, reason = "SQLite's file layer is a table of C functions")]

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use parking_lot::Mutex;
use rusqlite::ffi::{self, sqlite3_file, sqlite3_io_methods, sqlite3_vfs};

use super::medium::{Change, Medium};

static MOUNTS: Mutex<BTreeMap<PathBuf, Arc<Medium>>> = Mutex::new(BTreeMap::new());

/// `folder` must be canonical, as SQLite's paths are.
pub(super) fn mount(folder: &Path, medium: Arc<Medium>) {
    static REGISTERED: Once = Once::new();
    // SAFETY: the default VFS is static, and the copy is leaked so that it is too.
    REGISTERED.call_once(|| unsafe {
        let real = *ffi::sqlite3_vfs_find(std::ptr::null());
        let vfs = sqlite3_vfs { zName: c"faulty".as_ptr(), xOpen: Some(open), xDelete: Some(delete), ..real };
        let shim: *mut ShimVfs = Box::leak(Box::new(ShimVfs { vfs, real }));
        assert_eq!(ffi::sqlite3_vfs_register(shim.cast(), 1), ffi::SQLITE_OK);
    });
    MOUNTS.lock().insert(folder.into(), medium);
}

pub(super) fn unmount(folder: &Path) {
    MOUNTS.lock().remove(folder);
}

/// SQLite's pointer to the first field is also one to the whole.
#[repr(C)]
struct ShimVfs {
    vfs: sqlite3_vfs,
    real: sqlite3_vfs,
}

/// Takes the place of an open file's methods, in the same way.
#[repr(C)]
struct ShimFile {
    methods: sqlite3_io_methods,
    real: sqlite3_io_methods,
    medium: Arc<Medium>,
    path: PathBuf,
}

/// # Safety
/// `name` is null or a C string.
unsafe fn mounted(name: *const c_char) -> Option<(Arc<Medium>, PathBuf)> {
    let path = Path::new((!name.is_null()).then(|| unsafe { CStr::from_ptr(name) })?.to_str().ok()?);
    Some((MOUNTS.lock().get(path.parent()?)?.clone(), path.into()))
}

/// # Safety
/// `file` was shimmed by [`open`], and is not closed.
unsafe fn shim<'a>(file: *mut sqlite3_file) -> &'a ShimFile {
    unsafe { &*(*file).pMethods.cast() }
}

// SAFETY, for all below: SQLite calls them as it would the real ones, which get the same arguments.

unsafe extern "C" fn open(
    vfs: *mut sqlite3_vfs,
    name: *const c_char,
    file: *mut sqlite3_file,
    flags: c_int,
    out_flags: *mut c_int,
) -> c_int {
    unsafe {
        let code = (*vfs.cast::<ShimVfs>()).real.xOpen.expect("xOpen")(vfs, name, file, flags, out_flags);
        if let (ffi::SQLITE_OK, Some((medium, path))) = (code, mounted(name)) {
            medium.open(&path);
            let real = *(*file).pMethods;
            let methods = sqlite3_io_methods {
                xClose: Some(close),
                xWrite: Some(write),
                xTruncate: Some(truncate),
                xSync: Some(sync),
                ..real
            };
            (*file).pMethods = Box::into_raw(Box::new(ShimFile { methods, real, medium, path })).cast();
        }
        code
    }
}

unsafe extern "C" fn delete(vfs: *mut sqlite3_vfs, name: *const c_char, sync_folder: c_int) -> c_int {
    unsafe {
        if let Some((medium, path)) = mounted(name) {
            medium.delete(&path);
        }
        (*vfs.cast::<ShimVfs>()).real.xDelete.expect("xDelete")(vfs, name, sync_folder)
    }
}

unsafe extern "C" fn close(file: *mut sqlite3_file) -> c_int {
    unsafe {
        let shim = Box::from_raw((*file).pMethods.cast::<ShimFile>().cast_mut());
        shim.real.xClose.expect("xClose")(file)
    }
}

unsafe extern "C" fn write(file: *mut sqlite3_file, data: *const c_void, length: c_int, offset: i64) -> c_int {
    unsafe {
        let ShimFile { real, medium, path, .. } = shim(file);
        let bytes = std::slice::from_raw_parts(data.cast::<u8>(), length as usize).to_vec();
        match medium.change(path, Change::Write { offset: offset as usize, bytes }) {
            ffi::SQLITE_OK => real.xWrite.expect("xWrite")(file, data, length, offset),
            failure => failure,
        }
    }
}

unsafe extern "C" fn truncate(file: *mut sqlite3_file, length: i64) -> c_int {
    unsafe {
        let ShimFile { real, medium, path, .. } = shim(file);
        match medium.change(path, Change::Truncate(length as usize)) {
            ffi::SQLITE_OK => real.xTruncate.expect("xTruncate")(file, length),
            failure => failure,
        }
    }
}

/// The medium decides what is durable, so the real file needs no sync.
unsafe extern "C" fn sync(file: *mut sqlite3_file, _flags: c_int) -> c_int {
    let ShimFile { medium, path, .. } = unsafe { shim(file) };
    medium.sync(path)
}
