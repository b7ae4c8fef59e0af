//! The time. All that runs in a browser takes its `Instant` from here, as the standard one traps there.

#[cfg(not(target_os = "unknown"))]
pub use std::time::Instant;

#[cfg(target_os = "unknown")]
pub use hosted::Instant;

#[cfg(target_os = "unknown")]
mod hosted {
    use std::time::Duration;

    #[allow(unsafe_code, reason = "a foreign interface, which takes no pointers")]
    unsafe extern "C" {
        /// Milliseconds that never go back. The program that links the library defines it.
        safe fn wuzi_clock() -> f64;
    }

    /// A reading of the host's clock.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        /// The present.
        pub fn now() -> Self {
            Self(wuzi_clock())
        }

        /// The time since this reading.
        pub fn elapsed(&self) -> Duration {
            Duration::from_micros(((wuzi_clock() - self.0) * 1000.0) as u64)
        }
    }
}
