# akin on its own source: `make duplicates`, or `akin clones .`
fail-on: [any, skipped]
exclude: [/examples, /fuzz/seeds]
