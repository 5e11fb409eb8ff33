"""The coach for Consentacle."""
