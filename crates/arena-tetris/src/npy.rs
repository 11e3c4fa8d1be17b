//! NumPy's `.npy` format, as far as plain arrays of numbers need it.

use crate::table::excerpt;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
/// The data starts at a multiple of this many bytes.
const ALIGNMENT: usize = 64;

/// What comes before a table of little-endian signed integers, stored row by row.
pub(crate) fn header(item_bytes: usize, (rows, columns): (usize, usize)) -> Vec<u8> {
    let text = format!(
        "{{'descr': '<i{item_bytes}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}"
    );
    let before = MAGIC.len() + 4;
    let width = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before - 1;
    let text = format!("{text:width$}\n");
    [MAGIC, &[1, 0], &(text.len() as u16).to_le_bytes(), text.as_bytes()].concat()
}

/// The numbers of a file that holds one row or one column, or else why it does not.
pub(crate) fn vector(file: &[u8]) -> Result<Vec<f64>, String> {
    let (descr, shape, data) = parts(file).ok_or("it is no .npy array of plain numbers")?;
    let item = Item::new(descr)
        .ok_or_else(|| format!("its type is '{}'; save it after .astype(int)", excerpt(descr)))?;
    if shape.iter().filter(|&&side| side != 1).count() > 1 {
        return Err(format!("its shape is {shape:?}, but a policy has one action for each state"));
    }
    let needed = shape.iter().product::<usize>().saturating_mul(item.bytes);
    if data.len() != needed {
        return Err(format!("it has {} bytes of data, and its header says {needed}", data.len()));
    }
    Ok(data.chunks_exact(item.bytes).map(|bytes| item.read(bytes)).collect())
}

/// The type, the shape and the data.
fn parts(file: &[u8]) -> Option<(&str, Vec<usize>, &[u8])> {
    let (length, rest) = match *file.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    let header = str::from_utf8(header).ok()?;
    let field = |key| Some(header.split_once(key)?.1.split_once(':')?.1.trim_start());
    let descr = field("descr")?.strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?.0;
    let sides = field("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
    let sides = sides.filter(|side| !side.is_empty()).map(|side| side.parse().ok());
    Some((descr, sides.collect::<Option<_>>()?, data))
}

/// How one number is stored.
struct Item {
    big_endian: bool,
    kind: u8,
    bytes: usize,
}

impl Item {
    fn new(descr: &str) -> Option<Self> {
        let &[order, kind, size] = descr.as_bytes() else { return None };
        let is_known =
            matches!((kind, size), (b'i' | b'u', b'1') | (b'i' | b'u' | b'f', b'2' | b'4' | b'8'));
        is_known.then(|| Self { big_endian: order == b'>', kind, bytes: (size - b'0').into() })
    }

    fn read(&self, bytes: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        let spare = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (b'u', _) => bits as f64,
            (b'i', _) => ((bits << spare) as i64 >> spare) as f64,
            (_, 2) => half_float(bits as u16),
            (_, 4) => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

/// IEEE 754 with a sign, five bits of exponent and ten of fraction.
fn half_float(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3FF) / 1024.0;
    let size = match bits >> 10 & 0x1F {
        0 => fraction * 2_f64.powi(-14),
        31 => f64::NAN,
        exponent => (1.0 + fraction) * 2_f64.powi(i32::from(exponent) - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(descr: &str, data: &[u8]) -> Vec<u8> {
        let text = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': (2,), }}\n");
        [MAGIC, &[1, 0, text.len() as u8, 0], text.as_bytes(), data].concat()
    }

    #[test]
    fn every_type_and_byte_order_reads_alike() {
        let saved: [(&str, &[u8]); 5] = [
            ("|i1", &[0xFF, 13]),
            (">i2", &[0xFF, 0xFF, 0, 13]),
            ("<f2", &[0, 0xBC, 0x80, 0x4A]),
            (">f4", &[0xBF, 0x80, 0, 0, 0x41, 0x50, 0, 0]),
            ("<f8", &[(-1_f64).to_le_bytes(), 13_f64.to_le_bytes()].concat()),
        ];
        for (descr, data) in saved {
            assert_eq!(vector(&file(descr, data)).unwrap(), [-1.0, 13.0], "{descr}");
        }
        assert_eq!(vector(&file("|u1", &[0xFF, 13])).unwrap(), [255.0, 13.0]);
    }

    #[test]
    fn a_mangled_file_is_refused_or_holds_what_it_says() {
        let column = [&header(4, (3, 1))[..], &[7; 12]].concat();
        let samples = [file("<i2", &[1, 0, 2, 0]), file(">f8", &[0; 16]), column];
        mangle::fuzz(&samples, 10_000, |bytes| {
            let Ok(numbers) = vector(bytes) else { return false };
            assert_eq!(numbers.len(), parts(bytes).unwrap().1.iter().product::<usize>());
            true
        });
    }

    #[test]
    fn a_cut_file_is_refused() {
        let whole = file("<i2", &[1, 0, 2, 0]);
        assert!((0..whole.len()).all(|end| vector(&whole[..end]).is_err()));
    }
}
