"""Assignment 4: find the shortest way through a maze."""
import sys
import heapq


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def build_graph(maze):
    graph = {}
    marks = {}
    for i in range(len(maze)):
        for j in range(len(maze[i])):
            if maze[i][j] == "#":
                continue
            graph[i, j] = []
            marks[maze[i][j]] = (i, j)
            # only look up and left, the other two get added later
            for earlier in ((i - 1, j), (i, j - 1)):
                if earlier in graph:
                    graph[earlier].append((i, j))
                    graph[i, j].append(earlier)
    return graph, marks["S"], marks["E"]


def dijkstra(graph, source):
    settled = {}
    heap = [(0, source)]
    while len(heap) > 0:
        cost, node = heapq.heappop(heap)
        if node in settled:
            continue
        settled[node] = cost
        for other in graph[node]:
            heapq.heappush(heap, (cost + 1, other))
    return settled


def solve(maze):
    graph, source, target = build_graph(maze)
    settled = dijkstra(graph, source)
    leaves = [node for node in settled if len(graph[node]) == 1]
    if target not in settled:
        return None, len(settled), len(leaves)
    return settled[target], len(settled), len(leaves)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
