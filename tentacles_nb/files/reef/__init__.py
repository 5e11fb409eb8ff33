"""Reef Friends in files."""
