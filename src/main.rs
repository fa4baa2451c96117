/// The system's allocator keeps, for good, whatever the largest job has used.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    astrogator::main()
}
