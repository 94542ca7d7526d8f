/// The line of stdin that is being read, and how many of its bytes are taken.
static LINE: std::sync::Mutex<(String, usize)> = std::sync::Mutex::new((String::new(), 0));

/// Reads a line at a time, so that interactive problems work.
fn with_token<T>(convert: impl FnOnce(&str) -> T) -> T {
    let (line, taken) = &mut *LINE.lock().expect("an earlier read failed");
    loop {
        let rest = line[*taken..].trim_start();
        if let Some(token) = rest.split_whitespace().next() {
            *taken = line.len() - rest.len() + token.len();
            return convert(token);
        }
        line.clear();
        *taken = 0;
        let length = std::io::stdin().read_line(line).expect("the input is not UTF-8");
        assert!(length > 0, "the input ends too early");
    }
}

pub trait Readable {
    type Output;
    fn read() -> Self::Output;
}

impl<T: std::str::FromStr> Readable for T {
    type Output = T;
    fn read() -> T {
        with_token(|token| token.parse().unwrap_or_else(|_| panic!("cannot parse {:?}", token)))
    }
}

/// The rules that start with `@` gather a kind, a token at a time, up to its `,` or `;`.
macro_rules! input {
    () => {};
    (@bind [$($name:tt)*] [$($kind:tt)*] $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::proconio::input!(@read $($kind)*);
        $crate::proconio::input!($($($rest)*)?);
    };
    (@bind $name:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio::input!(@bind $name [$($kind)* $next] $($rest)*);
    };

    (@read with $($rest:tt)*) => { compile_error!("the stand-in for proconio lacks `input!`'s `with`") };
    (@read [$($inner:tt)*]) => { $crate::proconio::input!(@array [] $($inner)*) };
    (@read ($($inner:tt)*)) => { $crate::proconio::input!(@tuple [] [] $($inner)*) };
    (@read $kind:ty) => { <$kind as $crate::proconio::Readable>::read() };

    (@array $kind:tt) => { $crate::proconio::input!(@array $kind; $crate::proconio::input!(@read usize)) };
    (@array [$($kind:tt)*]; $length:expr) => {
        (0..$length).map(|_| $crate::proconio::input!(@read $($kind)*)).collect::<Vec<_>>()
    };
    (@array [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio::input!(@array [$($kind)* $next] $($rest)*)
    };

    (@tuple [$([$($kind:tt)*])*] []) => { ($($crate::proconio::input!(@read $($kind)*),)*) };
    (@tuple [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::proconio::input!(@tuple [$($done)* $kind] [] $($($rest)*)?)
    };
    (@tuple $done:tt [$($kind:tt)*] $next:tt $($rest:tt)*) => {
        $crate::proconio::input!(@tuple $done [$($kind)* $next] $($rest)*)
    };

    (mut $name:tt : $($rest:tt)*) => { $crate::proconio::input!(@bind [mut $name] [] $($rest)*); };
    ($name:tt : $($rest:tt)*) => { $crate::proconio::input!(@bind [$name] [] $($rest)*); };
    (from $($rest:tt)*) => { compile_error!("the stand-in for proconio lacks `input!`'s `from`"); };
}
pub(crate) use input;
