"""Describes a board's circuit once, and makes each table and drawing from that."""
