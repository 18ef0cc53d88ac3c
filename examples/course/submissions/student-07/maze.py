"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


sys.setrecursionlimit(100000)


class Explorer:
    def __init__(self, layout):
        self.layout = layout
        self.record = {}
        self.shortest = None

    def blocked(self, row, col):
        if row < 0 or col < 0:
            return True
        try:
            return self.layout[row][col] == "#"
        except IndexError:
            return True

    def explore(self, row, col, walked):
        if self.blocked(row, col) or self.record.get((row, col), walked + 1) <= walked:
            return
        self.record[(row, col)] = walked
        if self.layout[row][col] == "E":
            self.shortest = walked
        self.explore(row, col + 1, walked + 1)
        self.explore(row + 1, col, walked + 1)
        self.explore(row, col - 1, walked + 1)
        self.explore(row - 1, col, walked + 1)

    def is_dead_end(self, spot):
        row, col = spot
        sideways = self.blocked(row, col + 1) + self.blocked(row, col - 1)
        return sideways + self.blocked(row + 1, col) + self.blocked(row - 1, col) == 3


def solve(maze):
    me = Explorer(maze)
    top = ["S" in line for line in maze].index(True)
    me.explore(top, maze[top].find("S"), 0)
    return me.shortest, len(me.record), len(list(filter(me.is_dead_end, me.record)))


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
