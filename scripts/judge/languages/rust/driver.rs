// Calls a solution as LeetCode does. `calls.rs` has the protocol.
// It is compiled after every edit, so it keeps to plain loops over bytes, which compile quickly.
use std::fmt::Write as _;
use std::io::Write;
use std::time::Instant;

// The symbols of `AnswerForm` in `calls.rs`.
const LIST_FORM: u8 = b'[';
const SINGLE_FORM: u8 = b'=';
const DESIGN_FORM: u8 = b'.';

/// The replies to plain calls are printed once they fill this many bytes.
const FLUSH_BYTES: usize = 1 << 16;

/// Reads steps and their arguments, and writes replies. The generated `main` makes the calls.
pub struct Calls {
    /// The call's first line: its form and its steps.
    header: String,
    /// The place in `header` where the current step starts.
    step: usize,
    /// The call's second line. The tool wrote it, so it is well-formed JSON.
    input: String,
    position: usize,
    arguments_read: usize,
    started: Instant,
    /// The replies that have not been printed yet.
    replies: String,
}

impl Calls {
    pub fn start() -> Self {
        Self {
            header: String::new(),
            step: 0,
            input: String::new(),
            position: 0,
            arguments_read: 0,
            started: Instant::now(),
            replies: String::new(),
        }
    }

    /// Moves to the next step, which may be the next call's first. Returns false at the end of the
    /// input.
    pub fn next_step(&mut self) -> bool {
        self.arguments_read = 0;
        if !self.header.is_empty() {
            self.step = self.step_end() + 1;
            if self.header.as_bytes()[self.step] != b'\n' {
                self.replies.push(',');
                return true;
            }
            self.end_call();
        }
        self.start_call()
    }

    fn step_end(&self) -> usize {
        let mut end = self.step;
        while self.header.as_bytes()[end] != b' ' {
            end += 1;
        }
        end
    }

    fn start_call(&mut self) -> bool {
        self.header.clear();
        self.input.clear();
        let _ = std::io::stdin().read_line(&mut self.header);
        let _ = std::io::stdin().read_line(&mut self.input);
        if self.header.is_empty() {
            self.flush();
            return false;
        }

        self.step = 1;
        self.position = 0;
        self.started = Instant::now();
        self.replies += "\x1e=[";
        true
    }

    fn end_call(&mut self) {
        let _ = writeln!(self.replies, "]\t{}", self.started.elapsed().as_nanos() as u64);
        if self.replies.len() > FLUSH_BYTES || self.form() == DESIGN_FORM {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let _ = std::io::stdout().write_all(self.replies.as_bytes());
        self.replies.clear();
    }

    /// Tells whether the step calls this method with this many arguments.
    pub fn is_for(&self, name_and_count: &str) -> bool {
        self.header.as_bytes()[self.step..].starts_with(name_and_count.as_bytes())
    }

    fn form(&self) -> u8 {
        self.header.as_bytes()[0]
    }

    /// Reads the step's next argument.
    pub fn argument<T: Json>(&mut self) -> T {
        while !self.eat(b'\t') {
            self.position += 1;
        }
        let value = T::read(self);
        self.arguments_read += 1;
        value
    }

    /// Writes what a reply says of one method: its result, its first argument, or both. `first` is
    /// that argument if the method only borrowed it, and otherwise `()`.
    pub fn reply<T: Json, First: Json>(&mut self, result: T, first: First) {
        let returns_nothing = size_of::<T>() == 0;
        if returns_nothing && self.form() != DESIGN_FORM {
            first.write(self);
        } else {
            result.write(self);
            let is_number = matches!(self.replies.as_bytes(), [.., b'0'..=b'9']);
            if is_number && self.form() == LIST_FORM {
                self.replies.push(',');
                first.write(self);
            }
        }
    }

    /// Reports that no method takes the step, and ends the run.
    pub fn no_such_method(&self) -> ! {
        println!("\x1e!{}", &self.header[self.step..self.step_end()]);
        std::process::exit(0)
    }

    /// Returns the next byte of the input, or 0 at its end.
    fn peek(&self) -> u8 {
        if self.position < self.input.len() { self.input.as_bytes()[self.position] } else { 0 }
    }

    /// Moves past `symbol` if it comes next, and tells whether it did.
    fn eat(&mut self, symbol: u8) -> bool {
        if self.peek() != symbol {
            return false;
        }
        self.position += 1;
        true
    }

    fn expect(&mut self, symbol: u8) {
        if !self.eat(symbol) {
            misfit()
        }
    }

    /// Reads one character of a string.
    fn letter(&mut self) -> char {
        let byte = self.peek();
        if byte >= 0x80 || byte == b'\\' {
            return self.escaped_or_wide_letter();
        }
        self.position += 1;
        byte as char
    }

    #[inline(never)]
    fn escaped_or_wide_letter(&mut self) -> char {
        let (letter, length) = match self.input.as_bytes()[self.position..] {
            // Only control characters come as `\u00XX`.
            [b'\\', b'u', _, _, high, low, ..] => ((hex(high) * 16 + hex(low)) as char, 6),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', escaped, ..] => (escaped as char, 2),
            _ => match self.input[self.position..].chars().next() {
                Some(letter) => (letter, letter.len_utf8()),
                None => misfit(),
            },
        };
        self.position += length;
        letter
    }
}

/// Returns the value of a hexadecimal digit in lower case.
fn hex(digit: u8) -> u8 {
    if digit <= b'9' { digit - b'0' } else { digit - b'a' + 10 }
}

/// Reports that a value does not fit its type, and ends the run.
#[cold]
fn misfit() -> ! {
    println!("\x1e!");
    std::process::exit(0)
}

/// A type that a method can take or return.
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

/// A type whose JSON is what `parse` reads and `Display` writes.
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
        let start = calls.position;
        while !matches!(calls.peek(), b',' | b']') {
            calls.position += 1;
        }
        calls.input[start..calls.position].parse().unwrap_or_else(|_| misfit())
    }

    fn write(self, calls: &mut Calls) {
        let _ = write!(calls.replies, "{self}");
    }
}

impl Json for char {
    fn read(calls: &mut Calls) -> Self {
        // A grid has many characters, so the common ones take a short cut.
        if let [b'"', plain @ b'#'..=b'[', b'"', ..] = calls.input.as_bytes()[calls.position..] {
            calls.position += 3;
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
        for (index, item) in self.into_iter().enumerate() {
            if index > 0 {
                calls.replies.push(',');
            }
            item.write(calls);
        }
        calls.replies.push(']');
    }
}
