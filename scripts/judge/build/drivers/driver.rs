// Calls a solution as LeetCode does. `wrap.rs` has the protocol.
// It is compiled after every edit, so it keeps to plain loops over bytes, which compile quickly.
use std::fmt::Write as _;
use std::io::Write;

pub fn serve<T: Json>(call: fn(&mut Calls) -> T) {
    let (mut calls, mut results) = (Calls { input: String::new(), at: 0 }, String::new());
    calls.next_line();
    while calls.peek() != 0 {
        call(&mut calls).write(&mut results);
        let _ = writeln!(results);
    }
    let _ = write!(std::io::stdout(), "\x1e={results}\x1e");
}

pub struct Calls {
    /// One line, which is empty at the end.
    input: String,
    at: usize,
}

impl Calls {
    pub fn argument<T: Json>(&mut self) -> T {
        let value = T::read(self);
        self.expect(b'\n');
        self.next_line();
        value
    }

    fn next_line(&mut self) {
        self.input.clear();
        self.at = 0;
        let _ = std::io::stdin().read_line(&mut self.input);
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

pub trait Json {
    fn read(calls: &mut Calls) -> Self;
    fn write(&self, to: &mut String);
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

    fn write(&self, to: &mut String) {
        let _ = write!(to, "{self}");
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

    fn write(&self, to: &mut String) {
        self.to_string().write(to);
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

    fn write(&self, to: &mut String) {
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

    fn write(&self, to: &mut String) {
        to.push('[');
        for (at, item) in self.iter().enumerate() {
            *to += if at > 0 { "," } else { "" };
            item.write(to);
        }
        to.push(']');
    }
}
