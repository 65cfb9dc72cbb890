"""Tuners: ways to choose a parameter while the agent learns."""
