"""Assignment 4: find the shortest way through a maze."""
import sys
import re


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


# Idea: pour water in at S and let regular expressions spread it.


def flip(picture):
    return "\n".join(map("".join, zip(*picture.split("\n"))))


def wet_sideways(picture):
    return re.sub(r"(?<=S)[^#S\n]|[^#S\n](?=S)", "~", picture)


def count_stubs(picture):
    lines = ["#" + line + "#" for line in picture.split("\n")]
    lines = ["#" * len(lines[0])] + lines + ["#" * len(lines[0])]
    stubs = 0
    for above, here, below in zip(lines, lines[1:], lines[2:]):
        for hit in re.finditer("S", here):
            k = hit.start()
            stubs += (above[k] + below[k] + here[k - 1 : k + 2]).count("S") == 2
    return stubs


def solve(maze):
    picture = "\n".join(maze)
    minutes, escaped = 0, None
    while True:
        picture = flip(wet_sideways(flip(wet_sideways(picture))))
        if "~" not in picture:
            return escaped, picture.count("S"), count_stubs(picture)
        picture = picture.replace("~", "S")
        minutes += 1
        if escaped is None and "E" not in picture:
            escaped = minutes


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
