/// This marker reads a `usize` and subtracts 1.
pub enum Usize1 {}

impl super::Readable for Usize1 {
    type Output = usize;
    fn read() -> usize {
        <usize as super::Readable>::read().checked_sub(1).expect("a Usize1 is 0")
    }
}
