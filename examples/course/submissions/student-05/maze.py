"""Assignment 4: find the shortest way through a maze."""
import sys
from dataclasses import dataclass, field


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


@dataclass(eq=False)
class Room:
    symbol: str
    doors: list = field(default_factory=list)
    came_from: "Room" = None

    def connect(self, other):
        if "#" not in (self.symbol, other.symbol):
            self.doors.append(other)
            other.doors.append(self)

    def depth(self):
        room, count = self, 0
        while room.symbol != "S":
            room, count = room.came_from, count + 1
        return count


def solve(maze):
    floors = [[Room(symbol) for symbol in text] for text in maze]
    for corridor in floors + list(zip(*floors)):
        for first, second in zip(corridor, corridor[1:]):
            first.connect(second)

    tour = [room for floor in floors for room in floor if room.symbol == "S"]
    for room in tour:  # grows while we walk it
        fresh = [d for d in room.doors if d.came_from is None and d.symbol != "S"]
        for door in fresh:
            door.came_from = room
        tour.extend(fresh)

    goals = [room.depth() for room in tour if room.symbol == "E"]
    door_counts = [len(room.doors) for room in tour]
    return min(goals, default=None), len(tour), door_counts.count(1)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
