//! The seed of a classic run.

use std::fmt;
use std::str::FromStr;

use synchro_rules::Generator;

const MAX_DIGITS: usize = 1000;

/// An integer of any sign and size. The contest prints it whole, and plays it modulo 2³².
#[derive(Clone)]
pub(super) struct Seed {
    negative: bool,
    /// Decimal digits, the least significant first. Zero has none.
    digits: Vec<u32>,
}

impl Seed {
    pub(super) fn generator(&self) -> Generator {
        let digits = self.digits.iter().rev();
        let size = digits.fold(0_u32, |size, &digit| size.wrapping_mul(10).wrapping_add(digit));
        Generator::new(if self.negative { size.wrapping_neg() } else { size })
    }

    /// Multiplies by `radix`, and adds `digit`.
    fn append(&mut self, digit: u32, radix: u32) {
        let mut carry = digit;
        for place in &mut self.digits {
            carry += *place * radix;
            (*place, carry) = (carry % 10, carry / 10);
        }
        while carry > 0 {
            self.digits.push(carry % 10);
            carry /= 10;
        }
    }
}

impl From<Generator> for Seed {
    fn from(generator: Generator) -> Self {
        let mut seed = Self { negative: false, digits: Vec::new() };
        seed.append(generator.state(), 10);
        seed
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = text.strip_prefix(['-', '+']).unwrap_or(text).replace('_', "").to_lowercase();
        let (digits, radix) = size.strip_prefix("0x").map_or((&*size, 10), |digits| (digits, 16));
        let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(radix)).collect();
        let digits = digits
            .filter(|digits| !digits.is_empty())
            .ok_or("a seed is a whole number, such as 42, -1 or 0xC0FFEE")?;
        if digits.len() > MAX_DIGITS {
            return Err(format!("a seed has at most {MAX_DIGITS} digits"));
        }
        let mut seed = Self { negative: text.starts_with('-'), digits: Vec::new() };
        digits.into_iter().for_each(|digit| seed.append(digit, radix));
        Ok(seed)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.digits.is_empty() {
            return formatter.write_str("0");
        }
        formatter.write_str(if self.negative { "-" } else { "" })?;
        self.digits.iter().rev().try_for_each(|digit| write!(formatter, "{digit}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mangled_seed_is_refused_or_means_its_number() {
        mangle::fuzz(&["42", "-0xC0FFEE", "+18_446_744_073_709_551_617"], 3000, |bytes| {
            let text = String::from_utf8_lossy(bytes);
            let Ok(seed) = text.parse::<Seed>() else { return false };
            if let Ok(number) = text.parse::<i128>().or_else(|_| seed.to_string().parse()) {
                assert_eq!(seed.to_string(), number.to_string());
                assert_eq!(seed.generator(), Generator::new(number as u32));
            }
            true
        });
    }
}
