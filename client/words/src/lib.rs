//! Both clients' own words, in the player's language.
//!
//! They are written in Fluent, in `catalogue/`. The build checks that and makes one table of each language, since
//! Fluent's own runtime is too large for the browser's first visit. [`say!`] reads the table of the thread's
//! [`Language`], which is English until a face chooses another.

mod language;
mod table;

pub use self::language::{Language, language, language_tag};
pub use self::table::is_english;
#[doc(hidden)]
pub use self::{
    language::line,
    table::{fill, find},
};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// A message of the catalogue: a `&'static str`, or a `String` if it has placeholders.
///
/// `say!("room-waiting-for-start", nick = owner.nick)`, or just `nick` for a variable of that name. The values come in
/// the order in which the English first uses them. A wrong id or a wrong name does not compile.
#[macro_export]
macro_rules! say {
    ($id:literal) => {
        *$crate::line($crate::say!(@place $id))
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::fill($crate::say!(@place $id $($name)+), &[$(&$crate::say!(@value $name $($value)?)),+])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    (@place $id:literal $($name:ident)*) => {{
        const PLACE: usize = $crate::find($id, &[$(stringify!($name)),*]).expect(concat!(
            "the English catalogue has no message ", $id,
            " with just the placeholders [", $(" $", stringify!($name),)* " ]"
        ));
        PLACE
    }};
}
