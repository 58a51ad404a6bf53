//! Writes NumPy's `.npz` archives, which `numpy.load` reads without pickles.

use std::io::{self, BufWriter, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// An archive that is being written.
pub struct Npz<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> Npz<W> {
    /// Starts an empty archive.
    pub fn new(target: W) -> Self {
        Self(ZipWriter::new(target))
    }

    /// Adds an array of 32-bit floats.
    pub fn floats(self, name: &str, shape: &[usize], values: &[f32]) -> io::Result<Self> {
        self.array(name, "<f4", shape, values.iter().map(|value| value.to_bits()))
    }

    /// Adds a list of 32-bit integers.
    pub fn integers(self, name: &str, values: &[i32]) -> io::Result<Self> {
        self.array(name, "<i4", &[values.len()], values.iter().map(|value| value.cast_unsigned()))
    }

    /// Adds a list of Unicode strings, which NumPy pads to the length of the longest.
    pub fn texts(self, name: &str, texts: &[String]) -> io::Result<Self> {
        let length = texts.iter().map(|text| text.chars().count()).fold(1, usize::max);
        let words = texts
            .iter()
            .flat_map(|text| text.chars().map(u32::from).chain(std::iter::repeat(0)).take(length));
        self.array(name, &format!("<U{length}"), &[texts.len()], words)
    }

    /// Ends the archive.
    pub fn finish(self) -> io::Result<W> {
        Ok(self.0.finish()?)
    }

    fn array(
        mut self,
        name: &str,
        element: &str,
        shape: &[usize],
        words: impl Iterator<Item = u32>,
    ) -> io::Result<Self> {
        const START: &[u8] = b"\x93NUMPY\x01\x00";
        let shape: String = shape.iter().map(|length| format!("{length},")).collect();
        let header =
            format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape}), }}");
        // The format aligns the data to 64 bytes.
        let before = START.len() + 2;
        let length = (before + header.len() + 1).next_multiple_of(64) - before;

        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        self.0.start_file(format!("{name}.npy"), options.large_file(true))?;
        let mut member = BufWriter::new(&mut self.0);
        member.write_all(START)?;
        member.write_all(&(length as u16).to_le_bytes())?;
        writeln!(member, "{header:0$}", length - 1)?;
        words.into_iter().try_for_each(|word| member.write_all(&word.to_le_bytes()))?;
        member.flush()?;
        drop(member);
        Ok(self)
    }
}
