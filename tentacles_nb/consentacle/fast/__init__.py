"""Simulation, odds, search and hindsight for Consentacle."""
