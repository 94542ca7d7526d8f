// Calls a solution as LeetCode does. `wrap.rs` has the protocol.
use std::io::{Read, Write};

pub fn serve<T: Json>(call: fn(&mut Calls) -> T) {
    let mut calls = Calls { input: String::new(), at: 0 };
    std::io::stdin().read_to_string(&mut calls.input).expect("the judge sends UTF-8");
    let mut results = String::from("\x1e=");
    while calls.at < calls.input.len() {
        call(&mut calls).write(&mut results);
        results.push('\n');
    }
    results.push('\x1e');
    let _ = std::io::stdout().write_all(results.as_bytes());
}

pub struct Calls {
    input: String,
    at: usize,
}

impl Calls {
    pub fn argument<T: Json>(&mut self) -> T {
        T::read(self).filter(|_| self.eat(b'\n')).unwrap_or_else(|| {
            println!("\x1e!");
            std::process::exit(0)
        })
    }

    #[inline]
    fn eat(&mut self, symbol: u8) -> bool {
        let is_next = self.input.as_bytes().get(self.at) == Some(&symbol);
        self.at += usize::from(is_next);
        is_next
    }

    /// One character of a string.
    fn letter(&mut self) -> Option<char> {
        let rest = &self.input[self.at..];
        let (letter, length) = match *rest.as_bytes() {
            [b'\\', b'u', ..] => (char::from(u8::from_str_radix(rest.get(2..6)?, 16).ok()?), 6),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', escaped, ..] => (char::from(escaped), 2),
            _ => rest.chars().next().map(|letter| (letter, letter.len_utf8()))?,
        };
        self.at += length;
        Some(letter)
    }
}

pub trait Json: Sized {
    fn read(calls: &mut Calls) -> Option<Self>;
    fn write(&self, to: &mut String);
}

macro_rules! atoms {
    ($($kind:ty)*) => {$(
        impl Json for $kind {
            #[inline]
            fn read(calls: &mut Calls) -> Option<Self> {
                let start = calls.at;
                calls.at += calls.input.bytes().skip(start).position(|b| b",]\n".contains(&b))?;
                calls.input[start..calls.at].parse().ok()
            }

            #[inline]
            fn write(&self, to: &mut String) {
                *to += &self.to_string();
            }
        }
    )*};
}
atoms!(bool i32 i64 u32 u64 usize f64);

impl Json for char {
    #[inline]
    fn read(calls: &mut Calls) -> Option<Self> {
        if let [b'"', letter @ b'#'..=b'[', b'"', ..] = calls.input.as_bytes()[calls.at..] {
            calls.at += 3;
            return Some(letter.into());
        }
        String::read(calls)?.parse().ok()
    }

    fn write(&self, to: &mut String) {
        self.to_string().write(to);
    }
}

impl Json for String {
    fn read(calls: &mut Calls) -> Option<Self> {
        let mut text = calls.eat(b'"').then(String::new)?;
        while !calls.eat(b'"') {
            text.push(calls.letter()?);
        }
        Some(text)
    }

    fn write(&self, to: &mut String) {
        to.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' | '\0'..' ' => *to += &format!("\\u{:04x}", u32::from(letter)),
                _ => to.push(letter),
            }
        }
        to.push('"');
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(calls: &mut Calls) -> Option<Self> {
        let mut items = calls.eat(b'[').then(|| Vec::with_capacity(20))?;
        while !calls.eat(b']') {
            items.push(T::read(calls)?);
            calls.eat(b',');
        }
        Some(items)
    }

    fn write(&self, to: &mut String) {
        to.push('[');
        for (at, item) in self.iter().enumerate() {
            to.extend((at > 0).then_some(','));
            item.write(to);
        }
        to.push(']');
    }
}
