/// This marker reads an `isize` and subtracts 1.
pub enum Isize1 {}

impl super::Readable for Isize1 {
    type Output = isize;
    fn read() -> isize {
        <isize as super::Readable>::read().checked_sub(1).expect("an Isize1 is the least isize")
    }
}
