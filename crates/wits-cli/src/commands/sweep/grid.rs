//! Turns the lists of `--set` into every combination of their values.

use wits::Error;

use crate::failure::Failure;
use crate::runs::{SubjectFlags, Variant};

const MOST_VARIANTS: usize = 4096;
const COMMAS: &str = "in a sweep, commas separate the values to compare; put a value that holds \
                      commas in brackets or quotes, as in KEY=[1,0,2]";

struct Axis<'a> {
    key: &'a str,
    typed: &'a str,
    values: Vec<&'a str>,
}

/// Loads all variants, so that a bad value is found before any time is spent. The last list varies
/// fastest. There is at least one.
pub(super) fn load(flags: &SubjectFlags) -> Result<Vec<Variant>, Failure> {
    let mut axes = axes(&flags.set)?;
    combine(flags, &axes).or_else(|failure| {
        // `run` takes 1,0,2 for a point, so where 1 alone makes no sense, a sweep does too.
        let loads = |key: &str, value: &str| flags.load_with(&[(key.into(), value.into())]).is_ok();
        let is_one = |axis: &&mut Axis<'_>| {
            axis.values.len() > 1
                && axis.values.iter().all(|value| value.parse::<f64>().is_ok())
                && !loads(axis.key, axis.values[0])
                && loads(axis.key, axis.typed)
        };
        let joined = axes.iter_mut().filter(is_one).map(|axis| axis.values = vec![axis.typed]);
        match (joined.count(), failure) {
            (1.., _) => combine(flags, &axes),
            (_, Failure::Input(error, None)) if wants_a_list(&error, &axes) => {
                Err(Failure::Input(error, Some(COMMAS.to_owned())))
            }
            (_, failure) => Err(failure),
        }
    })
}

fn wants_a_list(error: &Error, axes: &[Axis<'_>]) -> bool {
    error.message().contains("expected a list") && axes.iter().any(|axis| axis.values.len() > 1)
}

fn axes(set: &[(String, String)]) -> Result<Vec<Axis<'_>>, Error> {
    let mut axes: Vec<Axis<'_>> = Vec::new();
    for (key, typed) in set {
        let values = split(typed);
        if axes.iter().any(|axis| axis.key == key) {
            let help = format!("to compare values, list them: --set {key}=A,B");
            return Err(Error::invalid(format!("--set gives {key} twice")).with_help(help));
        }
        if values.len() > 1 && values.contains(&"") {
            return Err(Error::invalid(format!(
                "the list in --set {key}={typed} has an empty value"
            )));
        }
        axes.push(Axis { key, typed, values });
    }
    Ok(axes)
}

fn combine(flags: &SubjectFlags, axes: &[Axis<'_>]) -> Result<Vec<Variant>, Failure> {
    let count = axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
    if count > MOST_VARIANTS {
        let message = format!("the lists of --set make more than {MOST_VARIANTS} combinations");
        return Err(Error::invalid(message).into());
    }
    let variant = |index: usize| {
        let (mut overrides, mut name, mut stride) = (Vec::new(), Vec::new(), count);
        for Axis { key, values, .. } in axes {
            stride /= values.len();
            let value = values[index / stride % values.len()];
            overrides.push(((*key).to_owned(), value.to_owned()));
            name.extend((values.len() > 1).then(|| format!("{key}={value}")));
        }
        Ok(Variant::new(flags.load_with(&overrides)?, overrides, name.join(" "))?)
    };
    (0..count).map(variant).collect()
}

/// Splits at the commas that are in no brackets, braces or quotes.
fn split(list: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    let is_separator = |letter: char| {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => return letter == ',' && depth == 0,
        }
        false
    };
    list.split(is_separator).map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn commas_in_brackets_and_quotes_separate_nothing() {
        assert_eq!(split("true, false"), ["true", "false"]);
        assert_eq!(split("[1,0,2],[[3,4],[5,6]]"), ["[1,0,2]", "[[3,4],[5,6]]"]);
        assert_eq!(split(r#"{"a":1,"b":"]"},2"#), [r#"{"a":1,"b":"]"}"#, "2"]);
        assert_eq!(split(r#""a,\",b",c"#), [r#""a,\",b""#, "c"]);
    }
}
