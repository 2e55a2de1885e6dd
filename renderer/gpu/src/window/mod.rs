//! Showing pictures in a window.

mod life;
mod overlay;
mod surface;
mod swapchain;

pub use self::overlay::Overlay;
pub use self::surface::Window;
pub use self::swapchain::{Acquired, Swapchain};
