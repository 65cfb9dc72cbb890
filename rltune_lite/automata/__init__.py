"""Learning automata, of fixed and of variable structure."""
