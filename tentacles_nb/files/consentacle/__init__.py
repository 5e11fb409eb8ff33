"""Consentacle in files."""
