//! The console's pages. They go by the address's fragment, so the host serves them all as one.

use std::fmt;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Route {
    #[default]
    Overview,
    Games,
    Players,
    Reports,
    Rooms,
    Bans,
    Invitations,
    Announcements,
    Audit,
    Backup,
    /// On a phone it leads to those that have no tab.
    More,
}

impl Route {
    pub(crate) const TABS: [Self; 4] = [Self::Overview, Self::Games, Self::Players, Self::Reports];
    pub(crate) const OTHERS: [Self; 6] =
        [Self::Rooms, Self::Bans, Self::Invitations, Self::Announcements, Self::Audit, Self::Backup];

    pub(crate) fn of_fragment(fragment: &str) -> Self {
        let mut all = Self::TABS.into_iter().chain(Self::OTHERS).chain([Self::More]);
        all.find(|route| route.to_string() == fragment).unwrap_or_default()
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Overview => "Overview",
            Self::Games => "Games",
            Self::Players => "Players",
            Self::Reports => "Reports",
            Self::Rooms => "Rooms",
            Self::Bans => "Bans and limits",
            Self::Invitations => "Invitations",
            Self::Announcements => "Announcements",
            Self::Audit => "Audit log",
            Self::Backup => "Backup",
            Self::More => "More",
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.title().split(' ').next().unwrap_or_default().to_lowercase())
    }
}
