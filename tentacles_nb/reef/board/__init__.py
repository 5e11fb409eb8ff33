"""The Reef Friends board."""
