"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def solve(maze):
    height, width = len(maze), len(maze[0])
    infinity = height * width
    table = [[0 if ch == "S" else infinity for ch in row] for row in maze]
    ways = [[0] * width for _ in maze]
    for sweep in range(infinity):
        for at in range(infinity):
            r, c = divmod(at, width)
            if maze[r][c] == "#":
                continue
            around = [table[r][c + k] for k in (-1, 1) if 0 <= c + k < width]
            around += [table[r + k][c] for k in (-1, 1) if 0 <= r + k < height]
            table[r][c] = min(table[r][c], min(around) + 1)
            ways[r][c] = sum(value < infinity for value in around)
    flat = sum(table, [])
    best = flat["".join(maze).index("E")]
    counts = [n for n, value in zip(sum(ways, []), flat) if value < infinity]
    return (best if best < infinity else None), len(counts), counts.count(1)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
