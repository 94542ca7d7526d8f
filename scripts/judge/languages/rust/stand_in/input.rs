use std::io::{BufRead, BufReader, Stdin, stdin};
use std::{str::FromStr, sync::Mutex};

/// As in proconio, the reader has a buffer of its own, so what it has read ahead is lost to others.
struct Input {
    reader: BufReader<Stdin>,
    text: String,
    taken: usize,
}

fn with_input<T>(work: impl FnOnce(&mut Input) -> T) -> T {
    static INPUT: Mutex<Option<Input>> = Mutex::new(None);
    let start = || Input { reader: BufReader::new(stdin()), text: String::new(), taken: 0 };
    work(INPUT.lock().expect("an earlier read failed").get_or_insert_with(start))
}

/// Reads a line at a time, so that interactive problems work.
fn with_token<T>(convert: impl FnOnce(&str) -> T) -> T {
    with_input(|Input { reader, text, taken }| {
        loop {
            let rest = text[*taken..].trim_start();
            if let Some(token) = rest.split_whitespace().next() {
                *taken = text.len() - rest.len() + token.len();
                return convert(token);
            }
            text.clear();
            *taken = 0;
            let length = reader.read_line(text).expect("the input is not UTF-8");
            assert!(length > 0, "the input ends too early");
        }
    })
}

pub trait Readable {
    type Output;
    fn read() -> Self::Output;
}

impl<T: FromStr> Readable for T {
    type Output = T;
    fn read() -> T {
        with_token(|token| token.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", token)))
    }
}

/// The rules that start with `@` gather a kind, a token at a time, up to its `,` or `;`.
#[macro_export] // Edition 2015 can name no other kind of macro by a path.
macro_rules! proconio_input {
    () => {};
    (@bind [$($name:tt)*] [$($kind:tt)*] $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::proconio_input!(@read $($kind)*);
        $crate::proconio_input!($($($rest)*)?);
    };
    (@bind $name:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@bind $name [$($kind)* $next] $($rest)*);
    };

    (@read with $($rest:tt)*) => { compile_error!("the stand-in for proconio lacks `input!`'s `with`") };
    (@read [$($inner:tt)*]) => { $crate::proconio_input!(@array [] $($inner)*) };
    (@read ($($inner:tt)*)) => { $crate::proconio_input!(@tuple [] [] $($inner)*) };
    (@read $kind:ty) => { <$kind as $crate::proconio::Readable>::read() };

    (@array $kind:tt) => { $crate::proconio_input!(@array $kind; $crate::proconio_input!(@read usize)) };
    (@array [$($kind:tt)*]; $length:expr) => {
        (0..$length).map(|_| $crate::proconio_input!(@read $($kind)*)).collect::<Vec<_>>()
    };
    (@array [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@array [$($kind)* $next] $($rest)*)
    };

    (@tuple [$([$($kind:tt)*])*] []) => { ($($crate::proconio_input!(@read $($kind)*),)*) };
    (@tuple [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::proconio_input!(@tuple [$($done)* $kind] [] $($($rest)*)?)
    };
    (@tuple $done:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@tuple $done [$($kind)* $next] $($rest)*)
    };

    (mut $name:tt : $($rest:tt)*) => { $crate::proconio_input!(@bind [mut $name] [] $($rest)*); };
    ($name:tt : $($rest:tt)*) => { $crate::proconio_input!(@bind [$name] [] $($rest)*); };
    (from $($rest:tt)*) => { compile_error!("the stand-in for proconio lacks `input!`'s `from`"); };
}
#[allow(unused_imports)]
pub use crate::proconio_input as input;
