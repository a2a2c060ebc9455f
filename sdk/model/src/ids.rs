//! The identifiers of seats, players, rooms, matches and modules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not {expected}")]
pub struct IdError {
    given: String,
    expected: &'static str,
}

impl IdError {
    fn new(given: &str, expected: &'static str) -> Self {
        Self { given: given.chars().take(80).collect(), expected }
    }
}

/// A place in a match, from 0 in order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The first `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..=u8::MAX).take(count).map(Self)
    }
}

/// The store's number for a player, who has one device or more. It never goes on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// The store's number for a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DeviceId(pub u64);

macro_rules! serde_as_text {
    ($name:ident) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }
    };
}

macro_rules! hex_bytes {
    ($(#[$doc:meta])* $name:ident, $length:literal, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub [u8; $length]);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(&hex::encode(self.0))
            }
        }

        impl FromStr for $name {
            type Err = IdError;

            fn from_str(text: &str) -> Result<Self, IdError> {
                let mut bytes = [0; $length];
                hex::decode_to_slice(text.trim(), &mut bytes).map_err(|_| IdError::new(text, $expected))?;
                Ok(Self(bytes))
            }
        }

        serde_as_text!($name);
    };
}

hex_bytes! {
    /// The SHA-256 of a module's file.
    ModuleHash, 32, "a module's hash (64 hexadecimal digits)"
}

hex_bytes! {
    /// Random, so that the id of a private match cannot be guessed.
    MatchId, 8, "a match id (16 hexadecimal digits)"
}

hex_bytes! {
    /// The only randomness that a referee or a bot gets.
    Seed, 32, "a seed (64 hexadecimal digits)"
}

impl ModuleHash {
    pub fn of(module: &[u8]) -> Self {
        Self(Sha256::digest(module).into())
    }
}

/// What people tell each other to meet in a room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; 6]);

impl RoomCode {
    /// I, O, 0 and 1 are left out, since they are misread.
    const ALPHABET: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

    pub fn from_random(bytes: [u8; 6]) -> Self {
        Self(bytes.map(|byte| Self::ALPHABET[usize::from(byte) % Self::ALPHABET.len()]))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl FromStr for RoomCode {
    type Err = IdError;

    /// Ignores case, spaces and hyphens.
    fn from_str(text: &str) -> Result<Self, IdError> {
        let code: String = text.chars().filter(|&c| !c.is_whitespace() && c != '-').collect();
        <[u8; 6]>::try_from(code.to_ascii_uppercase().as_bytes())
            .ok()
            .filter(|code| code.iter().all(u8::is_ascii_alphanumeric))
            .map(Self)
            .ok_or_else(|| IdError::new(text, "a room code (six letters and digits)"))
    }
}

serde_as_text!(RoomCode);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_codes_are_read_as_people_type_them() {
        for typed in ["ABC234", "abc234", " abc 234\n", "Abc-234"] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().as_str(), "ABC234");
        }
        for typed in ["", "ABC23", "ABC2345", "ABCÄ4", "AB/234"] {
            assert!(typed.parse::<RoomCode>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_hash_is_the_sha256_in_hexadecimal() {
        let text = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(ModuleHash::of(b"abc").to_string(), text);
        assert_eq!(text.to_uppercase().parse(), Ok(ModuleHash::of(b"abc")));
    }
}
