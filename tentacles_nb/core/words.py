"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def quoted(value: object) -> str:
    """A user's value for an error message, cut short if it is huge."""
    try:
        text = repr(value)
    except ValueError:  # Python won't print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= 60 else f"{text[:57]}..."


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def third_person(instruction: str) -> str:
    """From "keep your hand" to "keeps their hand"."""
    verb, space, rest = instruction.partition(" ")
    return f"{verb}s{space}{rest.replace('yourself', 'themselves').replace('your ', 'their ')}"
