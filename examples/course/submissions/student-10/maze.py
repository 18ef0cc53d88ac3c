"""Assignment 4: find the shortest way through a maze."""
import sys
import itertools
import math


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def adjacency_matrix(cells):
    size = len(cells)
    matrix = [[math.inf] * size for _ in range(size)]
    for u, v in itertools.product(range(size), repeat=2):
        gap = abs(cells[u][0] - cells[v][0]) + abs(cells[u][1] - cells[v][1])
        if gap <= 1:
            matrix[u][v] = gap
    return matrix


def floyd_warshall(matrix):
    """All pairs, as in lecture 9. Slow, but the mazes are small."""
    for via, onward in enumerate(matrix):
        for lengths in matrix:
            if math.isfinite(lengths[via]):
                lengths[:] = [min(old, lengths[via] + leg) for old, leg in zip(lengths, onward)]


def solve(maze):
    places = itertools.product(range(len(maze)), range(len(maze[0])))
    cells = [(a, b) for a, b in places if maze[a][b] != "#"]
    labels = [maze[a][b] for a, b in cells]
    matrix = adjacency_matrix(cells)
    floyd_warshall(matrix)

    origin = labels.index("S")
    component = [lengths for lengths in matrix if math.isfinite(lengths[origin])]
    length = matrix[origin][labels.index("E")]
    return (
        None if math.isinf(length) else length,
        len(component),
        sum(1 for lengths in component if lengths.count(1) == 1),
    )


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
