"""Mark a folder of submitted notebooks. `batch.py` is the place to start reading."""
