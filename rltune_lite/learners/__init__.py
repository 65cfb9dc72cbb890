"""Q-learning, and the memories it can keep its values in."""
