//! Signs of life during long work. They show only where standard error is a terminal, and are wiped
//! when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn spinner(task: &str) -> ProgressBar {
    start(ProgressBar::new_spinner(), task, "{spinner} {msg} {elapsed}")
}

pub(crate) fn bar(task: &str, steps: u64) -> ProgressBar {
    start(ProgressBar::new(steps), task, "{msg} {bar:32} {pos}/{len} {elapsed}")
}

/// For steps that take about as long as each other.
pub(crate) fn estimate(task: &str, steps: u64) -> ProgressBar {
    start(ProgressBar::new(steps), task, "{msg} {bar:32} {pos}/{len} {elapsed}, about {eta} left")
}

/// For work whose end is not known.
pub(crate) fn counter(task: &str) -> ProgressBar {
    start(ProgressBar::new_spinner(), task, "{spinner} {msg} {pos} {elapsed}")
}

fn start(bar: ProgressBar, task: &str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are sound");
    let bar =
        bar.with_style(style).with_message(task.to_owned()).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
