"""Kept only for programs written against an earlier release. Attract is in scenes.py."""

from rps import phases, scenes

ATTRACT, START = phases.ATTRACT, phases.START
first = scenes.main
attract = scenes.attract
