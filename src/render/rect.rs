//! Rectangles of pixels, and ways to cut them up for a layout.

/// A rectangle of pixels. Unlike a board's, its y counts down from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    /// A negative width or height is taken as 0.
    pub fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self {
            x,
            y,
            w: w.max(0),
            h: h.max(0),
        }
    }

    pub fn right(self) -> i32 {
        self.x + self.w
    }

    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    /// This rectangle made smaller on every side or, by a negative amount, larger.
    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
    }

    /// A rectangle of this size with the same centre.
    pub fn centered(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    /// The intersection of two rectangles, which is empty if they do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        let left = self.x.max(other.x);
        let top = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Takes a strip off the top, and returns it.
    pub fn cut_top(&mut self, h: i32) -> Self {
        let strip = Self::new(self.x, self.y, self.w, h.min(self.h));
        *self = Self::new(self.x, strip.bottom(), self.w, self.h - strip.h);
        strip
    }

    /// Takes a strip off the bottom, and returns it.
    pub fn cut_bottom(&mut self, h: i32) -> Self {
        let h = h.min(self.h).max(0);
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    /// Takes a strip off the left, and returns it.
    pub fn cut_left(&mut self, w: i32) -> Self {
        let strip = Self::new(self.x, self.y, w.min(self.w), self.h);
        *self = Self::new(strip.right(), self.y, self.w - strip.w, self.h);
        strip
    }

    /// Takes a strip off the right, and returns it.
    pub fn cut_right(&mut self, w: i32) -> Self {
        let w = w.min(self.w).max(0);
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }

    /// Divides this rectangle into an even grid, and returns the slot at `index`, counted along
    /// each row from the top left.
    pub fn slot(self, index: usize, columns: usize, rows: usize) -> Self {
        let columns = columns.max(1);
        let w = self.w / columns as i32;
        let h = self.h / rows.max(1) as i32;
        let column = index % columns;
        let row = index / columns;
        Self::new(self.x + w * column as i32, self.y + h * row as i32, w, h)
    }

    /// How much of a pixel lies inside this rectangle once its corners are rounded, from 0 to 1.
    pub(super) fn coverage(self, radius: i32, x: i32, y: i32) -> f32 {
        let radius = radius.min(self.w / 2).min(self.h / 2).max(0) as f32;
        // How far the pixel's centre is, along one axis, past the centres of the corners' arcs.
        let overshoot = |position: i32, start: i32, length: i32| {
            let half = length as f32 / 2.0;
            let from_center = ((position - start) as f32 + 0.5 - half).abs();
            from_center - (half - radius)
        };
        let dx = overshoot(x, self.x, self.w);
        let dy = overshoot(y, self.y, self.h);
        let distance = if dx > 0.0 && dy > 0.0 {
            (dx * dx + dy * dy).sqrt()
        } else {
            dx.max(dy)
        };
        (radius + 0.5 - distance).clamp(0.0, 1.0)
    }
}
