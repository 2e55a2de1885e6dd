//! The window and its event loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use meniscus_gpu::ValidationLog;
use meniscus_player::{Error, Result};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use crate::Options;
use crate::backlog::Backlog;
use crate::screen::Screen;
use crate::session::Session;

/// How often a window with nothing to draw into looks again.
const IDLE_POLL: Duration = Duration::from_millis(50);
/// In frames a second.
const DEFAULT_RATE: u32 = 60;
/// The panels take in at most so many between two frames of the scene.
const MOST_GESTURES: u32 = 32;

struct App<'a> {
    session: Session,
    options: &'a Options,
    open: Option<Open>,
    log: ValidationLog,
    outcome: Result<()>,
}

struct Open {
    screen: Screen,
    input: egui_winit::State,
    backlog: Backlog,
    window: Arc<Window>,
}

pub fn run(session: Session, options: &Options) -> Result<()> {
    let no_display = |_| Error::System("there is no display to open a window on. `meniscus render` needs none".into());
    let mut events = EventLoop::builder();
    // The default menu takes Cmd+Q, and ends the program without asking.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut events, false);
    let events = events.build().map_err(no_display)?;
    let mut app = App { session, options, open: None, log: ValidationLog::default(), outcome: Ok(()) };
    events.run_app(&mut app).map_err(|error| Error::System(format!("the window system failed: {error}")))?;
    app.outcome?;
    Ok(app.log.check()?)
}

impl App<'_> {
    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size: Size =
            self.options.size.map_or(LogicalSize::new(1280, 720).into(), |it| PhysicalSize::new(it.x, it.y).into());
        let window = events.create_window(Window::default_attributes().with_title("Meniscus").with_inner_size(size));
        let window = Arc::new(window.map_err(|error| Error::System(format!("a window cannot be opened: {error}")))?);
        let screen = Screen::new(window.clone(), &self.options.device.options())?;
        self.log = screen.executor.device().validation().clone();
        let can_pace = self.options.frames.is_none() && !screen.executor.capabilities().software;
        self.session.pacing.rate = self.options.fps.unwrap_or(if can_pace { DEFAULT_RATE } else { 0 });
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        let input = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, None);
        self.open = Some(Open { screen, input, backlog: Backlog::default(), window });
        Ok(())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let (Some(Open { screen, input, backlog, window }), session) = (&mut self.open, &mut self.session) else {
            return Ok(());
        };
        let Some(target) = screen.acquire(UVec2::from(<[u32; 2]>::from(window.inner_size())), session.vsync)? else {
            events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_POLL));
            return Ok(());
        };
        events.set_control_flow(ControlFlow::Poll);

        let (context, title) = (input.egui_ctx().clone(), session.title());
        let size = target.image.desc().size();
        let mut output = egui::FullOutput::default();
        for _ in 0..MOST_GESTURES {
            let mut due = input.take_egui_input(window);
            due.events = backlog.exchange(due.events, context.egui_wants_keyboard_input());
            output.append(context.run_ui(due, |ui| session.interact(ui, size, &mut screen.executor)));
            if backlog.is_empty() || session.is_over() {
                break;
            }
        }
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        screen.show(target, &context, output, session)?;

        if session.frames_shown() == 1 || session.title() != title {
            window.set_title(&session.title());
        }
        if std::mem::take(&mut session.toggles_full_screen) {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
        if session.is_over() {
            events.exit();
        }
        Ok(())
    }

    fn unless_failed(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = if self.open.is_none() { self.open_window(events) } else { Ok(()) };
        self.unless_failed(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(open) = &mut self.open {
            let _ = open.input.on_window_event(&open.window, &event);
        }
        match event {
            WindowEvent::CloseRequested => self.session.quit(),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::DroppedFile(file) => self.session.open(&file),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.redraw(events);
                self.unless_failed(events, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let is_due = !matches!(events.control_flow(), ControlFlow::WaitUntil(due) if due > Instant::now());
        if self.session.is_over() {
            events.exit();
        } else if let Some(open) = self.open.as_ref().filter(|_| is_due) {
            // The request itself wakes the loop. A hidden window may never be asked to draw, and must not spin.
            events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_POLL));
            open.window.request_redraw();
        }
    }

    /// Vulkan must let go of the window while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session.rescue();
        self.open = None;
    }
}
