//! When a window's swapchain is made anew, and from which. It calls no Vulkan itself, so that a mock can test it.

use ash::vk;
use glam::UVec2;

use crate::error::{Error, Result};

/// What a window system does for a swapchain.
pub(super) trait WindowSystem {
    type Chain;
    type Image;

    /// Replaces a lost surface.
    fn renew_surface(&mut self) -> Result<()>;
    fn limits(&mut self) -> Result<vk::SurfaceCapabilitiesKHR>;
    /// Makes a chain. `retiring` is retired, even if this fails.
    fn create(&mut self, extent: UVec2, vsync: bool, retiring: Option<&Self::Chain>) -> Result<Self::Chain>;
    /// An image, and whether the chain no longer fits the window.
    fn acquire(&mut self, chain: &mut Self::Chain) -> Result<(Self::Image, bool)>;
}

pub(super) struct Life<S: WindowSystem> {
    pub system: S,
    /// The chain that is not retired. A window may have only one, so it stays until the next retires it.
    current: Option<S::Chain>,
    /// The window's size and the vsync choice that it was made for.
    request: (UVec2, bool),
    is_stale: bool,
    pub is_surface_lost: bool,
}

impl<S: WindowSystem> Life<S> {
    pub fn new(system: S) -> Self {
        Self { system, current: None, request: Default::default(), is_stale: true, is_surface_lost: false }
    }

    /// Wayland may never say that a chain is out of date, so the size is compared as well.
    pub fn needs_new_chain(&self, size: UVec2, vsync: bool) -> bool {
        self.is_stale || self.request != (size, vsync)
    }

    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Result<Option<S::Image>> {
        self.is_stale = self.needs_new_chain(size, vsync);
        if self.is_stale {
            self.rebuild(size, vsync).or_else(|error| self.recover(error))?;
        }
        let Some(current) = self.current.as_mut().filter(|_| !self.is_stale) else { return Ok(None) };
        match self.system.acquire(current) {
            Ok((image, is_suboptimal)) => self.presented(Ok(is_suboptimal)).map(|()| Some(image)),
            Err(error) => self.recover(error).map(|()| None),
        }
    }

    /// Takes the result of a presentation, which says whether the chain no longer fits.
    pub fn presented(&mut self, result: Result<bool>) -> Result<()> {
        result.map(|is_suboptimal| self.is_stale |= is_suboptimal).or_else(|error| self.recover(error))
    }

    /// Notes the failures that a new chain mends, and returns the rest.
    fn recover(&mut self, error: Error) -> Result<()> {
        let Error::Vulkan { result, .. } = error else { return Err(error) };
        match result {
            vk::Result::TIMEOUT | vk::Result::NOT_READY => {}
            vk::Result::ERROR_OUT_OF_DATE_KHR => self.is_stale = true,
            vk::Result::ERROR_SURFACE_LOST_KHR => (self.is_stale, self.is_surface_lost) = (true, true),
            _ => return Err(error),
        }
        Ok(())
    }

    fn rebuild(&mut self, size: UVec2, vsync: bool) -> Result<()> {
        if self.is_surface_lost {
            self.current = None;
            self.system.renew_surface()?;
            self.is_surface_lost = false;
        }
        let Some(extent) = extent(&self.system.limits()?, size) else { return Ok(()) };
        let retiring = self.current.take();
        self.current = Some(self.system.create(extent, vsync, retiring.as_ref())?);
        (self.request, self.is_stale) = ((size, vsync), false);
        Ok(())
    }
}

/// The size of a window's images; `None` if it has no area.
fn extent(limits: &vk::SurfaceCapabilitiesKHR, window: UVec2) -> Option<UVec2> {
    let size = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
    // On Wayland the swapchain sets the window's size, and not the other way round.
    let extent = match limits.current_extent.width {
        u32::MAX => window.max(size(limits.min_image_extent)).min(size(limits.max_image_extent)),
        _ => size(limits.current_extent),
    };
    (extent.min(window).min_element() > 0).then_some(extent)
}

#[cfg(test)]
mod tests {
    use std::rc::{Rc, Weak};

    use super::*;

    const LARGEST: u32 = 4096;

    /// Panics at what the specification forbids.
    #[derive(Default)]
    struct Mock {
        is_wayland: bool,
        size: UVec2,
        is_lost: bool,
        /// The window changes again while the next chain is being made.
        is_racing: bool,
        /// A chain is its extent, and lives while anything holds it.
        unretired: Weak<UVec2>,
    }

