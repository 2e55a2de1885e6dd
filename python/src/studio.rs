//! The thread that owns the device and every scene. Python's threads hand it jobs, and wait without the GIL.

use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use meniscus_gpu::{Device, DeviceOptions};
use meniscus_graph::Executor;
use meniscus_player::{Error, Library, Result, Scene};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// How often a waiting thread lets Python see its signals.
const POLL: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut Studio) + Send>;

/// The way to the thread, and the process that has it.
static JOBS: OnceLock<(Sender<Job>, u32)> = OnceLock::new();
/// What the thread has warned of, and Python has not yet been told.
static NOTICES: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[derive(Default)]
pub struct Studio {
    pub library: Library,
    pub scenes: HashMap<u64, Scene>,
    executor: Option<Executor>,
    options: DeviceOptions,
    /// That of the job in hand.
    pub stop: Arc<AtomicBool>,
}

impl Studio {
    pub fn scene(&mut self, id: u64) -> &mut Scene {
        self.scenes.get_mut(&id).expect("a scene is kept while Python has it")
    }

    /// Lends a scene and the device to `work`.
    pub fn on_device<T>(&mut self, id: u64, work: impl FnOnce(&mut Scene, &mut Executor) -> Result<T>) -> Result<T> {
        self.open()?;
        let (scene, executor) = self.scenes.get_mut(&id).zip(self.executor.as_mut()).expect("both are kept");
        executor.stop = Some(self.stop.clone());
        let result = work(scene, executor)?;
        executor.device().validation().check()?;
        Ok(result)
    }

    fn open(&mut self) -> Result<&Executor> {
        let executor = self.executor.take().map_or_else(|| Executor::new(Device::open(&self.options)?), Ok)?;
        Ok(self.executor.insert(executor))
    }
}

/// Does a job and waits for it. Ctrl-C ends it at its next submission, and a second Ctrl-C does not wait for that.
pub fn call<T: Send + 'static>(py: Python, job: impl FnOnce(&mut Studio) -> Result<T> + Send + 'static) -> PyResult<T> {
    let ((answer, answered), stop) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
    let (answered, own_stop) = (Mutex::new(answered), stop.clone());
    post(move |studio| {
        studio.stop = own_stop;
        // Nobody may be waiting any more.
        let _ = answer.send(job(studio));
    })?;
    let mut interruption = None;
    let result = loop {
        match py.detach(|| answered.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL)) {
            Ok(result) => break result.map_err(exception),
            Err(RecvTimeoutError::Disconnected) => {
                break Err(PyRuntimeError::new_err("Meniscus panicked, as stderr says"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(signal) = py.check_signals() {
            stop.store(true, Ordering::Relaxed);
            interruption.replace(signal).map_or(Ok(()), Err)?;
        }
    };
    let notices = std::mem::take(&mut *NOTICES.lock().unwrap_or_else(PoisonError::into_inner));
    for notice in notices {
        py.import("logging")?.call_method1("getLogger", ("meniscus",))?.call_method1("warning", (notice,))?;
    }
    interruption.map_or(result, Err)
}

/// Queues a job, and does not wait.
pub fn post(job: impl FnOnce(&mut Studio) + Send + 'static) -> PyResult<()> {
    let (jobs, process) = JOBS.get_or_init(|| (start(), std::process::id()));
    if *process != std::process::id() {
        let remedy = "Use `multiprocessing.get_context(\"spawn\")`";
        return Err(PyRuntimeError::new_err(format!("a forked process cannot share its parent's GPU. {remedy}")));
    }
    jobs.send(Box::new(job)).map_err(|_| PyRuntimeError::new_err("Meniscus's thread has ended"))
}

fn start() -> Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let notices = tracing_subscriber::fmt::layer().with_writer(|| Notice).without_time();
        let wanted = Targets::new().with_target("meniscus", tracing::Level::WARN);
        let _heeded = tracing_subscriber::registry()
            .with(notices.with_target(false).with_level(false))
            .with(wanted)
            .set_default();
        let mut studio = Studio::default();
        // The caller of a job that panics learns of it from its channel.
        queue.into_iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(|| job(&mut studio)))));
    });
    jobs
}

/// Each write is one whole warning.
struct Notice;

impl io::Write for Notice {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        NOTICES.lock().unwrap_or_else(PoisonError::into_inner).push(String::from_utf8_lossy(bytes).trim().into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn exception(error: Error) -> PyErr {
    // Keys were not set on a command line.
    let message = error.to_string().trim_start_matches("--set ").to_owned();
    match error {
        Error::Write { .. } => PyOSError::new_err(message),
        _ if error.exit_code() == 2 => PyValueError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// Opens a device, unless one is open and nothing else is asked for. Returns its name.
#[pyfunction]
pub fn open_device(py: Python, choice: Option<String>, validate: bool) -> PyResult<String> {
    call(py, move |studio| {
        if (choice.is_some() && choice != studio.options.device) || (validate && !studio.options.validate) {
            if studio.executor.is_some() {
                return Err(Error::System(
                    "a device is already open. Choose one before the first picture or mesh".into(),
                ));
            }
            (studio.options.device, studio.options.validate) = (choice, validate);
        }
        let name = studio.open().map(|executor| executor.device().adapter().name.clone());
        name.inspect_err(|_| studio.options = DeviceOptions::default())
    })
}
