//! Tells apart the reasons for which a build gives no program.

/// A failed build, with the message for the user.
pub enum BuildError {
    /// The language's compiler is missing, or cannot make this kind of build.
    NoCompiler(String),
    /// The compiler found a fault in the source.
    Rejected(String),
    /// The machine is at fault, as when its disk is full.
    Other(String),
}

impl BuildError {
    /// Returns the same kind of error, with its message passed through `reword`.
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::NoCompiler(message) => Self::NoCompiler(reword(&message)),
            Self::Rejected(message) => Self::Rejected(reword(&message)),
            Self::Other(message) => Self::Other(reword(&message)),
        }
    }
}

impl From<String> for BuildError {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl From<BuildError> for String {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::NoCompiler(message)
            | BuildError::Rejected(message)
            | BuildError::Other(message) => message,
        }
    }
}
