"""The array families of other frameworks. `tdsl.call.adapters` imports each when it first meets one of its arrays."""
