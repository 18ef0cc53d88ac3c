"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def as_plane(maze):
    # a position is a complex number, so turning is multiplying by 1j
    return {
        complex(x, y): tile
        for y, line in enumerate(maze)
        for x, tile in enumerate(line)
        if tile != "#"
    }


def around(z):
    return {z + 1j**turn for turn in range(4)}


def ripples(plane):
    ring = {z for z, tile in plane.items() if tile == "S"}
    dry = set(plane) - ring
    while ring:
        yield ring
        ring = set().union(*map(around, ring)) & dry
        dry -= ring


def solve(maze):
    plane = as_plane(maze)
    rings = list(ripples(plane))
    wet = set().union(*rings)
    arrivals = (n for n, ring in enumerate(rings) if any(plane[z] == "E" for z in ring))
    return next(arrivals, None), len(wet), sum(len(around(z) & wet) == 1 for z in wet)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
