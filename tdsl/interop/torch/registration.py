"""Imported once both tdsl and PyTorch are, since a saved graph may name the op before any kernel is called."""

from tdsl.interop.torch.versions import IS_KNOWN

if IS_KNOWN:
    from tdsl.interop.torch.op import register

    LIBRARY = register()  # PyTorch forgets the op when this is freed
