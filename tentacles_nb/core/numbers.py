"""For code that runs both as plain Python and compiled."""


def wide(number: int) -> int:
    """The same number. In a kernel it becomes 64 bits wide, however narrow its array was.

    Numba compiles a function again for each width of argument, and a variable must have one type.
    """
    return number + 0
