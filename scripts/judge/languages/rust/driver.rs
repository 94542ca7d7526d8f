// Calls a solution as LeetCode does. `calls.rs` has the protocol.
// It is compiled after every edit, so it keeps to plain loops over bytes, which compile quickly.
use std::fmt::Write as _;
use std::io::Write;
use std::time::Instant;

pub struct Calls {
    /// The step's first line: `NAME COUNT FORM`.
    header: String,
    /// One argument's line.
    input: String,
    at: usize,
    arguments_read: usize,
    started: Instant,
    replies: String,
}

impl Calls {
    pub fn start() -> Self {
        let (header, input, replies) = (String::new(), String::new(), String::new());
        Self { header, input, at: 0, arguments_read: 0, started: Instant::now(), replies }
    }

    /// False at the end of the input.
    pub fn next_step(&mut self) -> bool {
        self.header.clear();
        let _ = std::io::stdin().read_line(&mut self.header);
        if self.header.is_empty() || self.replies.len() > 1 << 16 {
            let _ = std::io::stdout().write_all(self.replies.as_bytes());
            self.replies.clear();
        }
        (self.arguments_read, self.started) = (0, Instant::now());
        !self.header.is_empty()
    }

    pub fn is_for(&self, name_and_count: &str) -> bool {
        self.header.starts_with(name_and_count)
    }

    fn form(&self) -> u8 {
        self.header.as_bytes()[self.header.len() - 2]
    }

    pub fn argument<T: Json>(&mut self) -> T {
        self.input.clear();
        self.at = 0;
        let _ = std::io::stdin().read_line(&mut self.input);
        let value = T::read(self);
        self.expect(b'\n');
        self.arguments_read += 1;
        value
    }

    /// `first` is the first argument, if the method only borrowed it.
    pub fn reply<T: Json, First: Json>(&mut self, result: T, first: First) {
        let _ = write!(self.replies, "\x1e={}\t", self.started.elapsed().as_nanos() as u64);
        if size_of::<T>() == 0 && self.form() != b'.' {
            first.write(self);
        } else {
            result.write(self);
            let is_count = matches!(self.replies.as_bytes(), [.., b'0'..=b'9']);
            if is_count && self.form() == b'[' {
                self.replies.push('\t');
                first.write(self);
            }
        }
        self.replies.push('\n');
    }

    pub fn no_such_method(&self) -> ! {
        println!("\x1e!{}", self.header);
        std::process::exit(0)
    }

    fn peek(&self) -> u8 {
        if self.at < self.input.len() { self.input.as_bytes()[self.at] } else { 0 }
    }

    fn eat(&mut self, symbol: u8) -> bool {
        let is_next = self.peek() == symbol;
        self.at += is_next as usize;
        is_next
    }

    fn expect(&mut self, symbol: u8) {
        if !self.eat(symbol) {
            misfit()
        }
    }

    /// One character of a string.
    fn letter(&mut self) -> char {
        let byte = self.peek();
        if byte >= 0x80 || byte == b'\\' {
            return self.odd_letter();
        }
        self.at += 1;
        byte as char
    }

    #[inline(never)]
    fn odd_letter(&mut self) -> char {
        // Only control characters come as `\u00XX`.
        let digit = |hex: u8| if hex <= b'9' { hex - b'0' } else { hex - b'a' + 10 };
        let (letter, length) = match self.input.as_bytes()[self.at..] {
            [b'\\', b'u', _, _, high, low, ..] => ((digit(high) * 16 + digit(low)) as char, 6),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', escaped, ..] => (escaped as char, 2),
            _ => match self.input[self.at..].chars().next() {
                Some(letter) => (letter, letter.len_utf8()),
                None => misfit(),
            },
        };
        self.at += length;
        letter
    }
}

#[cold]
fn misfit() -> ! {
    println!("\x1e!");
    std::process::exit(0)
}

#[diagnostic::on_unimplemented(message = "LeetCode has no values of the type `{Self}`")]
pub trait Json {
    fn read(calls: &mut Calls) -> Self;
    fn write(self, calls: &mut Calls);
}

impl Json for () {
    fn read(_: &mut Calls) -> Self {
        misfit()
    }

    fn write(self, calls: &mut Calls) {
        calls.replies += "null";
    }
}

trait Atom: std::str::FromStr + std::fmt::Display {}
impl Atom for bool {}
impl Atom for i32 {}
impl Atom for i64 {}
impl Atom for u32 {}
impl Atom for u64 {}
impl Atom for usize {}
impl Atom for f64 {}

impl<T: Atom> Json for T {
    fn read(calls: &mut Calls) -> Self {
        let start = calls.at;
        while !matches!(calls.peek(), b',' | b']' | b'\n') {
            calls.at += 1;
        }
        calls.input[start..calls.at].parse().unwrap_or_else(|_| misfit())
    }

    fn write(self, calls: &mut Calls) {
        let _ = write!(calls.replies, "{self}");
    }
}

impl Json for char {
    fn read(calls: &mut Calls) -> Self {
        if let [b'"', plain @ b'#'..=b'[', b'"', ..] = calls.input.as_bytes()[calls.at..] {
            calls.at += 3;
            return plain as char;
        }
        calls.expect(b'"');
        let letter = calls.letter();
        calls.expect(b'"');
        letter
    }

    fn write(self, calls: &mut Calls) {
        self.to_string().write(calls);
    }
}

impl Json for String {
    fn read(calls: &mut Calls) -> Self {
        let mut text = String::new();
        calls.expect(b'"');
        while !calls.eat(b'"') {
            text.push(calls.letter());
        }
        text
    }

    fn write(self, calls: &mut Calls) {
        let to = &mut calls.replies;
        to.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' | '\0'..' ' => *to += &format!("\\u{:04x}", letter as u32),
                _ => to.push(letter),
            }
        }
        to.push('"');
    }
}

impl<T: Json> Json for Vec<T> {
    #[inline(never)]
    fn read(calls: &mut Calls) -> Self {
        // Growing a short row would cost more than reading it.
        let mut items = Vec::with_capacity(20);
        calls.expect(b'[');
        while !calls.eat(b']') {
            items.push(T::read(calls));
            calls.eat(b',');
        }
        items
    }

    fn write(self, calls: &mut Calls) {
        calls.replies.push('[');
        for (at, item) in self.into_iter().enumerate() {
            calls.replies += if at > 0 { "," } else { "" };
            item.write(calls);
        }
        calls.replies.push(']');
    }
}
