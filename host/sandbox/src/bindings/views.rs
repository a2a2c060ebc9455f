//! Converts views from the generated types to the plain ones, and input the other way.

use parlor_model::views as plain;

use super::generated::parlor::game::views as wit;

pub(super) trait Convert<T> {
    fn convert(self) -> T;
}

impl<T, S: Convert<T>> Convert<Option<T>> for Option<S> {
    fn convert(self) -> Option<T> {
        self.map(S::convert)
    }
}

impl<T, S: Convert<T>> Convert<Vec<T>> for Vec<S> {
    fn convert(self) -> Vec<T> {
        self.into_iter().map(S::convert).collect()
    }
}

impl Convert<plain::Gestures> for wit::Gestures {
    fn convert(self) -> plain::Gestures {
        let mut gestures = plain::Gestures::empty();
        gestures.set(plain::Gestures::CLICK, self.contains(Self::CLICK));
        gestures.set(plain::Gestures::DRAG, self.contains(Self::DRAG));
        gestures.set(plain::Gestures::DROP, self.contains(Self::DROP));
        gestures.set(plain::Gestures::POINTER, self.contains(Self::POINTER));
        gestures
    }
}

macro_rules! unchanged {
    ($($name:ty),*) => {$(
        impl Convert<Self> for $name {
            fn convert(self) -> Self {
                self
            }
        }
    )*};
}

/// The fields before the semicolon have the same type on both sides, and those after it are converted.
macro_rules! records {
    ($from:ident => $to:ident: $($name:ident { $($same:ident),*; $($other:ident),* })*) => {$(
        impl Convert<$to::$name> for $from::$name {
            fn convert(self) -> $to::$name {
                $to::$name { $($same: self.$same,)* $($other: self.$other.convert(),)* }
            }
        }
    )*};
}

/// The cases before the semicolon are bare, and those after it hold a value.
macro_rules! variants {
    ($from:ident => $to:ident: $($name:ident { $($bare:ident),*; $($full:ident),* })*) => {$(
        impl Convert<$to::$name> for $from::$name {
            fn convert(self) -> $to::$name {
                match self {
                    $(Self::$bare => $to::$name::$bare,)*
                    $(Self::$full(value) => $to::$name::$full(value.convert()),)*
                }
            }
        }
    )*};
}

unchanged!(bool, u32, f64, String);

records! { wit => plain:
    View { width, height; background, nodes }
    Stroke { width; color }
    Node { children, label, tooltip; widget, style, control }
    Control { id, enabled, selected; gestures }
    Style { width, height, grow, padding_x, padding_y, gap, radius, opacity; align, justify, offset, fill, border }
    Text { content, size; font, color, align }
    Slider { value, min, max, step; }
    TextInput { value, placeholder, max_chars; }
    Grid { columns, pitch, gap, cells; looks }
    CellLook { radius, bevel; fill, border, text, image }
    Image { asset; tint }
    Meter { fraction; color }
    Countdown { from, until; color }
    Point { x, y; }
    Area { x, y, width, height; }
    Rectangle { radius, blur; area, fill, fade_to, stroke }
    Ellipse {; area, fill, stroke }
    Path { closed; points, fill, stroke }
    PlacedText { angle; at, text }
    PlacedImage { angle; area, image }
    PlacedGrid {; at, grid }
}

variants! { wit => plain:
    Color {; Rgba, Theme }
    ThemeColor { Text, Muted, Surface, Raised, Accent, Good, Bad; }
    Align { Start, Center, End, Stretch; }
    Justify { Start, Center, End, SpaceBetween; }
    Widget { Row, Column, Wrap, Overlay, Scroll, Button;
        Text, Toggle, Slider, TextInput, Grid, Image, Meter, Countdown, Canvas }
    Font { Regular, Bold, Monospace; }
    Shape {; Rectangle, Ellipse, Path, Text, Image, Grid }
}

records! { plain => wit:
    Input { id; gesture }
    Cell { column, row; }
    Pointer {; at, change }
    Point { x, y; }
}

variants! { plain => wit:
    Gesture { Pressed, Released, Clicked; CellClicked, Toggled, Slid, Edited, Submitted, DroppedOn, Pointer }
    PointerChange { Move; Press, Release, Wheel }
    PointerButton { Primary, Secondary, Middle; }
}
