/// This marker reads a token as its bytes.
pub enum Bytes {}

impl super::Readable for Bytes {
    type Output = Vec<u8>;
    fn read() -> Vec<u8> {
        super::with_token(|token| token.bytes().collect())
    }
}
