"""The real process, timed over the loopback stand-in. See docs/performance.md."""
