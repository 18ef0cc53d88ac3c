"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


BIG = 999999


def solve(maze):
    h = len(maze)
    w = len(maze[0])
    # border all the way round so I don't get index errors
    t = []
    for y in range(h + 2):
        t.append([BIG] * (w + 2))
    t[1 + "".join(maze).find("S") // w][1 + "".join(maze).find("S") % w] = 0
    changed = True
    while changed == True:
        changed = False
        for y in range(1, h + 1):
            for x in range(1, w + 1):
                best = min(t[y - 1][x], t[y + 1][x], t[y][x - 1], t[y][x + 1]) + 1
                if maze[y - 1][x - 1] != "#" and best < t[y][x]:
                    t[y][x] = best
                    changed = True
    answer = None
    total = 0
    ends = 0
    for y in range(1, h + 1):
        for x in range(1, w + 1):
            if t[y][x] < BIG:
                total = total + 1
                if [t[y - 1][x], t[y + 1][x], t[y][x - 1], t[y][x + 1]].count(BIG) == 3:
                    ends = ends + 1
                if maze[y - 1][x - 1] == "E":
                    answer = t[y][x]
    return answer, total, ends


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
