fn main() -> std::process::ExitCode {
    astrogator::main()
}
