//! Cargo's build script. It links the program's unwinder statically: loading it as a shared
//! library takes a fifteenth of a move's time. Users of the library are not affected.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
