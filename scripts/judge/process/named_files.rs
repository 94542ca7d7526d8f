//! Gives a program its input, and takes its output, through files in its working folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The names of the files that take the place of stdin and stdout. Neither has a folder in it.
#[derive(Clone, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// The named files of one run. They are removed when this value is dropped.
pub struct PlacedFiles {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
}

impl NamedFiles {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Moves all of `input` into its file in `folder`, if it has one. That may be the user's own
    /// folder, so this fails if either name is taken.
    pub(super) fn place(&self, folder: &Path, input: &mut impl Read) -> io::Result<PlacedFiles> {
        for name in self.input.iter().chain(&self.output) {
            if folder.join(name).symlink_metadata().is_ok() {
                return Err(io::Error::other(format!("{name} is in the way, and would be lost")));
            }
        }

        let placed = PlacedFiles {
            input: self.input.as_ref().map(|name| folder.join(name)),
            output: self.output.as_ref().map(|name| folder.join(name)),
        };
        if let Some(path) = &placed.input {
            io::copy(input, &mut File::create(path)?)?;
        }
        Ok(placed)
    }
}

impl PlacedFiles {
    pub fn output_bytes(&self) -> u64 {
        self.output.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len())
    }

    /// Opens the output file, if the program has made one.
    pub fn open_output(&self) -> Option<File> {
        File::open(self.output.as_ref().filter(|path| path.is_file())?).ok()
    }
}

impl Drop for PlacedFiles {
    fn drop(&mut self) {
        for path in self.input.iter().chain(&self.output) {
            let _ = fs::remove_file(path);
        }
    }
}
