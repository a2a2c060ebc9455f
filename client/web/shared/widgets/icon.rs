//! Line drawings on a grid of 24.

use sycamore::prelude::{GlobalAttributes, GlobalProps, View};
use sycamore::web::tags::{path, svg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Icon {
    Back,
    Bot,
    Chat,
    Close,
    Copy,
    Download,
    Flag,
    Games,
    Help,
    History,
    Hourglass,
    Invite,
    Leave,
    Link,
    Menu,
    Muted,
    Pause,
    Play,
    Plus,
    Restart,
    Screen,
    Share,
    Sliders,
    Sound,
    StepBack,
    StepForward,
    Trophy,
}

impl Icon {
    /// The console draws its own with this, so that players need not download them.
    pub(crate) fn drawing(outline: &'static str) -> View {
        let drawing = svg().attr("class", "icon").attr("viewBox", "0 0 24 24").attr("aria-hidden", "true");
        drawing.children(path().attr("d", outline)).into()
    }

    fn outline(self) -> &'static str {
        match self {
            Self::Back => "M14 5l-7 7 7 7",
            Self::Bot => "M6 8h12l2 2v8l-2 2H6l-2-2v-8zM12 8V4M9 13v2M15 13v2",
            Self::Chat => "M5 4h14l2 2v9l-2 2H10l-5 4v-4l-2-2V6z",
            Self::Close => "M6 6l12 12M18 6L6 18",
            Self::Copy => "M9 9h11v11H9zM5 15H4V4h11v1",
            Self::Download => "M12 4v11M7 10l5 5 5-5M5 20h14",
            Self::Flag => "M5 21V4h14l-3 4.5 3 4.5H5",
            Self::Games => "M7 4h10l3 3v10l-3 3H7l-3-3V7zM8.5 15.5h.01M12 12h.01M15.5 8.5h.01",
            Self::Help => "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 113.5 2.3q-1 .5-1 1.7M12 17h.01",
            Self::History => "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
            Self::Hourglass => "M6 3h12M6 21h12M7 3v4l10 10v4M17 3v4L7 17v4",
            Self::Invite => "M9 4a4 4 0 100 8 4 4 0 000-8M2 21q1-5 7-5t7 5M19 7v6M16 10h6",
            Self::Leave => "M14 4h6v16h-6M9 7l-5 5 5 5M4 12h11",
            Self::Link => "M9 15l6-6M11 6l1.5-1.5a4.95 4.95 0 017 7L18 13M13 18l-1.5 1.5a4.95 4.95 0 01-7-7L6 11",
            Self::Menu => "M4 7h16M4 12h16M4 17h16",
            Self::Muted => "M3 9v6h4l5 4V5L7 9zM16 9.5l5 5M21 9.5l-5 5",
            Self::Pause => "M8 5v14M16 5v14",
            Self::Play => "M7 5v14l12-7z",
            Self::Plus => "M12 5v14M5 12h14",
            Self::Restart => "M4.5 9A8 8 0 114 13M4 4v5h5",
            Self::Screen => "M3 5h18v12H3zM8 21h8",
            Self::Share => "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
            Self::Sliders => "M4 7h16M4 17h16M9 4v6M15 14v6",
            Self::Sound => "M3 9v6h4l5 4V5L7 9zM16 9q2 3 0 6M19 6q4 6 0 12",
            Self::StepBack => "M6 5v14M18 6v12l-8-6z",
            Self::StepForward => "M18 5v14M6 6v12l8-6z",
            Self::Trophy => "M7 4h10v5a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 14v6M8 20h8",
        }
    }
}

impl From<Icon> for View {
    fn from(icon: Icon) -> Self {
        Icon::drawing(icon.outline())
    }
}
