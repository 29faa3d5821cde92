//! Work spread over threads where there are any. Results keep the order of the input.

/// Maps `items` on the current rayon pool, with scratch space made by `scratch`.
pub(crate) fn map<T: Sync, S, R: Send>(
    items: &[T],
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, &T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return items.par_iter().map_init(scratch, work).collect();
    }
    let mut scratch = scratch();
    items.iter().map(|item| work(&mut scratch, item)).collect()
}

/// Maps items that take microseconds each: a few of them are not worth waking a thread for.
pub(crate) fn map_light<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    if items.len() < 24 {
        items.iter().map(work).collect()
    } else {
        map(items, || (), |(), item| work(item))
    }
}
