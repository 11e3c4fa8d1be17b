//! A list of numbers as `numpy.savetxt`, `print`, JSON, pandas or a spreadsheet writes it.

use super::{excerpt, number};

/// Titles and column names may take up this many lines before the first number.
const MOST_HEADINGS: usize = 5;

pub(super) fn actions(text: &str) -> Result<Vec<f64>, String> {
    let (mut numbers, mut headings) = (Vec::new(), 0);
    // What holds for every row: its count of numbers, and a last one of zero after a comma.
    let (mut width, mut is_even, mut ends_in_zero) = (None, true, true);
    for (at, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with("```")) {
        let start = numbers.len();
        match words(line).try_for_each(|word| number(word).map(|it| numbers.push(it)).ok_or(word)) {
            Err("...") => {
                return Err(format!("line {at} has '...' for what print left out; use numpy.save"));
            }
            Err(_) if numbers.is_empty() && headings < MOST_HEADINGS => headings += 1,
            Err(word) => {
                return Err(format!("line {at} has '{}', which is no number", excerpt(word)));
            }
            // What pandas writes above an unnamed column.
            Ok(()) if start == 0 && matches!(line.trim_end(), ",0" | ";0" | "\t0") => {
                numbers.clear();
            }
            Ok(()) if numbers.len() > start => {
                is_even &= *width.get_or_insert(numbers.len() - start) == numbers.len() - start;
                ends_in_zero &= line.contains(',') && numbers.last() == Some(&0.0);
            }
            Ok(()) => {}
        }
    }
    let width = width.ok_or("it is not a policy file, and lists no actions")?;
    if !is_even || numbers.len() == width {
        return Ok(numbers);
    }
    // pandas and R number the rows, from 0 and from 1.
    let mut firsts = (0..).map(f64::from).zip(numbers.iter().step_by(width));
    let is_numbered = firsts.all(|(row, &first)| first == numbers[0] + row);
    // A decimal comma splits `3,0` into two numbers.
    let column = match (width, is_numbered, ends_in_zero) {
        (2, true, _) | (3, true, true) => 1,
        (2, false, true) => 0,
        _ => return Ok(numbers),
    };
    Ok(numbers.into_iter().skip(column).step_by(width).collect())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split('#').next().unwrap_or_default();
    let words =
        line.split(|c: char| c.is_whitespace() || ",;|[]()\"'\u{feff}\u{200b}\u{1a}".contains(c));
    // A printed list of NumPy's numbers reads `[np.int64(3), ...]`.
    words.filter(|word| !word.is_empty() && !word.starts_with("np."))
}
