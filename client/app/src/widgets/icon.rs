use egui::{Color32, Rect, Shape, Stroke, Ui, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Back,
    Bot,
    Chat,
    Close,
    Copy,
    Heard,
    Leave,
    Muted,
    Pause,
    Play,
    Plus,
    Save,
}

/// Points on a grid of 16 by 16.
type Line = &'static [(f32, f32)];

const SPEAKER: Line = &[(1.5, 6.0), (4.0, 6.0), (8.0, 2.5), (8.0, 13.5), (4.0, 10.0), (1.5, 10.0), (1.5, 6.0)];

impl Icon {
    pub(crate) fn paint(self, ui: &Ui, rect: Rect, color: Color32) {
        let unit = rect.width() / 16.0;
        let stroke = Stroke::new(1.5 * unit, color);
        for line in self.lines() {
            let mut points: Vec<_> = line.iter().map(|&(x, y)| rect.min + vec2(x, y) * unit).collect();
            let closed = points.pop_if(|_| line.first() == line.last()).is_some();
            ui.painter().add(match self {
                Self::Play | Self::Pause => Shape::convex_polygon(points, color, Stroke::NONE),
                _ if closed => Shape::closed_line(points, stroke),
                _ => Shape::line(points, stroke),
            });
        }
    }

    #[rustfmt::skip]
    fn lines(self) -> &'static [Line] {
        match self {
            Self::Back => &[&[(10.0, 3.0), (5.0, 8.0), (10.0, 13.0)]],
            Self::Bot => &[
                &[(2.5, 5.0), (13.5, 5.0), (13.5, 13.5), (2.5, 13.5), (2.5, 5.0)],
                &[(8.0, 5.0), (8.0, 1.5)], &[(5.8, 7.8), (5.8, 10.5)], &[(10.2, 7.8), (10.2, 10.5)],
            ],
            Self::Chat => &[&[(2.0, 2.5), (14.0, 2.5), (14.0, 11.0), (7.5, 11.0), (4.5, 13.8), (4.5, 11.0), (2.0, 11.0), (2.0, 2.5)]],
            Self::Close => &[&[(4.0, 4.0), (12.0, 12.0)], &[(12.0, 4.0), (4.0, 12.0)]],
            Self::Copy => &[
                &[(5.5, 5.5), (14.0, 5.5), (14.0, 14.0), (5.5, 14.0), (5.5, 5.5)],
                &[(2.0, 11.0), (2.0, 2.0), (11.0, 2.0)],
            ],
            Self::Heard => &[SPEAKER, &[(11.0, 5.0), (12.3, 7.0), (12.3, 9.0), (11.0, 11.0)]],
            Self::Leave => &[
                &[(7.0, 2.5), (2.5, 2.5), (2.5, 13.5), (7.0, 13.5)],
                &[(6.5, 8.0), (14.0, 8.0)], &[(11.0, 5.0), (14.0, 8.0), (11.0, 11.0)],
            ],
            Self::Muted => &[SPEAKER, &[(10.8, 6.0), (14.8, 10.0)], &[(14.8, 6.0), (10.8, 10.0)]],
            Self::Pause => &[
                &[(3.5, 3.0), (6.5, 3.0), (6.5, 13.0), (3.5, 13.0)],
                &[(9.5, 3.0), (12.5, 3.0), (12.5, 13.0), (9.5, 13.0)],
            ],
            Self::Play => &[&[(4.0, 2.5), (13.5, 8.0), (4.0, 13.5)]],
            Self::Plus => &[&[(8.0, 3.0), (8.0, 13.0)], &[(3.0, 8.0), (13.0, 8.0)]],
            Self::Save => &[
                &[(8.0, 2.0), (8.0, 10.0)], &[(4.8, 7.0), (8.0, 10.2), (11.2, 7.0)],
                &[(2.5, 10.5), (2.5, 13.5), (13.5, 13.5), (13.5, 10.5)],
            ],
        }
    }
}
