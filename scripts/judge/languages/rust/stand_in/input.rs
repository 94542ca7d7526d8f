use std::io::{BufRead, BufReader, Stdin, stdin};
use std::{str::FromStr, sync::Mutex};

/// This is the state of standard input. As in proconio, the reader has a buffer of its own, so
/// other readers miss what it has read ahead.
struct Input {
    reader: BufReader<Stdin>,
    text: String,
    /// This many bytes of `text` have been handed out.
    taken: usize,
}

impl Input {
    fn new() -> Self {
        Input { reader: BufReader::new(stdin()), text: String::new(), taken: 0 }
    }
}

fn with_input<T>(work: impl FnOnce(&mut Input) -> T) -> T {
    static INPUT: Mutex<Option<Input>> = Mutex::new(None);
    let mut input = INPUT.lock().expect("an earlier read failed");
    work(input.get_or_insert_with(Input::new))
}

/// Passes the next token to `convert`. It reads a line at a time, for interactive problems.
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

/// `input!` can read any type that has this trait.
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

/// Reads each `name: kind` into a variable. A kind is a type, `[kind; length]`, `[kind]` or a
/// tuple. The rules that start with `@` gather a kind in brackets, a token at a time.
#[macro_export] // Edition 2015 can name no other kind of macro by a path.
macro_rules! proconio_input {
    () => {};

    // A variable's kind ends at a comma or at the end.
    (@bind [$($name:tt)*] [$($kind:tt)*] $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::proconio_input!(@read $($kind)*);
        $crate::proconio_input!($($($rest)*)?);
    };
    (@bind $name:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@bind $name [$($kind)* $next] $($rest)*);
    };

    // These rules read one value of a kind that has been gathered.
    (@read with $($rest:tt)*) => {
        compile_error!("the stand-in for proconio lacks `input!`'s `with`")
    };
    (@read [$($inner:tt)*]) => { $crate::proconio_input!(@array [] $($inner)*) };
    (@read ($($inner:tt)*)) => { $crate::proconio_input!(@tuple [] [] $($inner)*) };
    (@read $kind:ty) => { <$kind as $crate::proconio::Readable>::read() };

    // The kind of an array's items ends at `;`. With no length after it, the input gives one.
    (@array $kind:tt) => {
        $crate::proconio_input!(@array $kind; $crate::proconio_input!(@read usize))
    };
    (@array [$($kind:tt)*]; $length:expr) => {
        (0..$length).map(|_| $crate::proconio_input!(@read $($kind)*)).collect::<Vec<_>>()
    };
    (@array [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@array [$($kind)* $next] $($rest)*)
    };

    // The first brackets hold a tuple's finished kinds, and the second hold the current one.
    (@tuple [$([$($kind:tt)*])*] []) => { ($($crate::proconio_input!(@read $($kind)*),)*) };
    (@tuple [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::proconio_input!(@tuple [$($done)* $kind] [] $($($rest)*)?)
    };
    (@tuple $done:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio_input!(@tuple $done [$($kind)* $next] $($rest)*)
    };

    // A call starts at one of these rules.
    (mut $name:tt : $($rest:tt)*) => { $crate::proconio_input!(@bind [mut $name] [] $($rest)*); };
    ($name:tt : $($rest:tt)*) => { $crate::proconio_input!(@bind [$name] [] $($rest)*); };
    (from $($rest:tt)*) => { compile_error!("the stand-in for proconio lacks `input!`'s `from`"); };
}
#[allow(unused_imports)]
pub use crate::proconio_input as input;
