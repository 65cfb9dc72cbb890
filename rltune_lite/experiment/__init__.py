"""The one loop, run over many seeds, and what to make of the results."""
