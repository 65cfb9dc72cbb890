"""Speed and memory, printed as the tables of docs/performance.md."""
