"""Turns a photograph, a sheet, a zip or another program's tiles into a folder with our names.

`source` is where it begins. `words` and `sets` guess by name, `looks` checks each guess against
the pictures, and the result is a `Draft`.
"""
