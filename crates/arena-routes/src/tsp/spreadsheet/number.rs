//! Numbers as different countries write them.

use crate::quoted;

/// Which mark stands before the decimals. The other one may group thousands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Point,
    Comma,
}

impl Notation {
    pub(super) fn parse(self, cell: &str) -> Option<f64> {
        if self == Self::Point
            && let Ok(number) = cell.parse()
        {
            return Some(number);
        }
        let (decimal, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let cell = cell.strip_prefix('\'').unwrap_or(cell);
        let (sign, digits) =
            cell.strip_prefix(['-', '\u{2212}']).map_or((1.0, cell), |rest| (-1.0, rest));
        let (whole, decimals) = digits.split_once(decimal).unwrap_or((digits, ""));
        let mut groups = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}']);
        let mut plain = groups.next()?.to_owned();
        let may_group = (1..=3).contains(&plain.len()) && !plain.starts_with('0');
        for group in groups {
            if !may_group || group.len() != 3 {
                return None;
            }
            plain.push_str(group);
        }
        if !decimals.is_empty() {
            plain.extend([".", decimals]);
        } else if whole != digits {
            return None;
        }
        plain.parse().ok().filter(|_| !digits.starts_with('-')).map(|number: f64| sign * number)
    }

    /// A number that the solvers can use.
    pub(super) fn finite(self, cell: &str, line: usize) -> Result<f64, String> {
        match self.parse(cell) {
            Some(number) if number.abs() <= tsp_heuristics::MAX_DISTANCE => Ok(number),
            Some(_) => {
                Err(format!("line {line}: {} is not a number from -1e100 to 1e100", quoted(cell)))
            }
            None if is_number(cell) => Err(format!(
                "line {line}: {} has another decimal mark than the numbers before it",
                quoted(cell)
            )),
            None if cell.is_empty() => Err(format!("line {line}: a number is missing")),
            None => Err(format!("line {line}: {} is not a number", quoted(cell))),
        }
    }
}

/// The cell's value in whichever notation it suits.
pub(super) fn any_number(cell: &str) -> Option<f64> {
    Notation::Point.parse(cell).or_else(|| Notation::Comma.parse(cell))
}

pub(super) fn is_number(cell: &str) -> bool {
    any_number(cell).is_some()
}

/// An angle such as `33.9° S`, as its sign and its number.
pub(super) fn without_compass(cell: &str) -> (f64, &str) {
    let bare = cell.strip_suffix(['N', 'S', 'E', 'W']).unwrap_or(cell).trim_end_matches([' ', '°']);
    if bare.ends_with(|last: char| last.is_ascii_digit()) {
        (if cell.ends_with(['S', 'W']) { -1.0 } else { 1.0 }, bare)
    } else {
        (1.0, cell)
    }
}
