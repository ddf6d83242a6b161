"""`Tensor`, its autograd tape, and the primitives that ops are made of.

An op sees only its operands' shapes and dtypes. It reaches their elements through these, and in no other way:

- `dispatch.py` runs a definition of the op library;
- `views.py` rearranges or selects elements, and `writes.py` stores, copies and joins them;
- `gradients.py` replaces a derived gradient by one written by hand;
- `opaque.py` hands the elements to Python, for an op that runs in NumPy or decides something by them.
"""
