"""Lets a program call a command's `main` with only the flags that its release had."""

import argparse


def with_defaults(args: argparse.Namespace, **later: object) -> argparse.Namespace:
    """`later` has the flags that came after the command's first release, with their defaults."""
    return argparse.Namespace(**later | vars(args))
