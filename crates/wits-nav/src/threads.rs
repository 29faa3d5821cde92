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
        use std::sync::atomic::{AtomicUsize, Ordering};

        // Each thread keeps one scratch space and takes the next item when it is free.
        let next = AtomicUsize::new(0);
        let worker = |_| {
            let mut scratch = scratch();
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&index| index < items.len());
            taken.map(|index| (index, work(&mut scratch, &items[index]))).collect::<Vec<_>>()
        };
        let mut results: Vec<_> = (0..rayon::current_num_threads().min(items.len()))
            .into_par_iter()
            .flat_map_iter(worker)
            .collect();
        results.sort_by_key(|&(index, _)| index);
        return results.into_iter().map(|(_, result)| result).collect();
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
