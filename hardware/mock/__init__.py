"""A table, a camera and a button box that exist only in software. They give pixels and pin levels."""
