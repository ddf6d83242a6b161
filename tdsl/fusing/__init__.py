"""`tdsl.fuse`: traces a function of tensor ops, and splices the ops' own definitions into one program."""
