"""Simulates the board: it runs the firmware itself, on mock pins and a virtual clock."""
