"""Finds users' files, and runs them with stand-ins for the modules that a Pico has."""
