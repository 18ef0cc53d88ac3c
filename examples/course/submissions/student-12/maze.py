"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def flatten(maze):
    span = len(maze[0]) + 1
    cells = list("#" * span + "#".join(maze) + "#" * (span + 1))
    return cells, (1, -1, span, -span)


def shortest(cells, offsets):
    todo = [cells.index("S")]
    level = [-1] * len(cells)
    level[todo[0]] = 0
    head = 0
    while head < len(todo):
        p = todo[head]
        head += 1
        if cells[p] == "E":
            return level[p]
        for q in (p + o for o in offsets):
            if level[q] < 0 and cells[q] != "#":
                level[q] = level[p] + 1
                todo += [q]


def survey(cells, offsets):
    stack = [cells.index("S")]
    tally = [0, 0, 0, 0, 0]  # cells by their number of openings
    while stack:
        p = stack.pop()
        if cells[p] != "*":
            cells[p] = "*"
            openings = [p + o for o in offsets if cells[p + o] != "#"]
            tally[len(openings)] += 1
            stack += openings
    return sum(tally), tally[1]


def solve(maze):
    cells, offsets = flatten(maze)
    return (shortest(cells, offsets), *survey(cells, offsets))


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
