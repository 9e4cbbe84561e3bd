"""Pools, results and exact odds. The standard library only, so that `technoir roll` is instant."""

import random
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb

from technoir_tui.errors import MalformedError

MAX_DICE = 30
FACES = range(1, 7)

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Pool:
    """How many dice of each colour."""

    action: int
    push: int = 0
    hurt: int = 0

    def __post_init__(self) -> None:
        if not all(0 <= count <= MAX_DICE for count in (self.action, self.push, self.hurt)):
            raise MalformedError(f"A roll takes 0 to {MAX_DICE} dice of a colour.")

    def __str__(self) -> str:
        return f"{self.action} action, {self.push} push, {self.hurt} hurt"

    def roll(self, rng: random.Random) -> "Roll":
        return Roll(*(throw(count, rng) for count in (self.action, self.push, self.hurt)))


@dataclass(frozen=True)
class Roll:
    """The faces that a pool shows."""

    action: Faces = ()
    push: Faces = ()
    hurt: Faces = ()

    @classmethod
    def of(cls, groups: list[Faces]) -> "Roll":
        if len(groups) > 3:
            raise MalformedError("Faces come in three groups at most: action/push/hurt.")
        return cls(*groups)

    @property
    def groups(self) -> list[Faces]:
        return [self.action, self.push, self.hurt]

    @property
    def pool(self) -> Pool:
        return Pool(*map(len, self.groups))

    @property
    def result(self) -> float:
        """The highest die left, plus .1 if it shows more than once."""
        left = [face for face in self.action + self.push if face not in self.hurt]
        highest = max(left, default=0)
        return highest + 0.1 if left.count(highest) > 1 else highest

    @property
    def spendable(self) -> int:
        return sum(face not in self.hurt for face in self.push)

    def __str__(self) -> str:
        """The faces in words, with the cancelled ones in brackets."""

        def shown(faces: Faces) -> str:
            return " ".join(f"({face})" if face in self.hurt else str(face) for face in faces)

        parts = [f"action {shown(self.action) or 'none'}"]
        if self.push:
            parts.append(f"push {shown(self.push)}")
        if self.hurt:
            parts.append(f"hurt {' '.join(map(str, self.hurt))}")
        return ", ".join(parts)


@dataclass(frozen=True)
class CalledRoll(Roll):
    """A result that a player calls out. No faces are known, so no push die counts as cancelled."""

    called: float = 0
    pushed: int = 0

    @property
    def result(self) -> float:
        return self.called

    @property
    def spendable(self) -> int:
        return self.pushed

    def __str__(self) -> str:
        return "called out"


def parse_result(text: str) -> float:
    if not re.fullmatch(r"0|[1-6]([.,][01])?", text):
        raise MalformedError(
            f"A result is 0 to 6, with .1 for a double, as in result=5.1; not {text[:20]!r}."
        )
    return float(text.replace(",", "."))


def beats(result: float, rating: int) -> bool:
    """A result must be higher: 4 fails against 4, and 4.1 succeeds."""
    return result > rating


def throw(count: int, rng: random.Random) -> Faces:
    return tuple(rng.choice(FACES) for _ in range(count))


def parse_faces(text: str) -> list[Faces]:
    """Read `521/64/3` or `5,2,1/6,4/3`."""
    if stray := re.search(r"[^1-6/,\s]", text):
        raise MalformedError(
            f"A die shows 1 to 6, not {stray[0]!r}. Write faces as 521/64/3: action/push/hurt."
        )
    groups = [tuple(map(int, re.findall("[1-6]", group))) for group in text.split("/")]
    if any(len(group) > MAX_DICE for group in groups):
        raise MalformedError(f"A roll takes {MAX_DICE} dice of a colour at most.")
    return groups


def format_faces(groups: list[Faces]) -> str:
    return "/".join("".join(map(str, group)) for group in groups).rstrip("/") or "/"


@dataclass(frozen=True)
class Odds:
    """The chance of success, and of success with enough push dice left for each severity."""

    success: Fraction
    sticky: Fraction
    locked: Fraction


def odds(pool: Pool, rating: int, *, doubles: bool = True, targets: int = 1) -> Odds:
    """The exact odds of beating a rating. Without `doubles`, a .1 does not break a tie.

    Severity is paid for each of the `targets`.
    """
    wins = _wins_by_push_left(pool, rating, doubles)
    total = 6 ** (pool.action + pool.push + pool.hurt)
    return Odds(*(Fraction(sum(wins[cost * targets :]), total) for cost in range(3)))


@lru_cache(maxsize=256)
def _wins_by_push_left(pool: Pool, rating: int, doubles: bool) -> tuple[int, ...]:
    wins = [0] * (pool.push + 1)
    for size in range(min(pool.hurt, 6) + 1):
        # The ways for the hurt dice to show each of `size` given numbers, and no other.
        ways = sum((-1) ** n * comb(size, n) * (size - n) ** pool.hurt for n in range(size + 1))
        if not ways:
            continue
        for cancelled in combinations(FACES, size):
            live = [face for face in FACES if face not in cancelled]
            ties = int(doubles and rating in live)
            low = sum(not beats(face, rating) for face in live) - ties
            for left in range(pool.push + 1):
                every = len(live) ** left * 6**pool.action
                losses = _losses(pool.action, low + size, left, low, ties)
                lost_push = comb(pool.push, left) * size ** (pool.push - left)
                wins[left] += ways * lost_push * (every - losses)
    return tuple(wins)


def _losses(action: int, action_faces: int, push: int, push_faces: int, ties: int) -> int:
    """The ways for every die to show a losing face, but for one at most that ties the rating."""
    none_ties = action_faces**action * push_faces**push
    action_ties = action * action_faces ** max(action - 1, 0) * push_faces**push
    push_ties = push * push_faces ** max(push - 1, 0) * action_faces**action
    return int(none_ties + ties * (action_ties + push_ties))


def chance_to_reach(pool: Pool, result: int) -> Fraction:
    return odds(pool, result - 1, doubles=False).success


def chance_of_any_above(dice: int, rating: int) -> Fraction:
    return 1 - Fraction(rating, 6) ** dice


def percent(chance: Fraction) -> str:
    """Rounded, but never to 0% or 100% unless it is certain."""
    rounded = round(chance * 100)
    return f"{rounded if chance in (0, 1) else min(max(rounded, 1), 99)}%"
