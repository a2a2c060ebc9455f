//! What several pages have.

pub(crate) mod acts;
pub(crate) mod chart;
pub(crate) mod chat;
pub(crate) mod form;
pub(crate) mod lists;
pub(crate) mod time;