    fn fail_if(has_failed: bool, result: vk::Result) -> Result<()> {
        if has_failed { Err(Error::Vulkan { action: "mock", result }) } else { Ok(()) }
    }

    impl WindowSystem for Mock {
        type Chain = Rc<UVec2>;
        type Image = Rc<UVec2>;

        fn renew_surface(&mut self) -> Result<()> {
            assert!(self.unretired.upgrade().is_none(), "the lost surface still has a chain");
            self.is_lost = false;
            Ok(())
        }

        fn limits(&mut self) -> Result<vk::SurfaceCapabilitiesKHR> {
            fail_if(self.is_lost, vk::Result::ERROR_SURFACE_LOST_KHR)?;
            let open = [u32::MAX, 1, LARGEST].map(UVec2::splat);
            let [current_extent, min_image_extent, max_image_extent] =
                if self.is_wayland { open } else { [self.size; 3] }
                    .map(|it| vk::Extent2D { width: it.x, height: it.y });
            Ok(vk::SurfaceCapabilitiesKHR { current_extent, min_image_extent, max_image_extent, ..Default::default() })
        }

        fn create(&mut self, extent: UVec2, _: bool, retiring: Option<&Rc<UVec2>>) -> Result<Rc<UVec2>> {
            assert!(extent.min_element() > 0 && extent.max_element() <= LARGEST);
            let unretired = std::mem::take(&mut self.unretired).upgrade();
            assert_eq!(unretired.as_ref().map(Rc::as_ptr), retiring.map(Rc::as_ptr), "the window is in use");
            fail_if(std::mem::take(&mut self.is_racing), vk::Result::ERROR_OUT_OF_DATE_KHR)?;
            let chain = Rc::new(extent);
            self.unretired = Rc::downgrade(&chain);
            Ok(chain)
        }

        fn acquire(&mut self, chain: &mut Rc<UVec2>) -> Result<(Rc<UVec2>, bool)> {
            assert_eq!(self.unretired.as_ptr(), Rc::as_ptr(chain), "the chain is retired");
            fail_if(self.is_lost, vk::Result::ERROR_SURFACE_LOST_KHR)?;
            fail_if(!self.is_wayland && **chain != self.size, vk::Result::ERROR_OUT_OF_DATE_KHR)?;
            Ok((chain.clone(), false))
        }
    }

    #[test]
    fn the_extent_follows_the_surface_unless_it_leaves_the_choice_to_the_window() {
        let square = |side| vk::Extent2D { width: side, height: side };
        let limits = |current| vk::SurfaceCapabilitiesKHR {
            current_extent: square(current),
            min_image_extent: square(1),
            max_image_extent: square(4096),
            ..Default::default()
        };
        assert_eq!(extent(&limits(300), UVec2::splat(500)), Some(UVec2::splat(300)));
        assert_eq!(extent(&limits(u32::MAX), UVec2::new(500, 9000)), Some(UVec2::new(500, 4096)));
        assert_eq!([extent(&limits(0), UVec2::ONE), extent(&limits(u32::MAX), UVec2::ZERO)], [None, None]);
    }

    #[test]
    fn a_window_may_be_resized_minimised_and_lost_in_any_order() {
        const EVENTS: u32 = 6;
        for (is_wayland, story) in (0..EVENTS.pow(5)).flat_map(|story| [(false, story), (true, story)]) {
            let mut life = Life::new(Mock { is_wayland, size: UVec2::splat(300), ..Mock::default() });
            let (mut vsync, mut in_flight) = (true, Vec::new());
            for event in (0..5).map(|place| story / EVENTS.pow(place) % EVENTS) {
                match event {
                    0 => life.system.size = UVec2::ZERO,
                    1 => life.system.size = UVec2::splat(300),
                    2 => life.system.size = UVec2::new(500, if is_wayland { 9000 } else { 400 }),
                    3 => life.system.is_lost = true,
                    4 => life.system.is_racing = true,
                    _ => vsync = !vsync,
                }
                let size = life.system.size;
                let mut frame = || {
                    if life.is_surface_lost {
                        in_flight.clear();
                    }
                    life.acquire(size, vsync).unwrap().inspect(|image| in_flight.push(image.clone()))
                };
                let last = [frame(), frame(), frame(), frame()].map(|image| image.map(|extent| *extent))[3];
                assert_eq!(last, (size != UVec2::ZERO).then_some(size.min(UVec2::splat(LARGEST))), "story {story}");
            }
        }
    }
}
