"""Every module here is loaded, and registers its benchmarks with `harness.benchmark`."""
