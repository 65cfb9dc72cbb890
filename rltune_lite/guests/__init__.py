"""A reader's own classes: how they join a run, and how their mistakes are pointed out."""
