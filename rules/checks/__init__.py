"""Checks: what a sheet brings to one, and those with rules of their own, such as Fear and Heal."""
