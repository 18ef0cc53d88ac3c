"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


UNKNOWN = 999999


def solve(maze):
    columns = len(maze[0])
    lines = len(maze)
    table = []
    for i in range(lines + 2):
        table.append([UNKNOWN] * (columns + 2))
    position = "".join(maze).find("S")
    table[1 + position // columns][1 + position % columns] = 0

    # Keep improving the distances until they are stable.
    again = True
    while again == True:
        again = False
        for i in range(1, lines + 1):
            for j in range(1, columns + 1):
                low = 1 + min(table[i - 1][j], table[i + 1][j], table[i][j - 1], table[i][j + 1])
                if maze[i - 1][j - 1] != "#" and table[i][j] > low:
                    again = True
                    table[i][j] = low

    # Collect the statistics.
    stuck = 0
    visited = 0
    result = None
    for i in range(1, lines + 1):
        for j in range(1, columns + 1):
            if table[i][j] < UNKNOWN:
                visited += 1
                if maze[i - 1][j - 1] == "E":
                    result = table[i][j]
                near = [table[i - 1][j], table[i + 1][j], table[i][j - 1], table[i][j + 1]]
                if near.count(UNKNOWN) == 3:
                    stuck += 1
    return result, visited, stuck


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
