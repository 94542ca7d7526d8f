//! A strict reader of JSON, as RFC 8259 has it, for what `--json` prints. The tool's own reader
//! forgives more, and could share a fault with its writer.

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// Returns `None` unless the text is exactly one value.
    pub fn parse(mut text: &str) -> Option<Self> {
        let value = value(&mut text)?;
        skip_space(&mut text);
        text.is_empty().then_some(value)
    }

    /// Returns an object's field, or `None` if it has no such field.
    #[track_caller]
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { panic!("no object: {self:?}") };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    #[track_caller]
    pub fn items(&self) -> &[Self] {
        let Self::List(items) = self else { panic!("no list: {self:?}") };
        items
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        let Self::Text(text) = self else { panic!("no text: {self:?}") };
        text
    }

    #[track_caller]
    pub fn number(&self) -> f64 {
        let Self::Number(number) = self else { panic!("no number: {self:?}") };
        *number
    }
}

impl std::ops::Index<&str> for Json {
    type Output = Self;

    #[track_caller]
    fn index(&self, name: &str) -> &Self {
        let Some(value) = self.get(name) else { panic!("no {name} in {self:?}") };
        value
    }
}

impl PartialEq<&str> for Json {
    fn eq(&self, other: &&str) -> bool {
        matches!(self, Self::Text(text) if text == other)
    }
}

impl PartialEq<f64> for Json {
    fn eq(&self, other: &f64) -> bool {
        *self == Self::Number(*other)
    }
}

fn skip_space(rest: &mut &str) {
    *rest = rest.trim_start_matches([' ', '\t', '\n', '\r']);
}

/// Moves past `symbol`, if that comes next after any white space.
fn take(rest: &mut &str, symbol: &str) -> Option<()> {
    skip_space(rest);
    *rest = rest.strip_prefix(symbol)?;
    Some(())
}

fn value(rest: &mut &str) -> Option<Json> {
    for (word, value) in
        [("null", Json::Null), ("true", Json::Bool(true)), ("false", Json::Bool(false))]
    {
        if take(rest, word).is_some() {
            return Some(value);
        }
    }
    match rest.chars().next()? {
        '"' => text(rest).map(Json::Text),
        '[' => sequence(rest, "[", "]", value).map(Json::List),
        '{' => sequence(rest, "{", "}", field).map(Json::Object),
        _ => number(rest).map(Json::Number),
    }
}

fn sequence<T>(
    rest: &mut &str,
    open: &str,
    close: &str,
    item: fn(&mut &str) -> Option<T>,
) -> Option<Vec<T>> {
    take(rest, open)?;
    let mut items = Vec::new();
    while take(rest, close).is_none() {
        if !items.is_empty() {
            take(rest, ",")?;
        }
        items.push(item(rest)?);
    }
    Some(items)
}

fn field(rest: &mut &str) -> Option<(String, Json)> {
    let name = text(rest)?;
    take(rest, ":")?;
    Some((name, value(rest)?))
}

fn number(rest: &mut &str) -> Option<f64> {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.eE".contains(c));
    let number = &rest[..rest.len() - after.len()];
    *rest = after;

    // Rust also takes `+1`, `01`, `.5` and `1.`, which JSON does not.
    let mantissa = number.trim_start_matches('-').split(['e', 'E']).next()?;
    let whole = mantissa.split('.').next()?;
    let is_whole_plain = whole == "0" || whole.starts_with(|c| ('1'..='9').contains(&c));
    if !is_whole_plain || mantissa.ends_with('.') {
        return None;
    }
    number.parse().ok()
}

fn text(rest: &mut &str) -> Option<String> {
    take(rest, "\"")?;
    let mut chars = rest.chars();
    // Two `\u` escapes may spell the halves of one character.
    let mut units = Vec::new();
    loop {
        match chars.next()? {
            '"' => break,
            '\\' => units.push(unescape(&mut chars)?),
            '\0'..' ' => return None,
            plain => units.extend_from_slice(plain.encode_utf16(&mut [0; 2])),
        }
    }
    *rest = chars.as_str();
    String::from_utf16(&units).ok()
}

fn unescape(chars: &mut std::str::Chars) -> Option<u16> {
    let letter = chars.next()?;
    if letter != 'u' {
        return Some(b"\"\\/\x08\x0c\n\r\t"[r#""\/bfnrt"#.find(letter)?].into());
    }
    let mut unit = 0;
    for _ in 0..4 {
        unit = unit * 16 + chars.next()?.to_digit(16)? as u16;
    }
    Some(unit)
}

#[test]
fn only_json_is_read() {
    let json = Json::parse(r#" {"a": [-0.5e1, "\"\u00e9\n", null], "b": {}} "#).unwrap();
    assert_eq!(json["a"].items(), [Json::Number(-5.0), Json::Text("\"é\n".into()), Json::Null]);

    for number in ["+1", "01", ".5", "1.", "--1", "NaN", "inf"] {
        assert_eq!(Json::parse(number), None, "{number}");
    }
    for text in ["", "[1,]", "[1 2]", "{a:1}", "{} {}", "\"\t\"", r#""\x""#, r#""\u12""#, "\"a"] {
        assert_eq!(Json::parse(text), None, "{text}");
    }
}
