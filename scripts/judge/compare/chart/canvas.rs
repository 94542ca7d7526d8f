//! What both kinds of chart are drawn with. A chart has its own background, so that it reads on a
//! light and on a dark page. Lengths are in pixels.

use crate::support::escape::{both_ends, printable};

pub const PAPER: &str = "#ffffff";
pub const INK: &str = "#24292f";
pub const FAINT_INK: &str = "#57606a";
pub const MARGIN: f64 = 20.0;
/// The title and the subtitle lie above this height.
pub const TOP: f64 = 76.0;
pub const LINE_HEIGHT: f64 = 18.0;

const FONT_SIZE: f64 = 13.0;
const TITLE_FONT_SIZE: f64 = 16.0;
const MAX_NAME_CHARS: usize = 40;

/// Which part of a text lies at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A picture that is being drawn. It grows to hold every text.
pub struct Canvas {
    title: String,
    elements: Vec<String>,
    right: f64,
    bottom: f64,
}

impl Canvas {
    pub fn new(title: &str, subtitle: &str) -> Self {
        let right = MARGIN + text_width(title) * TITLE_FONT_SIZE / FONT_SIZE;
        let mut canvas = Self { title: escape(title), elements: Vec::new(), right, bottom: TOP };
        canvas.add(format!(
            r#"<text x="{MARGIN}" y="32" font-size="{TITLE_FONT_SIZE}" font-weight="bold" fill="{INK}">{}</text>"#,
            canvas.title
        ));
        canvas.text(MARGIN, 48.0, Anchor::Start, FAINT_INK, subtitle);
        canvas
    }

    /// Adds an element, which must hold no text of a user's.
    pub fn add(&mut self, element: String) {
        self.elements.push(element);
    }

    /// Adds one line of any text, whose middle is at the height `y`.
    pub fn text(&mut self, x: f64, y: f64, anchor: Anchor, colour: &str, text: &str) {
        let (anchor, share_to_the_right) = match anchor {
            Anchor::Start => ("start", 1.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 0.0),
        };
        self.right = self.right.max(x + share_to_the_right * text_width(text));
        self.bottom = self.bottom.max(y + LINE_HEIGHT / 2.0);

        let baseline = y + 0.35 * FONT_SIZE;
        self.add(format!(
            r#"<text x="{x:.1}" y="{baseline:.1}" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
            escape(text)
        ));
    }

    /// Adds a line of text below all the others.
    pub fn footnote(&mut self, text: &str) {
        self.text(MARGIN, self.bottom + LINE_HEIGHT * 0.75, Anchor::Start, FAINT_INK, text);
    }

    pub fn finish(self) -> String {
        let width = (self.right + MARGIN).ceil();
        let height = (self.bottom + 0.75 * MARGIN).ceil();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}">
<title>{}</title>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="8" fill="{PAPER}" stroke="#8b949e"/>
{}
</svg>
"##,
            self.title,
            width - 1.0,
            height - 1.0,
            self.elements.join("\n")
        )
    }
}

/// Returns a program's name, without its middle if it is long.
pub fn short_name(name: &str) -> String {
    both_ends(name, MAX_NAME_CHARS)
}

/// Estimates a text's width on the generous side, since the viewer picks the font.
pub fn text_width(text: &str) -> f64 {
    let mut ems = 0.0;
    for c in printable(text).chars() {
        ems += match c {
            ' ' | ',' | '.' | ':' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.38,
            'm' | 'w' | 'A'..='Z' | '%' | '@' => 0.9,
            _ if c.len_utf8() > 2 => 1.0,
            _ => 0.63,
        };
    }
    ems * FONT_SIZE
}

/// Makes any text fit to stand in an element.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            // XML has no way to hold these two.
            '\u{fffe}' | '\u{ffff}' => escaped.extend(c.escape_default()),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_wherever_it_stands() {
        let mut canvas = Canvas::new("<a>", "<b>");
        canvas.footnote("x && </text>\x1b\u{ffff}");
        let picture = canvas.finish();
        assert!(picture.contains("<title>&lt;a&gt;</title>"), "{picture}");
        assert!(!picture.contains("<a>") && !picture.contains("<b>"), "{picture}");
        assert!(picture.contains(r">x &amp;&amp; &lt;/text&gt;\u{1b}\u{ffff}<"), "{picture}");
    }
}
