"""`rps league`: every strategy against every other."""
