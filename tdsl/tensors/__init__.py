"""The `Tensor`: its storage, its views and its autograd tape."""
