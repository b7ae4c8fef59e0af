//! No input makes the engine panic or hang, or say what a manager could not read.

#![no_main]

use std::io::Cursor;

use wuzi::Engine;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // END cuts every search short, whatever limits the input sets.
    let input = [b"INFO max_node 100\n", input, b"\nEND\n"].concat();
    let mut output = Vec::new();
    wuzi::serve(Engine::new(), Cursor::new(input), &mut output).expect("a vector takes any reply");

    for line in output.split(|&byte| byte == b'\n') {
        let is_plain = line.iter().all(|byte| (b' '..=b'~').contains(byte));
        assert!(is_plain && line.len() < 1000, "{}", line.escape_ascii());
    }
});
