//! Triangles to pixels, by the rules of a graphics card.

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Pos2, Rect};
use image::RgbaImage;

/// Vertices are placed in whole parts of a pixel, so that two triangles agree exactly on the edge between them.
const SUBPIXELS: i64 = 256;
/// In pixels. It keeps the products of coordinates within an `i64`.
const FARTHEST: f32 = 2e6;

/// Premultiplied sRGB, from 0 to 255.
type Channels = [f32; 4];

pub(super) struct Framebuffer {
    image: RgbaImage,
    pixels_per_point: f32,
}

impl Framebuffer {
    pub(super) fn new([width, height]: [u32; 2], pixels_per_point: f32, background: Color32) -> Self {
        Self { image: RgbaImage::from_pixel(width, height, background.to_array().into()), pixels_per_point }
    }

    pub(super) fn into_image(self) -> RgbaImage {
        self.image
    }

    pub(super) fn draw(&mut self, mesh: &Mesh, mipmaps: &[ColorImage], clip: Rect) {
        let limits = [self.image.width(), self.image.height()];
        let pixel = |at: Pos2| [0, 1].map(|axis| ((at[axis] * self.pixels_per_point).round() as u32).min(limits[axis]));
        let clip = [pixel(clip.min), pixel(clip.max)].map(|corner| corner.map(i64::from));
        for corners in mesh.triangles() {
            self.triangle(corners.map(|index| mesh.vertices[index as usize]), mipmaps, clip);
        }
    }

    fn triangle(&mut self, mut vertices: [Vertex; 3], mipmaps: &[ColorImage], [least, most]: [[i64; 2]; 2]) {
        let fixed =
            |points: f32| ((points * self.pixels_per_point).clamp(-FARTHEST, FARTHEST) * SUBPIXELS as f32).round();
        let mut corners = vertices.map(|vertex| [fixed(vertex.pos.x) as i64, fixed(vertex.pos.y) as i64]);
        if side(corners[0], corners[1], corners[2]) < 0 {
            corners.swap(1, 2);
            vertices.swap(1, 2);
        }
        let area = side(corners[0], corners[1], corners[2]);
        if area == 0 {
            return;
        }
        let shader = Shader::new(vertices, mipmaps, area as f32 / (SUBPIXELS * SUBPIXELS) as f32);
        let edges = [[corners[1], corners[2]], [corners[2], corners[0]], [corners[0], corners[1]]];
        // A pixel whose centre is on an edge belongs to the triangle that has it as its top or left edge.
        let thresholds = edges.map(|[from, to]| i64::from((to[1], from[0]) >= (from[1], to[0])));
        let [columns, rows] = [0, 1].map(|axis| {
            let [a, b, c] = corners.map(|corner| corner[axis].div_euclid(SUBPIXELS));
            a.min(b).min(c).max(least[axis])..(a.max(b).max(c) + 1).min(most[axis])
        });
        let steps = edges.map(|[from, to]| (from[1] - to[1]) * SUBPIXELS);
        for y in rows {
            let first = [columns.start, y].map(|pixel| pixel * SUBPIXELS + SUBPIXELS / 2);
            let [mut a, mut b, mut c] = edges.map(|[from, to]| side(from, to, first));
            for x in columns.clone() {
                if a >= thresholds[0] && b >= thresholds[1] && c >= thresholds[2] {
                    let source = shader.color(b as f32 / area as f32, c as f32 / area as f32);
                    blend(&mut self.image.get_pixel_mut(x as u32, y as u32).0, source);
                }
                (a, b, c) = (a + steps[0], b + steps[1], c + steps[2]);
            }
        }
    }
}

/// Twice the area of the triangle, positive when it runs clockwise on the screen.
fn side(from: [i64; 2], to: [i64; 2], point: [i64; 2]) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

fn blend(target: &mut [u8; 4], source: Channels) {
    let kept = 1.0 - source[3] / 255.0;
    for channel in 0..3 {
        target[channel] = (source[channel] + f32::from(target[channel]) * kept + 0.5) as u8;
    }
}

fn channels(color: Color32) -> Channels {
    color.to_array().map(f32::from)
}

fn mix(from: Channels, to: Channels, share: f32) -> Channels {
    [0, 1, 2, 3].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// The colours within one triangle.
struct Shader<'a> {
    vertices: [Vertex; 3],
    /// The two mipmaps nearest to the triangle's scale, and the share of the second.
    textures: (&'a ColorImage, &'a ColorImage, f32),
    /// Most triangles have one colour throughout.
    flat: Option<Channels>,
}

impl<'a> Shader<'a> {
    fn new(vertices: [Vertex; 3], mipmaps: &'a [ColorImage], twice_the_pixels: f32) -> Self {
        let [a, b, c] = vertices;
        let one = b.uv - a.uv;
        let other = c.uv - a.uv;
        let twice_the_texels = (one.x * other.y - one.y * other.x).abs() * mipmaps[0].pixels().len() as f32;
        let last = mipmaps.len() - 1;
        let level = ((twice_the_texels / twice_the_pixels).log2() / 2.0).clamp(0.0, last as f32);
        let textures = (&mipmaps[level as usize], &mipmaps[(level as usize + 1).min(last)], level.fract());
        let shader = Self { vertices, textures, flat: None };
        let is_flat = [b, c].iter().all(|vertex| (vertex.uv, vertex.color) == (a.uv, a.color));
        Self { flat: is_flat.then(|| shader.color(0.0, 0.0)), ..shader }
    }

    /// At the point with these shares of the second and the third vertex.
    fn color(&self, second: f32, third: f32) -> Channels {
        if let Some(flat) = self.flat {
            return flat;
        }
        let [a, b, c] = self.vertices;
        let uv = a.uv + (b.uv - a.uv) * second + (c.uv - a.uv) * third;
        let texel = match self.textures {
            (only, _, 0.0) => sample(only, uv),
            (finer, coarser, share) => mix(sample(finer, uv), sample(coarser, uv), share),
        };
        let [a, b, c] = [a, b, c].map(|vertex| channels(vertex.color));
        [0, 1, 2, 3].map(|it| (a[it] + (b[it] - a[it]) * second + (c[it] - a[it]) * third) * texel[it] / 255.0)
    }
}

fn sample(texture: &ColorImage, uv: Pos2) -> Channels {
    let [width, height] = texture.resolution();
    let (x, y) = ((uv.x * width as f32 - 0.5).max(0.0), (uv.y * height as f32 - 0.5).max(0.0));
    let texel = |right: usize, down: usize| {
        channels(
            texture[(
                (x as usize).saturating_add(right).min(width - 1),
                (y as usize).saturating_add(down).min(height - 1),
            )],
        )
    };
    mix(mix(texel(0, 0), texel(1, 0), x.fract()), mix(texel(0, 1), texel(1, 1), x.fract()), y.fract())
}
