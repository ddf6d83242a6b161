"""Infers ranges, shapes and types for a call, and proves subscripts in bounds."""
