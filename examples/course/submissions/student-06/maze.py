"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def mask(text, symbols):
    """One bit for every character that is one of the symbols."""
    return int("".join("1" if ch in symbols else "0" for ch in text), 2)


def popcount(bits):
    return bin(bits).count("1")


def solve(maze):
    stride = len(maze[0]) + 1
    text = "#".join(maze)
    floor = mask(text, set(text) - {"#"})
    goal = mask(text, "E")

    def shifted(bits):
        return bits << 1, bits >> 1, bits << stride, bits >> stride

    flood, before = mask(text, "S"), 0
    history = []
    while flood != before:
        history.append(bool(flood & goal))
        west, east, north, south = shifted(flood)
        before, flood = flood, (flood | west | east | north | south) & floor

    once = twice = 0
    for side in shifted(flood):
        twice |= once & side
        once |= side
    steps = history.index(True) if history[-1] else None
    return steps, popcount(flood), popcount(flood & once & ~twice)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
