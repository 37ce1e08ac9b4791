//! A [`View`](crate::View) as text or as pixels.

pub(crate) mod text;
