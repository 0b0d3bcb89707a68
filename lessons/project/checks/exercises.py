"""Each of these modules registers the checks of one kind of project."""

from . import again, catch, four, lights, memory, own

__all__ = ["again", "catch", "four", "lights", "memory", "own"]
