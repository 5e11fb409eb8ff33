"""The Consentacle course: an exercise file for each lesson, and the quiz."""
