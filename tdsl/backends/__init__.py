"""The back ends, which run typed programs."""
