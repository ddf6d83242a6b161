"""JAX: `adapter` takes a call. With tracers it goes on to `tracing`, which binds the `primitive`."""
