//! The little of SVG that all parts of a diagram share.

/// A text as XML and HTML hold it, without the characters that XML forbids.
pub fn escape(text: &str) -> String {
    let is_barred =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_barred, " ")).into_owned()
}

/// A line of text whose middle is at this height.
pub(super) fn text(content: &str, (x, y): (f64, f64), size: f64, attributes: &str) -> String {
    // Not every program knows `dominant-baseline`.
    let (baseline, content) = (y + 0.36 * size, escape(content));
    format!(r#"<text x="{x}" y="{baseline:.1}" font-size="{size:.1}"{attributes}>{content}</text>"#)
}

pub(super) fn document((width, height): (f64, f64), content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif">
{content}</svg>
"#
    )
}
