"""Deals with a real Pico: its port, its files, and UF2 images."""
