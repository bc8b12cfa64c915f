"""Rolls outside a fight: checks, plain dice and odds."""
