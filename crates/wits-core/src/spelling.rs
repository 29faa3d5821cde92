/// The candidate that `name` is most likely a misspelling of, if any is close. Ties go to the
/// first.
///
/// ```
/// use wits_core::nearest_name;
///
/// assert_eq!(nearest_name("helth", ["ammo", "health"]), Some("health"));
/// assert_eq!(nearest_name("max_speed", ["goal", "speed"]), Some("speed"));
/// assert_eq!(nearest_name("morale", ["ammo", "health"]), None);
/// ```
pub fn nearest_name<'a, S: AsRef<str> + ?Sized + 'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a S>,
) -> Option<&'a str> {
    // A file can hold any number of both the right names and the wrong ones.
    const MOST_CANDIDATES: usize = 2000;
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .map(AsRef::as_ref)
        .filter_map(|candidate| Some((difference(&name, &candidate.to_lowercase())?, candidate)))
        .min_by_key(|&(difference, _)| difference)
        .map(|(_, candidate)| candidate)
}

/// The edits between two names, if they are few or one name is part of the other.
fn difference(a: &str, b: &str) -> Option<usize> {
    // Edit distance takes quadratic time, and the names come from files.
    const LONGEST_NAME: usize = 256;
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if long.len() > LONGEST_NAME {
        return None;
    }
    let edits = strsim::osa_distance(short, long);
    let is_slip = edits <= (long.chars().count() + 1) / 3;
    let is_part = short.len() >= 3 && long.contains(short);
    (is_slip || is_part).then_some(edits)
}
