//! The tool's exit status.

/// Of several outcomes, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    /// A solution failed.
    Failed,
    /// Bad usage, bad input or a failed build.
    Trouble,
}

impl Status {
    pub fn exit(self) -> ! {
        std::process::exit(match self {
            Self::Fine => 0,
            Self::Failed => 1,
            Self::Trouble => 2,
        })
    }
}
