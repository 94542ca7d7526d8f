pub mod source {
    pub trait Source<R> {
        fn next_token(&mut self) -> Option<&str>;
    }

    pub mod once {
        use std::{io::BufRead, marker::PhantomData};

        /// This source reads all of its input at once, and splits it at white space.
        pub struct OnceSource<R> {
            text: String,
            /// This many bytes of `text` have been handed out.
            taken: usize,
            reader: PhantomData<R>,
        }

        impl<R: BufRead> OnceSource<R> {
            pub fn new(mut reader: R) -> Self {
                let mut text = String::new();
                reader.read_to_string(&mut text).expect("the input is not UTF-8");
                OnceSource { text, taken: 0, reader: PhantomData }
            }
        }

        impl<R> super::Source<R> for OnceSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                let rest = self.text[self.taken..].trim_start();
                let token = rest.split_whitespace().next()?;
                self.taken = self.text.len() - rest.len() + token.len();
                Some(token)
            }
        }
    }
}
