//! The tool's exit status.

/// How a command ended. The variants go from best to worst, so `max` combines several.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    /// A solution failed.
    Failed,
    /// Bad usage, bad input or a failed build.
    Error,
}

impl Status {
    pub fn exit(self) -> ! {
        std::process::exit(match self {
            Self::Success => 0,
            Self::Failed => 1,
            Self::Error => 2,
        })
    }
}
