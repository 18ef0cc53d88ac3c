"""Assignment 4: find the shortest way through a maze."""
import sys
import heapq


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def cheapest_routes(network, origin):
    """Uses a priority queue to visit the closest square first."""
    pending = [(0, origin)]
    done = {}
    while len(pending) > 0:
        price, square = heapq.heappop(pending)
        if square in done:
            continue
        done[square] = price
        for neighbour in network[square]:
            heapq.heappush(pending, (price + 1, neighbour))
    return done


def make_network(grid):
    """Turns the grid into adjacency lists."""
    symbols = {}
    network = {}
    for row in range(len(grid)):
        for col in range(len(grid[row])):
            if grid[row][col] == '#':
                continue
            symbols[grid[row][col]] = (row, col)
            network[row, col] = []
            for previous in ((row - 1, col), (row, col - 1)):
                if previous in network:
                    network[previous].append((row, col))
                    network[row, col].append(previous)
    return network, symbols['S'], symbols['E']


def solve(maze):
    network, origin, finish = make_network(maze)
    done = cheapest_routes(network, origin)
    # Squares with a single neighbour
    tips = [square for square in done if len(network[square]) == 1]
    if finish not in done:
        return None, len(done), len(tips)
    return done[finish], len(done), len(tips)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
