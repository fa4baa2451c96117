use std::{ffi::c_long, thread, time::Duration};

/// The system's allocator keeps, for good, whatever the largest job has used.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How long freed memory is kept. The default second lets long jobs pile it up, and none at all slows drawing.
const PURGE_DELAY_MS: c_long = 10;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    thread::spawn(give_memory_back);
    astrogator::main()
}

/// The allocator looks at its delay only when something is freed, which an idle bot does not do.
fn give_memory_back() {
    loop {
        thread::sleep(Duration::from_secs(10));
        mimalloc::collect(true);
    }
}
