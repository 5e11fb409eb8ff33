"""Reef Friends: odds, solvers, the fast engine and search."""
