//! Nothing that a module answers is used before it has passed one of these checks. The sandbox of a host or a desktop
//! and that of a browser share them.

mod answer_size;
mod answers;
mod assets;
mod excerpt;
mod keys;
mod lag;
mod manifest;
mod notes;
mod text;
mod usage;
mod view;
mod wav;

pub use self::answer_size::AnswerSize;
pub use self::answers::{action, actions, body, nothing, reaction, sound, step};
pub use self::assets::{Asset, AssetKind, Sprite, assets};
pub use self::excerpt::{cut, excerpt, invalid, one_line};
pub use self::keys::keys;
pub use self::lag::Lag;
pub use self::manifest::manifest;
pub use self::notes::frame;
pub use self::usage::{Limit, Usage};
pub use self::view::view;
pub use self::wav::Clip;
