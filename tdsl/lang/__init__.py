"""The front end: from text to the typed index IR."""
