"""Has a file for each command of `rps`. Its `main` takes the parsed flags, and returns a status."""
