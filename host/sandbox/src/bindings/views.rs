//! Converts views from the generated types to the plain ones, and input the other way.

use parlor_model::views as plain;

use super::generated::parlor::game1_0_0::views as wit;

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

impl Convert<plain::Node> for wit::Node {
    fn convert(self) -> plain::Node {
        let Self { widget, style, children, label, tooltip, control } = self;
        let control = control.convert();
        plain::Node { widget: widget.convert(), style: style.convert(), children, label, tooltip, control, note: None }
    }
}

pub(super) fn input(plain::Input { id, gesture }: plain::Input) -> Option<wit::Input> {
    let gesture = match gesture {
        plain::Gesture::Pressed => wit::Gesture::Pressed,
        plain::Gesture::Released => wit::Gesture::Released,
        plain::Gesture::Clicked => wit::Gesture::Clicked,
        plain::Gesture::CellClicked(cell) => wit::Gesture::CellClicked(cell.convert()),
        plain::Gesture::Toggled(is_on) => wit::Gesture::Toggled(is_on),
        plain::Gesture::Slid(value) => wit::Gesture::Slid(value),
        plain::Gesture::Edited(text) => wit::Gesture::Edited(text),
        plain::Gesture::Submitted(text) => wit::Gesture::Submitted(text),
        plain::Gesture::DroppedOn(target) => wit::Gesture::DroppedOn(target),
        plain::Gesture::Pointer(pointer) => wit::Gesture::Pointer(pointer.convert()),
        plain::Gesture::Staging(_) => return None,
    };
    Some(wit::Input { id, gesture })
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

unchanged!(bool, u32, f64);

records! { wit => plain:
    View { width, height; background, nodes }
    Stroke { width; color }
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
    Cell { column, row; }
    Pointer {; at, change }
    Point { x, y; }
}

variants! { plain => wit:
    PointerChange { Move; Press, Release, Wheel }
    PointerButton { Primary, Secondary, Middle; }
}
