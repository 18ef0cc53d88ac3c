import sys

counts = {}
for line in open(sys.argv[1]):
    for word in line.lower().split():
        counts[word] = counts.get(word, 0) + 1
for word in sorted(counts, key=counts.get, reverse=True)[:10]:
    print(word, counts[word])
