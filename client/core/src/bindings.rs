//! Which keys work a game's controls.

use std::collections::BTreeMap;

use parlor_model::{Control, KeyNames, Pad, PhysicalKey};
use parlor_words::say;

use crate::key_names::{RENAMINGS, key_name};
use crate::words::Confirmation;

/// A player's changes to one game's keys, as settings keep them: `KeyboardEvent.code` names by control id.
pub type SavedBindings = BTreeMap<String, Vec<String>>;

/// The keys of one game's controls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    all: Vec<Binding>,
    /// Whether a view has shown that the keys only stand for its own buttons.
    pub(crate) are_shortcuts: bool,
    pub(crate) pad: Option<Pad>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The control's id.
    pub control: String,
    pub label: String,
    pub keys: Vec<PhysicalKey>,
    pub(crate) defaults: Vec<PhysicalKey>,
    /// Makes it differ once a key has a new name, so that a face shows it anew.
    renamings: u32,
}

impl Binding {
    /// Whether the game itself gives it the key with this code.
    pub fn has_default(&self, code: &str) -> bool {
        self.defaults.iter().any(|key| key.code() == code)
    }
}

impl Bindings {
    /// A manifest's controls with the player's changes. Unknown controls and keys are left out.
    pub fn new(controls: &[Control], saved: &SavedBindings) -> Self {
        let chosen: Vec<_> =
            controls.iter().filter_map(|control| saved.get(&control.id)).flat_map(|codes| parse(codes)).collect();
        let bindings = controls.iter().map(|control| {
            let defaults = parse(&control.keys);
            // A new version of the game may give another control a key that the player already uses.
            let free_defaults = || defaults.iter().copied().filter(|key| !chosen.contains(key)).collect();
            let keys = saved.get(&control.id).map_or_else(free_defaults, |codes| parse(codes));
            Binding {
                control: control.id.clone(),
                label: control.label.clone(),
                keys,
                defaults,
                renamings: RENAMINGS.get(),
            }
        });
        Self { all: bindings.collect(), are_shortcuts: false, pad: None }
    }

    /// With a manifest's own layout for the on-screen pad, which gamepads follow too.
    pub fn with_pad(self, pad: Option<Pad>) -> Self {
        Self { pad, ..self }
    }

    /// In the manifest's order.
    pub fn all(&self) -> &[Binding] {
        &self.all
    }

    pub fn keys(&self) -> impl Iterator<Item = PhysicalKey> {
        self.all.iter().flat_map(|binding| binding.keys.iter().copied())
    }

    /// The control, other than this one, that would lose the key to it. The player should be asked first.
    pub fn conflict(&self, control: &str, key: PhysicalKey) -> Option<&Binding> {
        self.all.iter().find(|binding| binding.control != control && binding.keys.contains(&key))
    }

    /// What to ask about a [`conflict`](Self::conflict).
    pub fn question(&self, binding: &Binding, key: PhysicalKey) -> Option<Confirmation> {
        let other = self.conflict(&binding.control, key)?;
        let (key, only, other, control) = (key_name(key), other.keys.len() == 1, &other.label, &binding.label);
        let text = if only {
            say!("keys-in-use-only-help", key, other, control)
        } else {
            say!("keys-in-use-help", key, other, control)
        };
        Some(Confirmation { title: say!("keys-in-use"), text, yes: say!("keys-move"), no: say!("button-cancel") })
    }

    /// Adds a key to a control, and takes it from any other.
    pub fn bind(&mut self, control: &str, key: PhysicalKey) {
        self.unbind(key);
        if let Some(binding) = self.all.iter_mut().find(|binding| binding.control == control) {
            binding.keys.push(key);
        }
    }

    pub fn unbind(&mut self, key: PhysicalKey) {
        for binding in &mut self.all {
            binding.keys.retain(|bound| *bound != key);
        }
    }

    /// As a screen is told them.
    pub fn names(&self) -> Vec<KeyNames> {
        let names = self.all.iter().map(|binding| KeyNames {
            control: binding.control.clone(),
            keys: binding.keys.iter().map(|&key| key_name(key).to_owned()).collect(),
        });
        names.collect()
    }

    /// What differs from the game's defaults.
    pub fn saved(&self) -> SavedBindings {
        let mut saved = SavedBindings::new();
        for binding in self.all.iter().filter(|binding| binding.keys != binding.defaults) {
            saved.insert(binding.control.clone(), binding.keys.iter().map(|key| key.code().to_owned()).collect());
        }
        saved
    }
}

fn parse(codes: &[String]) -> Vec<PhysicalKey> {
    let mut keys = Vec::new();
    for key in codes.iter().filter_map(|code| PhysicalKey::from_code(code)) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    fn controls() -> [Control; 2] {
        [("jump", "Space"), ("duck", "KeyS")].map(|(id, code)| Control {
            id: id.into(),
            label: id.into(),
            keys: vec![code.into()],
        })
    }

    fn names(bindings: &Bindings) -> Vec<Vec<&str>> {
        bindings.all().iter().map(|binding| binding.keys.iter().map(|key| key.name()).collect()).collect()
    }

    #[test]
    fn a_rebound_key_leaves_its_old_control_and_survives_saving() {
        let mut bindings = Bindings::new(&controls(), &SavedBindings::new());
        assert!(bindings.saved().is_empty());
        bindings.bind("duck", PhysicalKey::from_code("Space").unwrap());
        assert_eq!(names(&bindings), [vec![], vec!["S", "Space"]]);
        assert_eq!(Bindings::new(&controls(), &bindings.saved()), bindings);
    }

    #[test]
    fn a_players_choice_wins_over_another_controls_default() {
        let saved = [("duck".into(), vec!["Space".into(), "Nonsense".into()]), ("gone".into(), vec!["KeyG".into()])];
        assert_eq!(names(&Bindings::new(&controls(), &saved.into())), [vec![], vec!["Space"]]);
    }
}
