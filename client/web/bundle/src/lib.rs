//! The built browser client as bytes, which a program hands to its host.

/// Each file's name, and its contents in gzip.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
