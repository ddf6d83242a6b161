"""The array families of other frameworks. `tdsl.families` imports each when it first meets one of its arrays."""
