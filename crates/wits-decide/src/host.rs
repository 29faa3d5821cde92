//! What a game says about itself.

use wits_core::Geometry;

/// Names the types through which behaviors read and act on a game.
///
/// The context is only ever shared, so a brain cannot change the game: it gives commands, which the
/// game applies as it would a player's. It may borrow, so nothing has to be copied into it.
///
/// ```
/// use wits_decide::Host;
///
/// struct Sight<'a> {
///     health: &'a [f32],
/// }
/// enum Order {
///     Swing,
/// }
///
/// struct MyGame;
/// impl Host for MyGame {
///     type Context<'a> = Sight<'a>;
///     type Command = Order;
/// }
/// ```
pub trait Host: 'static {
    /// What inputs and actions read.
    type Context<'a>: ?Sized;
    /// What actions ask the game to do.
    type Command: Send + Sync;

    /// The game's own physics, if a `World` is to cast its rays there and not at the level.
    fn geometry<'a>(_context: &'a Self::Context<'_>) -> Option<&'a dyn Geometry> {
        None
    }
}

/// The host of behaviors that need no Rust.
impl Host for () {
    type Context<'a> = ();
    type Command = ();
}
