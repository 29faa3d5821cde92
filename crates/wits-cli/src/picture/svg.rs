//! Writes a drawing as SVG.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use wits::{Error, Vec2};

use super::colors::Color;
use super::drawing::{Drawing, Mark, Text, TextStyle};
use super::{font, png};

pub(super) fn write(drawing: &Drawing, title: &str) -> Result<String, Error> {
    let Vec2 { x: width, y: height } = drawing.size;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Ubuntu, 'Segoe UI', Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
"##,
        escaped(title)
    );
    for mark in &drawing.marks {
        svg += &element(mark)?;
        svg.push('\n');
    }
    Ok(svg + "</svg>\n")
}

fn element(mark: &Mark) -> Result<String, Error> {
    Ok(match mark {
        Mark::Fill(rings, color) => {
            format!(r#"<path {} d="{}"/>"#, paint("fill", *color), path_data(rings))
        }
        Mark::Lines(lines, pen) => {
            let dashes =
                pen.dashes.map(|[dash, gap]| format!(r#" stroke-dasharray="{dash} {gap}""#));
            format!(
                r#"<path fill="none" {} stroke-width="{}"{} d="{}"/>"#,
                paint("stroke", pen.color),
                pen.width,
                dashes.unwrap_or_default(),
                path_data(lines)
            )
        }
        Mark::Disc(Vec2 { x, y }, radius, color) => {
            format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {}/>"#,
                paint("fill", *color)
            )
        }
        Mark::Text(text) => text_element(text),
        Mark::Image(Vec2 { x, y }, image) => format!(
            r#"<image x="{x}" y="{y}" width="{}" height="{}" xlink:href="data:image/png;base64,{}"/>"#,
            image.width(),
            image.height(),
            BASE64.encode(png::encode(image)?)
        ),
    })
}

fn text_element(Text { words, start: Vec2 { x, y }, style }: &Text) -> String {
    let rim = TextStyle::RIM_WIDTH;
    let weight = format!(
        r##" font-weight="600" stroke="#fff" stroke-opacity="0.9" stroke-width="{rim}" paint-order="stroke""##
    );
    // The layout was made for our font's widths, whichever font the viewer has.
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{}" textLength="{:.1}" lengthAdjust="spacingAndGlyphs" {}{}>{}</text>"#,
        style.size,
        font::width(words, style.size),
        paint("fill", style.color),
        if style.bold { &weight } else { "" },
        escaped(words)
    )
}

fn paint(property: &str, Color { rgb: [red, green, blue], opacity }: Color) -> String {
    let color = format!(r##"{property}="#{red:02x}{green:02x}{blue:02x}""##);
    match opacity {
        255 => color,
        _ => format!(r#"{color} {property}-opacity="{:.2}""#, f32::from(opacity) / 255.0),
    }
}

/// Steps between points rounded to a tenth of a pixel, which is short and does not drift.
fn path_data(lines: &[Vec<Vec2>]) -> String {
    let mut data = String::new();
    for line in lines {
        let mut last = Vec2::ZERO;
        for (index, point) in line.iter().enumerate() {
            let tenths = (*point * 10.0).round();
            let Vec2 { x, y } = (tenths - last) / 10.0;
            data += &format!("{}{x} {y}", ["M", "l", " "][index.min(2)]);
            last = tenths;
        }
    }
    data
}

fn escaped(words: &str) -> String {
    let words =
        words.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
