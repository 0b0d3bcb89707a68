"""The teacher's tool: hands out the games and lessons, and checks exercises."""


class Refusal(Exception):
    """A command cannot do what was asked. The message says why, and what to do."""
