//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Writes a file that appears only once `write` has succeeded. Until then, and if it fails or the
/// process dies, any earlier file stays as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer)?;
        buffer.flush()
    };
    // A pipe or a device must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return buffered(&mut fs::File::create(path)?);
    }
    // Nor must a symbolic link.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    buffered(&mut file)?;
    file.commit()
}
