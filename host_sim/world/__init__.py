"""The one loader of users' files. It gives each the world that the file would meet on a Pico."""

from host_sim.world._loader import World

__all__ = ["World"]
