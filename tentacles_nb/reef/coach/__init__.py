"""The coach for Reef Friends."""
