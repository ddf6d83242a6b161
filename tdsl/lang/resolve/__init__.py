"""Name resolution: binds indices, and inlines definitions."""
