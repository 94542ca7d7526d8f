/// Reads the rest of standard input into the buffer that tokens are taken from.
pub fn read_all() {
    use std::io::Read;
    with_input(|input| input.reader.read_to_string(&mut input.text))
        .expect("the input is not UTF-8");
}

/// Works as `input!` does, but reads all of the input first.
#[macro_export]
macro_rules! proconio_input_once {
    ($($all:tt)*) => {
        $crate::proconio::read_all();
        $crate::proconio_input!($($all)*);
    };
}
pub use crate::proconio_input_once as input_once;
