//! A list of numbers as `numpy.savetxt`, `print`, JSON, pandas or a spreadsheet writes it.

use arena_cli::printable;

/// Titles and column names may take up this many lines before the first number.
const MOST_HEADINGS: usize = 5;

pub(super) fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let (mut numbers, mut headings) = (Vec::new(), 0);
    // pandas and R number the rows, from 0 and from 1.
    let (mut rows, mut is_numbered) = (0, true);
    let mut columns: Option<[usize; 2]> = None;
    for (index, line) in text.lines().enumerate() {
        if line.starts_with("```") {
            continue;
        }
        let start = numbers.len();
        let mut take = |word| number(word).map(|number| numbers.push(number)).ok_or(word);
        let read = match columns {
            Some(columns) => {
                columns.iter().filter_map(|&at| words(line).nth(at)).try_for_each(&mut take)
            }
            None => words(line).try_for_each(&mut take),
        };
        match read {
            Err("...") => {
                return Err(format!(
                    "line {} has '...' for what print left out; use numpy.save",
                    index + 1
                ));
            }
            Err(_) if numbers.is_empty() && columns.is_none() && headings < MOST_HEADINGS => {
                headings += 1;
                columns = named_columns(line);
            }
            Err(word) => {
                let word = printable(&word.chars().take(20).collect::<String>());
                return Err(format!("line {} has '{word}', which is no number", index + 1));
            }
            // What pandas writes above an unnamed column.
            Ok(()) if start == 0 && matches!(line.trim_end(), ",0" | ";0" | "\t0") => {
                numbers.clear();
            }
            Ok(()) if numbers.len() > start => {
                if columns.is_some() && numbers.len() != start + 2 {
                    return Err(format!("line {} lacks a state or an action", index + 1));
                }
                is_numbered &=
                    numbers.len() == start + 2 && numbers[start] == numbers[0] + f64::from(rows);
                rows += 1;
            }
            Ok(()) => {}
        }
    }
    if columns.is_some() && !is_numbered {
        return Err("its states are not listed one by one, in order".to_owned());
    }
    if numbers.is_empty() {
        return Err("it is not a policy file, and lists no actions".to_owned());
    }
    Ok(if is_numbered && rows > 1 {
        numbers.into_iter().skip(1).step_by(2).collect()
    } else {
        numbers
    })
}

/// Where a heading has the columns `state` and `action`, among any others.
fn named_columns(heading: &str) -> Option<[usize; 2]> {
    let unnamed = usize::from(heading.trim_start_matches('"').starts_with([',', ';', '\t']));
    let find = |name| words(heading).position(|word| word.eq_ignore_ascii_case(name));
    // A title may use both words too.
    let is_title = heading.trim().contains(' ')
        && !heading.contains([',', ';', '\t', '|'])
        && words(heading).count() > 2;
    Some([find("state")? + unnamed, find("action")? + unnamed]).filter(|_| !is_title)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split('#').next().unwrap_or_default();
    let words =
        line.split(|c: char| c.is_whitespace() || ",;|[]()\"'\u{feff}\u{200b}\u{1a}".contains(c));
    // A printed list of NumPy's numbers reads `[np.int64(3), ...]`.
    words.filter(|word| !word.is_empty() && !word.starts_with("np."))
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| word.strip_prefix('\u{2212}')?.parse().ok().map(|size: f64| -size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_list_reads_alike() {
        for text in [
            "3\n-1\n12\n",
            "# policy\n3.0e+00\n-1.0e+00\n\n1.2e+01",
            "[3, -1, 12]",
            "One action for each state\n3\n-1\n12",
            "action,state,note\n3,0,good\n-1,1,\n12,2,fair",
            ",state,action\n0,0,3\n1,1,-1\n2,2,12",
            "[np.int64(3), np.int64(-1), np.int64(12)]",
            ",0\n0,3\n1,-1\n2,12\n",
            "\"\";\"action\"\n\"1\";3\n\"2\";\u{2212}1\n\"3\";12\n",
        ] {
            assert_eq!(numbers(text).unwrap(), [3.0, -1.0, 12.0], "{text}");
        }
    }

    #[test]
    fn a_gap_is_named() {
        assert!(numbers("[1 2 ... 3]").unwrap_err().contains("numpy.save"));
        assert!(numbers("state,action\nNA,3\n1,4").unwrap_err().starts_with("line 2 has 'NA'"));
        assert_eq!(numbers("1\nx\n").unwrap_err(), "line 2 has 'x', which is no number");
    }
}
