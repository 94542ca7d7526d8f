/// This marker reads a token as its characters.
pub enum Chars {}

impl super::Readable for Chars {
    type Output = Vec<char>;
    fn read() -> Vec<char> {
        super::with_token(|token| token.chars().collect())
    }
}
