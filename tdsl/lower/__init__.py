"""From the index IR to loop nests, for every compiled back end."""
