//! What stays around the pages.

pub(crate) mod sidebar;
pub(crate) mod top_bar;
