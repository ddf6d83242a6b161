"""The intermediate representations, and the tables of primitives and reducers that every stage shares."""
