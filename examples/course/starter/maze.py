"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def solve(maze):
    """Returns the fewest steps from S to E (or None), the reachable cells and the dead ends."""
    raise NotImplementedError


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
