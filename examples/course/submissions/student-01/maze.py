"""Assignment 4: find the shortest way through a maze."""
import sys
from collections import deque


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def locate(maze, letter):
    for r, row in enumerate(maze):
        if letter in row:
            return r, row.index(letter)
    raise ValueError("maze has no " + letter)


def solve(maze):
    start = locate(maze, "S")
    dist = {start: 0}
    queue = deque([start])
    dead_ends = 0
    while queue:
        r, c = queue.popleft()
        exits = 0
        for dr, dc in MOVES:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != "#":
                exits += 1
                if (nr, nc) not in dist:
                    dist[(nr, nc)] = dist[(r, c)] + 1
                    queue.append((nr, nc))
        if exits == 1:
            dead_ends += 1
    return dist.get(locate(maze, "E")), len(dist), dead_ends


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
