"""The ops. Each is declared in one of the modules named here, under the title of its section in docs/ops.md."""

SECTIONS = {
    "creation": "Creation and conversion",
    "views": "Shapes and views",
    "elementwise": "Elementwise",
    "products": "Matrix products with a bias",
    "convolution": "Convolution",
    "resizing": "Resizing",
    "images": "Images",
    "boxes": "Boxes",
    "operators": "Python's operators and conversions",
}
