use proconio::input;

fn main() {
    input! {
        n: usize,
        values: [i64; n],
    }
    todo!("print the answer for {:?}", values)
}
