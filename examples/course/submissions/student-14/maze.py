"""Assignment 4: find the shortest way through a maze."""
import sys
import heapq


def read_maze(stream):
    """Returns the rows of the maze, padded with walls to one width."""
    rows = [line.rstrip("\n") for line in stream if line.strip()]
    width = max(len(row) for row in rows)
    return [row.ljust(width, "#") for row in rows]


def link(adj, a, b):
    adj[a].append(b)
    adj[b].append(a)


def parse(maze):
    adj = {}
    found = {}
    walls = 0
    for y in range(len(maze)):
        for x in range(len(maze[y])):
            ch = maze[y][x]
            if ch == "#":
                walls += 1
                continue
            adj[y, x] = []
            found[ch] = (y, x)
            for back in ((y - 1, x), (y, x - 1)):
                if back in adj:
                    link(adj, back, (y, x))
    return adj, found["S"], found["E"]


def search(adj, s):
    debug = False
    final = {}
    pq = [(0, s)]
    while len(pq) > 0:
        d, u = heapq.heappop(pq)
        if u in final:
            continue
        final[u] = d
        for v in adj[u]:
            nd = d + 1
            heapq.heappush(pq, (nd, v))
    return final


def solve(maze):
    adj, s, e = parse(maze)
    final = search(adj, s)
    dead = [u for u in final if len(adj[u]) == 1]
    if e in final:
        return final[e], len(final), len(dead)
    else:
        return None, len(final), len(dead)


if __name__ == "__main__":
    steps, reachable, dead_ends = solve(read_maze(sys.stdin))
    print("steps:", "no way out" if steps is None else steps)
    print("reachable cells:", reachable)
    print("dead ends:", dead_ends)
