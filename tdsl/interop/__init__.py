"""Array adapters for other frameworks. `tdsl.call.adapters` imports each when it first meets one of its arrays."""
