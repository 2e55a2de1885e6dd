//! Turns a drawing of a cup into a sprite, a mask and a profile.
