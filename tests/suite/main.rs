//! The tests that need no display. They are one program, so that they link once.

mod support;

mod diagnostics;
mod fumens;
mod architecture;
mod docs;
mod keys;
mod loading;
mod properties;
mod randomizers;
mod replays;
mod scenarios;
mod workbench;
