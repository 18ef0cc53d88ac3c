"""Assignment 4: find the shortest way through a maze."""
import sys


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def bitset(text, wanted):
    """Turns a string into a set of bits."""
    return int("".join("1" if ch in wanted else "0" for ch in text), 2)


def ones(bits):
    return bin(bits).count("1")


def solve(maze):
    width = len(maze[0]) + 1
    text = "#".join(maze)
    open_cells = bitset(text, set(text) - {"#"})
    exit_bit = bitset(text, "E")

    def moves(bits):
        return bits << 1, bits >> 1, bits << width, bits >> width

    wave, last = bitset(text, "S"), 0
    seen_exit = []
    while wave != last:
        seen_exit.append(bool(wave & exit_bit))
        west, east, north, south = moves(wave)
        last, wave = wave, (wave | west | east | north | south) & open_cells

    one = two = 0
    for side in moves(wave):
        two |= one & side
        one |= side
    steps = seen_exit.index(True) if seen_exit[-1] else None
    return steps, ones(wave), ones(wave & one & ~two)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
