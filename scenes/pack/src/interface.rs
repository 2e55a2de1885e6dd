//! The seam through which content meets the user in the viewer.

use glam::DVec3;

use crate::Color;

/// What the user is doing to a handle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Grip {
    /// Nothing.
    Idle,
    /// Dragging it to this point: along the level, or up and down with Shift.
    Dragged(DVec3),
    /// Clicking it.
    Clicked,
    /// Clicking it with the other button.
    RightClicked,
}

/// What the user is doing to a button, with the pointer or its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Press {
    /// Nothing.
    Idle,
    /// It went down in this frame.
    Began,
    /// It is still down.
    Held,
}

/// Input and gizmos for one frame of the viewer. Keys have names such as `B`, `Space` and `ArrowLeft`.
pub trait Interface {
    /// The scene's time in seconds.
    fn time(&self) -> f64;

    /// Whether a key is down.
    fn is_held(&self, key: &str) -> bool;

    /// The origin and unit direction of the ray under the pointer, if that is over the picture.
    fn pointer_ray(&self) -> Option<(DVec3, DVec3)>;

    /// Whether the user has asked for gizmos. Lines, points and handles show only then.
    fn shows_gizmos(&self) -> bool;

    /// Whether the user has selected a table, such as `river.0`. Its lines, points and handles show then too.
    fn is_selected(&self, _table: &str) -> bool {
        false
    }

    /// The point of a land that is under the pointer while a button is down, as it was before rivers cut it.
    fn pointed_ground(&self) -> Option<DVec3> {
        None
    }

    /// Draws a line over the picture.
    fn line(&mut self, from: DVec3, to: DVec3, color: Color);

    /// Draws a dot over the picture.
    fn point(&mut self, position: DVec3, color: Color);

    /// Draws a dot that can be dragged and clicked. `name` tells it from the others.
    fn handle(&mut self, name: &str, position: DVec3, color: Color) -> Grip;

    /// Adds a button to a row over the picture. `key` presses it too, and tells it from the others.
    fn button(&mut self, label: &str, key: &str) -> Press;

    /// Shows a line of help in the picture's corner.
    fn hint(&mut self, text: &str);

    /// Sets a scene key by its dotted path, as the inspector would. The scene then loads again.
    fn edit(&mut self, key: &str, value: serde_json::Value);
}
