"""Exact answers, and grades for what an agent has learned."""
