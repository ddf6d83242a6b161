"""The generator's source of decisions, recorded so that a failure can be replayed with simpler ones."""

import random
from contextlib import contextmanager


class Choices:
    """Every decision is a whole number, and 0 is always the simplest. A `script` replaces chance."""

    def __init__(self, seed, script=None):
        self._random = random.Random(seed)
        self._script = None if script is None else iter(script)
        self.made = []
        self.parts = []  # (label, start, stop): the decisions that made one expression, read or statement

    def _decide(self, count, by_chance):
        self.made.append(by_chance if self._script is None else next(self._script, 0) % count)
        return self.made[-1]

    def pick(self, options):
        options = list(options)
        return options[self._decide(len(options), self._random.randrange(len(options)))]

    def weighted(self, weights):
        """A key of `weights`, never one whose weight is 0."""
        options = [option for option, weight in weights.items() if weight]
        drawn = self._random.choices(range(len(options)), [weights[option] for option in options])[0]
        return options[self._decide(len(options), drawn)]

    def chance(self, probability):
        return bool(probability) and bool(self._decide(2, int(self._random.random() < probability)))

    def shuffled(self, items):
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in range(len(left))]

    def forget(self):
        """Chance goes on, but a script of what follows starts here."""
        self.made, self.parts = [], []

    @contextmanager
    def part(self, label):
        start = len(self.made)
        try:
            yield
        finally:
            self.parts.append((label, start, len(self.made)))
