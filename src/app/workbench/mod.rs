//! The author's tools in the window: why, reload on save, and play to test.

mod course;
#[cfg(test)]
mod tests;
mod watch;
