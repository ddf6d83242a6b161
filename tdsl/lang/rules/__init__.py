"""The language's type rules, and the checks that a call must pass."""
