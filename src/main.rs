fn main() -> std::process::ExitCode {
    boardedit::main()
}
