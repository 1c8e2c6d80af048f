"""Helpers for every other folder: the console, output files, bundled files and error messages."""
