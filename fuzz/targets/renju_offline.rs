//! Any archive of RenjuOffline is refused, or survives being saved.

#![no_main]

use wuzi::record::Format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| wuzi_fuzz::check_record(file, Format::RenjuOffline));
