//! Several lists on one screen, one of which has the keyboard focus.

use std::ops::Range;

use super::list::LongRows;
use super::{ListEvent, ListWidget, unit};
use crate::app::signal::{Nav, Signal};
use crate::render::{Painter, Rect};

#[derive(Debug)]
pub(crate) struct ListGroup<const N: usize> {
    /// The index of the list that has the focus.
    pub focus: usize,
    lists: [ListWidget; N],
}

impl<const N: usize> Default for ListGroup<N> {
    fn default() -> Self {
        Self {
            focus: 0,
            lists: std::array::from_fn(|_| ListWidget::default()),
        }
    }
}

impl<const N: usize> ListGroup<N> {
    pub fn selected_row(&self, list: usize) -> usize {
        self.lists[list].selected
    }

    pub fn visible_rows(&self, list: usize) -> Range<usize> {
        self.lists[list].visible_rows()
    }

    pub fn select_row(&mut self, list: usize, row: usize) {
        self.lists[list].selected = row;
    }

    /// Passes a signal to every list. The first that responds gets the focus, which therefore
    /// follows a click or the wheel. Tab moves the focus to the next list.
    pub fn signal(&mut self, signal: Signal, row_counts: [usize; N]) -> Option<ListEvent> {
        if signal.nav() == Some(Nav::Next) {
            self.focus = (self.focus + 1) % N;
            return Some(ListEvent::Moved);
        }
        let mut response = None;
        for (index, list) in self.lists.iter_mut().enumerate() {
            let pick = if index == self.focus {
                list.signal(signal, row_counts[index])
            } else {
                list.handle_mouse(signal, row_counts[index])
            };
            if response.is_none() {
                response = pick.map(|pick| (index, pick));
            }
        }
        let (index, pick) = response?;
        self.focus = index;
        Some(pick)
    }

    /// Draws one of the lists.
    pub fn draw(&mut self, list: usize, painter: &mut Painter, rect: Rect, rows: LongRows) {
        let has_focus = self.focus == list;
        self.lists[list].draw_long(painter, rect, unit(painter), rows, has_focus);
    }
}
