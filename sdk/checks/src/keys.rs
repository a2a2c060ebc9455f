//! The keys that a manifest may name.

use parlor_model::{Control, Fault, PhysicalKey};

use crate::invalid;

/// A client passes over a key that it does not know, so the control would be dead without a word.
pub fn keys(controls: &[Control]) -> Result<(), Fault> {
    controls.iter().try_for_each(|Control { id, keys, .. }| {
        match keys.iter().find(|key| PhysicalKey::from_code(key).is_none()) {
            Some(key) => Err(invalid(format!(
                "{id:?} has the key {key:?}; keys have names such as KeyZ, Digit1, ArrowLeft and Space"
            ))),
            None => Ok(()),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_key_is_named() {
        let check = |key: &str| {
            keys(&[Control { id: "jump".into(), label: "Jump".into(), keys: vec!["Space".into(), key.into()] }])
        };
        for key in ["KeyW", "Digit1", "Numpad4", "F12", "ArrowUp"] {
            assert_eq!(check(key), Ok(()));
        }
        for key in ["W", "Keyw", "Digit10", "F0", "Up", ""] {
            assert!(check(key).unwrap_err().cause.starts_with(&format!("\"jump\" has the key {key:?}")));
        }
    }
}
