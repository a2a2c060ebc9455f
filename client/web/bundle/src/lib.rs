//! The built browser client as bytes, which a program hands to its host.

/// Each file's name, its contents in gzip, and the same in Brotli.
pub static FILES: &[(&str, &[u8], &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
