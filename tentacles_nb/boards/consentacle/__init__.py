"""The Consentacle board."""
