//! Attack turns, with attackers who walk straight to their posts.

mod line;
mod slots;
mod yard;
